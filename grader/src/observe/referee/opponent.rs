//! The submission's program, running. It notes what the program does between two answers.

use std::path::Path;

use gofish::Seat;

use super::{
    Referee,
    readings::{Reading, with_names_swapped},
    record::{ASK_LIMIT, Ask, Game, State, Table},
    script::Script,
    turns::agrees_with_the_text,
    watcher::Watcher,
};
use crate::{
    observe::{
        checks::LearntByChecks,
        probe::{Call, Event, Failure, Launch, Probe},
        process::{CpuBudget, Limits, Pause, Stop, Terminal},
    },
    rubric::Function,
};

/// The calls that are events, between two answers.
const EVENT_LIMIT: usize = 4 * ASK_LIMIT;
/// All that one launch may print.
const TRANSCRIPT_LIMIT: usize = 4 << 20;

#[derive(Clone, Copy)]
pub enum Build<'a> {
    /// With the probe, and a spy on each function.
    Probed(&'a LearntByChecks<'a>),
    /// With nothing of the grader's. Only its text can be read.
    Plain(&'a Path),
    /// Run as the plain one is, for the sanitizer's reports.
    Sanitized(&'a Path),
}

enum Process<'a> {
    Probed { probe: Box<Probe>, watcher: Option<Box<Watcher<'a>>>, is_held: bool },
    Plain(Terminal),
    Dead(Stop),
}

pub struct Opponent<'a> {
    process: Process<'a>,
    deals_by_function: bool,
    swaps_names: bool,
    pub transcript: String,
    /// The places of the asks whose call of `computer_play` has not returned.
    open_asks: Vec<usize>,
    has_called_user_play: bool,
}

