//! One thread polls all of a program's pipes.

use std::{
    io::{self, Read, Write},
    os::{
        fd::{AsFd, BorrowedFd},
        unix::process::CommandExt,
    },
    process::{Child, ChildStderr, ChildStdin, ChildStdout, Command},
    time::Duration,
};

use gofish::sandbox::Supervisor;
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::{Errno, ioctl_fionbio},
    process::{Pid, Signal, WaitOptions, kill_process_group, setsid, waitpgid},
};

use super::{Pipe, Ready};
use crate::program::Cell;

/// The errors from starting a file that is missing, or no program. `EPERM` is the machine's refusal, not the file's.
pub const FAULTS_OF_A_FILE: &[i32] = &[libc::ENOENT, libc::EACCES, libc::ETXTBSY, libc::ENOEXEC];

pub fn split_into_words(command: &str) -> Option<Vec<String>> {
    shlex::split(command)
}

/// Dropping it ends the program, and all that it has started.
pub struct Running {
    pub child: Child,
    supervisor: Option<Supervisor>,
    /// `None` once we have closed it.
    input: Option<ChildStdin>,
    output: ChildStdout,
    /// `None` once it has closed it.
    errors: Option<ChildStderr>,
}

impl Running {
    /// In a session of its own, so that it has no terminal, and all that it starts can be ended with it.
    pub fn start(mut command: Command, cell: Option<&Cell>) -> io::Result<Running> {
        let prepare = || {
            setsid()?;
            #[cfg(target_os = "linux")]
            super::linux::die_with_the_parent()?;
            Ok(())
        };
        #[allow(unsafe_code, reason = "both can be set only between fork and exec")]
        // SAFETY: `prepare` makes system calls alone. It neither allocates nor locks.
        unsafe {
            command.pre_exec(prepare)
        };
        let (mut child, supervisor) = match cell {
            Some(cell) => cell.spawn(command)?,
            None => (command.spawn()?, None),
        };
        let (input, errors) = (child.stdin.take(), child.stderr.take());
        let output = child.stdout.take().expect("it is piped");
        let running = Running { child, supervisor, input, output, errors };
        running.input.iter().try_for_each(|input| ioctl_fionbio(input, true))?;
        Ok(running)
    }

    /// It never waits, but fails with `WouldBlock`.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.input.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write(bytes)
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn read_output(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.output.read(bytes)
    }

    pub fn read_errors(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.errors.as_mut().map_or(Ok(0), |errors| errors.read(bytes))?;
        if count == 0 {
            self.errors = None;
        }
        Ok(count)
    }

    /// Whether a program that has ended left something on its standard error.
    pub fn has_errors_left(&self) -> io::Result<bool> {
        self.errors.as_ref().map_or(Ok(false), |errors| Ok(rustix::io::ioctl_fionread(errors)? > 0))
    }

    /// Waits once, and serves the supervisor, which could hold the program up.
    pub fn wait(&mut self, pipe: Option<Pipe>, limit: Duration) -> io::Result<Ready> {
        let reading = |file| (file, PollFlags::IN);
        let files = [
            pipe.and_then(|pipe| match pipe {
                Pipe::Input => Some((self.input.as_ref()?.as_fd(), PollFlags::OUT)),
                Pipe::Output => Some(reading(self.output.as_fd())),
            }),
            self.errors.as_ref().map(AsFd::as_fd).map(reading),
            self.supervisor.as_ref().and_then(Supervisor::requests).map(reading),
        ];
        let [pipe, errors, has_a_request] = which_are_ready(files, limit)?;
        if let Some(supervisor) = self.supervisor.as_mut().filter(|_| has_a_request) {
            supervisor.attend()?;
        }
        Ok(Ready { pipe, errors })
    }
}

fn which_are_ready<const N: usize>(
    files: [Option<(BorrowedFd<'_>, PollFlags)>; N],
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

impl Drop for Running {
    fn drop(&mut self) {
        let group = Pid::from_child(&self.child);
        // These fail only if there is nothing left to end.
        let _ = kill_process_group(group, Signal::KILL);
        let _ = self.child.wait();
        while let Ok(Some(_)) = waitpgid(group, WaitOptions::empty()) {}
    }
}
