//! One thread polls all of a program's pipes.

use std::{
    io::{self, Read, Write},
    os::{fd::AsFd, unix::process::ExitStatusExt},
    process::{ChildStderr, ChildStdin, ChildStdout, ExitStatus},
    time::Duration,
};

use gofish::sandbox::Process;
use rustix::{event::PollFlags, io::ioctl_fionbio};

use super::{Pipe, Ready};

/// The errors from starting a file that is missing, or no program. `EPERM` is the machine's refusal, not the file's.
pub const FAULTS_OF_A_FILE: &[i32] = &[libc::ENOENT, libc::EACCES, libc::ETXTBSY, libc::ENOEXEC];

pub fn split_into_words(command: &str) -> Option<Vec<String>> {
    shlex::split(command)
}

/// By `SIGKILL`, also where a shell that ran it passes that on.
pub fn was_killed(status: ExitStatus) -> bool {
    status.signal() == Some(libc::SIGKILL) || status.code() == Some(128 + libc::SIGKILL)
}

/// A program with its three pipes.
pub struct Running {
    pub process: Process,
    /// `None` once we have closed it.
    input: Option<ChildStdin>,
    output: ChildStdout,
    /// `None` once it has closed it.
    errors: Option<ChildStderr>,
}

impl Running {
    pub fn new(mut process: Process) -> io::Result<Running> {
        let child = &mut process.child;
        let (input, errors) = (child.stdin.take(), child.stderr.take());
        let output = child.stdout.take().expect("it is piped");
        let running = Running { process, input, output, errors };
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

    /// Waits once.
    pub fn wait(&mut self, pipe: Option<Pipe>, limit: Duration) -> io::Result<Ready> {
        let reading = |file| (file, PollFlags::IN);
        let files = [
            pipe.and_then(|pipe| match pipe {
                Pipe::Input => Some((self.input.as_ref()?.as_fd(), PollFlags::OUT)),
                Pipe::Output => Some(reading(self.output.as_fd())),
            }),
            self.errors.as_ref().map(AsFd::as_fd).map(reading),
        ];
        let [pipe, errors] = self.process.wait_for(files, limit)?;
        Ok(Ready { pipe, errors })
    }
}
