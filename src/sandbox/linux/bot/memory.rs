//! The memory that a bot really uses. A limit on addresses would not do, since a JVM reserves far more than it touches.

use std::io;

use procfs::process::Process;
use rustix::process::Pid;

use crate::sandbox::system::processes::{for_each_in_session, if_visible};

/// The most that this one process has used, in bytes.
pub fn peak_memory_of(id: Pid) -> u64 {
    let status = Process::new(id.as_raw_pid()).and_then(|process| process.status());
    status.ok().and_then(|status| status.vmhwm).unwrap_or(0) << 10
}

/// In bytes; and the number of its processes and threads.
pub fn of_session(leader: Pid) -> io::Result<(u64, u64)> {
    let (mut members, mut threads) = (Vec::new(), 0);
    for_each_in_session(leader, |process| {
        if let Some(stat) = if_visible(process.stat())? {
            members.push((stat.pid, stat.rss * procfs::page_size()));
            threads += stat.num_threads.unsigned_abs();
        }
        Ok(())
    })?;
    if let [(_, resident)] = members[..] {
        return Ok((resident, threads));
    }
    // Forked processes share most of their pages. Counting each page once is slower.
    let mut bytes = 0;
    for (id, _) in members {
        let rollup = if_visible(Process::new(id).and_then(|process| process.smaps_rollup()))?;
        let maps = rollup.iter().flat_map(|rollup| &rollup.memory_map_rollup);
        bytes += maps.filter_map(|map| map.extension.map.get("Pss")).sum::<u64>();
    }
    Ok((bytes, threads))
}
