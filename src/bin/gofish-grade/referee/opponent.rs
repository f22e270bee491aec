//! The submission's program, running. It notes what the program does between two answers.

use std::{io, path::Path};

use gofish::Seat;

use super::{
    Referee,
    record::{Ask, Game, Table},
    script::Script,
    watcher::Watcher,
};
use crate::{
    adapter::Function,
    build::{Game as Program, Probed},
    probe::{Call, Event, Fault, Launch, Probe},
    process::{Limits, Patience, Pause, Stop, Terminal},
};

/// The asks of one game. One of sound rules has about sixty.
pub const ASK_LIMIT: usize = 500;
/// The calls that are events, between two answers.
const EVENT_LIMIT: usize = 4 * ASK_LIMIT;
/// All that one launch may print.
const TRANSCRIPT_LIMIT: usize = 4 << 20;

/// Why the program is not running.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    Waiting,
    /// It is about to shuffle, after a game has begun.
    Shuffling,
    /// The computer asks and asks.
    Endless,
    Stopped(Fault),
}

enum Process<'a> {
    Probed { probe: Probe<'a>, watcher: Option<Box<Watcher<'a>>>, is_held: bool },
    Foreign(Terminal),
    Dead(Stop),
}

pub struct Opponent<'a> {
    process: Process<'a>,
    probed: Option<&'a Probed>,
    referee: &'a Referee<'a>,
    pub transcript: String,
    /// The places of the asks whose call of `computer_play` has not returned.
    open_asks: Vec<usize>,
    has_called_user_play: bool,
}

