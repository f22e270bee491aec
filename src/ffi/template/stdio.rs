//! C's own `stdin` and `stdout`. Rust's buffers would reorder a C caller's output and swallow its input.

use std::io;

use crate::classic::Console;

/// cbindgen:ignore
mod streams {
    unsafe extern "C" {
        #[cfg_attr(any(target_vendor = "apple", target_os = "freebsd"), link_name = "__stdinp")]
        pub(super) static mut stdin: *mut libc::FILE;
        #[cfg_attr(any(target_vendor = "apple", target_os = "freebsd"), link_name = "__stdoutp")]
        pub(super) static mut stdout: *mut libc::FILE;
    }
}
use streams::{stdin, stdout};

pub(super) struct Stdio;

impl Console for Stdio {
    fn read_byte(&mut self) -> io::Result<Option<u8>> {
        loop {
            // SAFETY: the C runtime keeps `stdin` valid.
            if let Ok(byte) = u8::try_from(unsafe { libc::fgetc(stdin) }) {
                return Ok(Some(byte));
            }
            let error = io::Error::last_os_error();
            // SAFETY: as above.
            if unsafe { libc::feof(stdin) } != 0 {
                return Ok(None);
            }
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
            // SAFETY: as above.
            unsafe { libc::clearerr(stdin) };
        }
    }

    fn needs_echo(&self) -> bool {
        // SAFETY: the C runtime keeps `stdin` valid, and `isatty` takes any number.
        unsafe { libc::isatty(libc::fileno(stdin)) == 0 }
    }
}

impl io::Write for Stdio {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the C runtime keeps `stdout` valid, and the pointer and length are a slice's.
        match unsafe { libc::fwrite(bytes.as_ptr().cast(), 1, bytes.len(), stdout) } {
            0 if !bytes.is_empty() => Err(io::Error::last_os_error()),
            written => Ok(written),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        // SAFETY: the C runtime keeps `stdout` valid.
        match unsafe { libc::fflush(stdout) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }
}
