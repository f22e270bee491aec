//! The middle of the table: the latest ask, its answer, the pool, and cards on their way.

use gofish::{
    Card, CardSet, Seat,
    frontend::columns::fit,
    table::{Character, Exchange, Impact, Picture, Scene, wording::book_noun},
};
use ratatui::{
    layout::{Constraint, Position, Rect},
    style::{Style, Stylize},
    text::Line,
    widgets::{Block, BorderType},
};

use crate::tui::{
    active_game::Display,
    draw::{
        Canvas,
        cards::{self, Edge, Spread},
        letters, words,
    },
    playback::{AnimationStep, FLIGHT_FRAMES},
    setup::Setup,
};

/// Names, four rows of cards, what came of the ask, and what followed.
pub const LEAST_ROWS: u16 = 7;
const COLUMNS: u16 = 76;
const CARD_ROWS: u16 = 4;

/// The stage's parts, from left to right. Each has a row for a name, and then the cards' rows.
struct Columns {
    question: Rect,
    answer: Rect,
    drawn: Rect,
    pool: Rect,
}

pub fn draw(
    display: &Display,
    setup: &Setup,
    area: Rect,
    cards_of: impl Fn(Seat) -> Position,
    canvas: &mut Canvas<'_>,
) {
    let Some(scene) = display.scenes.last() else { return };
    let beat = display.playback.as_ref().map(|playback| playback.beat);
    let has_landed = matches!(beat, None | Some(AnimationStep::LastLook));
    if area.height > LEAST_ROWS + 1 {
        let impact =
            if has_landed { scene.exchange.as_ref().map(|exchange| exchange.impact) } else { None };
        let style = impact.map_or(Style::new().dim(), colour_of);
        canvas.render(Block::bordered().border_type(BorderType::Rounded).border_style(style), area);
    }
    let stage = area.centered(Constraint::Length(COLUMNS), Constraint::Length(LEAST_ROWS));
    let column = |x, width| Rect::new(stage.x + x, stage.y, width, 1 + CARD_ROWS);
    let columns = Columns {
        question: column(0, 25),
        answer: column(27, 30),
        drawn: column(59, 6),
        pool: column(68, 8),
    };
    draw_pool(display.on_show().pool, setup, columns.pool, canvas);
    let Some(exchange) = &scene.exchange else {
        return draw_opening(&display.picture, scene, setup, stage, canvas);
    };
    draw_question(display, setup, exchange, columns.question, canvas);
    if beat != Some(AnimationStep::Question) {
        draw_answer(display, setup, exchange, has_landed, &columns, canvas);
    }
    if let Some(AnimationStep::Flight(frame)) = beat {
        let from = if exchange.given.is_empty() {
            cards_in(columns.pool).as_position()
        } else {
            cards_of(exchange.target)
        };
        let at = on_the_way(from, cards_of(exchange.asker), frame);
        draw_moved(exchange, at, canvas);
    }
    if has_landed {
        draw_upshot(&display.picture, scene, exchange, setup, stage.bottom() - 2, canvas);
    }
}

fn colour_of(impact: Impact) -> Style {
    match impact {
        Impact::Gain => Style::new().green().bold(),
        Impact::Loss => Style::new().red().bold(),
        Impact::Neutral => Style::new().dim(),
    }
}

fn cards_in(column: Rect) -> Rect {
    Rect { y: column.y + 1, height: CARD_ROWS, ..column }
}

fn draw_pool(left: usize, setup: &Setup, column: Rect, canvas: &mut Canvas<'_>) {
    let pile = Rect { width: 6, ..cards_in(column) };
    if left == 0 {
        cards::outline(pile, Edge::Gone, canvas);
    }
    for layer in 0..left.div_ceil(13).min(3) as u16 {
        cards::back(Rect { x: pile.x + layer, ..pile }, canvas);
    }
    if !setup.young_child {
        canvas.text(pile.x, column.y, format!("Pool {left}"));
    }
}

/// Before the first ask, the bots are introduced.
fn draw_opening(
    picture: &Picture,
    deal: &Scene,
    setup: &Setup,
    stage: Rect,
    canvas: &mut Canvas<'_>,
) {
    if setup.young_child {
        let centre = stage.x + stage.width / 2;
        return letters::draw("GO FISH!", centre, stage.y + 2, Style::new().cyan(), canvas);
    }
    let dealt = deal.lines.first().map(|line| words::line(line, &picture.places).bold());
    let mut lines = vec![dealt.unwrap_or_default(), Line::default()];
    for place in &picture.places {
        if let Some(Character { difficulty, line, .. }) = place.bot.map(Character::of) {
            let who = format!("{} ({difficulty})", fit(&place.name, 12));
            lines.push(Line::from(vec![format!("{who:<23}").bold(), line.into()]));
        }
    }
    let top = stage.y + LEAST_ROWS.saturating_sub(lines.len() as u16) / 2;
    for (y, line) in (top..stage.bottom()).zip(lines) {
        canvas.text(stage.x + 4, y, line);
    }
}

