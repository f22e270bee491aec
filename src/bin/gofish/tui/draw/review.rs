//! One step of a finished game, with every hand face up.

use gofish::{
    CardSet, Rules, Seat,
    frontend::columns::fit,
    table::{
        Step,
        wording::{book_noun, counted},
    },
};
use ratatui::{
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::{Line, Span},
};

use super::{
    Canvas,
    cards::{self, Edge, Spread},
    words,
};
use crate::tui::reviewing::Reviewing;

/// The ask and what followed, a blank line, the advice, and their frame.
const STORY_ROWS: u16 = 10;
const CARD_ROWS: u16 = 4;

/// All but the keys. `note` follows the heading.
pub fn draw(reviewing: &Reviewing, rules: Rules, note: &str, canvas: &mut Canvas<'_>) {
    let step = &reviewing.steps[reviewing.index];
    let area = canvas.area().centered(Constraint::Max(120), Constraint::Fill(1));
    let (seats, room) = (step.places.len() as u16, area.height - STORY_ROWS - 2);
    let seat_rows = if seats * (1 + CARD_ROWS) <= room { 1 + CARD_ROWS } else { 2 };
    let [title, _, hands, story, _, _keys] = Layout::vertical([
        Constraint::Length(1),
        Constraint::Fill(1),
        Constraint::Length(seats * seat_rows),
        Constraint::Length(STORY_ROWS),
        Constraint::Fill(1),
        Constraint::Length(1),
    ])
    .areas(area);
    let heading =
        format!(" Review · ask {} of {}   {note}", reviewing.index + 1, reviewing.steps.len());
    canvas.render(Line::raw(heading).reversed().bold(), title);
    canvas.render(Line::raw(format!("Pool {} ", step.pool)).right_aligned(), title);
    for (seat, y) in rules.seats().zip((hands.y..).step_by(seat_rows.into())) {
        draw_seat(step, rules, seat, Rect { y, height: seat_rows, ..hands }, canvas);
    }
    draw_story(step, story, canvas);
}

fn draw_seat(step: &Step, rules: Rules, seat: Seat, area: Rect, canvas: &mut Canvas<'_>) {
    let (place, hand) = (&step.places[seat.index()], step.hands[seat.index()]);
    let exchange = step.scene.exchange.as_ref();
    let role = match exchange {
        Some(exchange) if exchange.asker == seat => " asks".green().bold(),
        Some(exchange) if exchange.target == seat => " is asked".cyan().bold(),
        Some(_) | None => "".into(),
    };
    canvas.text(area.x + 1, area.y, vec![fit(&place.name, 28).bold(), role]);
    canvas.text(area.x + 40, area.y, counted(place.books.len(), book_noun(rules)));
    let books = Rect::new(area.x + 49, area.y, area.width - 49, 1);
    cards::books(&place.books, books, canvas);

    let wanted = exchange.map_or(CardSet::EMPTY, |exchange| hand.of_rank(exchange.rank));
    let row = Rect { y: area.y + 1, height: area.height - 1, ..area };
    if row.height < CARD_ROWS {
        return draw_in_a_line(hand, wanted, row, canvas);
    }
    let spread = Spread::fitting(hand, row.width - 2, row.height, false);
    for (rank, place) in spread.places(hand, row) {
        let edge = |card| if wanted.contains(card) { Edge::Selected } else { Edge::Plain };
        spread.draw(hand.of_rank(rank), place, edge, canvas);
    }
}

/// Each rank once, and then its suits, so that any hand fits.
fn draw_in_a_line(hand: CardSet, wanted: CardSet, row: Rect, canvas: &mut Canvas<'_>) {
    let mut x = row.x + 3;
    for rank in hand.ranks().iter() {
        let pips: String = hand.of_rank(rank).iter().map(|card| card.suit().pip()).collect();
        let fan = Span::raw(format!("{rank}{pips}")).bold();
        let fan = if wanted.ranks().contains(rank) { fan.reversed() } else { fan };
        x = canvas.text(x, row.y, fan).right() + 1;
    }
}

fn draw_story(step: &Step, area: Rect, canvas: &mut Canvas<'_>) {
    let inside = canvas.frame(area, "What happened");
    let told = |line| words::line(line, &step.places);
    let mut lines: Vec<Line<'_>> = step.scene.lines.iter().take(3).map(told).collect();
    if let Some(advice) = &step.advice {
        // A fourth line of advice, with the ask's cost, takes the place of the blank one.
        lines.extend((advice.lines.len() < 4).then(Line::default));
        lines.extend(advice.lines.iter().map(|line| told(line).bold()));
    }
    canvas.paragraph(lines, inside);
}
