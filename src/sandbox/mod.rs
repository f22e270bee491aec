//! Keeping graded code to its own folder and its own processes, without root.

mod excess;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod system;

use std::{
    io,
    path::{Path, PathBuf},
    process::{Child, Command},
};

pub use excess::Excess;
use serde::Serialize;
use system::Means;
pub use system::Supervisor;
#[cfg(target_os = "linux")]
pub use system::processes;

/// One thing that graded code is kept from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Protection {
    /// It reads the system's tools and its own folder, and changes files only there, up to a limit.
    Files,
    /// It opens no socket.
    Sockets,
    /// It signals no outside process.
    Signals,
    /// It has a limited number of processes, and leaves none behind.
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
    /// These may give part of a protection that is not named above.
    means: Means,
    readable: Vec<PathBuf>,
    writable: Vec<PathBuf>,
}

impl Jail {
    /// All that this kernel gives. `tools` are the programs whose installations stay readable.
    pub fn strictest(tools: &[PathBuf]) -> Jail {
        let means = Means::of_this_kernel();
        let readable = system::system_paths(tools);
        Jail { protections: means.protections(), means, readable, writable: Vec::new() }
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

    /// Starts the program, and binds it and all that it starts. The command must make it the leader
    /// of a new session. Some of its system calls wait for [`Supervisor::attend`].
    pub fn spawn(&self, command: Command) -> io::Result<(Child, Option<Supervisor>)> {
        self.means.spawn(command, &self.readable, &self.writable)
    }
}
