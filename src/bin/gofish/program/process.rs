//! A running program, which can never make us wait past a deadline.

use std::{
    io::{self, ErrorKind, Read, Write},
    os::{
        fd::{AsFd, BorrowedFd},
        unix::process::CommandExt,
    },
    process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    sync::atomic::Ordering::Relaxed,
    time::{Duration, Instant},
};

use gofish::sandbox::Supervisor;
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::{Errno, ioctl_fionbio},
    process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid},
};

use super::{Cause, Halt, Program, fault::quote};

/// The longest answer, in bytes.
const LINE_LIMIT: usize = 256;
/// Bytes kept of the end of its standard error.
const ERRORS_KEPT: usize = 4096;
/// How often a wait looks up, to see whether it is still wanted.
const GLANCE: Duration = Duration::from_millis(50);
/// For a program to end by itself, once its input or its output is closed.
const GRACE: Duration = Duration::from_millis(200);
/// However busy the machine is, a wait lasts at most this many times its limit.
const MOST_PATIENCE: u32 = 20;

pub struct Process<'a> {
    program: &'a Program,
    child: Child,
    supervisor: Option<Supervisor>,
    /// `None` once we have closed it.
    input: Option<ChildStdin>,
    output: ChildStdout,
    /// `None` once it has closed it.
    errors: Option<ChildStderr>,
    last_errors: Vec<u8>,
    /// The start of a line of it, which is traced once it is whole.
    untraced: Vec<u8>,
}

/// The time for one exchange. Time spent in the queue for a processor is not the program's.
pub struct Deadline {
    limit: Duration,
    start: Instant,
    /// How long it had been queued, when the exchange first proved slow.
    queued_before: Option<Duration>,
}

impl Deadline {
    pub fn after(limit: Duration) -> Deadline {
        Deadline { limit, start: Instant::now(), queued_before: None }
    }

    fn left(&mut self, child: &Child) -> Duration {
        let (elapsed, mut allowed) = (self.start.elapsed(), self.limit);
        if elapsed >= GLANCE.min(self.limit / 4) {
            let queued = time_queued(child).unwrap_or_default();
            allowed += queued.saturating_sub(*self.queued_before.get_or_insert(queued));
        }
        allowed.min(MOST_PATIENCE * self.limit).saturating_sub(elapsed)
    }
}

#[cfg(target_os = "linux")]
fn time_queued(child: &Child) -> Option<Duration> {
    let process = procfs::process::Process::new(child.id().cast_signed()).ok()?;
    Some(Duration::from_nanos(process.schedstat().ok()?.run_delay))
}

#[cfg(not(target_os = "linux"))]
fn time_queued(_: &Child) -> Option<Duration> {
    None
}

