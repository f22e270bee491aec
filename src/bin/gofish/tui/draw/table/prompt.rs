//! What the table is waiting for, and the keys that apply.

use gofish::table::Character;
use ratatui::{layout::Rect, style::Stylize, text::Line};

use crate::tui::{
    active_game::{Display, Phase},
    command::Command,
    draw::Canvas,
    setup::Setup,
};

pub fn draw(display: &Display, setup: &Setup, area: Rect, canvas: &mut Canvas<'_>) {
    let prompt = if setup.young_child { in_few_words(display) } else { in_full(display) };
    let area = canvas.centred(area.y, prompt);
    canvas.on_click(area, Command::Confirm);
    draw_keys(display, setup, canvas);
}

fn in_full(display: &Display) -> Line<'static> {
    let picture = &display.picture;
    match display.phase() {
        Phase::Playing(_) => Line::default(),
        Phase::Asking(_) => {
            let opening = if picture.again { "Go again!" } else { "Your turn." };
            let target = display.name(display.selection.target);
            Line::raw(format!("{opening} Ask {target} for {}?", display.selection.rank.plural()))
                .bold()
        }
        Phase::BotThinking(seat) => {
            let doing = if picture.again { "goes again" } else { "is thinking" };
            let level = picture.places[seat.index()].bot;
            let character = level.map_or("", |level| Character::of(level).line);
            Line::from(vec![format!("{} {doing}...  ", display.name(seat)).into(), character.dim()])
        }
        Phase::Passing(_) => Line::raw("Everyone else, look away. Enter shows the cards.").bold(),
        Phase::Over => Line::raw("The game is over. Enter shows the result.").bold(),
    }
}

fn in_few_words(display: &Display) -> Line<'static> {
    let words = match display.phase() {
        Phase::Playing(_) | Phase::BotThinking(_) | Phase::Passing(_) => "",
        Phase::Asking(_) => " Your turn! ",
        Phase::Over => " All done! ",
    };
    Line::from(words.green().bold().reversed())
}

fn draw_keys(display: &Display, setup: &Setup, canvas: &mut Canvas<'_>) {
    let mut keys = Vec::new();
    match display.phase() {
        Phase::Asking(_) => {
            keys.push(("←→", "rank", None));
            if display.picture.places.len() > 2 {
                keys.push(("↑↓", "player", None));
            }
            keys.push(("Enter", "ask", Some(Command::Confirm)));
            if !setup.young_child {
                keys.push(("h", "hint", Some(Command::Hint)));
            }
        }
        Phase::Playing(_) | Phase::BotThinking(_) => {
            keys.push(("Space", "skip", Some(Command::SkipBots)));
            keys.push(("p", "pace", Some(Command::NextPace)));
        }
        Phase::Passing(_) | Phase::Over => keys.push(("Enter", "go on", Some(Command::Confirm))),
    }
    if !setup.young_child {
        let log = if setup.log_hidden { "show log" } else { "hide log" };
        keys.push(("l", log, Some(Command::ToggleLog)));
    }
    keys.push(("?", "help", Some(Command::Help)));
    keys.push(("Esc", "menu", Some(Command::Back)));
    canvas.keys(keys);
}
