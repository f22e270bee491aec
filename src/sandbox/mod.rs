//! Keeping other people's programs, graded code and bots alike, to their own folders and their own
//! processes, without root.

mod excess;
#[cfg_attr(unix, path = "process/unix.rs")]
#[cfg_attr(windows, path = "process/windows.rs")]
mod process;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod system;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

pub use excess::{Ending, Excess, Limits, Refusal};
pub use process::Process;
use serde::{Deserialize, Serialize};
use system::{KernelFeatures, WrittenFiles};
#[cfg(target_os = "linux")]
pub use system::{
    processes,
    resources::{fix_addresses, limit_resources},
};

/// One thing that a program is kept from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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

/// What is asked of a program, and where it may reach.
#[derive(Clone, Debug, Default)]
pub struct Confinement {
    /// The protections that this kernel gives; none if isolation is off.
    pub protections: Vec<Protection>,
    /// The kernel's features. They may give part of a protection that is not named above.
    features: KernelFeatures,
    reach: Reach,
}

#[derive(Clone, Debug, Default)]
struct Reach {
    readable: Vec<PathBuf>,
    /// Folders whose names can be seen, and no more.
    listable: Vec<PathBuf>,
    writable: Vec<PathBuf>,
    /// `None` for graded code, whose folder is scratch: its files past the limit are removed.
    bot: Option<BotTerms>,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux gives isolation"))]
struct BotTerms {
    limits: Limits,
    /// Every copy of the bot adds to these, so that starting it again gives it no more room.
    written: Arc<Mutex<WrittenFiles>>,
    /// This copy's own temporary folder.
    scratch: Option<PathBuf>,
}

impl Confinement {
    /// All that this kernel gives to graded code. `tools` are the programs whose installations stay readable.
    pub fn strictest(tools: &[PathBuf]) -> Confinement {
        let features = KernelFeatures::of_this_kernel();
        let reach = Reach { readable: system::paths_for_a_build(tools), ..Reach::default() };
        Confinement { protections: features.protections(), features, reach }
    }

    /// All that this kernel gives to a bot, which cannot see other processes. Give each bot its own [`Confinement::limited_to`].
    pub fn for_a_bot() -> Confinement {
        let features = KernelFeatures::of_this_kernel();
        let reach = Reach { readable: system::paths_for_a_bot(), ..Reach::default() };
        Confinement { protections: features.protections(), features, reach }
    }

    /// Makes it a bot's. What it writes is counted over all the programs that this jail and its clones start.
    pub fn limited_to(mut self, limits: Limits) -> Confinement {
        self.reach.bot = Some(BotTerms { limits, written: Arc::default(), scratch: None });
        self
    }

    /// Gives a bot a temporary folder, in which its processes may also reach each other's sockets.
    pub fn with_scratch(mut self, path: &Path) -> Confinement {
        if let Some(bot) = &mut self.reach.bot {
            bot.scratch = Some(path.to_owned());
        }
        self.writing(path)
    }

    /// Lets it list this folder and those inside it.
    pub fn listing(mut self, path: &Path) -> Confinement {
        self.reach.listable.push(path.to_owned());
        self
    }

    /// Lets it read this file or folder.
    pub fn reading(mut self, path: &Path) -> Confinement {
        self.reach.readable.push(path.to_owned());
        self
    }

    /// Lets it read and write this file or folder.
    pub fn writing(mut self, path: &Path) -> Confinement {
        self.reach.writable.push(path.to_owned());
        self
    }

    /// Whether the program is kept from reading and writing other files. Part of [`Protection::Files`] is enough for that.
    pub fn guards_other_files(&self) -> bool {
        self.features.has_landlock()
    }

    /// The protections that it lacks.
    pub fn missing(&self) -> Vec<Protection> {
        Protection::ALL
            .into_iter()
            .filter(|protection| !self.protections.contains(protection))
            .collect()
    }
}
