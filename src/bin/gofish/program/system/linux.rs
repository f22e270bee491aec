//! What only Linux gives: a hold on processes that would outlive us, and their time in the queue.

use std::{collections::BTreeMap, fs, io, process::Child, time::Duration};

use super::ThreadTimes;
use gofish::sandbox::processes;
use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
};

/// Of every process that it has started, by the thread's id. A thread that cannot be read gets no credit.
pub fn times_of_its_threads(child: &Child) -> BTreeMap<i32, ThreadTimes> {
    let mut times = BTreeMap::new();
    let _ = processes::for_each_in_session(Pid::from_child(child), |process| {
        for thread in process.tasks().into_iter().flatten().flatten() {
            if let Ok(seen) = thread.schedstat() {
                let [running, queued] =
                    [seen.sum_exec_runtime, seen.run_delay].map(Duration::from_nanos);
                times.insert(thread.tid, ThreadTimes { running, queued });
            }
        }
        Ok(())
    });
    times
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
