//! One running copy of a program, over many games.

use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

use gofish::{Ask, Event, View, arena::protocol};

use super::{
    Cause, Program, StopCause,
    deadline::Deadline,
    diagnosis,
    fault::{printable, quote},
    process::Process,
};

/// A program that has just been started gets this many times the limit for an answer.
const START_UP_ALLOWANCE: u32 = 5;

pub struct Conversation<'a> {
    program: &'a Program,
    /// `None` before its first game, and after a forfeit.
    process: Option<Process<'a>>,
    /// It has been told of the present game.
    is_playing: bool,
    /// Lines that wait for its next turn, so that a turn takes one exchange.
    unsent: String,
}

impl<'a> Conversation<'a> {
    pub fn new(program: &'a Program) -> Conversation<'a> {
        Conversation { program, process: None, is_playing: false, unsent: String::new() }
    }

    pub fn begin_game(&mut self) {
        self.is_playing = false;
        self.unsent.clear();
    }

    /// Whether it has had a turn in the present game.
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn observe(&mut self, event: Event) {
        self.unsent += &protocol::event(event);
        if self.is_playing && matches!(event, Event::Ended { .. }) {
            let ending = std::mem::take(&mut self.unsent);
            self.program.trace('<', &ending);
            let deadline = &mut Deadline::after(self.program.move_time);
            // The game is decided. If this fails, so does the start of the next, which starts the program afresh.
            let _ = self.process.as_mut().map(|process| process.send(&ending, deadline));
        }
    }

    /// `seed` is called at its first turn of a game.
    pub fn choose(&mut self, view: View<'_>, seed: impl FnOnce() -> u32) -> Result<Ask, StopCause> {
        self.try_to_choose(view, seed).map_err(|halt| {
            let halt = self.end_after(halt);
            if let StopCause::Fault(fault) = &halt {
                self.program.trace('!', &format!("forfeits by {}", fault.cause.description()));
            }
            halt
        })
    }

    /// Ends the program, and gives what really lay behind `halt`.
    fn end_after(&mut self, halt: StopCause) -> StopCause {
        self.is_playing = false;
        match (self.process.take().map(Process::end), halt) {
            (Some(remains), StopCause::Fault(fault)) => {
                diagnosis::explain(self.program, fault, remains)
            }
            (_, halt) => halt,
        }
    }

    fn try_to_choose(
        &mut self,
        view: View<'_>,
        seed: impl FnOnce() -> u32,
    ) -> Result<Ask, StopCause> {
        if !self.is_playing {
            self.announce(&protocol::game(view.rules(), view.seat(), seed()))?;
            self.is_playing = true;
        }
        let question = protocol::ask(view);
        let lines = std::mem::take(&mut self.unsent) + &question;
        let start = Instant::now();
        let answer = self.exchange(&lines, "ask", self.program.move_time)?;
        let Some(ask) = protocol::answer(&answer) else {
            let advice = "It should answer with one of those asks, as TARGET:RANK. Print anything else to standard error.";
            return Err(illegal(question.trim(), &answer, advice));
        };
        if !view.legal_asks().any(|it| it == ask) {
            return Err(illegal(question.trim(), &answer, "That is not one of the legal asks."));
        }
        self.program.observed().note_a_move(start.elapsed());
        Ok(ask)
    }

    /// What went wrong after the last game costs this one nothing, unless it passed a limit: the program is started again.
    fn announce(&mut self, game: &str) -> Result<(), StopCause> {
        if self.process.is_some() {
            match self
                .expect_ready(game, self.program.move_time)
                .map_err(|halt| self.end_after(halt))
            {
                Err(StopCause::Fault(fault)) if fault.cause != Cause::Limit => {}
                Err(StopCause::Killed) => {}
                outcome => return outcome,
            }
        }
        self.process = Some(
            Process::start(self.program)
                .map_err(|error| diagnosis::failure_to_start(self.program, error))?,
        );
        let opening = format!("{}{game}", protocol::GREETING);
        self.expect_ready(&opening, START_UP_ALLOWANCE * self.program.move_time)
    }

    fn expect_ready(&mut self, lines: &str, limit: Duration) -> Result<(), StopCause> {
        let answer = self.exchange(lines, "game", limit)?;
        if answer.eq_ignore_ascii_case(protocol::READY) {
            Ok(())
        } else {
            let advice = "It should answer `ready`. Print anything else to standard error.";
            Err(illegal("game", &answer, advice))
        }
    }

    fn exchange(&mut self, lines: &str, last: &str, limit: Duration) -> Result<String, StopCause> {
        let process = self.process.as_mut().expect("a program that is playing has been started");
        let deadline = &mut Deadline::after(limit);
        self.program.trace('<', lines);
        process.send(lines, deadline)?;
        let answer = process.receive(last, deadline)?;
        self.program.trace('>', &answer);
        Ok(answer)
    }
}

impl Drop for Conversation<'_> {
    fn drop(&mut self) {
        if let Some(mut process) = self.process.take() {
            // It is killed next, however this goes.
            let _ = process.let_it_end();
            process.end();
        }
    }
}

fn illegal(question: &str, answer: &str, advice: &str) -> StopCause {
    StopCause::fault(
        Cause::Illegal,
        format!("It answered `{question}` with {}. {advice}", quote(answer)),
    )
}

impl Program {
    pub(super) fn trace(&self, mark: char, lines: &str) {
        for line in lines.lines().filter(|_| self.is_traced) {
            // A closed standard error must not stop the match.
            let _ = writeln!(io::stderr(), "{} {mark} {}", self.command.name, printable(line));
        }
    }
}
