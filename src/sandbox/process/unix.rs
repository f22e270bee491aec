//! Another person's program, running in a session of its own.

use std::{
    io,
    os::{fd::BorrowedFd, unix::process::CommandExt},
    process::{Child, Command},
    thread::{self, JoinHandle},
    time::Duration,
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::Errno,
    process::{Pid, Signal, WaitOptions, ioctl_tiocsctty, kill_process_group, setsid, waitpgid},
};

use super::{
    Confinement, Ending, Excess,
    system::{Supervisor, peak_memory_of},
};

/// How long a bot's supervisor sleeps, if the bot asks nothing of it.
const BETWEEN_ROUNDS: Duration = Duration::from_millis(25);

/// A file to wait for, and whether it is to be read or written.
pub type Awaited<'a> = Option<(BorrowedFd<'a>, PollFlags)>;

/// Dropping it ends the program, and all that it has started.
pub struct Process {
    /// Its first process.
    pub child: Child,
    supervisor: Option<Supervisor>,
    /// A bot runs on while others move, so its supervisor has a thread. That ends when the bot's last process does.
    watcher: Option<JoinHandle<Ending>>,
    excess: Option<Excess>,
}

fn watch(mut supervisor: Supervisor) -> Ending {
    let mut attend = || {
        while let Some(requests) = supervisor.requests() {
            let [has_a_call] = which_are_ready([Some((requests, PollFlags::IN))], BETWEEN_ROUNDS)?;
            supervisor.attend(has_a_call)?;
        }
        Ok(())
    };
    let outcome: io::Result<()> = attend();
    let ending = supervisor.ending();
    Ending { shortage: outcome.err().or(ending.shortage), ..ending }
}

impl Process {
    /// Its own session keeps it from our terminal, and lets us end all that it starts. Some system calls of
    /// graded code wait for us, so call [`Process::wait_for`] whenever it should be running.
    pub fn start(mut command: Command, confinement: &Confinement) -> io::Result<Process> {
        let prepare = || {
            setsid()?;
            // This fails, harmlessly, for a program whose input is no terminal.
            let _ = ioctl_tiocsctty(rustix::stdio::stdin());
            // So that not even `kill -9` of ours leaves it running.
            #[cfg(target_os = "linux")]
            rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
            Ok(())
        };
        #[allow(unsafe_code, reason = "these can be set only between fork and exec")]
        // SAFETY: `prepare` makes system calls alone. It neither allocates nor locks.
        unsafe {
            command.pre_exec(prepare)
        };
        let (child, supervisor) = confinement.features.spawn(command, &confinement.reach)?;
        let mut process = Process { child, supervisor, watcher: None, excess: None };
        if let Some(supervisor) = process.supervisor.take_if(|_| confinement.reach.bot.is_some()) {
            process.watcher = Some(thread::Builder::new().spawn(|| watch(supervisor))?);
        }
        Ok(process)
    }

    /// Ends a bot, and says what was seen of it.
    pub fn end(mut self) -> Ending {
        let peak_memory = self.peak_memory();
        let ending = self.kill();
        Ending { peak_memory: peak_memory.max(ending.peak_memory), ..ending }
    }

    /// The most memory that the first process has used so far, in bytes. It is 0 once that has ended.
    pub fn peak_memory(&self) -> u64 {
        peak_memory_of(self.id())
    }

    fn kill(&mut self) -> Ending {
        // These fail only if there is nothing left to end.
        let _ = kill_process_group(self.id(), Signal::KILL);
        let _ = self.child.wait();
        while let Ok(Some(_)) = waitpgid(self.id(), WaitOptions::empty()) {}
        self.watcher.take().and_then(|watcher| watcher.join().ok()).unwrap_or_default()
    }

    /// The id of its first process, of its group and of its session.
    pub fn id(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    /// Waits until a file is ready, and says which are. A call that the supervisor must answer ends the wait early.
    pub fn wait_for(
        &mut self,
        [first, second]: [Awaited<'_>; 2],
        limit: Duration,
    ) -> io::Result<[bool; 2]> {
        let [first, second, has_a_call] = which_are_ready([first, second, self.calls()], limit)?;
        if let Some(supervisor) = &mut self.supervisor {
            self.excess = supervisor.attend(has_a_call)?;
        }
        Ok([first, second])
    }

    fn calls(&self) -> Awaited<'_> {
        Some((self.supervisor.as_ref()?.requests()?, PollFlags::IN))
    }

    /// Whether it is asleep only because one of its calls has not been answered yet.
    pub fn waits_for_the_supervisor(&self) -> io::Result<bool> {
        Ok(which_are_ready([self.calls()], Duration::ZERO)?[0])
    }

    /// The limit that it has passed. It has then been killed.
    pub fn excess(&self) -> Option<Excess> {
        self.excess
    }

    /// Whether it has used `SIGKILL` itself. Without a supervisor that is unknown, and the answer is no.
    pub fn has_used_sigkill(&self) -> bool {
        self.supervisor.as_ref().is_some_and(Supervisor::has_seen_a_kill)
    }

    /// Once its first process has ended: judges the files that it leaves.
    pub fn finish(&mut self) -> io::Result<Option<Excess>> {
        self.supervisor.as_mut().map_or(Ok(None), Supervisor::finish)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        // Nobody hears of an excess now, but its files must still go.
        let _ = self.finish();
    }
}

fn which_are_ready<const N: usize>(
    files: [Awaited<'_>; N],
    wait: Duration,
) -> io::Result<[bool; N]> {
    let present = files.iter().flatten().map(|(file, readiness)| PollFd::new(file, *readiness));
    let mut polled = Vec::from_iter(present);
    match poll(&mut polled, Timespec::try_from(wait).ok().as_ref()) {
        Ok(_) | Err(Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    let mut answers = polled.iter().map(|file| !file.revents().is_empty());
    Ok(files.each_ref().map(|file| file.is_some() && answers.next() == Some(true)))
}
