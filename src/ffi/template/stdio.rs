//! C's own `stdin` and `stdout`. Rust's buffers would reorder a C caller's output and swallow its input.

use std::io;

use super::streams::{clearerr, input, output};
use crate::classic::Console;

pub(super) struct Stdio;

fn next_byte() -> io::Result<Option<u8>> {
    loop {
        // SAFETY: the C runtime keeps `stdin` valid.
        if let Ok(byte) = u8::try_from(unsafe { libc::fgetc(input()) }) {
            return Ok(Some(byte));
        }
        let error = io::Error::last_os_error();
        // SAFETY: as above.
        if unsafe { libc::feof(input()) } != 0 {
            return Ok(None);
        }
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
        // SAFETY: as above.
        unsafe { clearerr(input()) };
    }
}

impl Console for Stdio {
    /// It looks past a CR at once, since the caller may read the next line itself.
    fn read_byte(&mut self) -> io::Result<Option<u8>> {
        let byte = next_byte()?;
        if byte != Some(b'\r') {
            return Ok(byte);
        }
        if let Some(next) = next_byte()?.filter(|&next| next != b'\n') {
            // SAFETY: the C runtime keeps `stdin` valid, and always takes one byte back.
            unsafe { libc::ungetc(next.into(), input()) };
        }
        Ok(Some(b'\n'))
    }

    fn needs_echo(&self) -> bool {
        // SAFETY: the C runtime keeps `stdin` valid, and `isatty` takes any number.
        unsafe { libc::isatty(libc::fileno(input())) == 0 }
    }
}

impl io::Write for Stdio {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the C runtime keeps `stdout` valid, and the pointer and length are a slice's.
        match unsafe { libc::fwrite(bytes.as_ptr().cast(), 1, bytes.len(), output()) } {
            0 if !bytes.is_empty() => Err(io::Error::last_os_error()),
            written => Ok(written),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        // SAFETY: the C runtime keeps `stdout` valid.
        match unsafe { libc::fflush(output()) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }
}
