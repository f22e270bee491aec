//! A child process and its output.

use std::{
    fs::File,
    io::{self, Read},
    ops::ControlFlow,
    os::{
        fd::{AsFd, BorrowedFd, OwnedFd},
        unix::process::ExitStatusExt,
    },
    path::Path,
    process::{Child, Command, ExitStatus},
    time::Duration,
};

use gofish::sandbox::{Jail, Supervisor};
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::retry_on_intr,
    process::{Pid, Signal, kill_process_group},
};

use super::{
    Patience, Stop, activity, check_interrupt, limits, room::Room, shortage::Shortage,
    watchdog::Watchdog,
};

/// Most steps end within the first nap. The naps double, so that a long step costs few looks.
const FIRST_NAP: Duration = Duration::from_micros(30);
const LONGEST_NAP: Duration = Duration::from_millis(5);

/// Dropping it kills its whole process group.
pub struct Running {
    child: Child,
    supervisor: Option<Supervisor>,
    /// None once every writer has closed it.
    output: Option<File>,
    pub(super) unread: Vec<u8>,
    pub(super) room: Room,
    /// The most that any one of its processes was seen to have.
    pub(super) most_memory: u64,
}

/// Waits until one of the files can be read, and says whether the first can.
fn first_has_input(files: [Option<BorrowedFd<'_>>; 2], wait: Duration) -> io::Result<bool> {
    let timeout = Timespec::try_from(wait).map_err(io::Error::other)?;
    let polled = files.iter().flatten().map(|file| PollFd::new(file, PollFlags::IN));
    let mut polled = Vec::from_iter(polled);
    retry_on_intr(|| poll(&mut polled, Some(&timeout)))?;
    Ok(files[0].is_some() && !polled[0].revents().is_empty())
}

pub fn has_input(file: impl AsFd) -> io::Result<bool> {
    first_has_input([Some(file.as_fd()), None], Duration::ZERO)
}

impl Running {
    pub fn start(command: Command, jail: &Jail, output: OwnedFd) -> io::Result<Running> {
        check_interrupt()?;
        limits::check_the_inherited()?;
        let room = Room::of(command.get_current_dir().unwrap_or(Path::new(".")))?;
        room.check_for_any_run()?;
        let (child, supervisor) = jail.spawn(command)?;
        let output = Some(output.into());
        Ok(Running { child, supervisor, output, unread: Vec::new(), room, most_memory: 0 })
    }

    pub fn id(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    pub fn take_output(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.unread)).into_owned()
    }

    /// Without a supervisor this is unknown, and the submission gets the benefit of the doubt.
    pub fn has_used_sigkill(&self) -> bool {
        self.supervisor.as_ref().is_some_and(Supervisor::has_seen_a_kill)
    }

    fn requests(&self) -> Option<BorrowedFd<'_>> {
        self.supervisor.as_ref()?.requests()
    }

    /// Says whether any output came within `wait`. A call for the supervisor ends the wait early.
    pub fn listen(&mut self, wait: Duration) -> io::Result<bool> {
        let files = [self.output.as_ref().map(File::as_fd), self.requests()];
        let has_come = first_has_input(files, wait)?;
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
        patience: &Patience,
        output_limit: usize,
        mut has_paused: impl FnMut(&mut Running, bool) -> io::Result<Option<P>>,
    ) -> io::Result<ControlFlow<Stop, P>> {
        let mut watchdog = Watchdog::new(patience);
        let mut nap = FIRST_NAP;
        let outcome = loop {
            check_interrupt()?;
            let was_open = self.output.is_some();
            let is_silent = !self.listen(nap)?;
            // A program that has just closed its output is about to end.
            let is_quiet = is_silent && was_open == self.output.is_some();
            nap = if is_quiet { LONGEST_NAP.min(2 * nap) } else { FIRST_NAP };
            self.room.watch()?;
            if let Some(supervisor) = &mut self.supervisor
                && let Some(excess) = supervisor.attend()?
            {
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
                && let Some(status) = self.child.try_wait()?
                && !self.listen(Duration::ZERO)?
            {
                break ControlFlow::Break(self.judge_the_end(status)?);
            }
            if watchdog.is_due() && self.seems_to_hang(&mut watchdog)? {
                self.room.check_for_any_run()?;
                return Ok(ControlFlow::Break(Stop::Hung));
            }
        };
        watchdog.step_ended();
        if !matches!(outcome, ControlFlow::Break(Stop::Exceeded(_))) {
            self.room.check_for_any_run()?;
        }
        Ok(outcome)
    }

    fn seems_to_hang(&mut self, watchdog: &mut Watchdog<'_>) -> io::Result<bool> {
        let mut activity = activity::of_session(self.id())?;
        // A process that waits for the supervisor is asleep only because the grader is slow.
        activity.is_busy |= self.requests().map_or(Ok(false), has_input)?;
        self.most_memory = self.most_memory.max(activity.most_memory);
        Ok(watchdog.sees_a_hang(&activity))
    }

    fn judge_the_end(&mut self, status: ExitStatus) -> io::Result<Stop> {
        self.room.look()?;
        if let Some(supervisor) = &mut self.supervisor
            && let Some(excess) = supervisor.finish()?
        {
            return Ok(Stop::Exceeded(excess));
        }
        if status.signal() == Some(libc::SIGKILL) && !self.has_used_sigkill() {
            return Err(Shortage::Killed.into());
        }
        Ok(Stop::Ended(status))
    }

    pub fn finish(&mut self, patience: &Patience, output_limit: usize) -> io::Result<Stop> {
        let never = |_: &mut Running, _| Ok(None::<std::convert::Infallible>);
        let ControlFlow::Break(stop) = self.wait(patience, output_limit, never)?;
        Ok(stop)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // The group is already empty if all went well.
        let _ = kill_process_group(self.id(), Signal::KILL);
        let _ = self.child.wait();
        // Nobody hears of an excess now, but its files must still go.
        if let Some(supervisor) = &mut self.supervisor {
            let _ = supervisor.finish();
        }
    }
}
