//! What all the copies of one program have done in a run.

use std::time::Duration;

/// Bytes that are kept of the start of its standard error, and as many of the end.
const ERRORS_KEPT: usize = 64 << 10;

#[derive(Clone, Default)]
pub struct Observed {
    /// Its legal asks.
    pub moves: u64,
    pub thinking: Duration,
    pub longest_move: Duration,
    /// In bytes. It is 0 where that is not known.
    pub peak_memory: u64,
    errors: Vec<u8>,
    errors_left_out: usize,
}

impl Observed {
    pub fn note_a_move(&mut self, time: Duration) {
        self.moves += 1;
        self.thinking += time;
        self.longest_move = self.longest_move.max(time);
    }

    pub fn note_errors(&mut self, bytes: &[u8]) {
        self.errors.extend(bytes);
        // Cutting seldom keeps a flood cheap.
        if self.errors.len() > 3 * ERRORS_KEPT {
            self.errors_left_out +=
                self.errors.drain(ERRORS_KEPT..self.errors.len() - ERRORS_KEPT).len();
        }
    }

    pub fn errors(&self) -> String {
        let (start, end) =
            self.errors.split_at(if self.errors_left_out == 0 { 0 } else { ERRORS_KEPT });
        let gap = match self.errors_left_out {
            0 => String::new(),
            bytes => format!("\n[{bytes} bytes are left out here]\n"),
        };
        format!("{}{gap}{}", String::from_utf8_lossy(start), String::from_utf8_lossy(end))
    }
}
