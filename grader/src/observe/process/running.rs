//! A child process and its output.

use std::{
    fs::File,
    io::{self, Read},
    ops::ControlFlow,
    os::{
        fd::{AsFd, OwnedFd},
        unix::process::ExitStatusExt,
    },
    path::Path,
    process::{Command, ExitStatus},
    time::Duration,
};

use gofish::sandbox::{Confinement, Process};
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::retry_on_intr,
    process::Pid,
};

use super::{
    CpuBudget, Stop, activity, check_interrupt, free_disk_space::FreeDiskSpace, limits,
    shortage::Shortage, watchdog::Watchdog,
};

/// Most steps end within the first nap. The naps double, so that a long step costs few looks.
const FIRST_NAP: Duration = Duration::from_micros(30);
const LONGEST_NAP: Duration = Duration::from_millis(5);

pub struct Running {
    pub(super) process: Process,
    /// None once every writer has closed it.
    output: Option<File>,
    pub(super) unread: Vec<u8>,
    pub(super) free_disk_space: FreeDiskSpace,
    /// The most that any one of its processes was seen to have.
    pub(super) most_memory: u64,
}

pub fn has_input(file: impl AsFd) -> io::Result<bool> {
    let mut polled = [PollFd::new(&file, PollFlags::IN)];
    Ok(retry_on_intr(|| poll(&mut polled, Some(&Timespec::default())))? > 0)
}

impl Running {
    pub fn start(
        command: Command,
        confinement: &Confinement,
        output: OwnedFd,
    ) -> io::Result<Running> {
        check_interrupt()?;
        limits::check_the_inherited()?;
        let free_disk_space =
            FreeDiskSpace::of(command.get_current_dir().unwrap_or(Path::new(".")))?;
        free_disk_space.check_for_any_run()?;
        let process = Process::start(command, confinement)?;
        let output = Some(output.into());
        Ok(Running { process, output, unread: Vec::new(), free_disk_space, most_memory: 0 })
    }

    pub fn id(&self) -> Pid {
        self.process.id()
    }

    pub fn take_output(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.unread)).into_owned()
    }

    /// Says whether any output came within `wait`. A call for the supervisor ends the wait early.
    pub fn listen(&mut self, wait: Duration) -> io::Result<bool> {
        let output = self.output.as_ref().map(|file| (file.as_fd(), PollFlags::IN));
        let [has_come, _] = self.process.wait_for([output, None], wait)?;
        let (true, Some(output)) = (has_come, &mut self.output) else { return Ok(false) };
        let mut buffer = [0; 4096];
        let count = output.read(&mut buffer)?;
        self.unread.extend(&buffer[..count]);
        if count == 0 {
            self.output = None;
        }
        Ok(count > 0)
    }

    /// Collects output until the program stops, or until `has_paused` gives something. That is told
    /// whether the program has just been silent.
    pub fn wait<P>(
        &mut self,
        cpu_budget: &CpuBudget,
        output_limit: usize,
        mut has_paused: impl FnMut(&mut Running, bool) -> io::Result<Option<P>>,
    ) -> io::Result<ControlFlow<Stop, P>> {
        let mut watchdog = Watchdog::new(cpu_budget);
        let mut nap = FIRST_NAP;
        let outcome = loop {
            check_interrupt()?;
            let was_open = self.output.is_some();
            let is_silent = !self.listen(nap)?;
            // A program that has just closed its output is about to end.
            let is_quiet = is_silent && was_open == self.output.is_some();
            nap = if is_quiet { LONGEST_NAP.min(2 * nap) } else { FIRST_NAP };
            self.free_disk_space.watch()?;
            if let Some(excess) = self.process.excess() {
                return Ok(ControlFlow::Break(Stop::Exceeded(excess)));
            }
            if let Some(pause) = has_paused(self, is_silent)? {
                break ControlFlow::Continue(pause);
            }
            if self.unread.len() > output_limit {
                // Cut to the limit, so that the last lines are the same on every run.
                self.unread.truncate(output_limit);
                break ControlFlow::Break(Stop::Flooded);
            }
            if is_silent
                && let Some(status) = self.process.child.try_wait()?
                && !self.listen(Duration::ZERO)?
            {
                break ControlFlow::Break(self.judge_the_end(status)?);
            }
            if watchdog.is_due() && self.seems_to_hang(&mut watchdog)? {
                self.free_disk_space.check_for_any_run()?;
                return Ok(ControlFlow::Break(Stop::Hung));
            }
        };
        watchdog.step_ended();
        if !matches!(outcome, ControlFlow::Break(Stop::Exceeded(_))) {
            self.free_disk_space.check_for_any_run()?;
        }
        Ok(outcome)
    }

    fn seems_to_hang(&mut self, watchdog: &mut Watchdog<'_>) -> io::Result<bool> {
        let mut activity = activity::of_session(self.id())?;
        // A process that waits for the supervisor is asleep only because the grader is slow.
        activity.is_busy |= self.process.waits_for_the_supervisor()?;
        self.most_memory = self.most_memory.max(activity.most_memory);
        Ok(watchdog.sees_a_hang(&activity))
    }

    pub(super) fn judge_the_end(&mut self, status: ExitStatus) -> io::Result<Stop> {
        self.free_disk_space.look()?;
        if let Some(excess) = self.process.finish()? {
            return Ok(Stop::Exceeded(excess));
        }
        if status.signal() == Some(libc::SIGKILL) && !self.process.has_used_sigkill() {
            return Err(Shortage::Killed.into());
        }
        Ok(Stop::Ended(status))
    }

    pub fn finish(&mut self, cpu_budget: &CpuBudget, output_limit: usize) -> io::Result<Stop> {
        let never = |_: &mut Running, _| Ok(None::<std::convert::Infallible>);
        let ControlFlow::Break(stop) = self.wait(cpu_budget, output_limit, never)?;
        Ok(stop)
    }
}
