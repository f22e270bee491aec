//! The limits of each process, which are the same whatever the grader's own are.

use std::{io, time::Duration};

use rustix::process::{Resource, getrlimit};

use super::shortage::Shortage;

pub const MIB: u64 = 1 << 20;
pub const BUILD_MEMORY: u64 = 4096 * MIB;
pub const PROGRAM_MEMORY: u64 = 512 * MIB;
const OPEN_FILES: u64 = 1024;
const STACK: u64 = 8 * MIB;
/// The processor time of `make`, or of one compile, with all that it starts.
const BUILD_SECONDS: u64 = 60;

/// The lowest hard limits under which a run is still fair, each with its option of `ulimit`.
const LOWEST: [(Resource, u64, &str); 6] = [
    (Resource::As, 1024 * MIB, "memory (ulimit -Hv) is below 1 GiB"),
    (Resource::Data, 1024 * MIB, "data (ulimit -Hd) is below 1 GiB"),
    (Resource::Stack, STACK, "the stack (ulimit -Hs) is below 8 MiB"),
    (Resource::Fsize, 64 * MIB, "a file's size (ulimit -Hf) is below 64 MiB"),
    (Resource::Cpu, BUILD_SECONDS, "processor time (ulimit -Ht) is below 60 s"),
    (Resource::Nofile, 64, "open files (ulimit -Hn) is below 64"),
];

#[derive(Clone, Copy)]
pub enum Limits {
    Build,
    Program,
    /// The sanitizer reserves terabytes, and is given a memory limit of its own.
    Sanitized,
}

impl Limits {
    /// Each is as high as the grader's own hard limit allows.
    pub(super) fn resources(self) -> [(Resource, u64); 8] {
        let memory = match self {
            Limits::Build => BUILD_MEMORY,
            Limits::Program => PROGRAM_MEMORY,
            Limits::Sanitized => u64::MAX,
        };
        let wanted = [
            (Resource::Core, 0),
            // The watchdog ends an endless loop long before this does.
            (Resource::Cpu, 600),
            (Resource::Fsize, 128 * MIB),
            (Resource::Stack, STACK),
            (Resource::Nofile, OPEN_FILES),
            (Resource::As, memory),
            (Resource::Data, u64::MAX),
            (Resource::Nproc, u64::MAX),
        ];
        wanted.map(|(resource, limit)| (resource, limit.min(hard(resource))))
    }
}

fn hard(resource: Resource) -> u64 {
    getrlimit(resource).maximum.unwrap_or(u64::MAX)
}

pub fn check_the_inherited() -> io::Result<()> {
    match LOWEST.into_iter().find(|&(resource, lowest, _)| hard(resource) < lowest) {
        Some((.., which)) => Err(Shortage::HardLimit(which).into()),
        None => Ok(()),
    }
}

/// If so, a process that runs out of handles has used all that it would get anywhere.
pub fn gives_all_open_files() -> bool {
    hard(Resource::Nofile) >= OPEN_FILES
}

/// It ends before the kernel's limit, which would make an endless loop look like a kill.
pub fn build_time() -> Duration {
    Duration::from_secs(BUILD_SECONDS.min(hard(Resource::Cpu).saturating_sub(2)))
}
