//! Finding processes in `/proc`, where any of them may end at any moment.

use std::{fs, io};

use procfs::{
    ProcError, ProcResult,
    process::{Process, Stat},
};
use rustix::process::Pid;

/// Nothing, if the process is gone or is not ours to look at. Any other error stays one.
pub fn if_visible<T>(result: ProcResult<T>) -> io::Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(ProcError::NotFound(_) | ProcError::PermissionDenied(_)) => Ok(None),
        // What `procfs` makes of a file whose process ends while it is read.
        Err(ProcError::Incomplete(_)) => Ok(None),
        Err(ProcError::Io(error, _)) if error.raw_os_error() == Some(libc::ESRCH) => Ok(None),
        Err(ProcError::Io(error, _)) => Err(error),
        Err(error) => Err(io::Error::other(error)),
    }
}

/// Shows `visit` each process of the machine. Each holds a handle, so they are not collected.
pub fn for_each(mut visit: impl FnMut(&Process) -> io::Result<()>) -> io::Result<()> {
    let all = if_visible(procfs::process::all_processes())?;
    for process in all.ok_or_else(|| io::Error::other("/proc cannot be read"))? {
        if let Some(process) = if_visible(process)? {
            visit(&process)?;
        }
    }
    Ok(())
}

/// The session of a process or a thread. `None` if there is none of that id.
pub fn session_of(id: i32) -> Option<i32> {
    #[allow(unsafe_code, reason = "rustix's wrapper cannot give the 0 of a kernel thread")]
    // SAFETY: it takes a number and gives one.
    let session = unsafe { libc::getsid(id) };
    (session >= 0).then_some(session)
}

/// Shows `visit` each process in the session of `leader`.
pub fn for_each_in_session(
    leader: Pid,
    mut visit: impl FnMut(&Process) -> io::Result<()>,
) -> io::Result<()> {
    for entry in fs::read_dir("/proc")? {
        // Asking is far cheaper than opening every process.
        if let Some(id) = entry?.file_name().to_str().and_then(|name| name.parse().ok())
            && session_of(id) == Some(leader.as_raw_pid())
            && let Some(process) = if_visible(Process::new(id))?
        {
            visit(&process)?;
        }
    }
    Ok(())
}

/// The processes in the session of `leader`.
pub fn of_session(leader: Pid) -> io::Result<Vec<Stat>> {
    let mut members = Vec::new();
    for_each_in_session(leader, |process| {
        members.extend(if_visible(process.stat())?);
        Ok(())
    })?;
    Ok(members)
}

#[cfg(test)]
mod tests {
    use std::{fs::File, process::Command};

    use procfs::{FromRead, process::SmapsRollup};

    use super::*;

    #[test]
    fn a_process_that_ends_between_the_opening_of_its_file_and_the_reading_is_gone() {
        let mut child = Command::new("sleep").arg("60").spawn().unwrap();
        let open = |name| File::open(format!("/proc/{}/{name}", child.id())).unwrap();
        let (memory, stat) = (open("smaps_rollup"), open("stat"));
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(if_visible(SmapsRollup::from_read(memory)).unwrap().is_none());
        assert!(if_visible(Stat::from_read(stat)).unwrap().is_none());
    }
}
