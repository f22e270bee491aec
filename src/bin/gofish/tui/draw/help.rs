use gofish::table::wording::{how_to_play, how_to_score};
use ratatui::{style::Stylize, text::Line};

use super::{Canvas, page};
use crate::tui::screen::{Screen, State};

const KEYS: [(&str, &str); 8] = [
    ("← → or 2-10 J Q K A", "Choose a rank, or click it"),
    ("↑ ↓ or Tab", "Choose a player, or click them"),
    ("Enter", "Ask, or click the rank again"),
    ("h", "Hint: the expert's ask, and each rank's chance of a hit"),
    ("Space, p", "Skip moving cards and bots' turns; change the pace"),
    ("PgUp, l", "Read the log; hide it, so that memory matters"),
    ("b", "Turn the bell on or off"),
    ("Esc", "Menu"),
];

pub fn draw(state: &State, canvas: &mut Canvas<'_>) {
    let rules = match &state.screen {
        Screen::Table(active_game) => active_game.display.picture.rules,
        Screen::End(end) => end.picture.rules,
        Screen::Menu(_) | Screen::Setup(_) | Screen::Scores { .. } => {
            state.saved_state.setup.seating.rules
        }
    };
    let inside = canvas.frame(page(canvas), "How to play");
    let mut lines = vec![Line::raw(how_to_play(rules)), Line::default()];
    let quitting = match state.saved_state.setup.guest {
        Some(_) => "Quit. A game against a program is not saved",
        None => "Quit. The game is saved after every move",
    };
    for (key, meaning) in KEYS.into_iter().chain([("Ctrl-C", quitting)]) {
        lines.push(Line::from(vec![format!("{key:<21}").cyan().bold(), meaning.into()]));
    }
    lines.extend([Line::default(), Line::raw(how_to_score(rules))]);
    canvas.paragraph(lines, inside);
}
