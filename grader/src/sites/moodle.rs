//! Moodle, with its offline grading worksheet in English.

use anyhow::{Context, ensure};

use super::{
    Export, FeedbackFile, Label, Lateness, Letter, Role, Roster, RosterRow, Site, Student,
    roster::{id_in, mark_in, points_in},
    sheet::Row,
};
use crate::{
    observe::submission::{entry::Entry, is_a_number},
    packing::Member,
    text::printable,
};

const GRADE: &str = "Grade";
/// The import needs the first and the last. It would also set the comments back to what the worksheet had.
const UPLOADED: [&str; 4] = ["Identifier", "Full name", "Maximum Grade", "Last modified (grade)"];

const ORDER: &str = "Upload the marks before the feedback zip, or Moodle skips their rows.";
const ZEROS: &str = "Moodle may skip a mark of 0, so check each 0 on the site.";

pub struct Moodle;

impl Site for Moodle {
    fn key(&self) -> &'static str {
        "moodle"
    }

    fn name(&self) -> &'static str {
        "Moodle"
    }

    fn could_have_named(&self, name: &str) -> bool {
        label(name).is_some()
    }

    fn support(&self, entries: &[Entry]) -> usize {
        entries.iter().filter(|entry| self.could_have_named(&entry.name)).count()
    }

    fn labels(&self, entries: &[Entry], _: bool) -> Vec<Option<Label>> {
        entries.iter().map(|entry| label(&entry.name)).collect()
    }

    fn name_before_upload(&self, name: &str) -> String {
        name.to_owned()
    }

    fn roster(&self, export: &Export<'_>) -> anyhow::Result<Option<Roster>> {
        match (export.headings.column_of("Identifier"), export.headings.column_of(GRADE)) {
            (Some(id_column), Some(_)) => roster(export, id_column).map(Some),
            _ => Ok(None),
        }
    }

    fn lateness(&self) -> Lateness {
        Lateness::InTheRoster
    }

    fn spreads_a_mark_over_a_group(&self) -> bool {
        false
    }

    fn feedback(&self) -> Option<FeedbackFile> {
        Some(|letter| Ok(feedback(letter).ok_or("it has no id")))
    }
}

/// An entry is `<name>_<id>_assignsubmission_<kind>`, which is a folder or has `_<file>` after it. Older sites
/// end a folder's name with `_`, and the default group has no id.
fn label(name: &str) -> Option<Label> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (name, id) = match owner.rsplit_once('_') {
        Some((name, id)) if is_a_number(id) => (name, Some(id.to_owned())),
        _ => (owner, None),
    };
    let role = match rest.split_once('_').unwrap_or((rest, "")) {
        ("file", "") => Role::Uploads,
        ("file", file) => Role::Upload(file.to_owned()),
        ("onlinetext", _) => Role::NoFile("online text"),
        // Such as a folder that staff have packed, or another plugin's files.
        _ => Role::Upload(rest.to_owned()),
    };
    Some(Label::new(Student { name: name.to_owned(), id, late: None }, role))
}

/// `Identifier` is `Participant N`, and a late hand-in's `Status` has a part such as `2 hours 5 mins late`.
fn roster(export: &Export<'_>, id_column: usize) -> anyhow::Result<Roster> {
    let Export { headings, rows, separator, column: wanted } = *export;
    ensure!(
        wanted.is_none_or(|wanted| wanted.trim().eq_ignore_ascii_case(GRADE)),
        "a Moodle worksheet has its marks in the column {GRADE}; leave --column out"
    );
    ensure!(
        headings.column_of("Scale").is_none(),
        "the assignment is marked on a scale, and not in points"
    );
    let column = |name| {
        headings
            .column_of(name)
            .with_context(|| format!("it has no column {name}; download the worksheet again"))
    };
    let (grade, most, status) = (column(GRADE)?, column("Maximum Grade")?, column("Status")?);
    let optional =
        |row: &Row, name| headings.column_of(name).map(|column| row.text(column).to_owned());

    let rows = Vec::from_iter(rows.iter().filter(|row| !row.text(id_column).is_empty()));
    let points = points_in(rows.first().context("it lists no student")?, most)?;
    let mut lines = Vec::new();
    for row in rows {
        ensure!(
            points_in(row, most)? == points,
            "line {}: its maximum grade is not the {points} of the first row",
            row.line
        );
        let identifier = row.text(id_column);
        let id = id_in(row, identifier.rsplit(char::is_whitespace).next().unwrap_or_default())?;
        let name = optional(row, "Full name").unwrap_or_else(|| identifier.to_owned());
        let is_locked = optional(row, "Grade can be changed")
            .is_some_and(|answer| answer.eq_ignore_ascii_case("No"));
        // Moodle calls a draft overdue, and never late. So too a hand-in that came after the worksheet was made.
        let is_submitted = row.text(status).to_lowercase().starts_with("submitted");
        lines.push(RosterRow {
            doubt: (!is_submitted)
                .then(|| format!("the worksheet's status is {:?}", row.text(status))),
            late: Some(
                row.text(status)
                    .split(" - ")
                    .any(|part| part.trim().to_lowercase().ends_with(" late")),
            ),
            closed: is_locked.then(|| "Moodle has locked its grade".to_owned()),
            id,
            name,
            other_ids: export.cells_under(&["Email address", "ID number", "Username"], row),
            group: optional(row, "Group"),
            sections: None,
            mark: mark_in(row, grade)?,
            upload_cells: export.cells_under(&UPLOADED, row),
        });
    }
    let choice = match separator {
        b';' => Some("When you upload it, choose the separator Semicolon."),
        b'\t' => Some("When you upload it, choose the separator Tab."),
        _ => None,
    };
    // Moodle reads a point in any language, but in English it would read 86,7 as 86.
    Ok(Roster {
        column: GRADE.to_owned(),
        points,
        has_decimal_commas: false,
        lines,
        upload_headings: vec![
            [export.cells_under(&UPLOADED, headings), vec![GRADE.to_owned()]].concat(),
        ],
        separator,
        advice: Vec::from_iter(choice.into_iter().chain([ORDER, ZEROS])),
    })
}

/// Moodle takes the second piece between underscores as the id, so the name may have none.
fn feedback(letter: &Letter<'_>) -> Option<Member> {
    let name = printable(&letter.student.name).replace(['_', '/', '\\', '.'], " ");
    let id = letter.student.id.as_ref()?;
    Some(Member::file(
        format!("{}_{id}_assignsubmission_file_/{}", name.trim(), Letter::FILE),
        letter.text,
    ))
}
