//! The limits that hold for a program together with all that it starts, and what was seen of it.

use std::{io, path::PathBuf};

/// What a program may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// At once. Threads count too.
    pub processes: u64,
    /// Added to its folders.
    pub new_bytes: u64,
    /// Files, folders and links.
    pub new_files: u64,
    /// In bytes that are really used. Graded code has a limit for each process instead.
    pub memory: u64,
}

impl Limits {
    /// `make -j` on 40 files runs a shell, a driver and a compiler for each. The largest honest build adds a few MiB.
    pub const OF_GRADED_CODE: Limits =
        Limits { processes: 128, new_bytes: 64 << 20, new_files: 2000, memory: u64::MAX };
}

/// A limit that a program has passed, with its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Excess {
    /// Too many processes and threads at once.
    Processes(u64),
    /// Too much written to its folders.
    Bytes(u64),
    /// Too many files, folders and links.
    Files(u64),
    /// Too much memory.
    Memory(u64),
}

impl Excess {
    /// In words for the program's author.
    pub fn describe(self) -> String {
        match self {
            Excess::Processes(most) => format!("it starts more than {most} processes at once"),
            Excess::Bytes(most) => format!("it writes more than {} MiB of files", most >> 20),
            Excess::Files(most) => format!("it makes more than {most} files"),
            Excess::Memory(most) => format!("it uses more than {} MiB of memory", most >> 20),
        }
    }
}

/// Something that isolation has kept a bot from doing.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// To read this file.
    Read(PathBuf),
    /// To make, change or remove this file.
    Write(PathBuf),
    /// As in "open a network socket". Runtimes try some of these, and do without.
    Call(&'static str),
}

/// What is known of a bot once it has been ended.
#[derive(Debug, Default)]
pub struct Ending {
    /// The limit that it was killed for.
    pub excess: Option<Excess>,
    /// The last few, in their order.
    pub refusals: Vec<Refusal>,
    /// The most memory that it was seen to use, in bytes. It is 0 where that is not known.
    pub peak_memory: u64,
    /// The most processes and threads that it was seen to have.
    pub peak_processes: u64,
    /// It was supervised, and used no `SIGKILL` itself. So a death by that came from outside.
    pub sent_no_sigkill: bool,
    /// What the machine lacked while it ran.
    pub shortage: Option<io::Error>,
}
