use std::io::{self, BufRead, Write};

/// Where the classic game reads and writes: Rust's streams, or C's `stdin` and `stdout`.
pub trait Console: Write {
    /// The next byte of input, or `None` at its end. A line ends at `\n`.
    fn read_byte(&mut self) -> io::Result<Option<u8>>;

    /// Whether answers must be printed after their prompts, because no terminal shows them.
    fn needs_echo(&self) -> bool;
}

/// A [`Console`] over a reader and a writer. It reads each of LF, CRLF and a bare CR as one `\n`.
#[derive(Debug)]
pub struct Streams<R, W> {
    /// `None` after the end of input, which is final even on a terminal, as it is in C.
    input: Option<io::Bytes<R>>,
    is_after_cr: bool,
    output: W,
    echo: bool,
}

impl<R: BufRead, W: Write> Streams<R, W> {
    /// Pass `echo` unless `input` is a terminal.
    pub fn new(input: R, output: W, echo: bool) -> Self {
        Streams { input: Some(input.bytes()), is_after_cr: false, output, echo }
    }
}

impl<R: BufRead, W: Write> Console for Streams<R, W> {
    fn read_byte(&mut self) -> io::Result<Option<u8>> {
        let Some(byte) = self.input.as_mut().and_then(Iterator::next).transpose()? else {
            self.input = None;
            return Ok(None);
        };
        let was_after_cr = std::mem::replace(&mut self.is_after_cr, byte == b'\r');
        match byte {
            b'\n' if was_after_cr => self.read_byte(),
            b'\r' => Ok(Some(b'\n')),
            _ => Ok(Some(byte)),
        }
    }

    fn needs_echo(&self) -> bool {
        self.echo
    }
}

impl<R, W: Write> Write for Streams<R, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
