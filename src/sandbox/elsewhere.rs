//! Systems other than Linux, which give no isolation.

use std::{
    io,
    path::PathBuf,
    process::{Child, Command},
};

use super::{Excess, Protection, Reach};

#[derive(Clone, Copy, Debug, Default)]
pub struct Means;

impl Means {
    pub fn of_this_kernel() -> Means {
        Means
    }

    pub fn protections(self) -> Vec<Protection> {
        Vec::new()
    }

    pub(super) fn spawn(
        self,
        mut command: Command,
        _reach: &Reach,
    ) -> io::Result<(Child, Option<Supervisor>)> {
        Ok((command.spawn()?, None))
    }
}

pub fn paths_for_a_bot() -> Vec<PathBuf> {
    Vec::new()
}

pub fn paths_for_a_build(_tools: &[PathBuf]) -> Vec<PathBuf> {
    Vec::new()
}

/// No program has one here.
pub enum Supervisor {}

#[allow(missing_docs, reason = "the methods are those of Linux's, and can never be called")]
impl Supervisor {
    #[cfg(unix)]
    pub fn requests(&self) -> Option<std::os::fd::BorrowedFd<'_>> {
        match *self {}
    }

    pub fn attend(&mut self) -> io::Result<Option<Excess>> {
        match *self {}
    }
}
