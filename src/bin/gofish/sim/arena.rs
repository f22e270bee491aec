//! Games in which some players are other programs.

use std::{
    cell::RefCell,
    sync::{Mutex, MutexGuard, PoisonError},
};

use gofish::{
    Ask, Bot, Event, Level, Seat, Strategy, View, arena::keeping::Wanted, rand::Rng, sim::Series,
};

use super::results::Results;
use crate::program::{Cause, Conversation, Fault, Halt, Program};

/// A program is retired after this many forfeits, if it has never made a legal ask.
const FORFEITS_WITHOUT_AN_ASK: u32 = 5;
/// Or after this many, if it has never finished a game.
const FORFEITS_WITHOUT_A_GAME: u32 = 25;

/// A player, over all the matches and threads of a run.
pub enum Contestant<'a> {
    Bot(Level),
    Program(&'a Program, Mutex<Form>),
}

/// How a program has done so far.
#[derive(Default)]
pub struct Form {
    forfeits: u32,
    has_asked: bool,
    has_finished_a_game: bool,
    /// Why it is no longer started. It forfeits each game at its first turn.
    retired_for: Option<Cause>,
}

fn lock(form: &Mutex<Form>) -> MutexGuard<'_, Form> {
    form.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Contestant<'_> {
    pub fn name(&self) -> &str {
        match self {
            Contestant::Bot(level) => level.name(),
            Contestant::Program(program, _) => &program.name,
        }
    }

    pub fn level(&self) -> Option<Level> {
        if let Contestant::Bot(level) = self { Some(*level) } else { None }
    }

    pub fn is_retired(&self) -> bool {
        matches!(self, Contestant::Program(_, form) if lock(form).retired_for.is_some())
    }
}

impl Form {
    /// Gives what the user should hear at once.
    fn note_a_forfeit(&mut self, name: &str, game: u64, fault: &Fault) -> Option<String> {
        self.forfeits = self.forfeits.saturating_add(1);
        let most = if self.has_asked { FORFEITS_WITHOUT_A_GAME } else { FORFEITS_WITHOUT_AN_ASK };
        if self.forfeits == 1 {
            let cause = fault.cause.description();
            Some(format!("{name} forfeits game {game} by {cause}. {}", fault.account))
        } else if self.forfeits >= most && !self.has_finished_a_game && self.retired_for.is_none() {
            self.retired_for = Some(fault.cause);
            Some(format!("{name} is retired: it has forfeited all of its first {most} games."))
        } else {
            None
        }
    }
}

/// One thread's copy of each player. Its programs end when it is dropped.
pub struct Arena<'a> {
    players: Vec<Resident<'a>>,
    /// Tells the user something now.
    say: &'a (dyn Fn(&str) + Sync),
}

enum Resident<'a> {
    Bot(Level),
    Program(Box<Lodger<'a>>),
}

struct Lodger<'a> {
    name: &'a str,
    form: &'a Mutex<Form>,
    conversation: RefCell<Conversation<'a>>,
    /// Why it gave no ask in the present game.
    halt: RefCell<Option<Halt>>,
}

impl<'a> Arena<'a> {
    pub fn new(contestants: &[&'a Contestant<'a>], say: &'a (dyn Fn(&str) + Sync)) -> Arena<'a> {
        let resident = |&contestant: &&'a Contestant<'a>| match contestant {
            Contestant::Bot(level) => Resident::Bot(*level),
            Contestant::Program(program, form) => Resident::Program(Box::new(Lodger {
                name: &program.name,
                form,
                conversation: Conversation::new(program).into(),
                halt: None.into(),
            })),
        };
        Arena { players: contestants.iter().map(resident).collect(), say }
    }

    /// A game that was stopped, or that the machine spoilt, counts for nobody.
    pub fn play(
        &self,
        series: &Series,
        number: u64,
        wanted: Option<Wanted>,
    ) -> Result<Results, Halt> {
        let played = series.play_one(number, |player, seat| self.seat(series, player, seat));
        let mut results = Results::from(played.tally.clone());
        for (resident, forfeits) in self.players.iter().zip(&mut results.forfeits) {
            let Resident::Program(lodger) = resident else { continue };
            let mut form = lock(lodger.form);
            match lodger.halt.take() {
                Some(Halt::Fault(fault)) => {
                    forfeits.record(fault.cause, number);
                    form.note_a_forfeit(lodger.name, number, &fault)
                        .inspect(|news| (self.say)(news));
                }
                Some(halt) => return Err(halt),
                None => {
                    form.has_finished_a_game |=
                        played.foul.is_none() && lodger.conversation.borrow().is_playing();
                }
            }
        }
        results.kept.extend(wanted.is_some_and(|wanted| wanted.fits(&played)).then_some(played));
        Ok(results)
    }

    fn seat(&self, series: &Series, player: usize, seat: Seat) -> Box<dyn Strategy + '_> {
        match &self.players[player] {
            Resident::Bot(level) => Box::new(Bot::new(*level, series.rules(), seat)),
            Resident::Program(lodger) => {
                lodger.conversation.borrow_mut().begin_game();
                Box::new(&**lodger)
            }
        }
    }
}

impl Strategy for &Lodger<'_> {
    fn observe(&mut self, event: Event) {
        self.conversation.borrow_mut().observe(event);
    }

    fn choose(&mut self, view: View<'_>, rng: &mut dyn Rng) -> Option<Ask> {
        let retired_for = lock(self.form).retired_for;
        let chosen = match retired_for {
            Some(cause) => Err(Halt::Fault(Fault { cause, account: String::new() })),
            None => self.conversation.borrow_mut().choose(view, || rng.next_u32()),
        };
        lock(self.form).has_asked |= chosen.is_ok();
        chosen.map_err(|halt| self.halt.replace(Some(halt))).ok()
    }
}
