//! A running program, which can never make the simulator wait past a deadline.

use std::{
    io::{self, ErrorKind, Read, Write},
    os::{fd::AsFd, unix::process::CommandExt},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    time::Instant,
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::ioctl_fionbio,
    process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid},
};

use super::forfeit::Cause;

/// The longest answer, in bytes.
const LINE_LIMIT: usize = 256;

pub struct Process {
    child: Child,
    input: ChildStdin,
    output: ChildStdout,
}

impl Process {
    /// In a process group of its own, so that all that it starts can be ended with it.
    pub fn start(words: &[String], shows_errors: bool) -> io::Result<Process> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(if shows_errors { Stdio::inherit() } else { Stdio::null() });
        #[cfg(target_os = "linux")]
        super::strays::end_with_this_thread(&mut command);
        let mut child = command.spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let process = Process { child, input, output };
        ioctl_fionbio(&process.input, true)?;
        Ok(process)
    }

    pub fn send(&mut self, text: &str, deadline: Instant) -> Result<(), Cause> {
        let mut rest = text.as_bytes();
        while !rest.is_empty() {
            match self.input.write(rest) {
                Ok(written) => rest = &rest[written..],
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    wait_for(&self.input, PollFlags::OUT, deadline)?;
                }
                Err(_) => return Err(Cause::Crash),
            }
        }
        Ok(())
    }

    /// One line, which must be all that the program has written.
    pub fn receive(&mut self, deadline: Instant) -> Result<String, Cause> {
        let (mut bytes, mut length) = ([0; LINE_LIMIT + 1], 0);
        loop {
            wait_for(&self.output, PollFlags::IN, deadline)?;
            length += match self.output.read(&mut bytes[length..]) {
                Ok(0) | Err(_) => return Err(Cause::Crash),
                Ok(count) => count,
            };
            let text = String::from_utf8_lossy(&bytes[..length]);
            match text.trim_start().split_once('\n') {
                _ if length > LINE_LIMIT => return Err(Cause::Flood),
                Some((line, rest)) if rest.trim().is_empty() => {
                    return Ok(line.trim_start_matches('\u{feff}').trim().to_owned());
                }
                Some(_) => return Err(Cause::Flood),
                None => {}
            }
        }
    }
}

fn wait_for(pipe: impl AsFd, readiness: PollFlags, deadline: Instant) -> Result<(), Cause> {
    loop {
        let left = Timespec::try_from(deadline.saturating_duration_since(Instant::now())).ok();
        match poll(&mut [PollFd::new(&pipe, readiness)], left.as_ref()) {
            Ok(0) => return Err(Cause::Late),
            Ok(_) => return Ok(()),
            Err(rustix::io::Errno::INTR) => {}
            Err(_) => return Err(Cause::Crash),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let group = Pid::from_child(&self.child);
        // These fail only if there is nothing left to end.
        let _ = kill_process_group(group, Signal::KILL);
        let _ = self.child.kill();
        let _ = self.child.wait();
        while let Ok(Some(_)) = waitpgid(group, WaitOptions::empty()) {}
    }
}
