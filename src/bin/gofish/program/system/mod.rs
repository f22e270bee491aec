//! A child process and its pipes, on each system.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
pub use linux::{Reaper, times_of_its_threads};
#[cfg(unix)]
pub use unix::{FAULTS_OF_A_FILE, Running, split_into_words, was_killed};
#[cfg(windows)]
pub use windows::{FAULTS_OF_A_FILE, Running, split_into_words, was_killed};

#[cfg(not(target_os = "linux"))]
pub fn times_of_its_threads(
    _: &std::process::Child,
) -> std::collections::BTreeMap<i32, ThreadTimes> {
    std::collections::BTreeMap::new()
}

#[derive(Clone, Copy, Default)]
pub struct ThreadTimes {
    pub running: std::time::Duration,
    /// Waiting for a processor.
    pub queued: std::time::Duration,
}

/// One of a program's pipes, as it names them.
#[derive(Clone, Copy, PartialEq)]
pub enum Pipe {
    Input,
    Output,
}

/// What can be done at once, after a wait.
pub struct Ready {
    /// The pipe that was waited for can be written or read.
    pub pipe: bool,
    pub errors: bool,
}
