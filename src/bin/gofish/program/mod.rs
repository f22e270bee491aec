//! Other people's programs as players, in the simulator and at a table.

mod conversation;
mod diagnosis;
mod entrant;
mod fault;
mod installation;
mod isolation;
mod process;
mod system;

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

pub use conversation::Conversation;
pub use entrant::{CommandLine, Entrant};
pub use fault::{Cause, Fault, Halt};
use gofish::{Level, sandbox::Protection};
use isolation::Cell;
use process::Process;

/// Who plays on for a program that forfeits a game against a person.
pub const UNDERSTUDY: Level = Level::Memory;

#[derive(clap::Args, Clone, Copy)]
#[group(id = "programs")]
pub struct Options {
    /// Milliseconds in which a program must answer, up to an hour
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    pub move_time: u64,

    /// Let programs run with all of your rights, and not each in its own folder
    #[arg(long)]
    pub no_isolation: bool,
}

/// A program that is known to start.
pub struct Program {
    pub name: String,
    words: Vec<String>,
    /// `None` without isolation.
    cell: Option<Cell>,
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
    /// A mistyped path is an error at once, rather than a match of forfeits.
    pub fn admit(
        commands: &[&CommandLine],
        options: Options,
        is_traced: bool,
        stop: &Arc<AtomicBool>,
    ) -> anyhow::Result<Programs> {
        let is_isolated = !options.no_isolation && !commands.is_empty();
        let cells = if is_isolated { isolation::cells(commands)? } else { Vec::new() };
        let mut programs = Programs {
            all: Vec::new(),
            protections: cells.first().map_or(Vec::new(), |cell| cell.jail.protections.clone()),
            notes: isolation::notes(commands, &cells),
            #[cfg(target_os = "linux")]
            _reaper: (!commands.is_empty()).then(system::Reaper::new).transpose()?,
        };
        let mut cells = cells.into_iter();
        for CommandLine { name, words } in commands {
            let program = Program {
                name: name.clone(),
                words: words.clone(),
                cell: cells.next(),
                move_time: Duration::from_millis(options.move_time),
                is_traced,
                stop: Arc::clone(stop),
            };
            program.check_that_it_starts()?;
            programs.all.push(program);
        }
        Ok(programs)
    }
}

impl Program {
    fn check_that_it_starts(&self) -> anyhow::Result<()> {
        let Err(error) = Process::start(self) else { return Ok(()) };
        let hint = diagnosis::advice_on_starting(self, &error)
            .map_or(String::new(), |it| format!(". {it}"));
        anyhow::bail!("cannot start {:?}: {error}{hint}", self.words[0])
    }
}

/// What the programs were not kept from, if anything.
pub fn lack_of_isolation(protections: &[Protection]) -> Option<String> {
    let lacking = Protection::OF_A_BOT.into_iter().filter(|it| !protections.contains(it));
    let lacking = Vec::from_iter(lacking.map(Protection::name));
    match (&lacking[..], protections) {
        ([], _) => None,
        (_, []) => Some("Programs ran without isolation, with all of your rights".to_owned()),
        _ => Some(format!("This system gives programs no isolation of: {}", lacking.join(", "))),
    }
}
