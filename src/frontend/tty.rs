//! Taking the terminal for a full-screen program, and giving it back.

use std::{
    io,
    mem::ManuallyDrop,
    sync::atomic::{AtomicBool, Ordering::SeqCst},
};

use crossterm::{
    cursor::Show,
    event::{DisableBracketedPaste, EnableBracketedPaste},
    execute,
    style::Print,
    terminal::{
        Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode,
        enable_raw_mode,
    },
};
use ratatui::{Terminal, backend::CrosstermBackend};
use rustix::{
    process::getpgrp,
    termios::{self, LocalModes, OptionalActions, SpecialCodeIndex},
};

use super::output::BasicColours;

/// Clicks and the wheel only. crossterm's own command would wake the program at every movement.
const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1006h";
const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1000l";

static GIVEN_BACK: AtomicBool = AtomicBool::new(true);

/// Never dropped: ratatui would then print to a terminal that may have closed, and panic.
pub(super) type Screen = ManuallyDrop<Terminal<CrosstermBackend<BasicColours>>>;

/// In the background this stops the program, until the shell brings it forward.
pub(super) fn wait_for_the_foreground() -> io::Result<()> {
    Ok(termios::tcdrain(io::stdin())?)
}

pub(super) fn take() -> io::Result<Screen> {
    // After a stop, the shell may have changed the mode behind crossterm's back.
    disable_raw_mode()?;
    let was_given_back = GIVEN_BACK.swap(false, SeqCst);
    enable_raw_mode()?;
    let_the_kernel_interrupt()?;
    // Entering twice would make some terminals forget where the shell's cursor was.
    if was_given_back {
        execute!(io::stdout(), EnterAlternateScreen)?;
    }
    execute!(io::stdout(), Clear(ClearType::All), EnableBracketedPaste, Print(MOUSE_ON))?;
    Terminal::new(CrosstermBackend::new(BasicColours::default())).map(ManuallyDrop::new)
}

/// As a key, Ctrl-C would wait behind all earlier input, and be lost inside a paste that never ends.
/// Ctrl-Z stays a key, so that the terminal is restored before the shell has it again.
fn let_the_kernel_interrupt() -> io::Result<()> {
    let mut modes = termios::tcgetattr(io::stdin())?;
    modes.local_modes |= LocalModes::ISIG;
    modes.special_codes[SpecialCodeIndex::VSUSP] = libc::_POSIX_VDISABLE;
    Ok(termios::tcsetattr(io::stdin(), OptionalActions::Now, &modes)?)
}

/// It ignores errors, which come only when the terminal is gone.
pub(super) fn give_back() {
    if GIVEN_BACK.load(SeqCst) {
        return;
    }
    // From the background, the modes are the shell's, and to set them would stop the program.
    let is_in_background = termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group != getpgrp());
    if !is_in_background {
        let _ = disable_raw_mode();
    }
    let _ =
        execute!(io::stdout(), Print(MOUSE_OFF), DisableBracketedPaste, LeaveAlternateScreen, Show);
    GIVEN_BACK.store(true, SeqCst);
}
