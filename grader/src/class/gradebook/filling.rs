//! Which row gets which mark, and what staff must know about the others.

use std::collections::BTreeSet;

use super::Gradebook;
use crate::{
    class::{Graded, Identity},
    rubric::Points,
    sites::{RosterRow, number_in, sheet::with_cells_replaced},
    text::{List, printable},
};

pub struct Filled {
    pub file: Vec<u8>,
    pub account: Vec<List>,
}

/// Sites run a name's words together and spreadsheets spoil its accents, so any run of plain letters counts as alike.
fn is_another_name(on_the_roster: &str, in_the_download: &str) -> bool {
    let (roster, download) = (on_the_roster.to_lowercase(), in_the_download.to_lowercase());
    let runs = Vec::from_iter(
        roster.split(|c: char| !c.is_ascii_alphabetic()).filter(|run| run.len() > 1),
    );
    !runs.is_empty() && !runs.iter().any(|run| download.contains(run))
}

impl Gradebook {
    /// `class` is everyone in the download, and `graded` those who have marks from this run.
    pub fn fill(&self, class: &[Identity], graded: &[Graded]) -> Filled {
        let roster = &self.roster;
        let (mut changes, mut absent, mut unfilled, mut replaced) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut misnamed = Vec::new();
        for line in &roster.lines {
            let who = printable(&line.student().title());
            let Some(identity) = class.iter().find(|identity| identity.id() == Some(&line.id))
            else {
                absent.push(who);
                continue;
            };
            if is_another_name(&line.name, &identity.title()) {
                misnamed.push(format!("{who} is {} in the download", printable(&identity.title())));
            }
            match self.mark_for(line, graded) {
                Ok(mark) => {
                    if !line.mark.is_empty()
                        && number_in(&line.mark).and_then(Points::nearest) != Some(mark)
                    {
                        replaced.push(format!("{who}: {} is now {mark}", printable(&line.mark)));
                    }
                    let sign = if roster.has_decimal_commas { "," } else { "." };
                    changes.push((line.place.clone(), mark.to_string().replace('.', sign)));
                }
                Err(reason) if line.mark.is_empty() || line.closed.is_some() => {
                    unfilled.push(format!("{who}: {reason}"))
                }
                Err(reason) => unfilled
                    .push(format!("{who}: {reason}; it still has {}", printable(&line.mark))),
            }
        }
        let ids = BTreeSet::from_iter(roster.lines.iter().map(|line| &line.id));
        let strangers =
            class.iter().filter(|identity| identity.id().is_none_or(|id| !ids.contains(id)));

        let mut account = vec![
            List::new("Gradebook", self.overview(changes.len())),
            List::new("Not filled in", unfilled),
            List::new("Handed in nothing", absent),
            List::new("Not on the roster", strangers.map(|identity| printable(&identity.title()))),
        ];
        let rare = [
            List::new("Earlier marks that this replaces", replaced),
            List::new("Matched by id, but with another name", misnamed),
        ];
        account.extend(rare.into_iter().filter(|list| !list.lines.is_empty()));
        Filled { file: with_cells_replaced(&self.file, self.separator, &changes), account }
    }

    fn mark_for(&self, line: &RosterRow, graded: &[Graded]) -> Result<Points, String> {
        if let Some(reason) = &line.closed {
            return Err(printable(reason));
        }
        let theirs =
            Vec::from_iter(graded.iter().filter(|graded| graded.identity.id() == Some(&line.id)));
        match Vec::from_iter(theirs.iter().filter_map(|graded| graded.marks.in_the_gradebook()))[..]
        {
            [mark] => Ok(mark),
            [] if theirs.is_empty() => Err("it was not graded in this run".to_owned()),
            [] => Err("it needs a person; then give its mark in the course file".to_owned()),
            _ => Err("several hand-ins with this id have a mark".to_owned()),
        }
    }

    fn overview(&self, filled: usize) -> Vec<String> {
        let roster = &self.roster;
        let (column, rows) = (printable(&roster.column), roster.lines.len());
        let mut lines = vec![format!(
            "{filled} of {rows} rows are filled in {column:?}, out of {}.",
            roster.points
        )];
        if self.first_line > 1 {
            lines.push(format!(
                "{} wants the headings first, so delete what is above line {}.",
                self.site, self.first_line
            ));
        }
        lines.extend(roster.advice.map(str::to_owned));
        lines
    }
}
