use gofish::{Preset, frontend::name::fit};
use ratatui::{
    style::{Style, Stylize},
    text::Span,
};

use super::{Canvas, page};
use crate::tui::{
    app::GoFish,
    command::Command,
    party::character,
    setup::{Row, Setup, describe, preset_of},
};

pub fn draw(app: &GoFish, selected: Row, canvas: &mut Canvas<'_>) {
    let setup = &app.setup;
    let inside = canvas.frame(page(canvas), "New game");
    let rows = setup.rows();
    // Blank lines go between the groups while there is room.
    let (mut y, mut spare) = (inside.y, usize::from(inside.height) - 1 - rows.len());
    for (index, &row) in rows.iter().enumerate() {
        if spare > 0 && (index == 1 || matches!(row, Row::Preset | Row::Pace)) {
            (y, spare) = (y + 1, spare - 1);
        }
        let (label, value) = content(setup, row);
        let (marker, style) = if row == selected {
            ('►', Style::new().reversed().bold())
        } else {
            (' ', Style::new())
        };
        let label = canvas.text(inside.x, y, Span::styled(format!("{marker} {label:<23}"), style));
        if row == Row::Start {
            canvas.on_click(label, Command::Confirm);
        } else {
            let less = canvas.text(label.right() + 1, y, "‹ ".cyan());
            let more = canvas.text(less.right(), y, vec![value.into(), " ›".cyan()]);
            canvas
                .on_click(ratatui::layout::Rect { y, height: 1, ..inside }, Command::Row(index, 0));
            canvas.on_click(less, Command::Row(index, -1));
            canvas.on_click(more, Command::Row(index, 1));
        }
        if let Row::Seat(seat) = row {
            let (typed, player) = (&setup.seats[seat.index()].name, setup.player(seat));
            let cursor = if row == selected && player.bot.is_none() { "_" } else { "" };
            let name = match player.bot {
                None if typed.is_empty() => vec![cursor.into(), player.name.dim()],
                None => vec![fit(typed, 34).bold(), cursor.into()],
                Some(_) => vec![player.name.bold()],
            };
            canvas.text(inside.x + 41, y, name);
        }
        y += 1;
    }
    let note = match setup.problem() {
        Some(problem) => format!("Cannot start: {problem}.").red().bold(),
        None => note(app, selected).magenta(),
    };
    canvas.text(inside.x, inside.bottom() - 1, note);
    canvas.keys([
        ("↑↓", "choose", None),
        ("←→", "change", None),
        ("Enter", "start", Some(Command::Confirm)),
        ("?", "help", Some(Command::Help)),
        ("Esc", "menu", Some(Command::Back)),
    ]);
}

fn content(setup: &Setup, row: Row) -> (String, String) {
    let (label, value) = match row {
        Row::Seat(seat) => {
            let kind = setup.seats[seat.index()].bot.map_or("person", |level| level.name());
            return (format!("  Seat {}", seat.index() + 1), format!("{kind:<9}"));
        }
        Row::Start => ("Start the game", String::new()),
        Row::Preset => {
            ("Rules", preset_of(setup.rules).map_or("your own", Preset::name).to_owned())
        }
        Row::Rule(gofish::Rule::Players) => describe(setup.rules, gofish::Rule::Players),
        Row::Rule(rule) => {
            let (label, value) = describe(setup.rules, rule);
            return (format!("  {label}"), value);
        }
        Row::Pace => ("Bots' pace", setup.pace.name().to_owned()),
        Row::Bell => ("Bell for milestones", if setup.bell { "on" } else { "off" }.to_owned()),
    };
    (label.to_owned(), value)
}

fn note(app: &GoFish, row: Row) -> &'static str {
    match row {
        Row::Seat(seat) => app.setup.seats[seat.index()]
            .bot
            .map_or("Type a name of up to 30 characters.", |level| character(level).1),
        Row::Preset => match preset_of(app.setup.rules) {
            Some(Preset::Classic) => "The game ends as soon as the leader is safe.",
            Some(Preset::Bicycle) => "All thirteen books are played out.",
            Some(Preset::Pagat) => "Short and sharp: an empty hand or pool ends it.",
            Some(Preset::Pairs) => "For young children: two of a rank are a book.",
            _ => "",
        },
        _ if app.unfinished.is_some() => "Starting replaces your unfinished game.",
        _ => "",
    }
}
