//! Runs an [`App`] on the real terminal, and gives the terminal back however the program ends.

use std::{
    io::{self, IsTerminal, Write},
    mem::ManuallyDrop,
    sync::{
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc::{Receiver, RecvTimeoutError, channel},
    },
    time::Instant,
};

use crossterm::{
    cursor::Show,
    event::{
        self, DisableBracketedPaste, EnableBracketedPaste, Event, KeyCode, KeyEventKind,
        KeyModifiers, MouseButton, MouseEventKind,
    },
    execute,
    style::Print,
    terminal::{
        Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode,
        enable_raw_mode,
    },
};
use ratatui::{Terminal, backend::CrosstermBackend};
use signal_hook::{
    consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP},
    iterator::Signals,
    low_level::emulate_default_handler,
};

use super::{
    app::{App, Flow, render},
    canvas::{Look, Zones},
    name::is_control,
    output::BasicColours,
};

/// Clicks and the wheel only. crossterm's own command would wake the program at every movement.
const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1006h";
const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1000l";

static TAKEN: AtomicBool = AtomicBool::new(false);

/// Whether a full-screen program can run here.
pub fn is_available() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Never dropped: ratatui would then print to a terminal that may have closed, and panic.
type Screen = ManuallyDrop<Terminal<CrosstermBackend<BasicColours>>>;

fn take() -> io::Result<Screen> {
    // After a stop, the shell may have changed the mode behind crossterm's back.
    disable_raw_mode()?;
    let was_taken = TAKEN.swap(true, SeqCst);
    enable_raw_mode()?;
    // Entering twice would make some terminals forget where the shell's cursor was.
    if !was_taken {
        execute!(io::stdout(), EnterAlternateScreen)?;
    }
    execute!(io::stdout(), Clear(ClearType::All), EnableBracketedPaste, Print(MOUSE_ON))?;
    Terminal::new(CrosstermBackend::new(BasicColours::default())).map(ManuallyDrop::new)
}

fn give_back() {
    if TAKEN.swap(false, SeqCst) {
        // These fail only if the terminal is gone.
        let _ = execute!(
            io::stdout(),
            Print(MOUSE_OFF),
            DisableBracketedPaste,
            LeaveAlternateScreen,
            Show
        );
        let _ = disable_raw_mode();
    }
}

enum Wake {
    Input(io::Result<Event>),
    Signal(i32),
    Timer,
}

/// Keys and signals on one channel, so that waiting for either takes no CPU.
fn listen() -> io::Result<Receiver<Wake>> {
    let (keys, wakes) = channel();
    let (signalled, mut signals) =
        (keys.clone(), Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT])?);
    std::thread::spawn(move || {
        signals.forever().try_for_each(|signal| signalled.send(Wake::Signal(signal))).is_ok()
    });
    std::thread::spawn(move || while keys.send(Wake::Input(event::read())).is_ok() {});
    Ok(wakes)
}

/// Runs `app` until it quits, Ctrl-C is pressed, or a signal ends the program.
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
    let wakes = listen()?;
    let mut screen = take()?;
    let mut waiting_since = None;
    loop {
        let mut zones = None;
        screen.draw(|frame| zones = render(app, look, frame.buffer_mut()))?;
        // A window that is too small pauses the game.
        let timer = app.timer().filter(|_| zones.is_some());
        waiting_since = timer.as_ref().map(|_| waiting_since.unwrap_or_else(Instant::now));
        let wake = match timer.as_ref().zip(waiting_since) {
            Some(((wait, _), since)) => wakes.recv_timeout(wait.saturating_sub(since.elapsed())),
            None => wakes.recv().map_err(RecvTimeoutError::from),
        };
        let wake = match wake {
            Ok(Wake::Input(Ok(Event::Key(key))))
                if key.modifiers.contains(KeyModifiers::CONTROL) =>
            {
                match key.code {
                    KeyCode::Char('c' | 'd') => return Ok(()),
                    KeyCode::Char('z') => Wake::Signal(SIGTSTP),
                    KeyCode::Char('l') => Wake::Signal(SIGCONT),
                    // What some terminals send for Backspace and Enter.
                    KeyCode::Char('h') => Wake::Input(Ok(Event::Key(KeyCode::Backspace.into()))),
                    KeyCode::Char('j') => Wake::Input(Ok(Event::Key(KeyCode::Enter.into()))),
                    _ => continue,
                }
            }
            Ok(wake) => wake,
            Err(RecvTimeoutError::Timeout) => Wake::Timer,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        };
        let flow = match wake {
            Wake::Timer => {
                waiting_since = None;
                timer.map(|(_, command)| app.apply(command))
            }
            Wake::Input(event) => {
                zones.zip(Some(event?)).and_then(|(zones, event)| handle(app, &zones, event))
            }
            Wake::Signal(SIGCONT) => {
                screen = take()?;
                None
            }
            Wake::Signal(signal) => {
                give_back();
                // Only a stop comes back from this.
                emulate_default_handler(signal)?;
                screen = take()?;
                None
            }
        };
        match flow {
            Some(Flow::Quit) => return Ok(()),
            Some(Flow::Ring) => io::stdout().write_all(b"\x07")?,
            Some(Flow::Continue) | None => {}
        }
    }
}

fn handle<A: App>(app: &mut A, zones: &Zones<A::Command>, event: Event) -> Option<Flow> {
    let command = match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => app.command(key.code),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => zones.at(mouse.column, mouse.row),
            MouseEventKind::ScrollUp => app.command(KeyCode::PageUp),
            MouseEventKind::ScrollDown => app.command(KeyCode::PageDown),
            _ => None,
        },
        // Only the first line counts, so that a pasted name cannot press Enter.
        Event::Paste(text) => {
            let typed =
                text.trim_start().split(['\r', '\n']).next()?.chars().filter(|&c| !is_control(c));
            return typed
                .take(1000)
                .filter_map(|c| app.command(KeyCode::Char(c)).map(|command| app.apply(command)))
                .last();
        }
        _ => None,
    };
    command.map(|command| app.apply(command))
}
