//! How a program stops.

use std::{os::unix::process::ExitStatusExt, process::ExitStatus};

use gofish::sandbox::Excess;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Ended(ExitStatus),
    Hung,
    Flooded,
    Unstartable,
    /// It was killed for passing a limit on its processes or files.
    Exceeded(Excess),
}

impl Stop {
    pub fn succeeded(self) -> bool {
        self.exit_status() == Some(0)
    }

    /// The status of a program that ended by itself.
    pub fn exit_status(self) -> Option<i32> {
        match self {
            Stop::Ended(status) => status.code(),
            Stop::Hung | Stop::Flooded | Stop::Unstartable | Stop::Exceeded(_) => None,
        }
    }

    pub fn describe(self) -> String {
        match self {
            Stop::Hung => "it hangs".to_owned(),
            Stop::Flooded => "it prints without end".to_owned(),
            Stop::Unstartable => "it is not a program that this machine can run".to_owned(),
            Stop::Exceeded(excess) => excess.describe(),
            Stop::Ended(status) => match status.signal() {
                Some(signal) => describe_signal(signal),
                None if status.success() => "it exits too early, with status 0".to_owned(),
                None => format!("it exits with status {}", status.code().unwrap_or_default()),
            },
        }
    }
}

pub fn describe_signal(signal: i32) -> String {
    match signal {
        libc::SIGSEGV | libc::SIGBUS => "it crashes with a segmentation fault".to_owned(),
        libc::SIGFPE => "it crashes with a division by zero".to_owned(),
        libc::SIGABRT => "it aborts".to_owned(),
        _ => format!("it is killed by signal {signal}"),
    }
}
