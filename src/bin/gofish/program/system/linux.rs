//! What only Linux gives: a hold on processes that would outlive us, and their time in the queue.

use std::{fs, io, process::Child, time::Duration};

use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
};

pub fn time_queued(child: &Child) -> Option<Duration> {
    let process = procfs::process::Process::new(child.id().cast_signed()).ok()?;
    Some(Duration::from_nanos(process.schedstat().ok()?.run_delay))
}

/// While it lives, a program's orphans become our children. It ends them when it is dropped.
pub struct Reaper(());

impl Reaper {
    pub fn new() -> io::Result<Reaper> {
        set_child_subreaper(Some(getpid()))?;
        Ok(Reaper(()))
    }
}

impl Drop for Reaper {
    fn drop(&mut self) {
        // Each one's own children come to us as it dies.
        while let Some(child) = any_child()
            && kill_process(child, Signal::KILL).is_ok()
            && waitpid(Some(child), WaitOptions::empty()).is_ok()
        {}
    }
}

fn any_child() -> Option<Pid> {
    fs::read_dir("/proc/self/task").ok()?.flatten().find_map(|thread| {
        let children = fs::read_to_string(thread.path().join("children")).ok()?;
        Pid::from_raw(children.split_whitespace().next()?.parse().ok()?)
    })
}
