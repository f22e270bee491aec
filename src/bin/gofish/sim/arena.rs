//! Games in which some players are other programs.

use std::{
    cell::RefCell,
    io,
    sync::{Mutex, MutexGuard, PoisonError},
};

use gofish::{
    Ask, Bot, Event, Level, Seat, Strategy, View, arena::keeping::Wanted, rand::Rng, sim::Series,
};

use super::results::{Kept, Results};
use crate::program::{Cause, Conversation, Fault, Program, StopCause};

/// A program is retired after this many forfeits, if it has never made a legal ask.
const FORFEITS_WITHOUT_AN_ASK: u32 = 5;
/// Or after this many, if it has never finished a game, or has gone over a limit in each since its last.
const FORFEITS_WITHOUT_A_GAME: u32 = 25;

/// A player, over all the matches and threads of a run.
pub enum Contestant<'a> {
    Bot(Level),
    Program(&'a Program, Mutex<ForfeitRecord>),
}

#[derive(Default)]
pub struct ForfeitRecord {
    forfeits: u32,
    /// Since it last finished a game.
    limits_passed: u32,
    has_finished_a_game: bool,
    /// The first of each cause.
    pub faults: Vec<Fault>,
    /// Why it is no longer started. It forfeits each game at its first turn.
    retired_for: Option<Cause>,
}

pub fn lock(record: &Mutex<ForfeitRecord>) -> MutexGuard<'_, ForfeitRecord> {
    record.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Contestant<'_> {
    pub fn name(&self) -> &str {
        match self {
            Contestant::Bot(level) => level.name(),
            Contestant::Program(program, _) => &program.command.name,
        }
    }

    pub fn level(&self) -> Option<Level> {
        if let Contestant::Bot(level) = self { Some(*level) } else { None }
    }

    pub fn is_retired(&self) -> bool {
        matches!(self, Contestant::Program(_, record) if lock(record).retired_for.is_some())
    }

    /// It has had its chance, and made no legal ask in the whole run.
    pub fn never_moves(&self) -> bool {
        matches!(self, Contestant::Program(program, record) if program.observed().moves == 0 && !lock(record).faults.is_empty())
    }
}

impl ForfeitRecord {
    pub fn of_one_that_cannot_start(fault: Fault) -> ForfeitRecord {
        ForfeitRecord {
            retired_for: Some(fault.cause),
            faults: vec![fault],
            ..ForfeitRecord::default()
        }
    }

    /// Gives what the user should hear at once.
    fn note_a_forfeit(&mut self, program: &Program, game: &str, fault: Fault) -> Option<String> {
        if self.retired_for.is_some() {
            return None;
        }
        let (name, cause) = (&program.command.name, fault.cause);
        self.forfeits = self.forfeits.saturating_add(1);
        self.limits_passed += u32::from(cause == Cause::Limit);
        let first = format!("{name} forfeits {game} by {}. {}", cause.description(), fault.account);
        if self.faults.iter().all(|known| known.cause != cause) {
            self.faults.push(fault);
        }
        let most = if program.observed().moves > 0 {
            FORFEITS_WITHOUT_A_GAME
        } else {
            FORFEITS_WITHOUT_AN_ASK
        };
        let why = match self.forfeits {
            1 => return Some(first),
            count if count >= most && !self.has_finished_a_game => {
                format!("it has forfeited all of its first {most} games")
            }
            _ if self.limits_passed >= most => {
                format!("it has gone over a limit in each of its last {most} games")
            }
            _ => return None,
        };
        self.retired_for = Some(cause);
        Some(format!("{name} is retired: {why}."))
    }
}

/// One thread's copy of each player. Its programs end when it is dropped.
pub struct Arena<'a> {
    players: Vec<Player<'a>>,
    names: Vec<&'a str>,
    /// Tells the user something now.
    say: &'a (dyn Fn(&str) + Sync),
}

enum Player<'a> {
    Bot(Level),
    Program(Box<RunningProgram<'a>>),
}

