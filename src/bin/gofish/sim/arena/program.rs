//! One program's side of the conversation, over many games.

use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

use gofish::{Ask, Event, View, rand::Rng};

use super::{Settings, forfeit::Cause, process::Process, protocol};

/// A program that has just been started gets this many times the limit for an answer.
const START_UP_ALLOWANCE: u32 = 5;

pub struct Program<'a> {
    name: &'a str,
    command: &'a [String],
    settings: Settings,
    /// `None` before its first game, and after a forfeit.
    process: Option<Process>,
    /// It has been told of the present game.
    is_playing: bool,
    /// Lines that wait for its next turn, so that a turn takes one exchange.
    unsent: String,
    /// Why it gave no ask.
    pub fault: Option<Cause>,
}

impl<'a> Program<'a> {
    pub fn new(name: &'a str, command: &'a [String], settings: Settings) -> Program<'a> {
        let unsent = String::new();
        Program { name, command, settings, process: None, is_playing: false, unsent, fault: None }
    }

    pub fn begin_game(&mut self) {
        self.is_playing = false;
        self.unsent.clear();
    }

    pub fn observe(&mut self, event: Event) {
        self.unsent.extend(protocol::event(event));
        if self.is_playing && matches!(event, Event::Ended { .. }) {
            let ending = std::mem::take(&mut self.unsent);
            // The game is decided. If this fails, the next one starts the program afresh.
            if self.send(&ending, Instant::now() + self.settings.move_time).is_err() {
                self.process = None;
            }
        }
    }

    pub fn choose(&mut self, view: View<'_>, rng: &mut dyn Rng) -> Option<Ask> {
        let chosen = self.try_to_choose(view, rng);
        if let Err(cause) = chosen {
            self.trace('!', &format!("forfeits by {}", cause.description()));
            self.fault = Some(cause);
            self.process = None;
        }
        chosen.ok()
    }

    fn try_to_choose(&mut self, view: View<'_>, rng: &mut dyn Rng) -> Result<Ask, Cause> {
        if !self.is_playing {
            self.announce(&protocol::game(view.rules(), view.seat(), rng.next_u32()))?;
            self.is_playing = true;
        }
        let question = std::mem::take(&mut self.unsent) + &protocol::ask(view);
        let answer = protocol::answer(&self.exchange(&question, self.settings.move_time)?);
        answer.filter(|&ask| view.legal_asks().any(|legal| legal == ask)).ok_or(Cause::Illegal)
    }

    /// What went wrong after the last game costs this one nothing: the program is started again.
    fn announce(&mut self, game: &str) -> Result<(), Cause> {
        if self.process.is_some() && self.expect_ready(game, self.settings.move_time).is_ok() {
            return Ok(());
        }
        self.process = None;
        self.process =
            Some(Process::start(self.command, self.settings.trace).or(Err(Cause::Crash))?);
        let opening = format!("{}{game}", protocol::GREETING);
        self.expect_ready(&opening, START_UP_ALLOWANCE * self.settings.move_time)
    }

    fn expect_ready(&mut self, lines: &str, limit: Duration) -> Result<(), Cause> {
        let is_ready = self.exchange(lines, limit)?.eq_ignore_ascii_case(protocol::READY);
        if is_ready { Ok(()) } else { Err(Cause::Illegal) }
    }

    fn exchange(&mut self, lines: &str, limit: Duration) -> Result<String, Cause> {
        let deadline = Instant::now() + limit;
        self.send(lines, deadline)?;
        let answer = self.process.as_mut().ok_or(Cause::Crash)?.receive(deadline)?;
        self.trace('>', &answer);
        Ok(answer)
    }

    fn send(&mut self, lines: &str, deadline: Instant) -> Result<(), Cause> {
        self.trace('<', lines);
        self.process.as_mut().ok_or(Cause::Crash)?.send(lines, deadline)
    }

    fn trace(&self, direction: char, lines: &str) {
        for line in lines.lines().filter(|_| self.settings.trace) {
            let shown = line.replace(gofish::table::name::is_control, "\u{fffd}");
            // A closed standard error must not stop the match.
            let _ = writeln!(io::stderr(), "{} {direction} {shown}", self.name);
        }
    }
}
