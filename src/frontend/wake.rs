//! Keys, signals and a closed terminal on one channel, so that waiting for any of them takes no CPU.

use std::{
    io,
    sync::mpsc::{Receiver, sync_channel},
    thread,
};

use crossterm::event::{self, Event, KeyCode, MouseEventKind};

use super::system::{self, Interruption};

pub(super) enum Wake {
    Input(io::Result<Event>),
    /// Ctrl-C or Ctrl-D, or the terminal has closed.
    Quit,
    #[cfg_attr(windows, expect(dead_code, reason = "nothing interrupts a program there"))]
    Interruption(Interruption),
    /// The program goes on after a stop, or the screen is to be drawn afresh.
    Resume,
}

pub(super) fn listen() -> io::Result<Receiver<Wake>> {
    // With no room in the channel, a signal never waits behind a queue of keys.
    let (sender, wakes) = sync_channel(0);
    system::watch(&sender)?;
    thread::spawn(move || while sender.send(next_input()).is_ok() {});
    Ok(wakes)
}

fn next_input() -> Wake {
    let pressed = |code: KeyCode| Wake::Input(Ok(Event::Key(code.into())));
    loop {
        return match event::read() {
            Ok(Event::Key(key)) if key.is_release() => continue,
            Ok(Event::Mouse(mouse)) if mouse.kind == MouseEventKind::Moved => continue,
            Ok(Event::Key(key)) if system::has_control(key.modifiers) => match key.code {
                KeyCode::Char('c' | 'd') => Wake::Quit,
                KeyCode::Char('z') => system::CTRL_Z,
                KeyCode::Char('l') => Wake::Resume,
                // What some terminals send for Backspace and Enter.
                KeyCode::Char('h') => pressed(KeyCode::Backspace),
                KeyCode::Char('j') => pressed(KeyCode::Enter),
                _ => continue,
            },
            other => Wake::Input(other),
        };
    }
}
