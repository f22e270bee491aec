//! A site's export of its gradebook, and the file of marks to upload.

mod filling;

use std::path::Path;

use anyhow::{Context, bail, ensure};

use crate::{
    observe::submission::digest_of,
    sites::{
        self, Export, Roster, Site,
        sheet::{self, Row},
    },
    text::printable,
};

pub use filling::{Filled, Filling};

pub struct Gradebook {
    /// The digest of the exported file.
    digest: String,
    pub site: &'static dyn Site,
    pub roster: Roster,
}

impl Gradebook {
    /// `column` names the assignment.
    pub fn read(path: &Path, column: Option<&str>) -> anyhow::Result<Gradebook> {
        let read = sheet::read(path).and_then(|file| Gradebook::parse(&file, column));
        read.with_context(|| printable(&path.to_string_lossy()))
    }

    fn parse(file: &str, column: Option<&str>) -> anyhow::Result<Gradebook> {
        ensure!(
            !file.is_empty(),
            "it is empty. If your command also wrote to this file with `>`, the shell has emptied it. Export it again"
        );
        for separator in sheet::SEPARATORS {
            let rows = sheet::rows(file, separator)?;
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
                    row.cells().skip(headings.cells().count()).any(|cell| !cell.is_empty())
                };
                if let Some(row) = below.iter().find(is_too_long) {
                    bail!("line {}: the row has more cells than there are headings", row.line);
                }
                return Ok(Gradebook { digest: digest_of([file])[..12].to_owned(), site, roster });
            }
        }
        bail!(
            "it is neither Canvas's gradebook, with the headings Student and ID, nor Moodle's grading worksheet in English, with Identifier and Grade"
        )
    }
}
