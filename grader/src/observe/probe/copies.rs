//! Running each case in a forked copy of one program, which costs far less than a launch.

use std::{mem, os::unix::process::ExitStatusExt, process::ExitStatus};

use anyhow::{Context, bail};
use rustix::process::{Pid, Signal, kill_process};

use super::{
    LOST, Memory, Probe, REFUSED,
    mailbox::{Order, Word},
};
use crate::observe::process::{CpuBudget, Pause, Shortage, Stop};

/// The process that a copy was forked from. It waits for the copy's end.
pub struct Original {
    process: Pid,
    memory: Memory,
}

impl Probe {
    /// From now on the probe is about a copy, whose chance and time are those of `run`.
    pub fn fork(&mut self, run: usize) -> anyhow::Result<()> {
        let Ok(copy) = self.serve(Order::Fork, run as u64) else { bail!(LOST) };
        if copy.cast_signed() < 0 {
            return Err(std::io::Error::from(Shortage::Processes).into());
        }
        self.set(Word::Arguments, &[copy])?;
        self.order(Order::Wait)?;
        let copy = Pid::from_raw(copy as i32).context(LOST)?;
        let memory = Memory::of(copy).context(REFUSED)?;
        self.original = Some(Original {
            process: mem::replace(&mut self.process, copy),
            memory: mem::replace(&mut self.memory, memory),
        });
        self.terminal.follow(copy);
        self.is_held = true;
        self.look_out_for_known_loops()
    }

    /// How the copy ended, if it is the original that has just reported.
    pub(super) fn end_of_the_copy(&mut self) -> anyhow::Result<Option<Stop>> {
        let Some(original) = self.original.take() else { return Ok(None) };
        let status = original.memory.pointer(self.mailbox + 8 * Word::Result as u64);
        let status = ExitStatus::from_raw(status.context(LOST)? as i32);
        Ok(Some(self.terminal.judge_the_end(status)?))
    }

    /// Ends the copy. Gives the probe back if it can fork another.
    pub fn back_to_the_original(mut self) -> anyhow::Result<Option<Probe>> {
        let Some(original) = self.original.take().filter(|_| self.is_alive()) else {
            return Ok(None);
        };
        // A copy that was still running may have left a report of its own on the terminal.
        let was_held = self.is_held;
        kill_process(self.process, Signal::KILL)?;
        (self.process, self.memory) = (original.process, original.memory);
        if self.wait(&CpuBudget::default())? != Pause::Held || !was_held {
            return Ok(None);
        }
        self.terminal.start_afresh()?;
        Ok(Some(self))
    }
}
