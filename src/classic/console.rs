use std::io::{self, BufRead, Write};

/// Where the classic game reads and writes: Rust's streams, or C's `stdin` and `stdout`.
pub trait Console: Write {
    /// The next byte of input, or `None` at its end.
    fn read_byte(&mut self) -> io::Result<Option<u8>>;

    /// Whether answers must be printed after their prompts, because no terminal shows them.
    fn needs_echo(&self) -> bool;
}

/// A [`Console`] over a reader and a writer.
#[derive(Debug)]
pub struct Streams<R, W> {
    /// `None` after the end of input, which is final even on a terminal, as it is in C.
    input: Option<io::Bytes<R>>,
    output: W,
    echo: bool,
}

impl<R: BufRead, W: Write> Streams<R, W> {
    /// Pass `echo` unless `input` is a terminal.
    pub fn new(input: R, output: W, echo: bool) -> Self {
        Streams { input: Some(input.bytes()), output, echo }
    }
}

impl<R: BufRead, W: Write> Console for Streams<R, W> {
    fn read_byte(&mut self) -> io::Result<Option<u8>> {
        let byte = self.input.as_mut().and_then(Iterator::next);
        if byte.is_none() {
            self.input = None;
        }
        byte.transpose()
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
