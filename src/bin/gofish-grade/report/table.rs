//! A row for each hand-in, as CSV and as a workbook.

use std::fmt;

use super::{label, markup::escaped};
use crate::{
    course::Course,
    marking::{Finding, Marks},
    packing::{self, Member},
    rubric::{Part, Points},
    text::printable,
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
fn row(marks: &Marks, course: &Course) -> Vec<(&'static str, Cell)> {
    let mut row = Vec::new();
    if let Some(student) = &marks.identity.student {
        row.extend([
            ("name", text(Some(&student.name))),
            ("id", text(student.id.as_ref())),
            ("late", text(student.late)),
        ]);
    }
    row.push(("path", text(Some(&marks.identity.path))));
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
        ]);
    }
    row
}

/// With the headings first.
fn rows(class: &[Marks], course: &Course) -> Vec<Vec<Cell>> {
    let headings = class
        .first()
        .map(|marks| Vec::from_iter(row(marks, course).iter().map(|(name, _)| text(Some(name)))));
    let rows =
        class.iter().map(|marks| row(marks, course).into_iter().map(|(_, cell)| cell).collect());
    headings.into_iter().chain(rows).collect()
}

/// A spreadsheet runs a cell that starts with one of these signs, and in some countries starts a new
/// cell at each semicolon.
fn inert(cell: &str) -> String {
    let piece = |piece: &str| {
        let runs = piece
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{piece}", if runs { "'" } else { "" })
    };
    cell.split(';').map(piece).collect::<Vec<_>>().join(";")
}

pub fn csv(class: &[Marks], course: &Course) -> anyhow::Result<String> {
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
pub fn workbook(class: &[Marks], course: &Course) -> anyhow::Result<Vec<u8>> {
    let mut sheet = String::new();
    for (number, row) in (1..).zip(rows(class, course)) {
        sheet += &format!("<row r=\"{number}\">");
        for (letter, cell) in ('A'..='Z').zip(row) {
            sheet += &match cell {
                Cell::Number(Some(points)) => {
                    format!("<c r=\"{letter}{number}\"><v>{points}</v></c>")
                }
                Cell::Text(text) if !text.is_empty() => {
                    let text = escaped(&String::from_iter(text.chars().take(LONGEST_CELL)));
                    format!("<c r=\"{letter}{number}\" t=\"inlineStr\"><is><t>{text}</t></is></c>")
                }
                _ => String::new(),
            };
        }
        sheet += "</row>\n";
    }
    Ok(packing::zip(&[
        Member::file("[Content_Types].xml", include_str!("workbook/types.xml")),
        Member::file("_rels/.rels", include_str!("workbook/package.rels")),
        Member::file("xl/workbook.xml", include_str!("workbook/workbook.xml")),
        Member::file("xl/_rels/workbook.xml.rels", include_str!("workbook/workbook.rels")),
        Member::file(
            "xl/worksheets/sheet1.xml",
            include_str!("workbook/sheet.xml").replace("{rows}", &sheet),
        ),
    ])?)
}
