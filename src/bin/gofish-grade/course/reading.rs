//! From a course file to a [`Course`].

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, anyhow, bail};

use super::{
    Change, Course, Decision,
    entries::{Entry, entries, line_at},
    worths::{Item, Stated, Worths},
};
use crate::{
    files::read_within,
    rubric::{Check, Function, Part, Points},
    text::printable,
};

const SIZE_LIMIT: u64 = 1 << 20;
const TABLES: &str = "[parts], [functions], [checks], [late] and [students.ID]";
const DECISIONS: &str = "late, excused, mark and reason";

/// A student's table so far. A mark and a reason each have their line.
#[derive(Default)]
struct Draft {
    decision: Decision,
    mark: Option<(Points, usize)>,
    reason: Option<(String, usize)>,
}

#[derive(Default)]
struct Reader {
    file: String,
    course: Course,
    worths: Stated,
    drafts: BTreeMap<String, Draft>,
}

impl Course {
    pub fn read(path: &Path) -> anyhow::Result<Course> {
        let file = printable(&path.to_string_lossy());
        let bytes = read_within(path, SIZE_LIMIT).with_context(|| file.clone())?;
        Course::parse(&bytes, &file).map_err(|error| anyhow!("{file}, {error}"))
    }

    /// Each error starts with its line.
    pub fn parse(bytes: &[u8], file: &str) -> anyhow::Result<Course> {
        let text = str::from_utf8(bytes).map_err(|error| {
            anyhow!(
                "line {}: this is not UTF-8; save it as that",
                line_at(bytes, error.valid_up_to())
            )
        })?;
        let mut reader = Reader { file: file.to_owned(), ..Reader::default() };
        for entry in entries(text)? {
            reader.take(&entry)?;
        }
        let worths = Worths::from_stated(&reader.worths)?;
        let students = reader.drafts.into_values().map(|draft| draft.finish(worths.total()));
        let students = students.collect::<Result<_, _>>()?;
        Ok(Course { worths, students, is_stated: true, ..reader.course })
    }
}

impl Reader {
    fn take(&mut self, entry: &Entry<'_>) -> anyhow::Result<()> {
        let table = entry.keys[0].to_lowercase();
        let key = entry.keys[1..].join(".").to_lowercase();
        let is_a_heading = key.is_empty() && entry.value.is_table();
        match &*table {
            "parts" | "functions" | "checks" | "late" | "students" if is_a_heading => Ok(()),
            "parts" | "functions" | "checks" if !key.is_empty() => {
                self.take_a_worth(entry, &table, &key)
            }
            "late" if !key.is_empty() => self.take_the_penalty(entry, &key),
            "students" if !key.is_empty() => self.take_a_decision(entry),
            _ => bail!(
                "line {}: {:?} is not known here; every setting goes under one of {TABLES}",
                entry.lines[0],
                printable(&entry.keys[0])
            ),
        }
    }

    fn take_a_worth(&mut self, entry: &Entry<'_>, table: &str, key: &str) -> anyhow::Result<()> {
        let items = match table {
            "parts" => Part::ALL.map(Item::Part).to_vec(),
            "functions" => Function::ALL.map(Item::Function).to_vec(),
            _ => Check::all().map(Item::Check).collect(),
        };
        let Some(&item) = items.iter().find(|item| item.name() == key) else {
            let group = |name: &str| name.split_once('.').map(|(group, _)| group.to_owned());
            let names = items.iter().map(|item| item.name());
            let choices = match Vec::from_iter(names.filter(|name| group(name) == group(key))) {
                names if names.is_empty() => "--print-course lists them".to_owned(),
                names => format!("it has {}", names.join(", ")),
            };
            return Err(entry.fault(format!("[{table}] has no {key:?}; {choices}")));
        };
        match self.worths.insert(item, (entry.points()?, entry.line())) {
            Some((_, line)) => Err(entry.fault(format!("{key} is also on line {line}"))),
            None => Ok(()),
        }
    }

    fn take_the_penalty(&mut self, entry: &Entry<'_>, key: &str) -> anyhow::Result<()> {
        match key {
            "percent" if entry.points()? > Points::whole(100) => {
                return Err(entry.fault("percent may be at most 100"));
            }
            "percent" => self.course.late.percent = entry.points()?,
            "points" => self.course.late.points = entry.points()?,
            "late" | "excused" | "mark" | "reason" => {
                return Err(
                    entry.fault(format!("{key} needs a heading such as [students.1234] above it"))
                );
            }
            _ => {
                return Err(
                    entry.fault(format!("[late] has no {key:?}; it has percent and points"))
                );
            }
        }
        Ok(())
    }

    fn take_a_decision(&mut self, entry: &Entry<'_>) -> anyhow::Result<()> {
        // An unquoted address has dots in it.
        let [_, student @ .., key] = &entry.keys[..] else { unreachable!("it has two keys") };
        if entry.value.is_table() || student.is_empty() {
            return Err(entry.fault(format!("a student needs a heading such as [students.1234], and under it some of {DECISIONS}")));
        }
        let (student, place) = (
            student.join("."),
            format!("{}, line {}", self.file, entry.lines[entry.lines.len() - 2]),
        );
        let draft = self.drafts.entry(student.clone()).or_insert_with(|| Draft {
            decision: Decision { student, place, ..Decision::default() },
            ..Draft::default()
        });
        match &*key.to_lowercase() {
            "late" => draft.decision.late = Some(entry.truth()?),
            "excused" => draft.decision.is_excused = entry.truth()?,
            "mark" => draft.mark = Some((entry.points()?, entry.line())),
            "reason" => draft.reason = Some((printable(entry.text()?), entry.line())),
            _ => {
                return Err(entry.fault(format!("a student has no {key:?}; there are {DECISIONS}")));
            }
        }
        Ok(())
    }
}

impl Draft {
    fn finish(self, total: Points) -> anyhow::Result<Decision> {
        let has_another_use = self.decision.is_excused || self.decision.late.is_some();
        let change = match (self.mark, self.reason) {
            (Some((mark, line)), _) if mark > total => {
                bail!("line {line}: a mark is out of {total}, so it cannot be {mark}")
            }
            (Some((mark, _)), Some((reason, _))) => Some(Change { mark, reason }),
            (Some((_, line)), None) => {
                bail!(
                    "line {line}: a changed mark needs a reason = \"...\", which the student will read"
                )
            }
            (None, Some((_, line))) if !has_another_use => {
                bail!("line {line}: this is a reason for nothing; add a mark, or excused = true")
            }
            (None, _) => None,
        };
        Ok(Decision { change, ..self.decision })
    }
}
