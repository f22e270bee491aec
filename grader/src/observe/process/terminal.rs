//! A program on a pseudo-terminal, where it reads and buffers as it does for a person.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Write},
    ops::ControlFlow,
    os::{
        fd::OwnedFd,
        unix::{ffi::OsStringExt, fs::OpenOptionsExt},
    },
    path::PathBuf,
    process::{Command, ExitStatus},
    time::Duration,
};

use rustix::{
    fs::{Mode, OFlags},
    process::Pid,
    pty,
    termios::{self, LocalModes, OptionalActions, OutputModes, QueueSelector, Termios},
};

use super::{
    CpuBudget, Stop, activity, loading,
    running::{Running, has_input},
    shortage::{Shortage, explain},
};

use gofish::sandbox::Confinement;

/// What `probe.c` prints when it stops the program.
const MARKER: &[u8] = b"\0<probe>\0";
/// What a program may print between two pauses.
const OUTPUT_LIMIT: usize = 256 << 10;
const NO_PROCESS: Pid = Pid::from_raw(i32::MAX).unwrap();

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pause {
    /// The probe has stopped it.
    Held,
    WaitingForInput,
    Stopped(Stop),
}

pub struct Terminal {
    /// None if the file is no program.
    running: Option<Box<Running>>,
    program: PathBuf,
    keyboard: File,
    /// The program's end, on which input that it has not yet read shows.
    device: OwnedFd,
    path: PathBuf,
    modes: Termios,
    /// The process that reads the input, where that is not the first.
    reader: Option<Pid>,
}

impl Terminal {
    /// Every error is the machine's. A file that cannot be run stops as [`Stop::Unstartable`].
    pub fn start(command: Command, confinement: &Confinement) -> io::Result<Terminal> {
        Terminal::open(command, confinement).map_err(explain)
    }

    fn open(mut command: Command, confinement: &Confinement) -> io::Result<Terminal> {
        // The standard library opens it so that no other thread's child inherits it.
        let keyboard =
            File::options().read(true).write(true).custom_flags(libc::O_NOCTTY).open("/dev/ptmx");
        let keyboard = keyboard.map_err(|error| match error.kind() {
            io::ErrorKind::StorageFull => Shortage::Terminals.into(),
            _ => error,
        })?;
        pty::unlockpt(&keyboard)?;
        let path = PathBuf::from(OsString::from_vec(pty::ptsname(&keyboard, [])?.into_bytes()));
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let device = rustix::fs::open(&path, flags, Mode::empty())?;

        let mut modes = termios::tcgetattr(&device)?;
        modes.local_modes.remove(LocalModes::ECHO);
        modes.output_modes.remove(OutputModes::OPOST);
        termios::tcsetattr(&device, OptionalActions::Now, &modes)?;

        command.stdin(device.try_clone()?).stdout(device.try_clone()?).stderr(device.try_clone()?);
        let program = PathBuf::from(command.get_program());
        let confinement = confinement.clone().writing(&path);
        let running = match Running::start(command, &confinement, keyboard.try_clone()?.into()) {
            Ok(running) => Some(Box::new(running)),
            Err(error) if loading::blames_the_file(&error) => None,
            Err(error) => return Err(error),
        };
        Ok(Terminal { running, program, keyboard, device, path, modes, reader: None })
    }

    /// A program that could not start has an id that no process has.
    pub fn id(&self) -> Pid {
        self.running.as_deref().map_or(NO_PROCESS, Running::id)
    }

    /// From now on, it is this process that may wait for input.
    pub fn follow(&mut self, process: Pid) {
        self.reader = Some(process);
    }

    /// For the next process that the program forks: as it was, with nothing typed or printed.
    pub fn start_afresh(&mut self) -> io::Result<()> {
        self.reader = None;
        self.take_output();
        termios::tcflush(&self.device, QueueSelector::IFlush)?;
        Ok(termios::tcsetattr(&self.device, OptionalActions::Now, &self.modes)?)
    }

    /// For a forked process that has ended so. It is an error if the machine killed it.
    pub fn judge_the_end(&mut self, status: ExitStatus) -> io::Result<Stop> {
        self.running.as_mut().map_or(Ok(Stop::Unstartable), |running| running.judge_the_end(status))
    }

    pub fn type_line(&mut self, line: &str) -> io::Result<()> {
        self.keyboard.write_all(format!("{line}\n").as_bytes())
    }

    /// Ctrl-D.
    pub fn type_end_of_input(&mut self) -> io::Result<()> {
        self.keyboard.write_all(b"\x04")
    }

    /// What [`Terminal::take_output`] would give.
    pub fn unread(&self) -> &[u8] {
        self.running.as_ref().map_or(&[], |running| &running.unread)
    }

    pub fn take_output(&mut self) -> String {
        self.running.as_deref_mut().map(Running::take_output).unwrap_or_default()
    }

    /// As [`Terminal::wait`], but what it prints meanwhile is dropped.
    pub fn wait_without_listening(&mut self, cpu_budget: &CpuBudget) -> io::Result<Pause> {
        let heard = self.unread().len();
        let pause = self.wait(cpu_budget)?;
        if let Some(running) = &mut self.running {
            running.unread.truncate(heard);
        }
        Ok(pause)
    }

    /// Lets the program run until it can go no further by itself. It is an error if the machine
    /// killed it, had no room on the disk, or lacked the memory or handles to load it.
    pub fn wait(&mut self, cpu_budget: &CpuBudget) -> io::Result<Pause> {
        let Some(running) = &mut self.running else { return Ok(Pause::Stopped(Stop::Unstartable)) };
        let limit = running.unread.len() + OUTPUT_LIMIT;
        let outcome = running.wait(cpu_budget, limit, |running, is_silent| {
            if running.unread.ends_with(MARKER) {
                running.unread.truncate(running.unread.len() - MARKER.len());
                return Ok(Some(Pause::Held));
            }
            // In this order, since a program that has not yet woken to its input still seems to
            // wait, and one that has just begun to wait may have printed first.
            let waits = is_silent
                && !has_input(&self.device)?
                && activity::waits_for(&self.path, self.reader.unwrap_or(running.id()))?
                && !running.listen(Duration::ZERO)?;
            Ok(waits.then_some(Pause::WaitingForInput))
        });
        match outcome.map_err(explain)? {
            ControlFlow::Continue(pause) => Ok(pause),
            ControlFlow::Break(stop) => {
                loading::check_the_loader(&self.program, stop, &running.unread)?;
                Ok(Pause::Stopped(stop))
            }
        }
    }
}