impl<'a> Opponent<'a> {
    pub fn start(
        referee: &Referee<'_>,
        build: Build<'a>,
        reading: Reading,
        run: u32,
    ) -> anyhow::Result<Opponent<'a>> {
        let submission = referee.built.submission;
        let command = |path: &Path, limits| {
            let mut command = referee.built.toolkit.program(path, &submission.root, limits);
            command.envs(Script::environment(run));
            command
        };
        let process = match build {
            Build::Probed(learnt) => {
                let image = learnt.images.plain(&learnt.adapter, &Function::ALL)?;
                match Probe::launch(
                    command(&image.path, image.limits),
                    image,
                    &submission.confinement,
                )? {
                    Launch::Ready(probe) => Process::Probed {
                        probe,
                        watcher: Watcher::new(learnt, reading.swaps_seats).map(Box::new),
                        is_held: true,
                    },
                    Launch::Failed(stop) => Process::Dead(stop),
                }
            }
            Build::Plain(path) => Process::Plain(Terminal::start(
                command(path, Limits::Program),
                &submission.confinement,
            )?),
            Build::Sanitized(path) => Process::Plain(Terminal::start(
                command(path, Limits::Sanitized),
                &submission.confinement,
            )?),
        };
        let opponent = Opponent {
            process,
            deals_by_function: matches!(build, Build::Probed(learnt) if learnt.adapter.signature(Function::Deal).is_some()),
            swaps_names: reading.swaps_names,
            transcript: String::new(),
            open_asks: Vec::new(),
            has_called_user_play: false,
        };
        opponent.watch()?;
        Ok(opponent)
    }

    fn watch(&self) -> anyhow::Result<()> {
        let Process::Probed { probe, .. } = &self.process else { return Ok(()) };
        let always = [Function::Shuffle, Function::Deal, Function::Reset, Function::ComputerPlay];
        let once = (!self.has_called_user_play).then_some(Function::UserPlay);
        probe.watch(always.into_iter().chain(once))
    }

    fn terminal(&mut self) -> Option<&mut Terminal> {
        match &mut self.process {
            Process::Probed { probe, .. } => Some(&mut probe.terminal),
            Process::Plain(terminal) => Some(terminal),
            Process::Dead(_) => None,
        }
    }

    pub fn type_line(&mut self, line: &str) -> anyhow::Result<()> {
        self.transcript += &format!("{line}\n");
        Ok(self.terminal().map_or(Ok(()), |terminal| terminal.type_line(line))?)
    }

    pub fn type_end_of_input(&mut self) -> anyhow::Result<()> {
        Ok(self.terminal().map_or(Ok(()), Terminal::type_end_of_input)?)
    }

    pub fn table(&mut self) -> Option<Table> {
        let Process::Probed { probe, watcher, .. } = &mut self.process else { return None };
        watcher.as_mut()?.table(probe)
    }

    /// Whether the table in memory is the one that `text` shows. The seats are swapped if that makes it so.
    pub fn can_be_watched(&mut self, text: &str) -> bool {
        let Process::Probed { probe, watcher: Some(watcher), .. } = &mut self.process else {
            return false;
        };
        for _ in [Seat::FIRST, Seat::SECOND] {
            if watcher.table(probe).is_some_and(|table| agrees_with_the_text(&table, text)) {
                return true;
            }
            watcher.swap_the_seats();
        }
        false
    }

    pub fn knows_the_user(&self) -> bool {
        matches!(&self.process, Process::Probed { watcher: Some(watcher), .. } if watcher.knows_the_user())
    }

    pub fn has_an_empty_deck(&self) -> bool {
        matches!(&self.process, Process::Probed { probe, watcher: Some(watcher), .. } if watcher.has_an_empty_deck(probe))
    }

    pub fn calls(&self) -> Vec<u64> {
        if let Process::Probed { probe, .. } = &self.process { probe.calls() } else { Vec::new() }
    }

    /// `None` for a program that reads its ranks elsewhere.
    pub fn is_in_user_play(&self) -> Option<bool> {
        let Process::Probed { probe, .. } = &self.process else { return None };
        self.has_called_user_play.then(|| probe.running() == Some(Function::UserPlay))
    }

    /// Whether it is known that no cards have been dealt.
    pub fn is_before_the_deal(&mut self) -> bool {
        let has_dealt = matches!(&self.process, Process::Probed { watcher: Some(watcher), .. } if watcher.has_seen_a_deal());
        let has_cards = self
            .table()
            .is_some_and(|table| table.hand(Seat::FIRST).is_some_and(|hand| !hand.is_empty()));
        self.deals_by_function && !has_dealt && !has_cards && self.is_in_user_play() != Some(true)
    }

    pub fn start_a_game(&mut self) -> Game {
        if let Process::Probed { watcher: Some(watcher), .. } = &mut self.process {
            watcher.start_a_game();
        }
        self.open_asks.clear();
        let start = self.transcript.len();
        Game { text: start..start, has_a_sound_deck: true, ..Game::default() }
    }

    /// Lets the program run, and adds the computer's asks to `game`.
    pub fn advance(&mut self, game: &mut Game, cpu_budget: &CpuBudget) -> anyhow::Result<State> {
        for _ in 0..EVENT_LIMIT {
            let event = self.next_event(cpu_budget)?;
            if let Some(output) = self.terminal().map(Terminal::take_output) {
                self.transcript +=
                    &if self.swaps_names { with_names_swapped(&output) } else { output };
            }
            if self.transcript.len() > TRANSCRIPT_LIMIT {
                return Ok(State::Stopped(Failure::Stopped(Stop::Flooded)));
            }
            if let Process::Probed { probe, watcher: Some(watcher), .. } = &self.process
                && game.is_watched
                && !matches!(event, Event::Stopped(_) | Event::Exiting)
                && watcher.has_an_overfull_hand(probe)
            {
                return Ok(State::Overfull);
            }
            match event {
                Event::WaitingForInput => return Ok(State::Waiting),
                Event::Stopped(failure) => return Ok(State::Stopped(failure)),
                Event::Entered(call)
                    if call.function == Function::Shuffle && !game.asks.is_empty() =>
                {
                    return Ok(State::Shuffling);
                }
                Event::Entered(call) => self.note_an_entry(&call, game)?,
                Event::Left(call) if call.function == Function::ComputerPlay => {
                    self.note_the_choice(&call, game)
                }
                Event::Exiting => {
                    game.last_table = game.last_table.take().or(self.table());
                    game.has_an_empty_deck = self.has_an_empty_deck();
                }
                Event::Left(_) | Event::Returned(_) => {}
            }
            if game.asks.len() > ASK_LIMIT {
                break;
            }
        }
        Ok(State::Endless)
    }

    fn next_event(&mut self, cpu_budget: &CpuBudget) -> anyhow::Result<Event> {
        Ok(match &mut self.process {
            Process::Probed { probe, is_held, .. } => {
                if *is_held {
                    probe.resume()?;
                }
                let event = probe.next_event(cpu_budget)?;
                *is_held = !matches!(event, Event::WaitingForInput | Event::Stopped(_));
                event
            }
            Process::Plain(terminal) => match terminal.wait(cpu_budget)? {
                Pause::Held => Event::Returned(0),
                Pause::WaitingForInput => Event::WaitingForInput,
                Pause::Stopped(stop) => Event::Stopped(Failure::Stopped(stop)),
            },
            Process::Dead(stop) => Event::Stopped(Failure::Stopped(*stop)),
        })
    }

    fn note_an_entry(&mut self, call: &Call, game: &mut Game) -> anyhow::Result<()> {
        self.has_called_user_play |= call.function == Function::UserPlay;
        self.watch()?;
        let Process::Probed { probe, watcher: Some(watcher), .. } = &mut self.process else {
            return Ok(());
        };
        match call.function {
            Function::UserPlay => watcher.note_the_user(call),
            Function::Deal => {
                watcher.note_a_deal(probe, call);
                game.has_a_sound_deck = watcher.has_a_sound_deck;
            }
            // The final table may be cleared before the program next waits.
            Function::Reset if !game.asks.is_empty() && game.last_table.is_none() => {
                let players = watcher.players_in(Function::Reset, call);
                if players.iter().all(|&player| watcher.is_a_seat(probe, player)) {
                    game.last_table = watcher.table(probe);
                }
            }
            Function::ComputerPlay => {
                self.open_asks.push(game.asks.len());
                let (table, at) = (watcher.table(probe), self.transcript.len());
                game.asks.push(Ask {
                    mover: Seat::SECOND,
                    rank: None,
                    table,
                    calls: probe.calls(),
                    at,
                });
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
