//! Other people's programs as players, in the simulator and at a table.

mod conversation;
mod deadline;
mod diagnosis;
mod entrant;
mod fault;
mod home;
mod installation;
mod isolation;
mod observed;
mod process;
mod system;

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError, atomic::AtomicBool},
    time::Duration,
};

pub use conversation::Conversation;
pub use entrant::{CommandLine, Entrant, Entrants};
pub use fault::{Cause, Fault, StopCause, printable};
use gofish::{
    Level,
    sandbox::{Confinement, Limits, Protection},
};
use isolation::BotSandbox;
pub use observed::Observed;
use process::Process;

/// Who plays on for a program that forfeits a game against a person.
pub const UNDERSTUDY: Level = Level::Memory;
/// In the whole run.
const NEW_FILES: u64 = 20_000;

#[derive(clap::Args, Clone, Copy)]
#[group(id = "programs")]
pub struct Options {
    /// Milliseconds in which a program must answer, up to an hour
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    pub move_time: u64,

    /// The memory that a program may use, with all that it starts
    #[arg(long, value_name = "MIB", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(16..), conflicts_with = "no_isolation")]
    pub memory_limit: u32,

    /// What a program may add to its files in the whole run
    #[arg(long, value_name = "MIB", default_value_t = 256, conflicts_with = "no_isolation")]
    pub disk_limit: u32,

    /// The processes and threads that a program may have at once
    #[arg(long, value_name = "N", default_value_t = 512, value_parser = clap::value_parser!(u16).range(1..), conflicts_with = "no_isolation")]
    pub process_limit: u16,

    /// Let programs run with all of your rights and no limits, and not each in its own folder
    #[arg(long)]
    pub no_isolation: bool,
}

impl Options {
    fn limits(self) -> Limits {
        let bytes = |mebibytes: u32| u64::from(mebibytes) << 20;
        Limits {
            processes: self.process_limit.into(),
            new_bytes: bytes(self.disk_limit),
            new_files: NEW_FILES,
            memory: bytes(self.memory_limit),
        }
    }
}

pub struct Program {
    pub command: CommandLine,
    /// `None` without isolation.
    sandbox: Option<BotSandbox>,
    observed: Mutex<Observed>,
    move_time: Duration,
    /// The conversation, and its own errors, go to standard error.
    is_traced: bool,
    /// Once this is set, nobody waits for it any longer.
    stop: Arc<AtomicBool>,
}

/// All the programs of a run. Dropping it ends whatever they have left running.
pub struct Programs {
    pub all: Vec<Program>,
    pub protections: Vec<Protection>,
    /// What the user should know of their folders.
    pub notes: Vec<String>,
    #[cfg(target_os = "linux")]
    _reaper: Option<system::Reaper>,
}

impl Programs {
    /// In a tournament the programs are other people's, so the user's files must be safe from them.
    pub fn admit(
        commands: &[&CommandLine],
        options: Options,
        is_a_tournament: bool,
        is_traced: bool,
        stop: &Arc<AtomicBool>,
    ) -> anyhow::Result<Programs> {
        let is_isolated = !options.no_isolation && !commands.is_empty();
        let confinement =
            if is_isolated { Confinement::for_a_bot() } else { Confinement::default() };
        anyhow::ensure!(
            !(is_isolated && is_a_tournament) || confinement.guards_other_files(),
            "this system cannot keep the programs from your files; that needs Linux with Landlock. Give --no-isolation if you trust them all"
        );
        let sandboxes =
            isolation::sandboxes(&confinement, commands, options.limits(), is_a_tournament)?;
        let notes = isolation::notes(commands, &sandboxes);
        let mut sandboxes = sandboxes.into_iter();
        let program = |&command: &&CommandLine| Program {
            command: command.clone(),
            sandbox: sandboxes.next(),
            observed: Mutex::default(),
            move_time: Duration::from_millis(options.move_time),
            is_traced,
            stop: Arc::clone(stop),
        };
        Ok(Programs {
            all: commands.iter().map(program).collect(),
            protections: confinement.protections,
            notes,
            #[cfg(target_os = "linux")]
            _reaper: (!commands.is_empty()).then(system::Reaper::new).transpose()?,
        })
    }

    /// For a person to play against.
    pub fn admit_one(
        command: &CommandLine,
        options: Options,
        stop: &Arc<AtomicBool>,
    ) -> anyhow::Result<Programs> {
        let programs = Programs::admit(&[command], options, false, false, stop)?;
        programs.all[0].insist_that_it_starts()?;
        Ok(programs)
    }
}

impl Program {
    pub fn observed(&self) -> MutexGuard<'_, Observed> {
        self.observed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note_its_memory(&self, bytes: u64) {
        let peak = &mut self.observed().peak_memory;
        *peak = bytes.max(*peak);
    }

    /// Why it cannot start, if that is its own fault.
    pub fn fault_in_starting(&self) -> anyhow::Result<Option<Fault>> {
        match Process::start(self).map_err(|error| diagnosis::failure_to_start(self, error)) {
            Err(StopCause::Fault(fault)) => Ok(Some(fault)),
            Err(StopCause::Machine(error)) => anyhow::bail!(
                "this machine cannot start {}, and no program is at fault: {error}",
                self.command.name
            ),
            _ => Ok(None),
        }
    }

    /// A mistyped path is an error at once, rather than a match of forfeits.
    pub fn insist_that_it_starts(&self) -> anyhow::Result<()> {
        match self.fault_in_starting()? {
            Some(fault) => anyhow::bail!("{}", fault.account.trim_start_matches("We ")),
            None => Ok(()),
        }
    }
}

/// What the programs were not kept from, if anything.
pub fn lack_of_isolation(protections: &[Protection]) -> Option<String> {
    let lacking = Protection::ALL.into_iter().filter(|it| !protections.contains(it));
    let lacking = Vec::from_iter(lacking.map(Protection::name));
    match (&lacking[..], protections) {
        ([], _) => None,
        (_, []) => Some("Programs ran without isolation, with all of your rights".to_owned()),
        _ => Some(format!(
            "This system gives programs less than full isolation of: {}",
            lacking.join(", ")
        )),
    }
}
