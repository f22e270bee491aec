//! A running program, which can never make us wait past a deadline.

use std::{
    io::{self, ErrorKind},
    process::{Command, ExitStatus, Stdio},
    sync::atomic::Ordering::Relaxed,
    time::{Duration, Instant},
};

use gofish::sandbox::{self, Confinement, Ending};
use tempfile::TempDir;

use super::{
    Cause, Program, StopCause,
    deadline::{Deadline, GLANCE},
    fault::quote,
    system::{Pipe, Running},
};

/// The longest answer, in bytes.
const LINE_LIMIT: usize = 256;
/// Bytes kept of the end of its standard error.
const ERRORS_KEPT: usize = 4096;
/// For a program to end by itself, once its input or its output is closed.
const GRACE: Duration = Duration::from_millis(200);

pub struct Process<'a> {
    program: &'a Program,
    running: Running,
    /// It is removed after the program has ended.
    scratch: Option<TempDir>,
    last_errors: Vec<u8>,
    /// The start of a line of it. Only whole lines are passed on, since several copies of the program write at once.
    unfinished_line: Vec<u8>,
}

/// What a program leaves to explain a forfeit.
pub struct ForfeitEvidence {
    /// `None` if we had to end it.
    pub status: Option<ExitStatus>,
    /// The end of its standard error.
    pub last_errors: String,
    pub ending: Ending,
}

impl<'a> Process<'a> {
    pub fn start(program: &'a Program) -> io::Result<Process<'a>> {
        let mut command = Command::new(&program.command.words[0]);
        command.args(&program.command.words[1..]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = &program.command.folder {
            command.current_dir(folder).env("PWD", folder);
        }
        let (process, scratch) = match &program.sandbox {
            Some(sandbox) => {
                sandbox.start(command).map(|(process, scratch)| (process, Some(scratch)))?
            }
            None => (sandbox::Process::start(command, &Confinement::default())?, None),
        };
        let running = Running::new(process)?;
        Ok(Process {
            program,
            running,
            scratch,
            last_errors: Vec::new(),
            unfinished_line: Vec::new(),
        })
    }

    pub fn end(self) -> ForfeitEvidence {
        let Process { program, mut running, scratch, last_errors, unfinished_line } = self;
        pass_on(program, &unfinished_line);
        let status = running.process.child.try_wait().ok().flatten();
        let ending = running.process.end();
        drop(scratch);
        program.note_its_memory(ending.peak_memory);
        ForfeitEvidence {
            status,
            last_errors: String::from_utf8_lossy(&last_errors).into_owned(),
            ending,
        }
    }

    /// It can be read only while the program runs.
    fn note_its_memory(&self) {
        self.program.note_its_memory(self.running.process.peak_memory());
    }

    pub fn send(&mut self, text: &str, deadline: &mut Deadline) -> Result<(), StopCause> {
        let mut rest = text.as_bytes();
        while !rest.is_empty() {
            match self.running.write(rest) {
                Ok(written) => rest = &rest[written..],
                Err(error) if error.kind() == ErrorKind::BrokenPipe => return Err(self.crash()),
                Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error.into()),
                Err(_) if self.wait_for(Pipe::Input, deadline)? => {}
                Err(_) => {
                    return Err(StopCause::fault(
                        Cause::Late,
                        "It does not read its input.".into(),
                    ));
                }
            }
        }
        Ok(())
    }

    /// One line, which must be all that the program has written. It answers the line `to`.
    pub fn receive(&mut self, to: &str, deadline: &mut Deadline) -> Result<String, StopCause> {
        let (mut bytes, mut length) = ([0; LINE_LIMIT + 1], 0);
        loop {
            if !self.wait_for(Pipe::Output, deadline)? {
                let advice = match length {
                    0 => {
                        "Either it does not flush its output after each line, or it is stuck, or it needs a longer --move-time."
                    }
                    _ => "It began an answer, but did not end the line.",
                };
                let limit = deadline.limit.as_millis();
                let account = format!("It gave no answer to `{to}` in {limit} ms. {advice}");
                return Err(StopCause::fault(Cause::Late, account));
            }
            length += match self.running.read_output(&mut bytes[length..])? {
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
                    return Err(StopCause::fault(Cause::Flood, account));
                }
            }
        }
    }

    /// Closes its input, and gives it a moment to finish its files and end.
    pub fn let_it_end(&mut self) -> Result<Option<ExitStatus>, StopCause> {
        self.note_its_memory();
        self.running.close_input();
        let start = Instant::now();
        while start.elapsed() < GRACE {
            let status = self.running.process.child.try_wait()?;
            if status.is_some() && !self.running.has_errors_left()? {
                break;
            }
            self.attend(None, Duration::from_millis(2))?;
        }
        Ok(self.running.process.child.try_wait()?)
    }

    fn crash(&mut self) -> StopCause {
        match self.let_it_end() {
            Ok(Some(status)) if status.success() => {
                let advice =
                    "It must answer until its input ends, as `gofish.serve` does in Python.";
                StopCause::fault(Cause::Crash, format!("It ended by itself. {advice}"))
            }
            Ok(Some(status)) => StopCause::fault(Cause::Crash, format!("It ended, with {status}.")),
            Ok(None) => {
                StopCause::fault(Cause::Crash, "It closed its input or its output.".to_owned())
            }
            Err(halt) => halt,
        }
    }

    /// Says whether its output could be read, or its input written, in time.
    fn wait_for(&mut self, pipe: Pipe, deadline: &mut Deadline) -> Result<bool, StopCause> {
        loop {
            let left = deadline.left(&self.running.process.child);
            let is_ready = self.attend(Some(pipe), left.min(GLANCE).min(deadline.limit / 4))?;
            if is_ready || left.is_zero() {
                return Ok(is_ready);
            }
        }
    }

    /// Waits once, and reads its standard error, which could hold it up.
    fn attend(&mut self, pipe: Option<Pipe>, wait: Duration) -> Result<bool, StopCause> {
        if self.program.stop.load(Relaxed) {
            return Err(StopCause::Stopped);
        }
        let ready = self.running.wait(pipe, wait)?;
        if ready.errors {
            self.read_errors()?;
        }
        Ok(ready.pipe)
    }

    fn read_errors(&mut self) -> io::Result<()> {
        let mut bytes = [0; ERRORS_KEPT];
        let count = self.running.read_errors(&mut bytes)?;
        self.unfinished_line.extend(&bytes[..count]);
        let whole = match self.unfinished_line.iter().rposition(|&byte| byte == b'\n') {
            _ if self.unfinished_line.len() > ERRORS_KEPT => self.unfinished_line.len(),
            end => end.map_or(0, |end| end + 1),
        };
        pass_on(self.program, self.unfinished_line.drain(..whole).as_slice());
        self.last_errors.extend(&bytes[..count]);
        self.last_errors.drain(..self.last_errors.len().saturating_sub(ERRORS_KEPT));
        Ok(())
    }
}

/// Keeps and traces what a program wrote to standard error.
fn pass_on(program: &Program, errors: &[u8]) {
    program.observed().note_errors(errors);
    program.trace('#', &String::from_utf8_lossy(errors));
}
