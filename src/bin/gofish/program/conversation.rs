//! One running copy of a program, over many games.

use std::{
    io::{self, Write},
    time::Duration,
};

use gofish::{Ask, Event, View, arena::protocol};

use super::{
    Cause, Halt, Program, diagnosis,
    fault::{printable, quote},
    process::{Deadline, Process},
    system::FAULTS_OF_A_FILE,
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
            // The game is decided. If this fails, the next one starts the program afresh.
            self.process.take_if(|process| process.send(&ending, deadline).is_err());
        }
    }

    /// `seed` is called at its first turn of a game.
    pub fn choose(&mut self, view: View<'_>, seed: impl FnOnce() -> u32) -> Result<Ask, Halt> {
        let mut chosen = self.try_to_choose(view, seed);
        if let Err(halt) = &mut chosen {
            let errors = self.process.take().map(|process| process.last_errors());
            self.is_playing = false;
            if let Halt::Fault(fault) = halt {
                self.program.trace('!', &format!("forfeits by {}", fault.cause.description()));
                diagnosis::add_the_last_words(self.program, fault, &errors.unwrap_or_default());
            }
        }
        chosen
    }

    fn try_to_choose(&mut self, view: View<'_>, seed: impl FnOnce() -> u32) -> Result<Ask, Halt> {
        if !self.is_playing {
            self.announce(&protocol::game(view.rules(), view.seat(), seed()))?;
            self.is_playing = true;
        }
        let question = protocol::ask(view);
        let lines = std::mem::take(&mut self.unsent) + &question;
        let answer = self.exchange(&lines, "ask", self.program.move_time)?;
        let ask = protocol::answer(&answer).filter(|&ask| view.legal_asks().any(|it| it == ask));
        ask.ok_or_else(|| illegal(question.trim(), &answer))
    }

    /// What went wrong after the last game costs this one nothing: the program is started again.
    fn announce(&mut self, game: &str) -> Result<(), Halt> {
        if self.process.is_some() {
            match self.expect_ready(game, self.program.move_time) {
                Err(Halt::Fault(_)) => self.process = None,
                outcome => return outcome,
            }
        }
        self.process = Some(Process::start(self.program).map_err(failure_to_start)?);
        let opening = format!("{}{game}", protocol::GREETING);
        self.expect_ready(&opening, START_UP_ALLOWANCE * self.program.move_time)
    }

    fn expect_ready(&mut self, lines: &str, limit: Duration) -> Result<(), Halt> {
        let answer = self.exchange(lines, "game", limit)?;
        if answer.eq_ignore_ascii_case(protocol::READY) {
            Ok(())
        } else {
            Err(illegal("game", &answer))
        }
    }

    fn exchange(&mut self, lines: &str, last: &str, limit: Duration) -> Result<String, Halt> {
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
        // It is killed next, however this goes.
        let _ = self.process.as_mut().map(Process::let_it_end);
    }
}

fn illegal(question: &str, answer: &str) -> Halt {
    let advice = match protocol::answer(answer) {
        Some(_) => "That is not on offer.",
        None => "Only `ready` and asks may go to standard output.",
    };
    Halt::fault(
        Cause::Illegal,
        format!("It answered `{question}` with {}. {advice}", quote(answer)),
    )
}

/// It started once, so only a change to its own file is its fault.
fn failure_to_start(error: io::Error) -> Halt {
    if error.raw_os_error().is_some_and(|number| FAULTS_OF_A_FILE.contains(&number)) {
        Halt::fault(Cause::Crash, format!("It no longer starts: {error}."))
    } else {
        Halt::Machine(error)
    }
}

impl Program {
    pub(super) fn trace(&self, mark: char, lines: &str) {
        for line in lines.lines().filter(|_| self.is_traced) {
            // A closed standard error must not stop the match.
            let _ = writeln!(io::stderr(), "{} {mark} {}", self.name, printable(line));
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_to_start_is_the_bots_fault_only_if_it_comes_of_its_file() {
        let is_the_machines = |number| {
            matches!(failure_to_start(io::Error::from_raw_os_error(number)), Halt::Machine(_))
        };
        assert!([libc::EPERM, libc::EMFILE, libc::ENOMEM].into_iter().all(is_the_machines));
        assert!(![libc::EACCES, libc::ENOENT, libc::ENOEXEC].into_iter().any(is_the_machines));
    }
}