impl<'a> Process<'a> {
    /// In a session of its own, so that it has no terminal, and all that it starts can be ended with it.
    pub fn start(program: &'a Program) -> io::Result<Process<'a>> {
        let mut command = Command::new(&program.words[0]);
        command.args(&program.words[1..]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let prepare = || {
            rustix::process::setsid()?;
            // So that not even `kill -9` of ours leaves the program running.
            #[cfg(target_os = "linux")]
            rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
            Ok(())
        };
        #[allow(unsafe_code, reason = "both can be set only between fork and exec")]
        // SAFETY: `prepare` makes system calls alone. It neither allocates nor locks.
        unsafe {
            command.pre_exec(prepare)
        };
        let (mut child, supervisor) = match &program.cell {
            Some(cell) => cell.spawn(command)?,
            None => (command.spawn()?, None),
        };
        let (input, errors) = (child.stdin.take(), child.stderr.take());
        let output = child.stdout.take().expect("it is piped");
        let process = Process {
            program,
            child,
            supervisor,
            input,
            output,
            errors,
            last_errors: Vec::new(),
            untraced: Vec::new(),
        };
        process.input.iter().try_for_each(|input| ioctl_fionbio(input, true))?;
        Ok(process)
    }

    pub fn send(&mut self, text: &str, deadline: &mut Deadline) -> Result<(), Halt> {
        let mut rest = text.as_bytes();
        while let (Some(input), [_, ..]) = (&mut self.input, rest) {
            match input.write(rest) {
                Ok(written) => rest = &rest[written..],
                Err(error) if error.kind() == ErrorKind::BrokenPipe => return Err(self.crash()),
                Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error.into()),
                Err(_) if self.wait_for(PollFlags::OUT, deadline)? => {}
                Err(_) => {
                    return Err(Halt::fault(Cause::Late, "It does not read its input.".into()));
                }
            }
        }
        Ok(())
    }

    /// One line, which must be all that the program has written. It answers the line `to`.
    pub fn receive(&mut self, to: &str, deadline: &mut Deadline) -> Result<String, Halt> {
        let (mut bytes, mut length) = ([0; LINE_LIMIT + 1], 0);
        loop {
            if !self.wait_for(PollFlags::IN, deadline)? {
                let advice = match length {
                    0 => {
                        "Either it does not flush its output after each line, or it is stuck, or it needs a longer --move-time."
                    }
                    _ => "It began one, but did not end the line.",
                };
                let limit = deadline.limit.as_millis();
                let account = format!("It gave no answer to `{to}` in {limit} ms. {advice}");
                return Err(Halt::fault(Cause::Late, account));
            }
            length += match self.output.read(&mut bytes[length..])? {
                0 => return Err(self.crash()),
                count => count,
            };
            let text = String::from_utf8_lossy(&bytes[..length]);
            match text.trim_start().split_once('\n') {
                None if length <= LINE_LIMIT => {}
                Some((line, rest)) if length <= LINE_LIMIT && rest.trim().is_empty() => {
                    return Ok(line.trim_start_matches('\u{feff}').trim().to_owned());
                }
                _ => {
                    let first = quote(text.trim_start().lines().next().unwrap_or_default());
                    let account = format!(
                        "It answered `{to}` with more than one short line, beginning {first}. Anything else must go to standard error."
                    );
                    return Err(Halt::fault(Cause::Flood, account));
                }
            }
        }
    }

    /// The end of what it has written to its standard error.
    pub fn last_errors(&self) -> String {
        String::from_utf8_lossy(&self.last_errors).into_owned()
    }

    /// Closes its input, and gives it a moment to finish its files and end.
    pub fn let_it_end(&mut self) -> Result<Option<ExitStatus>, Halt> {
        self.input = None;
        let start = Instant::now();
        while start.elapsed() < GRACE {
            let status = self.child.try_wait()?;
            self.attend(None, Duration::from_millis(status.map_or(2, |_| 0)))?;
            if status.is_some() && !self.has_errors_waiting()? {
                return Ok(status);
            }
        }
        Ok(None)
    }

    fn has_errors_waiting(&self) -> io::Result<bool> {
        self.errors.as_ref().map_or(Ok(false), |errors| Ok(rustix::io::ioctl_fionread(errors)? > 0))
    }

    fn crash(&mut self) -> Halt {
        match self.let_it_end() {
            Ok(Some(status)) if status.success() => {
                let advice =
                    "It must answer until its input ends, as `gofish.serve` does in Python.";
                Halt::fault(Cause::Crash, format!("It ended by itself. {advice}"))
            }
            Ok(Some(status)) => Halt::fault(Cause::Crash, format!("It ended, with {status}.")),
            Ok(None) => Halt::fault(Cause::Crash, "It closed its input or its output.".to_owned()),
            Err(halt) => halt,
        }
    }

    /// Says whether its output could be read, or its input written, in time.
    fn wait_for(&mut self, readiness: PollFlags, deadline: &mut Deadline) -> Result<bool, Halt> {
        loop {
            let left = deadline.left(&self.child);
            let is_ready =
                self.attend(Some(readiness), left.min(GLANCE).min(deadline.limit / 4))?;
            if is_ready || left.is_zero() {
                return Ok(is_ready);
            }
        }
    }

    /// Waits once, and serves its standard error and its supervisor, either of which could hold it up.
    fn attend(&mut self, readiness: Option<PollFlags>, wait: Duration) -> Result<bool, Halt> {
        if self.program.stop.load(Relaxed) {
            return Err(Halt::Stopped);
        }
        let pipe = match readiness {
            Some(PollFlags::OUT) => self.input.as_ref().map(AsFd::as_fd),
            _ => Some(self.output.as_fd()),
        };
        let reading = |file| (file, PollFlags::IN);
        let files = [
            pipe.zip(readiness),
            self.errors.as_ref().map(AsFd::as_fd).map(reading),
            self.supervisor.as_ref().and_then(Supervisor::requests).map(reading),
        ];
        let [is_ready, has_errors, has_a_request] = which_are_ready(files, wait)?;
        if has_errors {
            self.read_errors()?;
        }
        if let Some(supervisor) = self.supervisor.as_mut().filter(|_| has_a_request) {
            supervisor.attend()?;
        }
        Ok(is_ready)
    }

    fn read_errors(&mut self) -> io::Result<()> {
        let mut bytes = [0; ERRORS_KEPT];
        let count = self.errors.as_mut().map_or(Ok(0), |errors| errors.read(&mut bytes))?;
        if count == 0 {
            self.errors = None;
        }
        self.untraced.extend(&bytes[..count]);
        let whole = match self.untraced.iter().rposition(|&byte| byte == b'\n') {
            _ if count == 0 || self.untraced.len() > ERRORS_KEPT => self.untraced.len(),
            end => end.map_or(0, |end| end + 1),
        };
        self.program.trace('#', &String::from_utf8_lossy(self.untraced.drain(..whole).as_slice()));
        self.last_errors.extend(&bytes[..count]);
        self.last_errors.drain(..self.last_errors.len().saturating_sub(ERRORS_KEPT));
        Ok(())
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

impl Drop for Process<'_> {
    fn drop(&mut self) {
        let group = Pid::from_child(&self.child);
        // These fail only if there is nothing left to end.
        let _ = kill_process_group(group, Signal::KILL);
        let _ = self.child.wait();
        while let Ok(Some(_)) = waitpgid(group, WaitOptions::empty()) {}
    }
}
