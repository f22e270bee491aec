//! Which row gets which mark, and what staff must know about the others.

use std::collections::BTreeSet;

use gofish::table::wording::counted;

use super::Gradebook;
use crate::{
    class::{
        Graded, Identity, Standing,
        record::{CellState, Record, cell_text},
    },
    rubric::Points,
    sites::{RosterRow, number_in},
    text::{List, inert, printable, toml_string},
};

pub struct Filling<'a> {
    pub class: &'a [Graded],
    pub absent: &'a [Identity],
    /// The hand-ins that may be from a group that the course file does not name.
    pub unnamed_groups: &'a [String],
    /// The ids whose cells may be replaced. An empty list stands for everyone.
    pub overwrite: Option<&'a [String]>,
    /// Otherwise the rows are only checked.
    pub writes_the_upload: bool,
}

pub struct Filled {
    pub file: Vec<u8>,
    pub account: Vec<List>,
    /// The keys of the hand-ins whose marks the gradebook will not show, and which therefore get no feedback.
    pub withheld: BTreeSet<String>,
}

const HOW_TO_SETTLE: [&str; 2] = [
    "To replace one with the grader's mark, run once with --overwrite and that student's id. A new decision about their points replaces it too.",
    "To replace them all, run once with --overwrite alone.",
];

impl Filling<'_> {
    /// The row's mark, or why it has none. `theirs` are the hand-ins with its id.
    fn mark_for(&self, row: &RosterRow, theirs: &[&Graded]) -> Result<String, String> {
        let mut marked = theirs
            .iter()
            .filter_map(|graded| Some((&graded.identity, graded.marks.in_the_gradebook()?)));
        let heading = toml_string(&theirs[0].identity.heading);
        match (marked.next(), marked.next()) {
            _ if theirs.iter().any(|graded| graded.identity.standing == Standing::Misnamed) => {
                Err(format!(
                    "the download has {} for this id. Under [students.{heading}], write partners = [...] if that is a group, or name = {} if it is this student",
                    theirs[0].identity.title(),
                    toml_string(&row.name)
                ))
            }
            (None, _) => Err("still to mark by hand".to_owned()),
            (Some(_), Some(_)) => Err("several hand-ins with this id have a mark".to_owned()),
            (Some((identity, _)), None)
                if identity.standing == Standing::HandedInNothing
                    && !self.unnamed_groups.is_empty() =>
            {
                Err(format!(
                    "they may be in the group {}, and the whole group would get this mark. Name that group's partners first",
                    self.unnamed_groups[0]
                ))
            }
            (Some((_, mark)), None) => Ok(mark.to_string()),
        }
    }
}

impl Gradebook {
    pub fn fill(&self, filling: &Filling<'_>, record: &mut Record) -> anyhow::Result<Filled> {
        let roster = &self.roster;
        let mut upload = roster.upload_headings.clone();
        let (mut unfilled, mut kept, mut replaced) = (Vec::new(), Vec::new(), Vec::new());
        let (mut withheld, mut up_to_date) = (BTreeSet::new(), 0);
        for row in &roster.lines {
            let is_theirs =
                |graded: &&Graded| graded.identity.rows.iter().any(|own| own.id == row.id);
            let theirs = Vec::from_iter(filling.class.iter().filter(is_theirs));
            let Some(Graded { identity, .. }) = theirs.iter().max_by_key(|it| it.marks.settled())
            else {
                continue;
            };
            let who = printable(&row.student().title());
            if let Some(reason) = &row.closed {
                unfilled.push(format!("{who}: {}", printable(reason)));
                continue;
            }
            let (cell, mark) = (cell_text(&row.mark), filling.mark_for(row, &theirs));
            let shown = if cell.is_empty() { "an empty cell".to_owned() } else { printable(&cell) };
            let history = record.cell(&roster.column, &row.id);
            let state = history.see(
                &cell,
                &self.digest,
                mark.as_deref().ok(),
                &identity.decision,
                filling.overwrite.is_some_and(|ids| ids.is_empty() || ids.contains(&row.id)),
            );
            if mark.is_err() || state == CellState::SomebodyElses {
                withheld.extend(theirs.iter().map(|graded| graded.identity.key.clone()));
            }
            match mark {
                Err(reason) if cell.is_empty() => {
                    unfilled.push(format!("{who}: {}", printable(&reason)))
                }
                Err(reason) => unfilled
                    .push(format!("{who}: {}; the site still shows {shown}", printable(&reason))),
                Ok(mark) if state == CellState::SomebodyElses => {
                    let total = theirs[0].marks.worths.total();
                    let same = number_in(&cell)
                        .and_then(Points::nearest)
                        .filter(|&it| it <= roster.points);
                    let to_keep = same.map_or(String::new(), |same| {
                        format!(
                            ". To keep the site's mark and take it off this list, write mark = {} (out of {total}) and a reason, in place of any other points for them",
                            total.share(same, roster.points)
                        )
                    });
                    kept.push(format!(
                        "{who}: the site has {shown}, and the grader {mark}, out of {}{to_keep}",
                        roster.points
                    ))
                }
                Ok(mark) if state == CellState::Kept || history.surely_has(&mark) => {
                    up_to_date += 1
                }
                Ok(mark) => {
                    if !cell.is_empty() && cell != mark {
                        replaced.push(format!("{who}: {shown} becomes {mark}"));
                    }
                    if filling.writes_the_upload {
                        history.write(&mark);
                    }
                    let mark =
                        if roster.has_decimal_commas { mark.replace('.', ",") } else { mark };
                    // Moodle's "-" means never.
                    let cells = row
                        .upload_cells
                        .iter()
                        .map(|cell| if cell == "-" { cell.clone() } else { inert(cell) });
                    upload.push(cells.chain([mark]).collect());
                }
            }
        }

        if !kept.is_empty() {
            kept.extend(HOW_TO_SETTLE.map(str::to_owned));
        }
        let absent = filling.absent.iter().map(|identity| printable(&identity.full_title()));
        let strangers =
            filling.class.iter().map(|graded| &graded.identity).filter(|it| it.rows.is_empty());
        let changes = upload.len() - roster.upload_headings.len();
        let mut account = vec![
            List::new("Gradebook", self.overview(changes, up_to_date, filling.writes_the_upload)),
            List::new("Not filled in", unfilled),
        ];
        account.extend(List::new("Changed on the site, and left as they are", kept).unless_empty());
        account
            .extend(List::new("Earlier marks that the upload replaces", replaced).unless_empty());
        account.push(List::new("Handed in nothing", absent));
        account.push(List::new(
            "Not on the roster",
            strangers.map(|identity| printable(&identity.title())),
        ));

        let mut writer =
            csv::WriterBuilder::new().delimiter(roster.separator).from_writer(Vec::new());
        upload.iter().try_for_each(|row| writer.write_record(row))?;
        Ok(Filled { file: writer.into_inner()?, account, withheld })
    }

    fn overview(&self, changes: usize, up_to_date: usize, is_written: bool) -> Vec<String> {
        let roster = &self.roster;
        let (column, marks) = (printable(&roster.column), counted(changes, "mark"));
        let has = if is_written {
            "The upload has"
        } else {
            "This run writes no upload. An upload would have"
        };
        let mut lines = vec![format!("{has} {marks} for {column:?}, out of {}.", roster.points)];
        if up_to_date > 0 {
            lines.push(format!(
                "The site is already up to date for {}.",
                counted(up_to_date, "student")
            ));
        }
        if is_written {
            lines.extend(roster.advice.iter().map(|&advice| advice.to_owned()));
        }
        lines
    }
}
