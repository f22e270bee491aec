//! What the machine lacked. It is an error of the run, and never a submission's failure.

use std::io::{self, ErrorKind};

use rustix::io::Errno;

const AT_FAULT: &str = "the grading machine is at fault, not the submission";

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Shortage {
    #[error("its temporary folder's disk is full or nearly so; make room, or set TMPDIR")]
    Disk,
    #[error("the disk quota for its temporary folder is used up; make room, or set TMPDIR")]
    Quota,
    #[error("it lets no program run from its temporary folder; set TMPDIR to another")]
    NoExec,
    #[error("it is out of memory")]
    Memory,
    #[error("it is out of file handles")]
    Handles,
    #[error("it can start no more processes")]
    Processes,
    #[error("it is out of pseudo-terminals")]
    Terminals,
    #[error("a process was killed from outside, most likely for lack of memory")]
    Killed,
    #[error(
        "the address sanitizer dies as a program starts; try again, or grade with --no-sanitizer"
    )]
    Sanitizer,
    /// With which, and how low it is.
    #[error("its hard limit on {0}")]
    HardLimit(&'static str),
}

impl Shortage {
    pub fn is_behind(error: &anyhow::Error) -> bool {
        let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
        causes.any(|cause| Shortage::of(cause).is_some() || cause.to_string().starts_with(AT_FAULT))
    }

    fn of(error: &io::Error) -> Option<Shortage> {
        match (error.kind(), Errno::from_io_error(error)) {
            (ErrorKind::StorageFull, _) => Some(Shortage::Disk),
            (ErrorKind::QuotaExceeded, _) => Some(Shortage::Quota),
            (ErrorKind::OutOfMemory, _) => Some(Shortage::Memory),
            (_, Some(Errno::MFILE | Errno::NFILE)) => Some(Shortage::Handles),
            (_, Some(Errno::AGAIN)) => Some(Shortage::Processes),
            _ => None,
        }
    }
}

impl From<Shortage> for io::Error {
    fn from(shortage: Shortage) -> io::Error {
        io::Error::other(format!("{AT_FAULT}: {shortage}"))
    }
}

/// Puts an error of one of the grader's own system calls into plain words, if it is a shortage.
pub fn explain(error: io::Error) -> io::Error {
    Shortage::of(&error).map_or(error, io::Error::from)
}
