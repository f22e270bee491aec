//! Cards, drawn as cards.

use gofish::{Card, CardSet, Rank, Suit};
use ratatui::{
    layout::Rect,
    style::{Style, Stylize},
    text::Span,
    widgets::{Block, BorderType, Clear},
};

use super::{Canvas, letters};

/// How a hand is spread: each rank's cards overlap in a fan.
#[derive(Clone, Copy)]
pub struct Spread {
    width: u16,
    /// Columns that show of a covered card. At 0, the top card carries all the suits.
    step: u16,
    gap: u16,
    /// The rank fills the card.
    large: bool,
}

/// The rows that a large card needs.
pub const LARGE_ROWS: u16 = 6;

const fn spread(width: u16, step: u16, gap: u16) -> Spread {
    Spread { width, step, gap, large: false }
}

const fn large(width: u16, step: u16, gap: u16) -> Spread {
    Spread { width, step, gap, large: true }
}

const LARGE: [Spread; 3] = [large(9, 4, 2), large(7, 4, 1), large(7, 4, 0)];
const TALL: Spread = spread(9, 4, 2);
/// From roomy to tight.
const USUAL: [Spread; 6] = [
    spread(7, 3, 2),
    spread(7, 3, 1),
    spread(5, 3, 1),
    spread(5, 2, 1),
    spread(4, 2, 1),
    spread(4, 2, 0),
];
/// It fits any hand in 78 columns.
const TIGHTEST: Spread = spread(5, 0, 1);

impl Spread {
    /// For the few cards that change hands.
    pub const PASSED: Spread = spread(6, 4, 0);

    /// The roomiest spread that fits, for cards of this many rows.
    pub fn fitting(hand: CardSet, columns: u16, rows: u16, wants_large: bool) -> Spread {
        let large = LARGE.into_iter().filter(|_| wants_large && rows >= LARGE_ROWS);
        let mut spreads = large.chain((rows > 6).then_some(TALL)).chain(USUAL);
        spreads.find(|spread| spread.total(hand) <= columns).unwrap_or(TIGHTEST)
    }

    /// The columns that one rank's cards take.
    pub fn fan(self, cards: CardSet) -> u16 {
        self.width + self.step * (cards.len() as u16).saturating_sub(1)
    }

    fn total(self, hand: CardSet) -> u16 {
        let fans = hand.ranks().iter().map(|rank| self.fan(hand.of_rank(rank)) + self.gap);
        fans.sum::<u16>().saturating_sub(self.gap)
    }

    /// The place of each rank's fan, centred in `area`.
    pub fn places(self, hand: CardSet, area: Rect) -> impl Iterator<Item = (Rank, Rect)> {
        let mut x = area.x + area.width.saturating_sub(self.total(hand)) / 2;
        hand.ranks().iter().map(move |rank| {
            let place = Rect { x, width: self.fan(hand.of_rank(rank)), ..area };
            x = place.right() + self.gap;
            (rank, place)
        })
    }

    /// Draws one rank's cards, each with the edge that `edge` gives it.
    pub fn draw(
        self,
        cards: CardSet,
        place: Rect,
        edge: impl Fn(Card) -> Edge,
        canvas: &mut Canvas<'_>,
    ) {
        for (index, card) in (0..).zip(cards.iter()) {
            let area = Rect { x: place.x + index * self.step, width: self.width, ..place };
            let edge = edge(card);
            outline(area, edge, canvas);
            let ink = if edge == Edge::Gone { ink(card).dim() } else { ink(card).bold() };
            let symbol = card.rank().symbol();
            if self.large {
                canvas.text(area.x + 1, area.y + 1, Span::styled(face(card), ink));
                let top = area.y + area.height / 2 - 1;
                letters::draw(symbol, area.x + area.width / 2, top, ink, canvas);
                continue;
            }
            // One column cannot show "10", and "1" would mislead.
            let covered = usize::from(index) + 1 < cards.len();
            if !(covered && self.step == 2 && symbol.len() > 1) {
                canvas.text(area.x + 1, area.y + 1, Span::styled(symbol, ink));
            }
            let shown = if self.step == 0 { cards } else { card.into() };
            let pips: String = shown.iter().map(|card| card.suit().pip()).collect();
            canvas.text(area.x + 1, area.y + 2, pips);
            if area.height > 4 && self.width > 5 {
                let x = area.right() - 1 - symbol.len() as u16;
                canvas.text(x, area.bottom() - 2, Span::styled(symbol, ink));
            }
        }
    }
}

