//! Keys, signals and a closed terminal on one channel, so that waiting for any of them takes no CPU.

use std::{
    io,
    sync::mpsc::{Receiver, sync_channel},
    thread,
};

use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use rustix::event::{PollFd, PollFlags, poll};
use signal_hook::{
    consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP},
    iterator::{SignalsInfo, exfiltrator::WithRawSiginfo},
};

const ENDING_SIGNALS: [i32; 4] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT];

pub(super) enum Wake {
    Input(io::Result<Event>),
    /// Ctrl-C or Ctrl-D, or the terminal has closed.
    Quit,
    /// Ctrl-Z.
    Suspend,
    /// The program goes on after a stop, or the screen is to be drawn afresh.
    Resume,
    /// One that ends or stops the program.
    Signal(i32),
}

/// While it lives, the kernel itself ends the program on an ending signal. A handler would not do for a
/// stopped program: before it had run, another thread could touch the terminal and stop them all again.
pub(super) struct HandlersAside([libc::sigaction; ENDING_SIGNALS.len()]);

#[allow(unsafe_code, reason = "signal-hook cannot take a handler off and put it back")]
impl HandlersAside {
    pub(super) fn new() -> HandlersAside {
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

pub(super) fn listen() -> io::Result<Receiver<Wake>> {
    let mut signals =
        SignalsInfo::<WithRawSiginfo>::new(ENDING_SIGNALS.into_iter().chain([SIGTSTP, SIGCONT]))?;
    // With no room in the channel, a signal never waits behind a queue of keys.
    let (keys, wakes) = sync_channel(0);
    let (signalled, closed) = (keys.clone(), keys.clone());
    thread::spawn(move || {
        for signal in signals.forever() {
            if signalled.send(from_signal(&signal)).is_err() {
                break;
            }
        }
    });
    thread::spawn(move || while keys.send(from_input(event::read())).is_ok() {});
    // crossterm reads a closed terminal for ever, and SIGHUP need not come.
    thread::spawn(move || {
        wait_for_hang_up();
        closed.send(Wake::Quit).ok();
    });
    Ok(wakes)
}

fn from_signal(signal: &libc::siginfo_t) -> Wake {
    // A positive code is the kernel's, so the signal came from the keyboard and not from `kill`.
    match signal.si_signo {
        SIGINT if signal.si_code > 0 => Wake::Quit,
        SIGCONT => Wake::Resume,
        other => Wake::Signal(other),
    }
}

fn from_input(event: io::Result<Event>) -> Wake {
    let pressed = |code: KeyCode| Wake::Input(Ok(Event::Key(code.into())));
    match event {
        Ok(Event::Key(key)) if key.modifiers.contains(KeyModifiers::CONTROL) => match key.code {
            KeyCode::Char('c' | 'd') => Wake::Quit,
            KeyCode::Char('z') => Wake::Suspend,
            KeyCode::Char('l') => Wake::Resume,
            // What some terminals send for Backspace and Enter.
            KeyCode::Char('h') => pressed(KeyCode::Backspace),
            KeyCode::Char('j') => pressed(KeyCode::Enter),
            _ => pressed(KeyCode::Null),
        },
        other => Wake::Input(other),
    }
}

/// A hang-up is reported even to a poll that asks for nothing.
fn wait_for_hang_up() {
    let stdin = io::stdin();
    while poll(&mut [PollFd::new(&stdin, PollFlags::empty())], None) == Err(rustix::io::Errno::INTR)
    {
    }
}
