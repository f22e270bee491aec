//! Cards, drawn as cards.

use gofish::{CardSet, Rank, Suit};
use ratatui::{
    layout::Rect,
    style::{Style, Stylize},
    text::Span,
    widgets::{Block, BorderType, Clear},
};

use super::Canvas;

/// How a hand is spread: each rank's cards overlap in a fan.
#[derive(Clone, Copy)]
pub struct Spread {
    width: u16,
    /// Columns that show of a covered card. At 0, the top card carries all the suits.
    step: u16,
    gap: u16,
}

impl Spread {
    /// The roomiest spread that fits. The last fits any hand in 78 columns.
    pub fn fitting(hand: CardSet, columns: u16, tall: bool) -> Spread {
        let spreads = [
            (9, 4, 2),
            (7, 3, 2),
            (7, 3, 1),
            (5, 3, 1),
            (5, 2, 1),
            (4, 2, 1),
            (4, 2, 0),
            (5, 0, 1),
        ];
        let spreads = spreads.map(|(width, step, gap)| Spread { width, step, gap });
        let fits = |spread: &&Spread| spread.total(hand) <= columns;
        *spreads[usize::from(!tall)..].iter().find(fits).unwrap_or(&spreads[spreads.len() - 1])
    }

    fn fan(self, cards: CardSet) -> u16 {
        self.width + self.step * (cards.len() as u16 - 1)
    }

    fn total(self, hand: CardSet) -> u16 {
        hand.ranks()
            .iter()
            .map(|rank| self.fan(hand.of_rank(rank)) + self.gap)
            .sum::<u16>()
            .saturating_sub(self.gap)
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

    /// Draws one rank's cards.
    pub fn draw(self, cards: CardSet, place: Rect, edge: Style, canvas: &mut Canvas<'_>) {
        for (index, card) in (0..).zip(cards.iter()) {
            let area = Rect { x: place.x + index * self.step, width: self.width, ..place };
            let ink = if matches!(card.suit(), Suit::Diamonds | Suit::Hearts) {
                Style::new().red()
            } else {
                Style::new()
            };
            blank(area, edge, canvas);
            let (symbol, pip) = (card.rank().symbol(), card.suit().pip().to_string());
            // One column cannot show "10", and "1" would mislead.
            let covered = usize::from(index) + 1 < cards.len();
            if !(covered && self.step == 2 && symbol.len() > 1) {
                canvas.text(area.x + 1, area.y + 1, Span::styled(symbol, ink.bold()));
            }
            let pips = if self.step == 0 {
                cards.iter().map(|card| card.suit().pip()).collect()
            } else {
                pip
            };
            canvas.text(area.x + 1, area.y + 2, pips);
            if area.height > 4 && self.width > 5 {
                canvas.text(
                    area.right() - 1 - symbol.len() as u16,
                    area.bottom() - 2,
                    Span::styled(symbol, ink.bold()),
                );
            }
        }
    }
}

pub fn blank(area: Rect, edge: Style, canvas: &mut Canvas<'_>) {
    canvas.render(Clear, area);
    canvas.render(Block::bordered().border_type(BorderType::Rounded).border_style(edge), area);
}

pub fn back(area: Rect, canvas: &mut Canvas<'_>) {
    blank(area, Style::new(), canvas);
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
