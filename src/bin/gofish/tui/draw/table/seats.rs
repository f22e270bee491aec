//! One seat: its player, the backs of their cards, and their books.

use gofish::{
    Seat,
    frontend::columns::fit,
    table::{
        Character,
        wording::{book_noun, counted},
    },
};
use ratatui::{layout::Rect, style::Stylize};

use super::near_seat;
use crate::tui::{
    active_game::{Display, Phase},
    command::Command,
    draw::{Canvas, cards},
    setup::Setup,
};

const MARKER_WIDTH: u16 = 4;
/// Room for "26 pairs" and a space.
const BOOK_COUNT_WIDTH: u16 = 9;

fn name_width(area: Rect) -> u16 {
    19 + (area.width - 80) / 3
}

pub fn backs_area(area: Rect) -> Rect {
    let x = area.x + MARKER_WIDTH + name_width(area) + 4;
    Rect { x, width: 14 + (area.width - 80) / 4, ..area }
}

pub fn draw(display: &Display, setup: &Setup, seat: Seat, area: Rect, canvas: &mut Canvas<'_>) {
    let picture = display.on_show();
    let place = &picture.places[seat.index()];
    let y = area.y + area.height / 2;

    let level = if setup.young_child { None } else { place.bot };
    let level =
        level.map(|level| format!(" {}", Character::of(level).difficulty)).unwrap_or_default();
    let name = fit(&place.name, usize::from(name_width(area)) - level.len()).bold();
    let is_target = matches!(display.phase(), Phase::Asking(_)) && display.selection.target == seat;
    let (marker, name) = if picture.turn == Some(seat) {
        ("  ► ".green().bold(), name.green())
    } else if is_target {
        ("ask ".cyan().bold(), name.cyan().reversed())
    } else {
        ("    ".into(), name)
    };
    canvas.text(area.x, y, vec![marker, name, level.dim()]);

    let backs = backs_area(area);
    if place.cards == 0 && picture.pool == 0 {
        canvas.text(backs.x - 2, y, "out".dim());
    } else if near_seat(picture) != Some(seat) {
        canvas.text(backs.x - 3, y, format!("{:>2}", place.cards));
        cards::backs(place.cards, backs, canvas);
    }

    let x = backs.right() + 1;
    canvas.text(x, y, counted(place.books.len(), book_noun(picture.rules)));
    let x = x + BOOK_COUNT_WIDTH;
    cards::books(&place.books, Rect { x, width: area.right() - x, ..area }, canvas);
    canvas.on_click(area, Command::SelectTarget(seat));
}
