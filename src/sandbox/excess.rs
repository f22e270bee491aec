//! The limits that hold for a program together with all that it starts.

/// Threads count too. `make -j` on 40 files runs a shell, a driver and a compiler for each.
pub const PROCESSES: u64 = 128;
/// What one program may add to its folders. The largest honest build adds a few MiB.
pub const NEW_BYTES: u64 = 64 << 20;
pub const NEW_FILES: u64 = 2000;

/// A limit that a program has passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Excess {
    /// Too many processes and threads at once.
    Processes,
    /// Too much written to its folders.
    Bytes,
    /// Too many files, folders and links.
    Files,
}

impl Excess {
    /// In words for the program's author.
    pub fn describe(self) -> String {
        match self {
            Excess::Processes => format!("it starts more than {PROCESSES} processes at once"),
            Excess::Bytes => format!("it writes more than {} MiB of files", NEW_BYTES >> 20),
            Excess::Files => format!("it makes more than {NEW_FILES} files"),
        }
    }
}
