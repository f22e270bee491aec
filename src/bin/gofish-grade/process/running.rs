//! A child process and its output.

use std::{
    fs::File,
    io::{self, Read},
    ops::ControlFlow,
    os::fd::{AsFd, OwnedFd},
    process::{Child, Command},
    time::Duration,
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::Errno,
    process::{Pid, Signal, kill_process_group},
};

use super::{Patience, Stop, check_interrupt, watchdog::Watchdog};

/// Most steps end within the first nap. The naps double, so that a long step costs few looks.
const FIRST_NAP: Duration = Duration::from_micros(30);
const LONGEST_NAP: Duration = Duration::from_millis(5);

/// Dropping it kills its whole process group.
pub struct Running {
    child: Child,
    output: File,
    pub(super) unread: Vec<u8>,
}

pub fn has_input(file: impl AsFd, wait: Duration) -> io::Result<bool> {
    let timeout = Timespec::try_from(wait).map_err(io::Error::other)?;
    match poll(&mut [PollFd::new(&file, PollFlags::IN)], Some(&timeout)) {
        Err(Errno::INTR) => has_input(file, wait),
        ready => Ok(ready? > 0),
    }
}

impl Running {
    pub fn start(mut command: Command, output: OwnedFd) -> io::Result<Running> {
        check_interrupt()?;
        Ok(Running { child: command.spawn()?, output: output.into(), unread: Vec::new() })
    }

    pub fn id(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    pub fn take_output(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.unread)).into_owned()
    }

    /// Says whether any output came within `wait`.
    pub fn listen(&mut self, wait: Duration) -> io::Result<bool> {
        if !has_input(&self.output, wait)? {
            return Ok(false);
        }
        let mut buffer = [0; 4096];
        let count = self.output.read(&mut buffer)?;
        self.unread.extend(&buffer[..count]);
        if count == 0 {
            // The pipe is closed, so `poll` did not wait.
            std::thread::sleep(wait);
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
        let mut watchdog = Watchdog::new(self.id(), patience);
        let mut nap = FIRST_NAP;
        let outcome = loop {
            check_interrupt()?;
            let is_silent = !self.listen(nap)?;
            nap = if is_silent { LONGEST_NAP.min(2 * nap) } else { FIRST_NAP };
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
                break ControlFlow::Break(Stop::Ended(status));
            }
            if watchdog.sees_a_hang() {
                return Ok(ControlFlow::Break(Stop::Hung));
            }
        };
        watchdog.step_ended();
        Ok(outcome)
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
    }
}
