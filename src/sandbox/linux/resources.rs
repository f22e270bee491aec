//! What the kernel sets for each process of a program, between fork and exec.

use std::{os::unix::process::CommandExt, process::Command};

use rustix::process::{Resource, Rlimit, setrlimit};

/// Sets each limit, soft and hard. `u64::MAX` is no limit.
pub fn limit_resources<const N: usize>(command: &mut Command, limits: [(Resource, u64); N]) {
    let prepare = move || {
        for (resource, limit) in limits {
            let limit = (limit < u64::MAX).then_some(limit);
            setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
        }
        Ok(())
    };
    #[allow(unsafe_code, reason = "limits can be set only between fork and exec")]
    // SAFETY: `prepare` makes system calls alone. It neither allocates nor locks.
    unsafe {
        command.pre_exec(prepare)
    };
}

/// With fixed addresses, code that reads stray memory fails the same way each time. Where a container forbids
/// it, they stay random.
pub fn fix_addresses(command: &mut Command) {
    #[allow(unsafe_code, reason = "rustix has no wrapper for personality")]
    // SAFETY: the one system call takes a number, and changes only how the program is loaded.
    unsafe {
        command.pre_exec(|| {
            libc::personality(libc::ADDR_NO_RANDOMIZE as _);
            Ok(())
        })
    };
}
