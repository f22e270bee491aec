//! What `/proc` tells of a process.

use std::{fs, path::Path, time::Duration};

use rustix::process::Pid;

/// The numbers of the system calls in which a program waits.
#[cfg(target_os = "linux")]
mod calls {
    pub const READS: &[libc::c_long] = &[libc::SYS_read, libc::SYS_readv];
    pub const WAITS_FOR_A_CHILD: &[libc::c_long] = &[libc::SYS_wait4, libc::SYS_waitid];
    /// Each with the argument that counts the files.
    pub const WAITS_FOR_FILES: &[(libc::c_long, usize)] = &[
        (libc::SYS_pselect6, 0),
        (libc::SYS_ppoll, 1),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_select, 0),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_poll, 1),
    ];
}

/// Elsewhere the grader writes starters, and refuses to grade.
#[cfg(not(target_os = "linux"))]
mod calls {
    pub const READS: &[libc::c_long] = &[];
    pub const WAITS_FOR_A_CHILD: &[libc::c_long] = &[];
    pub const WAITS_FOR_FILES: &[(libc::c_long, usize)] = &[];
}

pub fn all_processes() -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

pub fn status_field<'a>(status: &'a str, name: &str) -> Option<&'a str> {
    status.lines().find_map(|line| Some(line.strip_prefix(name)?.strip_prefix(':')?.trim()))
}

struct Stat {
    state: char,
    session: i32,
    /// Its own, and that of the children that it has waited for.
    clock_ticks: u64,
}

/// The fields are as in proc_pid_stat(5). The name before them may hold anything.
fn stat(process: Pid) -> Option<Stat> {
    let bytes = fs::read(format!("/proc/{process}/stat")).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
    Some(Stat {
        state: fields.first()?.chars().next()?,
        session: fields.get(3)?.parse().ok()?,
        clock_ticks: fields.get(11..15)?.iter().filter_map(|ticks| ticks.parse::<u64>().ok()).sum(),
    })
}

/// What the processes of one session are doing.
pub struct Activity {
    /// One of them runs, or would if the machine let it.
    pub is_busy: bool,
    pub processor_time: Duration,
}

impl Activity {
    pub fn of_session(leader: Pid) -> Activity {
        let members = all_processes().filter_map(stat);
        let members: Vec<Stat> =
            members.filter(|stat| stat.session == leader.as_raw_pid()).collect();
        let ticks: u64 = members.iter().map(|stat| stat.clock_ticks).sum();
        Activity {
            is_busy: members.iter().any(|stat| matches!(stat.state, 'R' | 'D')),
            processor_time: Duration::from_millis(
                ticks * 1000 / rustix::param::clock_ticks_per_second(),
            ),
        }
    }
}

/// Whether the process, or a child that it waits for, is asleep until `terminal` has input.
pub fn waits_for(terminal: &Path, process: Pid) -> bool {
    let is_asleep = || stat(process).is_some_and(|stat| stat.state == 'S');
    let Ok(call) = fs::read_to_string(format!("/proc/{process}/syscall")) else {
        // Sandboxes such as gVisor do not tell the call. Pauses take no time, so sleep is a wait.
        return is_asleep() && children(process).is_empty() && is_asleep();
    };
    let mut words = call.split(' ');
    let Some(number) = words.next().and_then(|word| word.parse::<libc::c_long>().ok()) else {
        return false;
    };
    let arguments: Vec<u64> = words
        .filter_map(|word| u64::from_str_radix(word.trim_start_matches("0x"), 16).ok())
        .collect();
    let waits = match (number, arguments.first()) {
        (_, Some(file)) if calls::READS.contains(&number) => {
            fs::read_link(format!("/proc/{process}/fd/{file}"))
                .is_ok_and(|path| path == terminal || path == Path::new("/dev/tty"))
        }
        _ if calls::WAITS_FOR_A_CHILD.contains(&number) => {
            children(process).into_iter().any(|child| waits_for(terminal, child))
        }
        _ => calls::WAITS_FOR_FILES
            .iter()
            .any(|&(wait, count)| wait == number && arguments.get(count) > Some(&0)),
    };
    waits && is_asleep()
}

fn children(process: Pid) -> Vec<Pid> {
    let list = fs::read_to_string(format!("/proc/{process}/task/{process}/children"));
    let list = list.unwrap_or_default();
    list.split_whitespace().filter_map(|child| Pid::from_raw(child.parse().ok()?)).collect()
}