impl<'a> Opponent<'a> {
    pub fn start(referee: &'a Referee<'a>, run: u32) -> io::Result<Opponent<'a>> {
        let command = |path: &Path| {
            let mut command =
                referee.toolkit.program(path, &referee.submission.root, Limits::Program);
            command.envs(Script::environment(run));
            command
        };
        let probed =
            referee.built.probed.as_ref().filter(|_| matches!(referee.built.game, Program::Probed));
        let process = match (probed, &referee.built.game) {
            (Some(probed), _) => match Probe::launch(
                command(&probed.plain.path),
                &probed.plain,
                &referee.submission.jail,
            )? {
                Launch::Ready(probe) => {
                    let watcher = referee
                        .learnt
                        .map(|learnt| Box::new(Watcher::new(&probed.adapter, learnt)));
                    Process::Probed { probe, watcher, is_held: true }
                }
                Launch::Failed(stop) => Process::Dead(stop),
            },
            (None, Program::Foreign(path)) => {
                match Terminal::start(command(path), &referee.submission.jail) {
                    Ok(terminal) => Process::Foreign(terminal),
                    Err(error) if error.kind() == io::ErrorKind::Other => return Err(error),
                    Err(_) => Process::Dead(Stop::Unstartable),
                }
            }
            (None, _) => Process::Dead(Stop::Unstartable),
        };
        let opponent = Opponent {
            process,
            probed,
            referee,
            transcript: String::new(),
            open_asks: Vec::new(),
            has_called_user_play: false,
        };
        opponent.watch()?;
        Ok(opponent)
    }

    fn watch(&self) -> io::Result<()> {
        let Process::Probed { probe, .. } = &self.process else { return Ok(()) };
        let always = [Function::Shuffle, Function::Deal, Function::Reset, Function::ComputerPlay];
        let once = (!self.has_called_user_play).then_some(Function::UserPlay);
        probe.watch(always.into_iter().chain(once).map(Function::entry))
    }

    fn terminal(&mut self) -> Option<&mut Terminal> {
        match &mut self.process {
            Process::Probed { probe, .. } => Some(&mut probe.terminal),
            Process::Foreign(terminal) => Some(terminal),
            Process::Dead(_) => None,
        }
    }

    pub fn type_line(&mut self, line: &str) -> io::Result<()> {
        self.transcript += &format!("{line}\n");
        self.terminal().map_or(Ok(()), |terminal| terminal.type_line(line))
    }

    pub fn type_end_of_input(&mut self) -> io::Result<()> {
        self.terminal().map_or(Ok(()), Terminal::type_end_of_input)
    }

    pub fn table(&mut self) -> Option<Table> {
        let Process::Probed { probe, watcher, .. } = &mut self.process else { return None };
        watcher.as_mut()?.table(probe)
    }

    /// `None` for a program that reads its ranks elsewhere.
    pub fn is_in_user_play(&self) -> Option<bool> {
        let Process::Probed { probe, .. } = &self.process else { return None };
        self.has_called_user_play.then(|| probe.running() == Some(Function::UserPlay.entry()))
    }

    /// Whether it is known that no cards have been dealt.
    pub fn is_before_the_deal(&mut self) -> bool {
        let deals_by_function =
            self.probed.is_some_and(|own| own.adapter.signature(Function::Deal).is_some());
        let has_dealt = matches!(&self.process, Process::Probed { watcher: Some(watcher), .. } if watcher.has_seen_a_deal());
        let has_cards = self
            .table()
            .is_some_and(|table| table.hand(Seat::FIRST).is_some_and(|hand| !hand.is_empty()));
        deals_by_function && !has_dealt && !has_cards && self.is_in_user_play() != Some(true)
    }

    pub fn start_a_game(&mut self) -> Game {
        if let Process::Probed { watcher: Some(watcher), .. } = &mut self.process {
            watcher.start_a_game();
        }
        self.open_asks.clear();
        let start = self.transcript.len();
        Game { text: start..start, has_a_sound_deck: true, ..Game::default() }
    }

    pub fn describe(&self, fault: &Fault) -> io::Result<String> {
        match (self.probed, fault) {
            (Some(probed), _) => {
                fault.describe(&probed.plain, &probed.adapter, self.referee.submission)
            }
            (None, Fault::Other(stop)) => Ok(stop.describe()),
            (None, _) => Ok(Stop::Hung.describe()),
        }
    }

    /// Lets the program run, and adds the computer's asks to `game`.
    pub fn advance(&mut self, game: &mut Game, patience: &Patience) -> io::Result<Halt> {
        for _ in 0..EVENT_LIMIT {
            let event = self.next_event(patience)?;
            if let Some(output) = self.terminal().map(Terminal::take_output) {
                self.transcript += &output;
            }
            if self.transcript.len() > TRANSCRIPT_LIMIT {
                return Ok(Halt::Stopped(Fault::Other(Stop::Flooded)));
            }
            match event {
                Event::WaitingForInput => return Ok(Halt::Waiting),
                Event::Stopped(fault) => return Ok(Halt::Stopped(fault)),
                Event::Entered(call)
                    if call.entry == Function::Shuffle.entry() && !game.asks.is_empty() =>
                {
                    return Ok(Halt::Shuffling);
                }
                Event::Entered(call) => self.note_an_entry(&call, game)?,
                Event::Left(call) if call.entry == Function::ComputerPlay.entry() => {
                    self.note_the_choice(&call, game)
                }
                Event::Exiting => game.last_table = game.last_table.take().or(self.table()),
                Event::Left(_) | Event::Returned(_) => {}
            }
            if game.asks.len() > ASK_LIMIT {
                break;
            }
        }
        Ok(Halt::Endless)
    }

    fn next_event(&mut self, patience: &Patience) -> io::Result<Event> {
        Ok(match &mut self.process {
            Process::Probed { probe, is_held, .. } => {
                if *is_held {
                    probe.resume()?;
                }
                let event = probe.next_event(patience)?;
                *is_held = !matches!(event, Event::WaitingForInput | Event::Stopped(_));
                event
            }
            Process::Foreign(terminal) => match terminal.wait(patience)? {
                Pause::Held => Event::Returned(0),
                Pause::WaitingForInput => Event::WaitingForInput,
                Pause::Stopped(stop) => Event::Stopped(Fault::Other(stop)),
            },
            Process::Dead(stop) => Event::Stopped(Fault::Other(*stop)),
        })
    }

    fn note_an_entry(&mut self, call: &Call, game: &mut Game) -> io::Result<()> {
        let function = Function::of_entry(call.entry);
        self.has_called_user_play |= function == Some(Function::UserPlay);
        self.watch()?;
        let Process::Probed { probe, watcher: Some(watcher), .. } = &mut self.process else {
            return Ok(());
        };
        match function {
            Some(Function::UserPlay) => watcher.note_the_user(call),
            Some(Function::Deal) => {
                watcher.note_a_deal(probe, call);
                game.has_a_sound_deck = watcher.has_a_sound_deck;
            }
            // The final table may be cleared before the program next waits.
            Some(Function::Reset) if !game.asks.is_empty() && game.last_table.is_none() => {
                let players = watcher.players_in(Function::Reset, call);
                if players.iter().all(|&player| watcher.is_a_seat(probe, player)) {
                    game.last_table = watcher.table(probe);
                }
            }
            Some(Function::ComputerPlay) => {
                self.open_asks.push(game.asks.len());
                let (table, at) = (watcher.table(probe), self.transcript.len());
                game.asks.push(Ask { mover: Seat::SECOND, rank: None, table, at });
                game.last_table = None;
            }
            _ => {}
        }
        Ok(())
    }

    /// A call that moved cards has played the turn itself, and its result may be anything.
    fn note_the_choice(&mut self, call: &Call, game: &mut Game) {
        let Process::Probed { probe, watcher: Some(watcher), .. } = &mut self.process else {
            return;
        };
        if let Some(ask) = self.open_asks.pop().and_then(|place| game.asks.get_mut(place))
            && ask.table == watcher.table(probe)
        {
            ask.rank = watcher.rank_chosen(probe, call);
        }
    }
}
