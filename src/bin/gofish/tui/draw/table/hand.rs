//! The viewer's cards, with those that came and went since their last ask.

use gofish::{Ask, Card, CardSet, Rank, table::Picture};
use ratatui::{
    layout::Rect,
    style::Stylize,
    text::{Line, Span},
};

use super::AROUND_CARDS;
use crate::tui::{
    active_game::{Display, Phase},
    command::Command,
    draw::{
        Canvas,
        cards::{Edge, Spread},
    },
    setup::Setup,
};

pub fn draw(display: &Display, setup: &Setup, area: Rect, canvas: &mut Canvas<'_>) {
    let picture = display.on_show();
    if picture.viewer.is_none() {
        return draw_hidden(display, area, canvas);
    }
    // Lost cards leave their outlines behind.
    let shown = picture.hand | picture.lost;
    let rows = area.height - AROUND_CARDS;
    let spread = Spread::fitting(shown, area.width - 2, rows, setup.young_child);
    let is_asking = matches!(display.phase(), Phase::Asking(_));
    for (rank, place) in spread.places(shown, area) {
        // The selected fan stands a row higher, with a pointer under it.
        let is_selected = is_asking && rank == display.selection.rank;
        let fan = Rect { y: place.y + u16::from(!is_selected), height: rows, ..place };
        let edge = |card: Card| {
            if !picture.hand.contains(card) {
                Edge::Gone
            } else if picture.gained.contains(card) {
                Edge::Gained
            } else if is_selected {
                Edge::Selected
            } else {
                Edge::Plain
            }
        };
        spread.draw(shown.of_rank(rank), fan, edge, canvas);
        let row = |y| Rect { y, height: 1, ..place };
        if is_selected {
            canvas.render(Line::raw("▲").cyan().bold().centered(), row(fan.bottom()));
        }
        let ask = Ask { rank, ..display.selection };
        canvas.render(Line::from(label(picture, ask)).centered(), row(place.bottom() - 1));
        canvas.on_click(place, Command::ClickRank(rank));
    }
}

fn label(picture: &Picture, ask: Ask) -> Span<'static> {
    let has = |cards: CardSet, rank: Rank| cards.ranks().contains(rank);
    match picture.hint.as_ref().and_then(|hint| hint.percent(ask)) {
        Some(percent) => format!("{percent}%").magenta(),
        None if has(picture.lost, ask.rank) => "lost".red().bold(),
        None if has(picture.gained, ask.rank) => "new".green().bold(),
        None => "".into(),
    }
}

fn draw_hidden(display: &Display, area: Rect, canvas: &mut Canvas<'_>) {
    let y = area.y + area.height / 2;
    if let Phase::Passing(seat) = display.phase() {
        canvas.centred(y, format!("  Pass to {}  ", display.picture.name(seat)).reversed().bold());
        canvas.on_click(area, Command::Confirm);
    } else {
        canvas.centred(y, "All hands are hidden.".dim());
    }
}
