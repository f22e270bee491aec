//! Running a submission's code under limits, and leaving nothing of it behind.

mod activity;
mod interrupt;
mod running;
mod stop;
mod strays;
mod terminal;
mod watchdog;

use std::{
    ffi::OsStr,
    io,
    os::unix::process::CommandExt,
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

pub use interrupt::{catch_interrupts, check_interrupt};
use running::Running;
use rustix::process::{Resource, Rlimit};
pub use stop::{Stop, describe_signal};
pub use strays::Scratch;
pub use terminal::{Pause, Terminal};
pub use watchdog::Patience;

use gofish::sandbox::Jail;

const MIB: u64 = 1 << 20;
/// The processor time of `make`, or of one compile, with all that it starts.
const BUILD_TIME: Duration = Duration::from_secs(60);
const BUILD_OUTPUT: usize = 2 << 20;

#[derive(Clone, Copy)]
pub enum Limits {
    Build,
    Program,
    /// The sanitizer reserves terabytes, and is given a memory limit of its own.
    Sanitized,
}

impl Limits {
    fn resources(self) -> Vec<(Resource, u64)> {
        // The watchdog ends an endless loop long before this limit on processor time does.
        let mut resources = vec![
            (Resource::Core, 0),
            (Resource::Cpu, 600),
            (Resource::Fsize, 128 * MIB),
            (Resource::Stack, 8 * MIB),
        ];
        match self {
            Limits::Build => resources.push((Resource::As, 4096 * MIB)),
            Limits::Program => resources.push((Resource::As, 512 * MIB)),
            Limits::Sanitized => {}
        }
        resources
    }
}

/// A command for `program` in `folder`, in a session of its own and with a fixed environment.
pub fn command(program: impl AsRef<OsStr>, folder: &Path, limits: Limits) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env_clear();
    command.env("PATH", std::env::var_os("PATH").unwrap_or_default());
    command.env("LC_ALL", "C").env("TERM", "dumb").env("HOME", folder).env("TMPDIR", folder);

    let resources = limits.resources();
    let prepare = move || {
        rustix::process::setsid()?;
        // This fails, harmlessly, for a program that is given no terminal.
        let _ = rustix::process::ioctl_tiocsctty(rustix::stdio::stdin());
        #[cfg(target_os = "linux")]
        rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
        for &(resource, wanted) in &resources {
            let allowed = rustix::process::getrlimit(resource).maximum.unwrap_or(u64::MAX);
            let limit = Some(wanted.min(allowed));
            rustix::process::setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
        }
        // With fixed addresses, code that reads stray memory fails the same way each time. Where a
        // container forbids it, they stay random.
        #[cfg(target_os = "linux")]
        #[allow(unsafe_code, reason = "rustix has no wrapper for personality")]
        // SAFETY: it takes a number, and changes only how the program is loaded.
        unsafe {
            libc::personality(libc::ADDR_NO_RANDOMIZE as _)
        };
        Ok(())
    };
    #[allow(unsafe_code, reason = "limits can be set only between fork and exec")]
    // SAFETY: `prepare` makes system calls alone. It neither allocates nor locks.
    unsafe {
        command.pre_exec(prepare)
    };
    command
}

/// What a build tool printed, on either stream, and how it stopped.
pub struct Finished {
    pub output: String,
    pub stop: Stop,
}

/// Runs a build tool to its end, with no input.
pub fn run(mut command: Command, jail: &Jail) -> io::Result<Finished> {
    jail.confine(&mut command)?;
    let (reader, writer) = io::pipe()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let mut running = Running::start(command, reader.into())?;
    let stop = running.finish(&Patience::of(BUILD_TIME), BUILD_OUTPUT)?;
    Ok(Finished { output: running.take_output(), stop })
}