struct RunningProgram<'a> {
    program: &'a Program,
    record: &'a Mutex<ForfeitRecord>,
    conversation: RefCell<Conversation<'a>>,
    /// Why it gave no ask in the present game.
    halt: RefCell<Option<StopCause>>,
}

impl<'a> Arena<'a> {
    pub fn new(contestants: &[&'a Contestant<'a>], say: &'a (dyn Fn(&str) + Sync)) -> Arena<'a> {
        let player = |&contestant: &&'a Contestant<'a>| match contestant {
            Contestant::Bot(level) => Player::Bot(*level),
            Contestant::Program(program, record) => Player::Program(Box::new(RunningProgram {
                program,
                record,
                conversation: Conversation::new(program).into(),
                halt: None.into(),
            })),
        };
        let names = contestants.iter().map(|contestant| contestant.name()).collect();
        Arena { players: contestants.iter().map(player).collect(), names, say }
    }

    /// A game that was stopped, or that the machine spoilt, counts for nobody. One in which a program was killed from
    /// outside is played once more.
    pub fn play(
        &self,
        series: &Series,
        number: u64,
        wanted: &[Wanted],
    ) -> Result<Results, StopCause> {
        let play = || self.play_once(series, number, wanted);
        match play()
            .or_else(|halt| if matches!(halt, StopCause::Killed) { play() } else { Err(halt) })
        {
            Err(StopCause::Killed) => Err(io::Error::other(
                "a program was killed from outside twice, most likely for lack of memory",
            )
            .into()),
            outcome => outcome,
        }
    }

    fn play_once(
        &self,
        series: &Series,
        number: u64,
        wanted: &[Wanted],
    ) -> Result<Results, StopCause> {
        let played = series.play_one(number, |player, seat| self.seat(series, player, seat));
        let (mut results, mut forfeit) = (Results::from(played.tally.clone()), None);
        for (index, player) in self.players.iter().enumerate() {
            let Player::Program(running) = player else { continue };
            let mut record = lock(running.record);
            match running.halt.take() {
                Some(StopCause::Fault(fault)) => {
                    results.forfeits[index].record(fault.cause, number);
                    forfeit = Some(fault.cause);
                    let game = format!("game {number} against {}", self.opponents_of(index));
                    record
                        .note_a_forfeit(running.program, &game, fault)
                        .inspect(|news| (self.say)(news));
                }
                Some(halt) => return Err(halt),
                None if played.foul.is_none() && running.conversation.borrow().is_playing() => {
                    (record.has_finished_a_game, record.limits_passed) = (true, 0);
                }
                None => {}
            }
        }
        if wanted.iter().any(|wanted| wanted.fits(&played)) {
            results.kept.push(Kept { played, forfeit });
        }
        Ok(results)
    }

    fn opponents_of(&self, player: usize) -> String {
        let mut names = self.names.clone();
        names.remove(player);
        names.join(" and ")
    }

    fn seat(&self, series: &Series, player: usize, seat: Seat) -> Box<dyn Strategy + '_> {
        match &self.players[player] {
            Player::Bot(level) => Box::new(Bot::new(*level, series.rules(), seat)),
            Player::Program(running) => {
                running.conversation.borrow_mut().begin_game();
                Box::new(&**running)
            }
        }
    }
}

impl Strategy for &RunningProgram<'_> {
    fn observe(&mut self, event: Event) {
        self.conversation.borrow_mut().observe(event);
    }

    fn choose(&mut self, view: View<'_>, rng: &mut dyn Rng) -> Option<Ask> {
        let retired_for = lock(self.record).retired_for;
        let chosen = match retired_for {
            Some(cause) => Err(StopCause::Fault(Fault { cause, account: String::new() })),
            None => self.conversation.borrow_mut().choose(view, || rng.next_u32()),
        };
        chosen.map_err(|halt| self.halt.replace(Some(halt))).ok()
    }
}
