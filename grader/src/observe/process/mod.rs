//! Running a submission's code under limits, and leaving nothing of it behind.
//!
//! A [`Stop`] is the submission's doing. Whatever is the machine's comes back as an error.

mod activity;
mod complaints;
mod free_disk_space;
mod interrupt;
mod limits;
mod loading;
mod running;
mod shortage;
mod side_by_side;
mod stop;
mod strays;
mod terminal;
mod watchdog;

use std::{
    ffi::OsStr,
    io,
    path::Path,
    process::{Command, Stdio},
};

use complaints::SelfInflicted;
pub use interrupt::{catch_interrupts, check_interrupt};
pub use limits::Limits;
use running::Running;
pub use shortage::Shortage;
pub use side_by_side::side_by_side;
pub use stop::{Stop, describe_signal};
pub use strays::Scratch;
pub use terminal::{Pause, Terminal};
pub use watchdog::CpuBudget;

use gofish::sandbox::{Confinement, fix_addresses, limit_resources};

/// What a login shell would set, but the same for everyone.
const AS_IN_A_SHELL: [(&str, &str); 6] = [
    ("LC_ALL", "C"),
    ("LANG", "C"),
    ("TERM", "dumb"),
    ("SHELL", "/bin/sh"),
    ("USER", "student"),
    ("LOGNAME", "student"),
];
const BUILD_OUTPUT: usize = 2 << 20;

/// A command for `program` in `folder`, with fixed limits and a fixed environment.
pub fn command(program: impl AsRef<OsStr>, folder: &Path, limits: Limits) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env_clear();
    command.env("PATH", std::env::var_os("PATH").unwrap_or_default());
    command.envs(["HOME", "PWD", "TMPDIR"].map(|name| (name, folder))).envs(AS_IN_A_SHELL);

    limit_resources(&mut command, limits.resources());
    fix_addresses(&mut command);
    command
}

/// What a build tool printed, on either stream, and how it stopped.
pub struct Finished {
    pub output: String,
    pub stop: Stop,
}

/// Runs a build tool to its end, with no input.
pub fn run(command: Command, confinement: &Confinement) -> io::Result<Finished> {
    run_and_judge(command, confinement).map_err(shortage::explain)
}

fn run_and_judge(mut command: Command, confinement: &Confinement) -> io::Result<Finished> {
    let (reader, writer) = io::pipe()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let mut running = Running::start(command, confinement, reader.into())?;
    let stop = running.finish(&CpuBudget::of(limits::build_time()), BUILD_OUTPUT)?;
    let output = running.take_output();
    if let Stop::Exceeded(_) = stop {
        return Ok(Finished { output, stop });
    }

    if !stop.succeeded() {
        running.free_disk_space.check_for_a_failed_build()?;
    }
    // A buffer that doubles is refused at half the limit, and may last be seen at half of that.
    let own = SelfInflicted {
        is_large: running.most_memory >= limits::BUILD_MEMORY / 4,
        has_used_sigkill: running.process.has_used_sigkill(),
    };
    // Even if it succeeded, since a Makefile may ignore a failure.
    match complaints::shortage_in(&output, own) {
        Some(shortage) => Err(shortage.into()),
        None => Ok(Finished { output, stop }),
    }
}
