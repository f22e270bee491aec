//! A Unix terminal: its modes, signals and job control.

use std::{io, sync::mpsc::SyncSender, thread};

use crossterm::{
    event::{DisableBracketedPaste, EnableBracketedPaste, KeyModifiers},
    execute,
    style::Print,
};
use rustix::{
    event::{PollFd, PollFlags, poll},
    io::Errno,
    process::{Signal, getpgrp, kill_current_process_group},
    termios::{self, LocalModes, OptionalActions, SpecialCodeIndex},
};
use signal_hook::{
    consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP},
    iterator::{SignalsInfo, exfiltrator::WithRawSiginfo},
    low_level::emulate_default_handler,
};

use super::wake::Wake;

/// Clicks and the wheel only. crossterm's own command would wake the program at every movement.
const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1006h";
const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1000l";
const ENDING_SIGNALS: [i32; 4] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT];

/// Asks a terminal in raw mode for clicks and pastes.
///
/// As a key, Ctrl-C would wait behind all earlier input, and be lost inside a paste that never ends, so the
/// kernel raises it. Ctrl-Z stays a key, so that the terminal is restored before the shell has it again.
pub fn start_input() -> io::Result<()> {
    let mut modes = termios::tcgetattr(io::stdin())?;
    modes.local_modes |= LocalModes::ISIG;
    modes.special_codes[SpecialCodeIndex::VSUSP] = libc::_POSIX_VDISABLE;
    termios::tcsetattr(io::stdin(), OptionalActions::Now, &modes)?;
    execute!(io::stdout(), EnableBracketedPaste, Print(MOUSE_ON))
}

pub fn stop_input() -> io::Result<()> {
    execute!(io::stdout(), Print(MOUSE_OFF), DisableBracketedPaste)
}

pub fn has_control(modifiers: KeyModifiers) -> bool {
    modifiers.contains(KeyModifiers::CONTROL)
}

pub fn is_in_the_background() -> bool {
    termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group != getpgrp())
}

/// What stops or ends the program.
pub enum Interruption {
    CtrlZ,
    Signal(i32),
}

pub const CTRL_Z: Wake = Wake::Interruption(Interruption::CtrlZ);

/// The program as the shell's job.
#[derive(Default)]
pub struct Job {
    /// `Some` while it is stopped.
    handlers_aside: Option<HandlersAside>,
}

impl Job {
    pub fn obey(&mut self, interruption: Interruption) -> io::Result<()> {
        self.handlers_aside.get_or_insert_with(HandlersAside::new);
        match interruption {
            // As the kernel would: a script that started the program must stop with it.
            Interruption::CtrlZ => Ok(kill_current_process_group(Signal::TSTP)?),
            Interruption::Signal(signal) => emulate_default_handler(signal),
        }
    }

    /// In the background this stops the program, until the shell brings it forward.
    pub fn wait_for_the_foreground(&mut self) -> io::Result<()> {
        termios::tcdrain(io::stdin())?;
        self.handlers_aside = None;
        Ok(())
    }
}

/// While it lives, the kernel itself ends the program on an ending signal. A handler would not do for a
/// stopped program: before it had run, another thread could touch the terminal and stop them all again.
struct HandlersAside([libc::sigaction; ENDING_SIGNALS.len()]);

#[allow(unsafe_code, reason = "signal-hook cannot take a handler off and put it back")]
impl HandlersAside {
    fn new() -> HandlersAside {
        // SAFETY: a `sigaction` of all zeros is valid, and is the default action.
        let default: libc::sigaction = unsafe { std::mem::zeroed() };
        HandlersAside(ENDING_SIGNALS.map(|signal| {
            let mut handler = default;
            // SAFETY: both pointers are to live values.
            unsafe { libc::sigaction(signal, &default, &mut handler) };
            handler
        }))
    }
}

#[allow(unsafe_code, reason = "signal-hook cannot take a handler off and put it back")]
impl Drop for HandlersAside {
    fn drop(&mut self) {
        for (signal, handler) in ENDING_SIGNALS.into_iter().zip(&self.0) {
            // SAFETY: it is the handler that this signal had.
            unsafe { libc::sigaction(signal, handler, std::ptr::null_mut()) };
        }
    }
}

/// Sends on each signal, and the closing of the terminal.
pub fn watch(wakes: &SyncSender<Wake>) -> io::Result<()> {
    let mut signals =
        SignalsInfo::<WithRawSiginfo>::new(ENDING_SIGNALS.into_iter().chain([SIGTSTP, SIGCONT]))?;
    let (signalled, closed) = (wakes.clone(), wakes.clone());
    thread::spawn(move || {
        for signal in signals.forever() {
            if signalled.send(from_signal(&signal)).is_err() {
                break;
            }
        }
    });
    // crossterm reads a closed terminal for ever, and SIGHUP need not come.
    thread::spawn(move || {
        if wait_for_hang_up() {
            closed.send(Wake::Quit).ok();
        }
    });
    Ok(())
}

fn from_signal(signal: &libc::siginfo_t) -> Wake {
    // On Linux a positive code is the kernel's, which tells the keyboard from `kill`.
    let may_be_a_key = signal.si_code > 0 || !cfg!(target_os = "linux");
    match signal.si_signo {
        SIGINT if may_be_a_key => Wake::Quit,
        SIGCONT => Wake::Resume,
        other => Wake::Interruption(Interruption::Signal(other)),
    }
}

/// A hang-up is reported even to a poll that asks for nothing. False for a terminal that cannot be polled,
/// as macOS's `/dev/tty` cannot.
fn wait_for_hang_up() -> bool {
    let stdin = io::stdin();
    let mut polled = [PollFd::new(&stdin, PollFlags::empty())];
    while poll(&mut polled, None) == Err(Errno::INTR) {}
    polled[0].revents().intersects(PollFlags::HUP | PollFlags::ERR)
}
