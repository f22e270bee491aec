//! What `/proc` tells of a process.

use std::{io, path::Path, time::Duration};

use gofish::sandbox::processes::{self, if_visible};
use libc::c_long;
use procfs::{
    ProcError,
    process::{FDTarget, Process, Syscall},
};
use rustix::process::{Pid, Signal, kill_process};

use super::watchdog::Activity;

// The system calls in which a program waits.
const READS: &[c_long] = &[libc::SYS_read, libc::SYS_readv];
const WAITS_FOR_A_CHILD: &[c_long] = &[libc::SYS_wait4, libc::SYS_waitid];
/// Each with the argument that counts the files.
const WAITS_FOR_FILES: &[(c_long, usize)] = &[
    (libc::SYS_pselect6, 0),
    (libc::SYS_ppoll, 1),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_select, 0),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_poll, 1),
];

pub fn of_session(leader: Pid) -> io::Result<Activity> {
    let members = processes::of_session(leader)?;
    // A process's time includes that of the children that it has waited for.
    let ticks = members.iter().map(|stat| {
        stat.utime + stat.stime + stat.cutime.unsigned_abs() + stat.cstime.unsigned_abs()
    });
    let milliseconds = ticks.sum::<u64>() * 1000 / procfs::ticks_per_second();
    Ok(Activity {
        is_busy: members.iter().any(|stat| matches!(stat.state, 'R' | 'D')),
        processor_time: Duration::from_millis(milliseconds),
        most_memory: members.iter().map(|stat| stat.vsize).max().unwrap_or(0),
    })
}

/// Whether the process, or a child that it waits for, is asleep until `terminal` has input.
pub fn waits_for(terminal: &Path, process: Pid) -> io::Result<bool> {
    let Some(process) = if_visible(Process::new(process.as_raw_pid()))? else { return Ok(false) };
    let call = match process.syscall() {
        // `procfs` cannot parse the short line of a process that is blocked outside any call.
        Err(ProcError::InternalError(_)) => return Ok(false),
        call => if_visible(call)?,
    };
    let waits = match call {
        Some(Syscall::Blocked { syscall_number, argument_registers, .. }) => {
            is_a_wait_for(terminal, &process, syscall_number as c_long, argument_registers)?
        }
        Some(_) => false,
        // Sandboxes such as gVisor do not tell the call. Pauses take no time, so sleep is a wait.
        None => is_asleep(&process)? && children(&process)?.is_empty(),
    };
    Ok(waits && is_asleep(&process)?)
}

fn is_a_wait_for(
    terminal: &Path,
    process: &Process,
    call: c_long,
    arguments: [u64; 6],
) -> io::Result<bool> {
    if READS.contains(&call) {
        let target = if_visible(process.fd_from_fd(arguments[0] as i32))?.map(|file| file.target);
        let is_the_terminal = |path: &Path| path == terminal || path == Path::new("/dev/tty");
        return Ok(matches!(target, Some(FDTarget::Path(path)) if is_the_terminal(&path)));
    }
    if WAITS_FOR_A_CHILD.contains(&call) {
        for child in children(process)? {
            if waits_for(terminal, child)? {
                return Ok(true);
            }
        }
    }
    Ok(WAITS_FOR_FILES.iter().any(|&(wait, count)| wait == call && arguments[count] > 0))
}

fn is_asleep(process: &Process) -> io::Result<bool> {
    Ok(if_visible(process.stat())?.is_some_and(|stat| stat.state == 'S'))
}

fn children(process: &Process) -> io::Result<Vec<Pid>> {
    let children = if_visible(process.task_main_thread().and_then(|thread| thread.children()))?;
    let children = children.unwrap_or_default().into_iter();
    Ok(children.filter_map(|child| Pid::from_raw(child.cast_signed())).collect())
}

/// Kills whatever runs from `folder` or works in it.
pub fn kill_all_in(folder: &Path) -> io::Result<()> {
    processes::for_each(|process| {
        let mut places = [process.exe(), process.cwd()].into_iter().flatten();
        if places.any(|place| place.starts_with(folder))
            && let Some(process) = Pid::from_raw(process.pid)
        {
            // It may have ended meanwhile.
            let _ = kill_process(process, Signal::KILL);
        }
        Ok(())
    })
}

/// Whether the grader was started with this signal ignored.
pub fn is_ignored(signal: i32) -> io::Result<bool> {
    // `status` has the same mask, but under gVisor it lacks lines that `procfs` requires.
    let stat = if_visible(Process::myself().and_then(|grader| grader.stat()))?;
    Ok(stat.is_some_and(|stat| stat.sigignore >> (signal - 1) & 1 == 1))
}
