//! A CSV file that staff have exported, or saved from a spreadsheet.

use std::path::Path;

use anyhow::{Context, ensure};

use crate::files::read_within;

const SIZE_LIMIT: u64 = 32 << 20;
/// The limit counts only rows that are not empty.
const ROW_LIMIT: usize = 20_000;
pub const SEPARATORS: [u8; 3] = *b",;\t";

pub struct Row {
    pub line: u64,
    cells: csv::StringRecord,
}

impl Row {
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(str::trim)
    }

    /// Empty past the row's end.
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim()
    }

    pub fn column_of(&self, heading: &str) -> Option<usize> {
        self.cells().position(|cell| cell.eq_ignore_ascii_case(heading))
    }
}

pub fn read(path: &Path) -> anyhow::Result<String> {
    let file = read_within(path, SIZE_LIMIT)?;
    let text = String::from_utf8(file).ok().filter(|text| !text.contains('\0'));
    text.context("it is not CSV in UTF-8. Use the file as the site gave it, or in Excel choose Save As, and the type \"CSV UTF-8\"")
}

/// The rows that are not empty.
pub fn rows(file: &str, separator: u8) -> anyhow::Result<Vec<Row>> {
    // The reader would count a line late after CRLF, and not at all after CR.
    let file = file.replace("\r\n", "\n").replace('\r', "\n");
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(file.as_bytes());
    let (mut rows, mut cells) = (Vec::new(), csv::StringRecord::new());
    let is_blank = |cell: &str| cell.bytes().all(|byte| byte == b' ' || SEPARATORS.contains(&byte));
    while reader.read_record(&mut cells)? {
        if !cells.iter().all(is_blank) {
            ensure!(rows.len() < ROW_LIMIT, "it has more than {ROW_LIMIT} rows");
            let end = reader.position();
            let line = end.line() - u64::from(file.as_bytes()[end.byte() as usize - 1] == b'\n');
            rows.push(Row { line, cells: cells.clone() });
        }
    }
    Ok(rows)
}
