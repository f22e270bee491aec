//! Another person's program, running in a job of its own.

use std::{
    io,
    os::windows::{io::AsRawHandle, process::CommandExt},
    process::{Child, Command},
};

use win32job::{ExtendedLimitInfo, Job};

use super::{Confinement, Ending};

/// The flag of `CreateProcess` that keeps our Ctrl-C from the program.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// Dropping it ends the program, and all that it has started.
pub struct Process {
    /// Its first process.
    pub child: Child,
    /// Windows ends all of its processes when it is closed, however we end.
    _job: Job,
}

impl Process {
    /// Windows gives no isolation.
    pub fn start(mut command: Command, confinement: &Confinement) -> io::Result<Process> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        command.creation_flags(CREATE_NEW_PROCESS_GROUP);
        let (child, _) = confinement.features.spawn(command, &confinement.reach)?;
        // It fails for a program that has ended already, which its pipes will show.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        Ok(Process { child, _job: job })
    }

    /// It is not measured here.
    pub fn peak_memory(&self) -> u64 {
        0
    }

    /// Nothing is watched here.
    pub fn end(self) -> Ending {
        Ending::default()
    }
}
