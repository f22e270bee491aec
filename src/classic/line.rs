//! One typed line, read in constant memory. `c-harness/answer.c` does the same in C.

use std::io;

use super::Console;

/// Bytes kept of a line: far more than any answer has.
const KEPT: usize = 32;
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// A line without its surrounding blanks.
#[derive(Default)]
pub(super) struct Line {
    kept: Vec<u8>,
    too_long: bool,
    /// False where the input ended instead.
    pub(super) had_newline: bool,
}

impl Line {
    /// The next line, or `None` at the end of input.
    pub(super) fn read(console: &mut impl Console) -> io::Result<Option<Line>> {
        let mut line = Line::default();
        while let Some(byte) = console.read_byte()? {
            if byte == b'\n' {
                line.had_newline = true;
                break;
            }
            line.push(byte);
        }
        while line.kept.pop_if(|byte| is_blank(*byte)).is_some() {}
        Ok((line.had_newline || !line.is_empty()).then_some(line))
    }

    fn push(&mut self, byte: u8) {
        if self.kept.len() == KEPT {
            self.too_long |= !is_blank(byte);
        } else if !(self.kept.is_empty() && is_blank(byte)) {
            self.kept.push(byte);
            if self.kept == BYTE_ORDER_MARK {
                self.kept.clear();
            }
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    /// The line, unless it is too long or is not UTF-8.
    pub(super) fn text(&self) -> Option<&str> {
        if self.too_long { None } else { str::from_utf8(&self.kept).ok() }
    }

    /// The line as printable ASCII.
    pub(super) fn echo(&self) -> String {
        let printable: String = (self.kept.iter())
            .filter(|byte| !byte.is_ascii_control())
            .map(|&byte| if byte.is_ascii() { char::from(byte) } else { '?' })
            .collect();
        format!("{}{}", printable.trim(), if self.too_long { "..." } else { "" })
    }
}

/// C's `isspace`, which unlike Rust's includes the vertical tab.
fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
