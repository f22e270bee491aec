use gofish::{
    Preset, Rule, Seat,
    frontend::columns::fit,
    table::{
        Character,
        wording::{preset_line, rule_choice, rule_label},
    },
};
use ratatui::{
    layout::Rect,
    style::{Style, Stylize},
    text::{Line, Span},
};

use super::{Canvas, page};
use crate::tui::{
    command::Command,
    saved_state::SavedState,
    setup::{Row, Setup},
};

const LABEL_WIDTH: usize = 23;
/// A seat's label is short, to leave room for its player's name and character.
const SEAT_LABEL_WIDTH: usize = 8;

pub fn draw(saved_state: &SavedState, selected: Row, canvas: &mut Canvas<'_>) {
    let setup = &saved_state.setup;
    let inside = canvas.frame(page(canvas), "New game");
    let rows = setup.rows();
    // Blank lines go between the groups while there is room.
    let mut spare = usize::from(inside.height) - 1 - rows.len();
    let mut y = inside.y;
    for (index, &row) in rows.iter().enumerate() {
        if spare > 0 && (index == 1 || matches!(row, Row::Preset | Row::Pace)) {
            y += 1;
            spare -= 1;
        }
        draw_row(setup, row, index, row == selected, Rect { y, height: 1, ..inside }, canvas);
        y += 1;
    }
    let note = match setup.seating.check() {
        Err(problem) => format!("Cannot start: {problem}.").red().bold(),
        Ok(()) => note(saved_state, selected).magenta(),
    };
    canvas.text(inside.x, inside.bottom() - 1, note);
    let help_key = if setup.person_on(selected).is_some() { "F1" } else { "?" };
    canvas.keys([
        ("↑↓", "choose", None),
        ("←→", "change", None),
        ("Enter", "start", Some(Command::Confirm)),
        (help_key, "help", Some(Command::Help)),
        ("Esc", "menu", Some(Command::Back)),
    ]);
}

fn draw_row(
    setup: &Setup,
    row: Row,
    index: usize,
    is_selected: bool,
    area: Rect,
    canvas: &mut Canvas<'_>,
) {
    let (marker, style) =
        if is_selected { ('►', Style::new().reversed().bold()) } else { (' ', Style::new()) };
    let width = if matches!(row, Row::Seat(_)) { SEAT_LABEL_WIDTH } else { LABEL_WIDTH };
    let label = Span::styled(format!("{marker} {:<width$}", label(row)), style);
    let label = canvas.text(area.x, area.y, label);
    let Some(value) = value(setup, row) else { return canvas.on_click(label, Command::Confirm) };
    let less = canvas.text(label.right() + 1, area.y, "‹ ".cyan());
    let more = canvas.text(less.right(), area.y, vec![value.into(), " ›".cyan()]);
    if let Row::Seat(seat) = row {
        canvas.text(more.right() + 2, area.y, occupant(setup, seat, is_selected));
    }
    canvas.on_click(area, Command::Row(index, 0));
    canvas.on_click(less, Command::Row(index, -1));
    canvas.on_click(more, Command::Row(index, 1));
}

fn label(row: Row) -> String {
    match row {
        Row::Start => "Start the game".to_owned(),
        Row::Seat(seat) => format!("  Seat {}", seat.index() + 1),
        Row::Preset => "Rules".to_owned(),
        Row::Rule(Rule::Players) => rule_label(Rule::Players).to_owned(),
        Row::Rule(rule) => format!("  {}", rule_label(rule)),
        Row::Pace => "Pace".to_owned(),
        Row::Bell => "Bell for milestones".to_owned(),
        Row::YoungChild => "For a young child".to_owned(),
    }
}

fn value(setup: &Setup, row: Row) -> Option<String> {
    let on_or_off = |on| if on { "on" } else { "off" }.to_owned();
    let seating = &setup.seating;
    Some(match row {
        Row::Start => return None,
        Row::Seat(seat) if setup.guest_in(seat).is_some() => format!("{:<9}", "program"),
        Row::Seat(seat) => {
            let level = seating.seats[seat.index()].bot;
            format!("{:<9}", level.map_or("person", |level| Character::of(level).difficulty))
        }
        Row::Preset => Preset::of(seating.rules).map_or("your own", Preset::name).to_owned(),
        Row::Rule(rule) => rule_choice(seating.rules, rule),
        Row::Pace => setup.pace.name().to_owned(),
        Row::Bell => on_or_off(setup.bell),
        Row::YoungChild => on_or_off(setup.young_child),
    })
}

fn occupant(setup: &Setup, seat: Seat, is_selected: bool) -> Line<'static> {
    if let Some(name) = setup.guest_in(seat) {
        return fit(name, 48).bold().into();
    }
    let (typed, player) = (&setup.seating.seats[seat.index()].name, setup.seating.player(seat));
    let cursor = if is_selected { "_" } else { "" };
    Line::from(match player.bot {
        None if typed.is_empty() => vec![cursor.into(), player.name.dim()],
        None => vec![fit(typed, 48).bold(), cursor.into()],
        Some(level) => vec![format!("{:<13}", player.name).bold(), Character::of(level).line.dim()],
    })
}

fn note(saved_state: &SavedState, row: Row) -> &'static str {
    match row {
        _ if saved_state.setup.guest.is_some() => {
            "A game against a program is not saved, and sets no high score."
        }
        Row::Seat(_) if saved_state.setup.person_on(row).is_some() => {
            "Type a name of up to 30 characters."
        }
        Row::Seat(_) => "From left to right: a person, and then bots from very easy to hard.",
        Row::Preset => Preset::of(saved_state.setup.seating.rules).map_or("", preset_line),
        Row::YoungChild => "Large cards and few words. It also chooses pairs, and easy bots.",
        Row::Start | Row::Rule(_) | Row::Pace | Row::Bell if saved_state.unfinished.is_some() => {
            "Starting replaces your unfinished game."
        }
        Row::Start | Row::Rule(_) | Row::Pace | Row::Bell => "",
    }
}
