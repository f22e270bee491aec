//! In the place of `activity` on systems other than Linux, where the grader writes starters and
//! refuses to grade.

use std::{io, path::Path};

use rustix::process::Pid;

use super::watchdog::Activity;

fn unsupported<T>() -> io::Result<T> {
    Err(io::Error::other("this system is not supported: grading needs Linux's /proc"))
}

pub fn of_session(_leader: Pid) -> io::Result<Activity> {
    unsupported()
}

pub fn waits_for(_terminal: &Path, _process: Pid) -> io::Result<bool> {
    unsupported()
}

pub fn kill_all_in(_folder: &Path) -> io::Result<()> {
    unsupported()
}

pub fn is_ignored(_signal: i32) -> io::Result<bool> {
    unsupported()
}
