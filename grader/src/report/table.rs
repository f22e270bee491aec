//! A row for each hand-in, as CSV and as a workbook.

use std::fmt;

use rust_xlsxwriter::Workbook;

use super::{label, summary::decisions};
use crate::{
    class::Graded,
    marking::{Finding, Score, course::Course},
    rubric::{Part, Points},
    sites::Student,
    text::{inert, printable},
};

/// Excel's limit is 32,767 units of UTF-16, of which a character may take two.
const LONGEST_CELL: usize = 16_000;

enum Cell {
    Text(String),
    Number(Option<Points>),
}

fn text(value: Option<impl fmt::Display>) -> Cell {
    Cell::Text(value.map_or(String::new(), |value| printable(&value.to_string())))
}

fn describe(finding: &Finding) -> String {
    let replay = finding.evidence.as_ref().map(|evidence| format!(" (--replay {})", evidence.run));
    format!(
        "{} ({}): {}{}",
        finding.part.name(),
        label(finding).trim_matches(['(', ')']),
        finding.message,
        replay.unwrap_or_default()
    )
}

/// Each cell with its heading.
fn row<'a>(Graded { identity, marks, .. }: &'a Graded, course: &Course) -> Vec<(&'a str, Cell)> {
    let mut row = Vec::new();
    if let Some(student) = &identity.student {
        row.extend([
            ("name", text(Some(&student.name))),
            ("id", text(student.id.as_ref())),
            ("late", text(identity.is_late())),
        ]);
    }
    row.push(("path", text(Some(&identity.path))));
    row.extend(Part::ALL.map(|part| (part.name(), Cell::Number(marks.points(part)))));
    row.extend([
        ("total", Cell::Number(marks.total())),
        ("out_of", Cell::Number(Some(marks.out_of()))),
        ("error", text(marks.error.as_ref())),
        ("findings", Cell::Text(Vec::from_iter(marks.findings.iter().map(describe)).join(" | "))),
        ("by_hand", Cell::Text(marks.reasons_to_mark_by_hand().join(" | "))),
    ]);
    if course.is_stated {
        row.extend([
            ("earned", Cell::Number(marks.earned())),
            ("late_penalty", Cell::Number(Some(marks.late_penalty()))),
            ("changed_because", text(marks.change().map(|change| &change.reason))),
            ("decisions", Cell::Text(decisions(marks))),
            (
                "members",
                text(Some(Vec::from_iter(identity.members.iter().map(Student::title)).join(", "))),
            ),
        ]);
        let points = |score: Score| Cell::Number((!score.out_of.is_zero()).then_some(score.points));
        row.extend(marks.staff_parts().map(|(name, score)| (name, points(score))));
    }
    row
}

/// With the headings first.
fn rows(class: &[Graded], course: &Course) -> Vec<Vec<Cell>> {
    let headings = class
        .first()
        .map(|graded| Vec::from_iter(row(graded, course).iter().map(|(name, _)| text(Some(name)))));
    let rows =
        class.iter().map(|graded| row(graded, course).into_iter().map(|(_, cell)| cell).collect());
    headings.into_iter().chain(rows).collect()
}

pub fn csv(class: &[Graded], course: &Course) -> anyhow::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows(class, course) {
        writer.write_record(row.iter().map(|cell| match cell {
            Cell::Text(text) => inert(text),
            Cell::Number(points) => points.map_or(String::new(), |points| points.to_string()),
        }))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// An `.xlsx`. Its cells have types, so neither accents nor decimals depend on the reader's country.
pub fn workbook(class: &[Graded], course: &Course) -> anyhow::Result<Vec<u8>> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("Marks")?;
    sheet.set_column_width(0, 30)?.set_column_range_width(1, 15, 13)?.set_freeze_panes(1, 1)?;
    for (row, cells) in (0..).zip(rows(class, course)) {
        for (column, cell) in (0..).zip(cells) {
            match cell {
                Cell::Number(points) => sheet.write(row, column, points.map(Points::as_f64))?,
                Cell::Text(text) => {
                    sheet.write(row, column, String::from_iter(text.chars().take(LONGEST_CELL)))?
                }
            };
        }
    }
    Ok(workbook.save_to_buffer()?)
}
