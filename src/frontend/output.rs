//! Standard output for a full-screen program: a frame at a time, in the eight basic colours.

use std::io::{self, Write};

/// crossterm writes even the basic colours in the 256-colour form, `38;5;N`, which a 16-colour
/// terminal misreads. This holds a frame until it is flushed, and rewrites them as `3N`.
#[derive(Default)]
pub(super) struct BasicColours(Vec<u8>);

impl Write for BasicColours {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let frame = String::from_utf8_lossy(&std::mem::take(&mut self.0)).into_owned();
        let basic = (0..8).fold(frame, |frame, colour| {
            frame.replace(&format!("\x1b[38;5;{colour};"), &format!("\x1b[3{colour};"))
        });
        let mut stdout = io::stdout().lock();
        stdout.write_all(basic.as_bytes())?;
        stdout.flush()
    }
}
