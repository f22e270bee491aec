//! A child process and its pipes, on each system.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
pub use linux::{Reaper, time_queued};
#[cfg(unix)]
pub use unix::{FAULTS_OF_A_FILE, Running, split_into_words};
#[cfg(windows)]
pub use windows::{FAULTS_OF_A_FILE, Running, split_into_words};

#[cfg(not(target_os = "linux"))]
pub fn time_queued(_: &std::process::Child) -> Option<std::time::Duration> {
    None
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
