//! A site's export of its gradebook, and the same file with the marks in it.

mod filling;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, bail, ensure};

use crate::{
    files::read_within,
    sites::{
        self, Export, Roster, Site,
        sheet::{self, Row},
    },
    text::printable,
};

const SIZE_LIMIT: u64 = 32 << 20;
const SEPARATORS: [u8; 3] = *b",;\t";

pub struct Gradebook {
    file: Vec<u8>,
    separator: u8,
    /// The line of the headings.
    first_line: usize,
    pub site: &'static dyn Site,
    pub roster: Roster,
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
                let export = Export { headings, rows: below, separator, column };
                let Some((site, roster)) = sites::ALL
                    .into_iter()
                    .find_map(|site| Some((site, site.roster(&export).transpose()?)))
                else {
                    continue;
                };
                let roster = roster?;
                // Such as a name with a comma that has lost its quotes.
                let is_too_long = |row: &&Row| {
                    row.cells.iter().skip(headings.cells.len()).any(|cell| !cell.text.is_empty())
                };
                if let Some(row) = below.iter().find(is_too_long) {
                    bail!("line {}: the row has more cells than there are headings", row.line);
                }
                return Ok(Gradebook { file, separator, first_line: headings.line, site, roster });
            }
        }
        bail!(
            "it is neither Canvas's gradebook, with the headings Student and ID, nor Moodle's grading worksheet in English, with Identifier and Grade"
        )
    }
}
