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
    process::Command,
    time::Duration,
};

use rustix::{
    fs::{Mode, OFlags},
    process::Pid,
    pty,
    termios::{self, LocalModes, OptionalActions, OutputModes},
};

use super::{
    Patience, Stop, activity,
    running::{Running, has_input},
};

use gofish::sandbox::Jail;

/// What `probe.c` prints when it stops the program.
const MARKER: &[u8] = b"\0<probe>\0";
/// What a program may print between two pauses.
const OUTPUT_LIMIT: usize = 256 << 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pause {
    /// The probe has stopped it.
    Held,
    WaitingForInput,
    Stopped(Stop),
}

pub struct Terminal {
    running: Running,
    keyboard: File,
    /// The program's end, on which input that it has not yet read shows.
    device: OwnedFd,
    path: PathBuf,
}

impl Terminal {
    pub fn start(mut command: Command, jail: &Jail) -> io::Result<Terminal> {
        // The standard library opens it so that no other thread's child inherits it.
        let keyboard = File::options()
            .read(true)
            .write(true)
            .custom_flags(libc::O_NOCTTY)
            .open("/dev/ptmx")?;
        pty::unlockpt(&keyboard)?;
        let path = PathBuf::from(OsString::from_vec(pty::ptsname(&keyboard, [])?.into_bytes()));
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let device = rustix::fs::open(&path, flags, Mode::empty())?;

        let mut modes = termios::tcgetattr(&device)?;
        modes.local_modes.remove(LocalModes::ECHO);
        modes.output_modes.remove(OutputModes::OPOST);
        termios::tcsetattr(&device, OptionalActions::Now, &modes)?;

        command.stdin(device.try_clone()?).stdout(device.try_clone()?).stderr(device.try_clone()?);
        jail.clone().writing(&path).confine(&mut command)?;
        let running = Running::start(command, keyboard.try_clone()?.into())?;
        Ok(Terminal { running, keyboard, device, path })
    }

    pub fn id(&self) -> Pid {
        self.running.id()
    }

    pub fn type_line(&mut self, line: &str) -> io::Result<()> {
        self.keyboard.write_all(format!("{line}\n").as_bytes())
    }

    /// Ctrl-D.
    pub fn type_end_of_input(&mut self) -> io::Result<()> {
        self.keyboard.write_all(b"\x04")
    }

    pub fn take_output(&mut self) -> String {
        self.running.take_output()
    }

    /// Lets the program run until it can go no further by itself.
    pub fn wait(&mut self, patience: &Patience) -> io::Result<Pause> {
        let limit = self.running.unread.len() + OUTPUT_LIMIT;
        let outcome = self.running.wait(patience, limit, |running, is_silent| {
            if running.unread.ends_with(MARKER) {
                running.unread.truncate(running.unread.len() - MARKER.len());
                return Ok(Some(Pause::Held));
            }
            // In this order, since a program that has not yet woken to its input still seems to
            // wait, and one that has just begun to wait may have printed first.
            let waits = is_silent
                && !has_input(&self.device, Duration::ZERO)?
                && activity::waits_for(&self.path, running.id())
                && !running.listen(Duration::ZERO)?;
            Ok(waits.then_some(Pause::WaitingForInput))
        })?;
        Ok(match outcome {
            ControlFlow::Continue(pause) => pause,
            ControlFlow::Break(stop) => Pause::Stopped(stop),
        })
    }
}
