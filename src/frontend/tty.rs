//! Taking the terminal for a full-screen program, and giving it back.

use std::{
    io,
    mem::ManuallyDrop,
    sync::atomic::{AtomicBool, Ordering::SeqCst},
};

use crossterm::{
    cursor::Show,
    execute,
    terminal::{
        Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode,
        enable_raw_mode,
    },
};
use ratatui::{Terminal, backend::CrosstermBackend};

use super::{output::BasicColours, system};

static GIVEN_BACK: AtomicBool = AtomicBool::new(true);

/// Never dropped: ratatui would then print to a terminal that may have closed, and panic.
pub(super) type Screen = ManuallyDrop<Terminal<CrosstermBackend<BasicColours>>>;

pub(super) fn take() -> io::Result<Screen> {
    // After a stop, the shell may have changed the mode behind crossterm's back.
    disable_raw_mode()?;
    let was_given_back = GIVEN_BACK.swap(false, SeqCst);
    enable_raw_mode()?;
    system::start_input()?;
    // Entering twice would make some terminals forget where the shell's cursor was.
    if was_given_back {
        execute!(io::stdout(), EnterAlternateScreen)?;
    }
    execute!(io::stdout(), Clear(ClearType::All))?;
    Terminal::new(CrosstermBackend::new(BasicColours::default())).map(ManuallyDrop::new)
}

/// It ignores errors, which come only when the terminal is gone.
pub(super) fn give_back() {
    if GIVEN_BACK.load(SeqCst) {
        return;
    }
    let _ = system::stop_input();
    // From the background, the modes are the shell's, and to set them would stop the program.
    if !system::is_in_the_background() {
        let _ = disable_raw_mode();
    }
    let _ = execute!(io::stdout(), LeaveAlternateScreen, Show);
    GIVEN_BACK.store(true, SeqCst);
}
