//! Keeping graded code to its own folder and its own processes, without root.

#[cfg(target_os = "linux")]
mod calls;
#[cfg(target_os = "linux")]
mod files;

use std::{
    io,
    path::{Path, PathBuf},
    process::Command,
};

use serde::Serialize;

/// One thing that graded code is kept from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Protection {
    /// It reads the system's tools and its own folder, and writes only there.
    Files,
    /// It opens no socket.
    Sockets,
    /// It signals no outside process.
    Signals,
    /// It leaves no process behind.
    Processes,
}

impl Protection {
    /// In the order in which reports name them.
    pub const ALL: [Protection; 4] =
        [Protection::Files, Protection::Sockets, Protection::Signals, Protection::Processes];

    /// As reports name it.
    pub fn name(self) -> &'static str {
        match self {
            Protection::Files => "files",
            Protection::Sockets => "sockets",
            Protection::Signals => "signals",
            Protection::Processes => "processes",
        }
    }
}

/// What is asked of graded code, and where it may reach.
#[derive(Clone, Debug, Default)]
pub struct Jail {
    /// Those that this kernel gives; none if isolation is off.
    pub protections: Vec<Protection>,
    readable: Vec<PathBuf>,
    writable: Vec<PathBuf>,
}

impl Jail {
    /// All that this kernel gives. `tools` are the programs whose installations stay readable.
    pub fn strictest(tools: &[PathBuf]) -> Jail {
        let mut jail = Jail::default();
        #[cfg(target_os = "linux")]
        {
            // Both kinds bind the thread that asks for them, so each is tried on one of its own.
            let works = |test: fn() -> bool| std::thread::spawn(test).join().unwrap_or(false);
            if works(files::are_available) {
                jail.protections.push(Protection::Files);
            }
            if works(calls::are_available) {
                jail.protections.extend([
                    Protection::Sockets,
                    Protection::Signals,
                    Protection::Processes,
                ]);
            }
            jail.readable = files::system_paths(tools);
        }
        jail
    }

    /// Lets it read this file or folder.
    pub fn reading(mut self, path: &Path) -> Jail {
        self.readable.push(path.to_owned());
        self
    }

    /// Lets it read and write this file or folder.
    pub fn writing(mut self, path: &Path) -> Jail {
        self.writable.push(path.to_owned());
        self
    }

    /// The protections that it lacks.
    pub fn missing(&self) -> Vec<Protection> {
        Protection::ALL
            .into_iter()
            .filter(|protection| !self.protections.contains(protection))
            .collect()
    }

    /// Binds the program, and all that it starts. This must come after the command's other set-up.
    pub fn confine(&self, command: &mut Command) -> io::Result<()> {
        #[cfg(target_os = "linux")]
        if !self.protections.is_empty() {
            use std::os::unix::process::CommandExt;
            let has = |protection| self.protections.contains(&protection);
            let mut rules = has(Protection::Files)
                .then(|| files::rules(&self.readable, &self.writable))
                .transpose()?;
            let mut filter = has(Protection::Sockets).then(calls::Filter::new).transpose()?;
            let enter = move || {
                give_up_roots_powers()?;
                rules.take().map(files::enter).transpose()?;
                filter.as_mut().map(calls::Filter::enter).transpose()?;
                Ok(())
            };
            #[allow(unsafe_code, reason = "only the child may be bound, between fork and exec")]
            // SAFETY: `enter` makes system calls with what was prepared above. It takes no lock.
            unsafe {
                command.pre_exec(enter)
            };
        }
        Ok(())
    }
}

/// With no new privileges, not even root gets its capabilities back from `exec`.
#[cfg(target_os = "linux")]
fn give_up_roots_powers() -> io::Result<()> {
    use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};
    let none = CapabilitySet::empty();
    set_no_new_privs(true)?;
    Ok(set_capabilities(
        None,
        CapabilitySets { effective: none, permitted: none, inheritable: none },
    )?)
}
