//! Isolation on Linux: Landlock for files, a seccomp filter for system calls, and a supervisor for
//! what neither can decide.

mod attributes;
mod bot;
mod calls;
mod disk;
mod files;
mod filter;
mod folders;
mod handover;
mod headcount;
mod listener;
pub mod processes;
pub mod resources;
mod supervisor;
mod system_files;
mod usage;

use std::{
    io,
    os::unix::{net::UnixDatagram, process::CommandExt},
    panic::resume_unwind,
    process::{Child, Command},
    thread,
};

pub use bot::{WrittenFiles, peak_memory_of};
use filter::Filter;
use folders::{Folders, is_a_shortage};
use listener::Listener;
use rustix::{
    process::{Pid, Signal, kill_process_group},
    thread::{
        CapabilitiesSecureBits, CapabilitySet, CapabilitySets, set_capabilities,
        set_capabilities_secure_bits, set_no_new_privs,
    },
};
pub use supervisor::Supervisor;
pub use system_files::{paths_for_a_bot, paths_for_a_build};

use super::{Protection, Reach};

/// The features of the kernel that are used.
#[derive(Clone, Copy, Debug, Default)]
pub struct KernelFeatures {
    landlock: bool,
    seccomp: bool,
    /// Seccomp's user notification.
    supervisor: bool,
}

impl KernelFeatures {
    pub fn of_this_kernel() -> KernelFeatures {
        let landlock = on_its_own_thread(|| files::enter(files::rules(&Reach::default())?));
        let seccomp = on_its_own_thread(|| Filter::new(false, false).enter());
        let listener = on_its_own_thread(|| Filter::new(true, false).enter());
        let supervisor = listener.and_then(|listener| match listener.map(Listener::from) {
            Some(listener) if listener.can_let_calls_proceed() => Ok(()),
            _ => Err(io::ErrorKind::Unsupported.into()),
        });
        KernelFeatures {
            landlock: is_there(landlock),
            seccomp: is_there(seccomp),
            supervisor: is_there(supervisor),
        }
    }

    pub fn has_landlock(self) -> bool {
        self.landlock
    }

    /// The protections that these features give in full.
    pub fn protections(self) -> Vec<Protection> {
        let is_given = |protection: &Protection| match protection {
            Protection::Files => self.landlock && self.supervisor,
            Protection::Sockets | Protection::Signals => self.seccomp,
            Protection::Processes => self.supervisor,
        };
        Protection::ALL.into_iter().filter(is_given).collect()
    }

    pub(super) fn spawn(
        self,
        mut command: Command,
        reach: &Reach,
    ) -> io::Result<(Child, Option<Supervisor>)> {
        if !self.landlock && !self.seccomp {
            return Ok((command.spawn()?, None));
        }
        let mut rules = self.landlock.then(|| files::rules(reach)).transpose()?;
        let mut filter = self.seccomp.then(|| Filter::new(self.supervisor, reach.bot.is_some()));
        let (ours, theirs) = self.supervisor.then(UnixDatagram::pair).transpose()?.unzip();
        let enter = move || {
            give_up_roots_powers()?;
            if let Some(rules) = rules.take() {
                files::enter(files::with_its_own_process(rules)?)?;
            }
            if let Some(filter) = &mut filter
                && let Some(listener) = filter.enter()?
                && let Some(socket) = &theirs
            {
                handover::send(socket, listener)?;
            }
            Ok(())
        };
        #[allow(unsafe_code, reason = "only the child may be bound, between fork and exec")]
        // SAFETY: `enter` makes system calls with what was prepared above. It takes no lock.
        unsafe {
            command.pre_exec(enter)
        };

        let folders = Folders::new(&reach.writable)?;
        let mut child = command.spawn()?;
        let Some(socket) = ours else { return Ok((child, None)) };
        let leader = Pid::from_child(&child);
        match handover::receive(&socket) {
            Ok(listener) => {
                Ok((child, Some(Supervisor::new(listener.into(), leader, folders, reach))))
            }
            Err(error) => {
                kill_process_group(leader, Signal::KILL)?;
                child.wait()?;
                Err(error)
            }
        }
    }
}

/// For a trial that binds the thread which makes it.
fn on_its_own_thread<T: Send + 'static>(trial: fn() -> io::Result<T>) -> io::Result<T> {
    thread::Builder::new().spawn(trial)?.join().unwrap_or_else(|panic| resume_unwind(panic))
}

/// A machine that is short of handles or threads must fail to start a program, and not start it
/// unbound.
fn is_there<T>(trial: io::Result<T>) -> bool {
    trial
        .err()
        .is_none_or(|error| is_a_shortage(&error) || error.kind() == io::ErrorKind::WouldBlock)
}

/// With no new privileges, not even root gets its capabilities back from `exec`.
fn give_up_roots_powers() -> io::Result<()> {
    let none = CapabilitySet::empty();
    set_no_new_privs(true)?;
    // The kernel takes even an `exec` that is denied root's capabilities for a privileged one, and undoes
    // a request for fixed addresses. Other users may not set this bit, and have no need to.
    let _ = set_capabilities_secure_bits(CapabilitiesSecureBits::NO_ROOT);
    Ok(set_capabilities(
        None,
        CapabilitySets { effective: none, permitted: none, inheritable: none },
    )?)
}
