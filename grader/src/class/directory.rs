//! Finding a student by what staff call them. The options, the course file and every sheet of marks use this.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::bail;

use super::{HandIn, download::aliases};
use crate::text::{name_in_any_order, printable};

type Index = BTreeMap<String, BTreeSet<usize>>;

pub struct Directory {
    /// An entry of the download, exactly as it is named.
    entries: Index,
    /// Ids, names and entries, in any case and with their words in any order.
    names: Index,
    /// Logins and the like. They come last, since one may look like another student's id.
    other_ids: Index,
    headings: Vec<String>,
    has_a_gradebook: bool,
}

impl Directory {
    pub fn of(students: &[HandIn]) -> Directory {
        let (mut entries, mut names, mut other_ids) = <(Index, Index, Index)>::default();
        for (place, student) in students.iter().enumerate() {
            let add = |index: &mut Index, name: String| {
                if !name.is_empty() {
                    index.entry(name).or_default().insert(place);
                }
            };
            student.entries().for_each(|entry| add(&mut entries, entry.full_name()));
            aliases(student).into_iter().for_each(|name| add(&mut names, name));
            for row in &student.identity.rows {
                add(&mut names, name_in_any_order(&row.name));
                row.other_ids.iter().for_each(|id| add(&mut other_ids, name_in_any_order(id)));
            }
        }
        let headings = students.iter().map(|student| student.identity.heading.clone()).collect();
        let has_a_gradebook = students.iter().any(|student| !student.identity.rows.is_empty());
        Directory { entries, names, other_ids, headings, has_a_gradebook }
    }

    /// An error goes on from the name, as in `"Ann" matches 2 students`.
    pub fn find(&self, wanted: &str) -> anyhow::Result<usize> {
        let loosely = name_in_any_order(wanted);
        let found =
            self.entries.get(wanted).or(self.names.get(&loosely)).or(self.other_ids.get(&loosely));
        let wanted = printable(wanted);
        match Vec::from_iter(found.into_iter().flatten().copied())[..] {
            [place] => Ok(place),
            [] if self.has_a_gradebook => bail!(
                "{wanted:?} is not in the download or the gradebook. Write the id that the gradebook has for this student"
            ),
            [] => bail!(
                "{wanted:?} is not in the download. Write the id that the summary shows. If the student handed in nothing, give --gradebook too"
            ),
            ref several => {
                let headings = several
                    .iter()
                    .map(|&place| format!("\"{}\"", printable(&self.headings[place])));
                bail!(
                    "{wanted:?} matches {} students; write one of {}",
                    several.len(),
                    Vec::from_iter(headings).join(", ")
                )
            }
        }
    }
}
