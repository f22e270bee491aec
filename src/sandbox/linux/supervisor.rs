//! Answering the calls that a filter cannot decide, and ending a program that passes a limit.

use std::{
    io,
    os::{fd::BorrowedFd, unix::fs::FileExt},
};

use rustix::{
    io::Errno,
    process::{Pid, Signal, kill_process_group},
};

use super::{
    attributes,
    bot::BotWatch,
    calls::{self, Intent, OTHER_PROCESSES},
    disk::DiskWatch,
    folders::{Folders, if_still_there},
    headcount::Headcount,
    listener::{Answer, Listener, Request},
    processes::session_of,
};
use crate::sandbox::{Ending, Excess, Limits, Reach, Refusal};

/// Watches one program, with all that it starts. It has no thread: whoever waits for the program
/// calls [`Supervisor::attend`] when [`Supervisor::requests`] is readable, and every few
/// milliseconds besides.
pub struct Supervisor {
    listener: Listener,
    leader: Pid,
    folders: Folders,
    limits: Limits,
    headcount: Headcount,
    /// A bot has this, and graded code has `disk`.
    bot: Option<BotWatch>,
    disk: Option<DiskWatch>,
    excess: Option<Excess>,
    has_seen_a_kill: bool,
    is_finished: bool,
}

impl Supervisor {
    pub(super) fn new(
        listener: Listener,
        leader: Pid,
        folders: Folders,
        reach: &Reach,
    ) -> Supervisor {
        let limits = reach.bot.as_ref().map_or(Limits::OF_GRADED_CODE, |bot| bot.limits);
        Supervisor {
            listener,
            leader,
            folders,
            limits,
            headcount: Headcount::new(leader, limits.processes),
            bot: reach.bot.as_ref().map(|terms| BotWatch::new(leader, terms, reach)),
            disk: None,
            excess: None,
            has_seen_a_kill: false,
            is_finished: false,
        }
    }

    /// What becomes readable when a call waits. There is none once the program has ended.
    pub fn requests(&self) -> Option<BorrowedFd<'_>> {
        if self.is_finished { None } else { self.listener.handle() }
    }

    /// Whether the program has used `SIGKILL` itself. If not, a death by it came from outside.
    pub fn has_seen_a_kill(&self) -> bool {
        self.has_seen_a_kill
    }

    /// Answers a call, if one waits. A program that has passed a limit is killed.
    pub fn attend(&mut self, has_a_call: bool) -> io::Result<Option<Excess>> {
        if self.is_finished {
            return Ok(self.excess);
        }
        if has_a_call && let Some(request) = self.listener.next()? {
            self.serve(&request)?;
        }
        if self.excess.is_none()
            && let Some(disk) = &mut self.disk
        {
            self.excess = disk.look(&self.folders, self.leader)?;
        }
        if self.excess.is_none()
            && let Some(bot) = &mut self.bot
        {
            self.excess = bot.look(&self.folders)?;
        }
        if self.excess.is_some() { self.finish() } else { Ok(None) }
    }

    /// Kills what is left of the program, and judges the files that it leaves.
    pub fn finish(&mut self) -> io::Result<Option<Excess>> {
        if self.is_finished {
            return Ok(self.excess);
        }
        self.is_finished = true;
        // The group is already empty if all went well.
        let _ = kill_process_group(self.leader, Signal::KILL);
        if let Some(disk) = &self.disk {
            let left = disk.look_at_the_end(&self.folders)?;
            self.excess = self.excess.or(left);
            if left.is_some() || matches!(self.excess, Some(Excess::Bytes(_) | Excess::Files(_))) {
                disk.take_back(&self.folders)?;
            }
        }
        Ok(self.excess)
    }

    /// Kills what is left of a bot, and says what was seen of it.
    pub fn ending(&mut self) -> Ending {
        let shortage = self.finish().err();
        let ending = self.bot.take().map(|bot| bot.ending(&self.folders)).unwrap_or_default();
        Ending {
            excess: self.excess.or(ending.excess),
            sent_no_sigkill: !self.has_seen_a_kill,
            shortage: shortage.or(ending.shortage),
            ..ending
        }
    }

    /// A program may signal its own processes, as a pool does to end its workers.
    fn judge_a_signal(&mut self, request: &Request) -> Answer {
        let [target, second, third, ..] = request.arguments.map(|argument| argument as i32);
        let (signal, leader) = (
            if request.call == libc::SYS_tgkill { third } else { second },
            self.leader.as_raw_pid(),
        );
        let session = match target {
            1.. => session_of(target),
            _ if target == 0 || target == -leader => Some(leader),
            _ => Some(0),
        };
        match session {
            None => Answer::Failed(Errno::SRCH),
            Some(session) if session == leader => {
                self.has_seen_a_kill |= signal == libc::SIGKILL;
                Answer::Proceed
            }
            Some(_) => self.refuse(OTHER_PROCESSES),
        }
    }

    fn refuse(&mut self, purpose: &'static str) -> Answer {
        if let Some(bot) = &mut self.bot {
            bot.note(Refusal::Call(purpose));
        }
        Answer::Failed(Errno::PERM)
    }

    fn serve(&mut self, request: &Request) -> io::Result<()> {
        let mut answer = Answer::Proceed;
        match calls::intent_of(request.call, self.bot.is_some()) {
            Some(Intent::StartProcess) => {
                if !self.headcount.admit()? {
                    // It gets no answer, so that it cannot go on in some other way before it dies.
                    self.excess = Some(Excess::Processes(self.limits.processes));
                    return Ok(());
                }
            }
            Some(Intent::Write) => match &mut self.disk {
                Some(disk) => disk.note_a_file(),
                None => self.disk = Some(DiskWatch::begin(&self.folders)?),
            },
            Some(Intent::Change(change)) => {
                answer = attributes::change(change, request, &self.listener, &self.folders)?;
            }
            Some(Intent::HandleSigchld) => {
                if_still_there(self.make_the_handler_restart_calls(request))?;
            }
            Some(Intent::Signal) => answer = self.judge_a_signal(request),
            Some(Intent::Forbidden(purpose)) => answer = self.refuse(purpose),
            Some(intent @ (Intent::UseAFile | Intent::OpenASocket | Intent::Connect)) => {
                if let Some(bot) = &mut self.bot {
                    answer = bot.answer(intent, request, &self.folders)?;
                }
            }
            None => answer = Answer::Failed(Errno::NOSYS),
        }
        self.listener.answer(request, answer)
    }

    /// A call that waits for the supervisor fails with `EINTR` if a handler without `SA_RESTART`
    /// runs meanwhile. No program expects that of `fork`, and dash has such a handler: a pipeline
    /// would fail whenever its first command ended before the second began.
    fn make_the_handler_restart_calls(&self, request: &Request) -> io::Result<()> {
        // The kernel's `struct sigaction` begins with the handler and the flags, a word each.
        let (memory, action) = (request.memory()?, request.arguments[1]);
        let mut words = [[0; 8]; 2];
        memory.read_exact_at(words.as_flattened_mut(), action)?;
        let [handler, flags] = words.map(u64::from_ne_bytes);
        let restarting = flags | libc::SA_RESTART as u64;
        let is_a_function = handler > libc::SIG_IGN as u64;
        if is_a_function && flags != restarting && self.listener.still_waits(request) {
            memory.write_all_at(&restarting.to_ne_bytes(), action + 8)?;
        }
        Ok(())
    }
}
