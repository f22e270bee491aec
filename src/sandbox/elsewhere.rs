//! Systems other than Linux, which give no isolation.

use std::{
    io,
    path::PathBuf,
    process::{Child, Command},
};

use super::{Protection, Reach};

#[derive(Clone, Copy, Debug, Default)]
pub struct KernelFeatures;

impl KernelFeatures {
    pub fn of_this_kernel() -> KernelFeatures {
        KernelFeatures
    }

    pub fn has_landlock(self) -> bool {
        false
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

#[derive(Debug, Default)]
pub struct WrittenFiles;

#[cfg(unix)]
pub fn peak_memory_of(_: rustix::process::Pid) -> u64 {
    0
}

/// No program has one here.
pub enum Supervisor {}

#[cfg(unix)]
impl Supervisor {
    pub fn requests(&self) -> Option<std::os::fd::BorrowedFd<'_>> {
        match *self {}
    }

    pub fn ending(&mut self) -> super::Ending {
        match *self {}
    }

    pub fn has_seen_a_kill(&self) -> bool {
        match *self {}
    }

    pub fn attend(&mut self, _has_a_call: bool) -> io::Result<Option<super::Excess>> {
        match *self {}
    }

    pub fn finish(&mut self) -> io::Result<Option<super::Excess>> {
        match *self {}
    }
}
