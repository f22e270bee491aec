//! A CSV file that knows where each cell lies, so that some can be replaced and every other byte kept.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

pub struct Cell {
    /// Without its quotes and surrounding blanks.
    pub text: String,
    /// In the file, with its quotes.
    pub bytes: Range<usize>,
}

pub struct Row {
    pub line: usize,
    pub cells: Vec<Cell>,
}

impl Row {
    /// Empty past the row's end.
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    pub fn column_of(&self, heading: &str) -> Option<usize> {
        self.cells.iter().position(|cell| cell.text.eq_ignore_ascii_case(heading))
    }
}

/// The ids and the numbers are ASCII, so any encoding that a spreadsheet calls CSV will do.
pub fn rows(file: &[u8], separator: u8) -> Vec<Row> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let mut at = if file.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
    let (mut rows, mut cells, mut text) =
        (Vec::<Row>::new(), Vec::<Cell>::new(), vec![0; file.len() + 1]);
    let (mut start, mut length) = (at, 0);
    loop {
        let (outcome, read, written) = reader.read_field(&file[at..], &mut text[length..]);
        (at, length) = (at + read, length + written);
        let is_the_last = match outcome {
            ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => continue,
            ReadFieldResult::End => return rows,
            ReadFieldResult::Field { record_end } => record_end,
        };
        if cells.is_empty() {
            start += file[start..at].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        }
        // What was read ends with a separator or a line's end, unless the file ended.
        let end = at - usize::from(read > 0);
        let shown = String::from_utf8_lossy(&text[..length]).trim().to_owned();
        cells.push(Cell { text: shown, bytes: start..end });
        (start, length) = (at, 0);
        if is_the_last {
            let (line, from) =
                rows.last().map_or((1, 0), |row| (row.line, row.cells[0].bytes.start));
            let line = line + lines_in(&file[from..cells[0].bytes.start]);
            rows.push(Row { line, cells: std::mem::take(&mut cells) });
        }
    }
}

fn lines_in(text: &[u8]) -> usize {
    let count = |end: u8| text.iter().filter(|&&byte| byte == end).count();
    count(b'\n').max(count(b'\r'))
}

/// The places must be in the order of the file.
pub fn with_cells_replaced(
    file: &[u8],
    separator: u8,
    changes: &[(Range<usize>, String)],
) -> Vec<u8> {
    let (mut changed, mut at) = (Vec::new(), 0);
    for (place, number) in changes {
        let quote = if number.as_bytes().contains(&separator) { "\"" } else { "" };
        changed.extend(&file[at..place.start]);
        changed.extend(format!("{quote}{number}{quote}").as_bytes());
        at = place.end;
    }
    changed.extend(&file[at..]);
    changed
}