fn speaker(display: &Display, seat: Seat, verb: &str) -> Line<'static> {
    let name = fit(display.picture.name(seat), 18).bold();
    Line::from(vec![name, verb.to_owned().dim()]).centered()
}

fn draw_question(
    display: &Display,
    setup: &Setup,
    exchange: &Exchange,
    column: Rect,
    canvas: &mut Canvas<'_>,
) {
    if setup.young_child {
        canvas.render(speaker(display, exchange.asker, ""), column);
        let question = format!("{} ?", exchange.rank);
        let centre = column.x + column.width / 2;
        return letters::draw(&question, centre, column.y + 2, Style::new(), canvas);
    }
    canvas.render(speaker(display, exchange.asker, " asks"), column);
    let bubble = Rect { y: column.y + 1, height: 3, ..column };
    canvas.render(Block::bordered().border_type(BorderType::Rounded), bubble);
    let words = Line::raw(format!("\"{}\"", exchange.question)).bold().centered();
    canvas.render(words, Rect { y: bubble.y + 1, height: 1, ..bubble });
    // Who is asked shows at once, before they answer.
    let to = Line::from(vec!["→ ".dim(), fit(display.picture.name(exchange.target), 20).into()]);
    canvas.render(to.centered(), Rect { y: bubble.bottom(), height: 1, ..bubble });
}

fn draw_answer(
    display: &Display,
    setup: &Setup,
    exchange: &Exchange,
    has_landed: bool,
    columns: &Columns,
    canvas: &mut Canvas<'_>,
) {
    let column = columns.answer;
    let mut heading = speaker(display, exchange.target, "");
    if !setup.young_child && !exchange.given.is_empty() {
        heading = Line::from(fit(display.picture.name(exchange.target), 15).bold()).centered();
        heading.push_span(format!(": \"{}\"", exchange.answer));
    }
    canvas.render(heading, column);
    let centre = column.x + column.width / 2;
    let resting_place = if exchange.given.is_empty() {
        letters::draw("GO FISH!", centre, column.y + 2, Style::new().cyan(), canvas);
        cards_in(columns.drawn).as_position()
    } else {
        Position::new(centre - Spread::PASSED.fan(exchange.given) / 2, column.y + 1)
    };
    if has_landed {
        draw_moved(exchange, resting_place, canvas);
    }
}

/// The cards that were handed over, or the one that was drawn.
fn draw_moved(exchange: &Exchange, at: Position, canvas: &mut Canvas<'_>) {
    let place = Rect::new(at.x, at.y, 6, CARD_ROWS);
    let edge = |_: Card| match exchange.impact {
        Impact::Gain => Edge::Gained,
        Impact::Loss => Edge::Taken,
        Impact::Neutral => Edge::Plain,
    };
    match exchange.draw.map(|draw| draw.card) {
        Some(None) => cards::back(place, canvas),
        Some(Some(card)) => Spread::PASSED.draw(CardSet::from(card), place, edge, canvas),
        None => Spread::PASSED.draw(exchange.given, place, edge, canvas),
    }
}

fn on_the_way(from: Position, to: Position, frame: u16) -> Position {
    let last = FLIGHT_FRAMES - 1;
    let between = |from: u16, to: u16| {
        let sum = u32::from(from) * u32::from(last - frame) + u32::from(to) * u32::from(frame);
        (sum / u32::from(last)) as u16
    };
    Position::new(between(from.x, to.x), between(from.y, to.y))
}

fn draw_upshot(
    picture: &Picture,
    scene: &Scene,
    exchange: &Exchange,
    setup: &Setup,
    y: u16,
    canvas: &mut Canvas<'_>,
) {
    let places = &picture.places;
    if setup.young_child {
        if !scene.books.is_empty() {
            let cheer = format!(" ★ A {}! ★ ", book_noun(picture.rules));
            canvas.centred(y + 1, cheer.green().bold().reversed());
        }
        return;
    }
    match exchange.impact {
        Impact::Neutral => canvas.centred(y, words::line(&exchange.upshot, places)),
        Impact::Gain | Impact::Loss => {
            let banner = format!("  {}  ", words::plain(&exchange.upshot, places));
            canvas.centred(y, Line::styled(banner, colour_of(exchange.impact).reversed()))
        }
    };
    // As much as fits of what followed; the log has the rest.
    let mut followed = Line::default();
    for line in scene.lines.iter().skip(1).map(|line| words::line(line, places)) {
        if followed.width() + line.width() + 2 <= usize::from(COLUMNS) {
            followed.push_span(" ");
            followed.extend(line.spans.into_iter().map(|span| span.style(line.style)));
            followed.push_span(" ");
        }
    }
    canvas.centred(y + 1, followed.bold());
}
