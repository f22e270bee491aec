//! Each screen, drawn from the state.

mod cards;
mod end;
mod help;
mod letters;
mod menu;
pub mod review;
mod scores;
mod setup;
mod table;
mod words;

use ratatui::{
    layout::{Constraint, Rect},
    style::Stylize,
    text::Line,
};

use super::{
    command::Command,
    screen::{Item, Screen, State},
};

type Canvas<'a> = gofish::frontend::canvas::Canvas<'a, Command>;

pub fn screen(state: &State, canvas: &mut Canvas<'_>) {
    if let Some(notice) = state.saved_state.store.notices.first() {
        let rows = (4 + notice.len() / 56).clamp(10, 22) as u16;
        let inside = canvas.frame(
            canvas.area().centered(Constraint::Length(72), Constraint::Length(rows)),
            "Please note",
        );
        canvas.paragraph(vec![Line::default(), Line::raw(notice)], inside);
    } else if state.showing_help {
        help::draw(state, canvas);
    } else {
        let saved_state = &state.saved_state;
        return match &state.screen {
            Screen::Menu(item) => menu::draw(state, *item, canvas),
            Screen::Setup(row) => setup::draw(saved_state, *row, canvas),
            Screen::Table(active_game) => {
                table::draw(&active_game.display, &saved_state.setup, canvas)
            }
            Screen::End(end) => match end.review.as_ref().filter(|_| end.is_reviewing) {
                Some(reviewing) => {
                    review::draw(reviewing, end.picture.rules, "", canvas);
                    canvas.keys([
                        ("←", "back", Some(Command::Horizontal(-1))),
                        ("→", "next", Some(Command::Horizontal(1))),
                        ("↑↓", "your asks", Some(Command::Vertical(1))),
                        ("?", "help", Some(Command::Help)),
                        ("Esc", "result", Some(Command::Back)),
                    ]);
                }
                None => end::draw(state, end, canvas),
            },
            Screen::Scores { list, first_record } => {
                scores::draw(&saved_state.scores, *list, *first_record, canvas)
            }
        };
    }
    canvas.keys([("Any key", "goes on", None)]);
    canvas.on_click(canvas.area(), Command::Back);
}

/// The middle 80 by 23 of the window above the keys, for the screens that need no more.
fn page(canvas: &Canvas<'_>) -> Rect {
    let area = canvas.area();
    Rect::new((area.width - 80) / 2, (area.height - 24) / 2, 80, 23)
}

/// The menu's or the end screen's choices, from row `y` down.
fn items(state: &State, selected: Item, y: u16, canvas: &mut Canvas<'_>) {
    for (index, item) in state.items().into_iter().enumerate() {
        let label = match item {
            Item::Continue => "Continue",
            Item::NewGame => "New game",
            Item::PlayAgain => "Play again",
            Item::Review => "Review the game",
            Item::HighScores => "High scores",
            Item::HowToPlay => "How to play",
            Item::Menu => "Menu",
            Item::Quit => "Quit",
        };
        let line = if item == selected {
            format!(" ► {label:<16}").reversed().bold()
        } else {
            format!("   {label:<16}").into()
        };
        let area = canvas.centred(y + index as u16, line);
        canvas.on_click(area, Command::Row(index, 0));
    }
    canvas.keys([
        ("↑↓", "choose", None),
        ("Enter", "select", Some(Command::Confirm)),
        ("?", "help", Some(Command::Help)),
        ("q", "quit", Some(Command::Quit)),
    ]);
}