/// What a card's edge says about it.
#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Plain,
    Selected,
    Gained,
    /// It is being taken from the viewer.
    Taken,
    /// It was here.
    Gone,
}

pub fn face(card: Card) -> String {
    format!("{}{}", card.rank(), card.suit().pip())
}

pub fn ink(card: Card) -> Style {
    match card.suit() {
        Suit::Diamonds | Suit::Hearts => Style::new().red(),
        Suit::Clubs | Suit::Spades => Style::new(),
    }
}

pub fn outline(area: Rect, edge: Edge, canvas: &mut Canvas<'_>) {
    let (border, style) = match edge {
        Edge::Plain => (BorderType::Rounded, Style::new()),
        Edge::Selected => (BorderType::Rounded, Style::new().cyan().bold()),
        Edge::Gained => (BorderType::Rounded, Style::new().green().bold()),
        Edge::Taken => (BorderType::Rounded, Style::new().red().bold()),
        Edge::Gone => (BorderType::LightTripleDashed, Style::new().red().dim()),
    };
    canvas.render(Clear, area);
    canvas.render(Block::bordered().border_type(border).border_style(style), area);
}

pub fn back(area: Rect, canvas: &mut Canvas<'_>) {
    outline(area, Edge::Plain, canvas);
    for y in area.y + 1..area.bottom() - 1 {
        canvas.text(area.x + 1, y, "░".repeat(usize::from(area.width) - 2).cyan());
    }
}

/// As many of `count` overlapping backs as fit in `area`.
pub fn backs(count: usize, area: Rect, canvas: &mut Canvas<'_>) {
    let count = count as u16;
    if area.height < 3 {
        let spaced = if 2 * count <= area.width { "░ " } else { "░" };
        canvas.text(area.x, area.y, spaced.repeat(count.min(area.width).into()).cyan());
        return;
    }
    for index in 0..count.min(area.width / 2 - 1) {
        back(Rect { x: area.x + 2 * index, width: 4, ..area }, canvas);
    }
}

/// A card for each book: whole if there is room, else overlapping, else a row of small tiles.
pub fn books(ranks: &[Rank], area: Rect, canvas: &mut Canvas<'_>) {
    let symbols = || ranks.iter().map(|rank| rank.symbol());
    let fits = |extra: u16, last: u16| {
        symbols().map(|symbol| symbol.len() as u16 + extra).sum::<u16>() + last <= area.width
    };
    let mut x = area.x;
    if area.height >= 3 && fits(1, 2) {
        let step_beyond_symbol = if fits(3, 0) { 3 } else { 1 };
        for symbol in symbols() {
            let width = symbol.len() as u16 + 3;
            outline(Rect { x, width, height: 3, ..area }, Edge::Gained, canvas);
            canvas.text(x + 1, area.y + 1, symbol.bold());
            x += symbol.len() as u16 + step_beyond_symbol;
        }
        return;
    }
    let (padding, gap) = if fits(3, 0) { (" ", 1) } else { ("", u16::from(fits(1, 0))) };
    for (index, symbol) in symbols().enumerate() {
        // Tiles that touch are told apart by every other one being plain.
        let tile = format!("{padding}{symbol}{padding}").green().bold();
        let tile = if gap > 0 || index % 2 == 0 { tile.reversed() } else { tile };
        x = canvas.text(x, area.y + area.height / 2, tile).right() + gap;
    }
}
