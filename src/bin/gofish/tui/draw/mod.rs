//! Each screen, drawn from the state.

mod cards;
mod end;
mod help;
mod menu;
mod scores;
mod setup;
mod table;

use ratatui::{
    layout::{Constraint, Rect},
    style::Stylize,
    text::Line,
};

use super::{
    app::{GoFish, Item, Screen},
    command::Command,
};

type Canvas<'a> = gofish::frontend::canvas::Canvas<'a, Command>;

pub fn screen(app: &GoFish, canvas: &mut Canvas<'_>) {
    if let Some(notice) = app.store.notices.first() {
        let inside = canvas.frame(
            canvas.area().centered(Constraint::Length(72), Constraint::Length(10)),
            "Please note",
        );
        canvas.paragraph(vec![Line::default(), Line::raw(notice)], inside);
    } else if app.showing_help {
        help::draw(app, canvas);
    } else {
        return match &app.screen {
            Screen::Menu(item) => menu::draw(app, *item, canvas),
            Screen::Setup(row) => setup::draw(app, *row, canvas),
            Screen::Table(table) => table::draw(table, canvas),
            Screen::End { party, item, person } => end::draw(app, party, *item, *person, canvas),
            Screen::Scores { first_record } => scores::draw(&app.scores, *first_record, canvas),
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
fn items(app: &GoFish, selected: Item, y: u16, canvas: &mut Canvas<'_>) {
    for (index, &item) in app.items().iter().enumerate() {
        let label = match item {
            Item::Continue => "Continue",
            Item::NewGame => "New game",
            Item::PlayAgain => "Play again",
            Item::HighScores => "High scores",
            Item::HowToPlay => "How to play",
            Item::Menu => "Menu",
            Item::Quit => "Quit",
        };
        let line = if item == selected {
            format!(" ► {label:<14}").reversed().bold()
        } else {
            format!("   {label:<14}").into()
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

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
