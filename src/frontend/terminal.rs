//! Runs an [`App`] on the real terminal, and gives the terminal back however the program ends.

use std::{
    io::{self, IsTerminal, Write},
    sync::mpsc::RecvTimeoutError,
    time::Instant,
};

use crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind};

use super::{
    app::{App, Flow, render},
    canvas::{Look, Zones},
    system::Job,
    tty::{give_back, take},
    wake::{Wake, listen},
};
use crate::table::name::is_control;

/// Far more than any name.
const PASTE_LIMIT: usize = 1000;

/// Whether a full-screen program can run here.
pub fn is_available() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Runs `app` until it quits, Ctrl-C is pressed, the terminal closes, or a signal ends the program.
pub fn run(app: &mut impl App, look: Look) -> io::Result<()> {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        give_back();
        report(panic);
    }));
    let outcome = event_loop(app, look);
    give_back();
    outcome
}

fn event_loop<A: App>(app: &mut A, look: Look) -> io::Result<()> {
    let mut job = Job::default();
    job.wait_for_the_foreground()?;
    let wakes = listen()?;
    // `None` while the program is suspended.
    let mut screen = Some(take()?);
    let mut waiting_since = None;
    loop {
        // `None` pauses the game, as a window that is too small does.
        let mut zones = None;
        if let Some(screen) = &mut screen {
            screen.draw(|frame| zones = render(app, look, frame.buffer_mut()))?;
        }
        let timer = if zones.is_some() { app.timer() } else { None };
        waiting_since = timer.as_ref().map(|_| waiting_since.unwrap_or_else(Instant::now));
        let wake = match timer.as_ref().zip(waiting_since) {
            Some(((wait, _), since)) => wakes.recv_timeout(wait.saturating_sub(since.elapsed())),
            None => wakes.recv().map_err(RecvTimeoutError::from),
        };
        let mut flow = None;
        match wake {
            Ok(Wake::Quit) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Err(RecvTimeoutError::Timeout) => {
                waiting_since = None;
                flow = timer.map(|(_, command)| app.apply(command));
            }
            Ok(Wake::Input(event)) => {
                let event = event?;
                flow = zones.and_then(|zones| handle(app, &zones, event));
            }
            Ok(Wake::Interruption(interruption)) => {
                give_back();
                screen = None;
                job.obey(interruption)?;
            }
            Ok(Wake::Resume) => {
                job.wait_for_the_foreground()?;
                screen = Some(take()?);
            }
        }
        match flow {
            Some(Flow::Quit) => return Ok(()),
            Some(Flow::Ring) => io::stdout().write_all(b"\x07")?,
            Some(Flow::Continue) | None => {}
        }
    }
}

fn handle<A: App>(app: &mut A, zones: &Zones<A::Command>, event: Event) -> Option<Flow> {
    let command = match event {
        Event::Key(key) if key.code != KeyCode::Null => app.command(key.code),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => zones.at(mouse.column, mouse.row),
            MouseEventKind::ScrollUp => app.command(KeyCode::PageUp),
            MouseEventKind::ScrollDown => app.command(KeyCode::PageDown),
            _ => None,
        },
        Event::Paste(text) => {
            paste(app, &text);
            None
        }
        _ => None,
    };
    command.map(|command| app.apply(command))
}

/// A paste is text, so it goes only where text is being typed. Only its first line counts.
fn paste(app: &mut impl App, text: &str) {
    if app.command(KeyCode::Backspace).is_none() {
        return;
    }
    let first_line = text.trim_start().chars().take_while(|c| !matches!(c, '\r' | '\n'));
    for c in first_line.filter(|&c| !is_control(c)).take(PASTE_LIMIT) {
        if let Some(command) = app.command(KeyCode::Char(c)) {
            app.apply(command);
        }
    }
}
