//! What each key means on each screen.

use crossterm::event::KeyCode;
use gofish::Rank;

use super::{
    command::Command,
    screen::{Screen, State},
};

const LINES_A_PAGE: isize = 3;

pub fn command(state: &State, key: KeyCode) -> Option<Command> {
    let is_naming = !state.is_covered()
        && matches!(state.screen, Screen::Setup(row) if state.saved_state.setup.person_on(row).is_some());
    Some(match (key, &state.screen) {
        (KeyCode::Backspace, _) => is_naming.then_some(Command::Erase)?,
        (KeyCode::Char(c), _) if is_naming => Command::Type(c),
        _ if state.is_covered() => Command::Back,
        (KeyCode::Char('?') | KeyCode::F(1), _) => Command::Help,
        (KeyCode::Char(_), Screen::Setup(_)) => return None,
        (KeyCode::Char(c), Screen::Table(_)) => at_table(c),
        (KeyCode::Char('q' | 'Q'), _) => Command::Quit,
        _ => return anywhere(key),
    })
}

/// The keys that mean the same on every screen.
pub fn anywhere(key: KeyCode) -> Option<Command> {
    Some(match key {
        KeyCode::Enter => Command::Confirm,
        KeyCode::Esc => Command::Back,
        KeyCode::Up | KeyCode::BackTab => Command::Vertical(-1),
        KeyCode::Down | KeyCode::Tab => Command::Vertical(1),
        KeyCode::Left => Command::Horizontal(-1),
        KeyCode::Right => Command::Horizontal(1),
        KeyCode::PageUp => Command::ScrollLog(LINES_A_PAGE),
        KeyCode::PageDown => Command::ScrollLog(-LINES_A_PAGE),
        _ => return None,
    })
}

fn at_table(typed: char) -> Command {
    match typed.to_ascii_lowercase() {
        ' ' => Command::SkipBots,
        'h' => Command::Hint,
        'p' => Command::NextPace,
        'b' => Command::ToggleBell,
        'l' => Command::ToggleLog,
        '1' | '0' => Command::SelectRank(Rank::TEN),
        _ => Rank::from_letter(typed).map_or(Command::Type(typed), Command::SelectRank),
    }
}
