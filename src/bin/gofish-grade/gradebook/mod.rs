//! A site's export of its gradebook, and the same file with the marks in it.

mod canvas;
mod filling;
mod moodle;
mod sheet;
#[cfg(test)]
mod tests;

use std::{ops::Range, path::Path};

use anyhow::{Context, bail, ensure};
use sheet::Row;

use crate::{
    files::read_within,
    rubric::Points,
    submission::class::{Layout, Student},
    submission::is_a_number,
    text::printable,
};

const SIZE_LIMIT: u64 = 32 << 20;
const SEPARATORS: [u8; 3] = *b",;\t";

pub struct Gradebook {
    file: Vec<u8>,
    separator: u8,
    /// The line of the headings.
    first_line: usize,
    pub roster: Roster,
}

pub struct Roster {
    pub site: Layout,
    /// The heading of the marks.
    pub column: String,
    /// What full marks are in it.
    pub points: Points,
    has_decimal_commas: bool,
    pub lines: Vec<Line>,
}

/// One student's row.
pub struct Line {
    pub id: String,
    pub name: String,
    /// `None` where the site does not say.
    pub late: Option<bool>,
    /// Why a person must look at its hand-in.
    pub doubt: Option<String>,
    /// Why it takes no mark.
    closed: Option<String>,
    mark: String,
    place: Range<usize>,
}

impl Line {
    fn new(row: &Row, id: String, name: String, column: usize) -> anyhow::Result<Line> {
        let cell = row.cells.get(column);
        let cell = cell.with_context(|| {
            format!("line {}: the row ends before the column of marks", row.line)
        })?;
        Ok(Line {
            id,
            name,
            late: None,
            doubt: None,
            closed: None,
            mark: cell.text.clone(),
            place: cell.bytes.clone(),
        })
    }

    pub fn student(&self) -> Student {
        Student { name: self.name.clone(), id: Some(self.id.clone()), late: self.late }
    }
}

/// As Canvas reads one: of its points and commas, the last is the decimal sign.
fn number_in(text: &str) -> Option<f64> {
    let (whole, fraction) = text.rsplit_once([',', '.']).unwrap_or((text, "0"));
    let whole = whole.replace(|c: char| c.is_whitespace() || ",.'".contains(c), "");
    (is_a_number(&whole) && is_a_number(fraction))
        .then(|| format!("{whole}.{fraction}").parse().ok())?
}

fn points_in(row: &Row, column: usize) -> anyhow::Result<Points> {
    let text = printable(row.text(column));
    let is_unclear = text
        .rsplit_once([',', '.'])
        .is_some_and(|(whole, rest)| whole.len() == 1 && rest.len() == 3);
    ensure!(
        !is_unclear,
        "line {}: {text:?} may be thousands or a fraction; write the points with two decimals",
        row.line
    );
    let points = number_in(&text).and_then(Points::nearest).filter(|points| !points.is_zero());
    points.with_context(|| {
        format!(
            "line {}: the assignment's points are {text:?}, and must be a number above 0",
            row.line
        )
    })
}

/// A spreadsheet may have given an id decimals.
fn id_in(row: &Row, text: &str) -> anyhow::Result<String> {
    let id =
        [".0", ",0", ".00", ",00"].iter().find_map(|end| text.strip_suffix(end)).unwrap_or(text);
    ensure!(
        is_a_number(id),
        "line {}: {:?} is not an id as the site wrote it; export it again",
        row.line,
        printable(text)
    );
    Ok(id.to_owned())
}

impl Gradebook {
    /// `column` names the assignment.
    pub fn read(path: &Path, column: Option<&str>) -> anyhow::Result<Gradebook> {
        let read = read_within(path, SIZE_LIMIT).and_then(|file| Gradebook::parse(file, column));
        read.with_context(|| printable(&path.to_string_lossy()))
    }

    fn parse(file: Vec<u8>, column: Option<&str>) -> anyhow::Result<Gradebook> {
        ensure!(
            !file.is_empty(),
            "it is empty; if `>` names it too, the shell has emptied it, so export it again"
        );
        ensure!(!file.contains(&0), "it is a workbook or UTF-16; save it as CSV UTF-8");
        for separator in SEPARATORS {
            let rows = sheet::rows(&file, separator);
            for (place, headings) in rows.iter().enumerate() {
                let below = &rows[place + 1..];
                let roster = match (canvas::id_column(headings), moodle::id_column(headings)) {
                    (Some(ids), _) => canvas::roster(headings, ids, below, column)?,
                    (_, Some(ids)) => moodle::roster(headings, ids, below, column)?,
                    _ => continue,
                };
                // Such as a name with a comma that has lost its quotes.
                let is_too_long = |row: &&Row| {
                    row.cells.iter().skip(headings.cells.len()).any(|cell| !cell.text.is_empty())
                };
                if let Some(row) = below.iter().find(is_too_long) {
                    bail!("line {}: the row has more cells than there are headings", row.line);
                }
                return Ok(Gradebook { file, separator, first_line: headings.line, roster });
            }
        }
        bail!(
            "it is neither Canvas's gradebook, with the headings Student and ID, nor Moodle's grading worksheet in English, with Identifier and Grade"
        )
    }
}
