//! Games in which some players are other programs.

pub mod forfeit;
mod process;
mod program;
mod protocol;
#[cfg(target_os = "linux")]
pub mod strays;

use std::{cell::RefCell, ops::Range, time::Duration};

use anyhow::Context;
use forfeit::Cause;
use gofish::{Ask, Bot, Event, Rules, Seat, Strategy, View, rand::Rng, sim::Series};
use process::Process;
use program::Program;

use super::{entrant::Entrant, results::Results};

#[derive(Clone, Copy)]
pub struct Settings {
    pub move_time: Duration,
    /// The conversation, and the programs' own errors, go to standard error.
    pub trace: bool,
}

/// A mistyped path is an error at once, rather than a match of forfeits.
pub fn check_that_it_starts(entrant: &Entrant) -> anyhow::Result<()> {
    if let Entrant::Program { command, .. } = entrant {
        Process::start(command, false).with_context(|| format!("cannot start {:?}", command[0]))?;
    }
    Ok(())
}

/// One thread's copy of each player. Its programs end when it is dropped.
pub struct Arena<'a> {
    rules: Rules,
    players: Vec<Resident<'a>>,
}

enum Resident<'a> {
    Bot(gofish::Level),
    Program(RefCell<Program<'a>>),
}

impl<'a> Arena<'a> {
    pub fn new(rules: Rules, entrants: &'a [Entrant], settings: Settings) -> Arena<'a> {
        let resident = |entrant: &'a Entrant| match entrant {
            Entrant::Bot(level) => Resident::Bot(*level),
            Entrant::Program { name, command } => {
                Resident::Program(Program::new(name, command, settings).into())
            }
        };
        Arena { rules, players: entrants.iter().map(resident).collect() }
    }

    pub fn play(&self, series: &Series, games: Range<u64>) -> Results {
        let mut results = Results::default();
        results.tally = series.play_with_forfeits(
            games,
            |player, seat| self.seat(player, seat),
            |foul| {
                let cause = match &self.players[foul.player] {
                    Resident::Program(program) => program.borrow_mut().fault.take(),
                    Resident::Bot(_) => None,
                };
                results.forfeits[foul.player].record(cause.unwrap_or(Cause::Illegal), foul.game);
            },
        );
        results
    }

    fn seat(&self, player: usize, seat: Seat) -> Box<dyn Strategy + '_> {
        match &self.players[player] {
            Resident::Bot(level) => Box::new(Bot::new(*level, self.rules, seat)),
            Resident::Program(program) => {
                program.borrow_mut().begin_game();
                Box::new(Seated(program))
            }
        }
    }
}

struct Seated<'game, 'a>(&'game RefCell<Program<'a>>);

impl Strategy for Seated<'_, '_> {
    fn observe(&mut self, event: Event) {
        self.0.borrow_mut().observe(event);
    }

    fn choose(&mut self, view: View<'_>, rng: &mut dyn Rng) -> Option<Ask> {
        self.0.borrow_mut().choose(view, rng)
    }
}
