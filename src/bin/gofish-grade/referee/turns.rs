//! A game's lines, grouped into turns.

use gofish::{Card, CardSet, Rank, Seat};

use super::line::Line;

/// The hand and books as printed. A part is `None` if it was not.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub hand: Option<Vec<Card>>,
    pub books: [Option<Vec<Rank>>; 2],
}

impl Table {
    pub fn cards(&self) -> Option<CardSet> {
        Some(self.hand.as_ref()?.iter().copied().collect())
    }

    pub fn is_complete(&self) -> bool {
        self.hand.is_some() && self.books.iter().all(Option::is_some)
    }
}

pub struct Turn<'a> {
    pub before: Table,
    pub after: Table,
    pub mover: Seat,
    /// `None` where the mover held nothing to ask for.
    pub rank: Option<Rank>,
    pub was_prompted: bool,
    /// From the ask to the next one.
    pub lines: &'a [Line],
}

impl Turn<'_> {
    /// Whether the ask hit, if the lines say.
    pub fn hit(&self) -> Option<bool> {
        self.lines.iter().find_map(|line| match line {
            Line::Has(holder, _) if *holder != self.mover => Some(true),
            Line::HasNo | Line::GoFish(_) => Some(false),
            _ => None,
        })
    }

    /// The card drawn after a miss, if it was shown. Any other draw refills an empty hand.
    pub fn shown_draw(&self) -> Option<Card> {
        let mut draws = self
            .lines
            .iter()
            .filter_map(|line| if let Line::GoFish(card) = line { Some(*card) } else { None });
        draws.next()?.filter(|_| self.hit() == Some(false))
    }

    /// The mover's new books: those that the table gains, or else those that are announced.
    pub fn new_books(&self) -> Vec<Rank> {
        let announced = self.lines.iter().filter_map(|line| match *line {
            Line::Booked(seat, rank) if seat == self.mover => rank,
            _ => None,
        });
        let (Some(before), Some(after)) =
            (&self.before.books[self.mover.index()], &self.after.books[self.mover.index()])
        else {
            return announced.collect();
        };
        // A ten kept as '0' looks like an unused slot, so its announcement counts too.
        let listed = after.iter().copied().filter(|rank| !before.contains(rank));
        listed
            .chain(announced.filter(|&rank| rank == Rank::TEN && !after.contains(&rank)))
            .collect()
    }

    pub fn describe(&self) -> String {
        let hand =
            self.before.hand.iter().flatten().map(Card::to_string).collect::<Vec<_>>().join(" ");
        format!(
            "{} asks for {}, with Player 1 holding {hand}",
            self.mover,
            self.rank.map_or("nothing", Rank::symbol)
        )
    }
}

/// The last of each part that `lines` print.
fn table(lines: &[Line]) -> Table {
    let mut table = Table::default();
    for line in lines {
        match line {
            Line::Hand(Seat::FIRST, cards) => {
                table.hand = Some(cards.iter().map(|(card, _)| *card).collect())
            }
            Line::Books(seat, ranks) => table.books[seat.index()] = Some(ranks.clone()),
            _ => {}
        }
    }
    table
}

pub fn split(lines: &[Line]) -> Vec<Turn<'_>> {
    let ask = |line: &Line| match *line {
        Line::Typed(rank) => Some((Seat::FIRST, rank)),
        Line::Prompt(Seat::SECOND, rank) => Some((Seat::SECOND, rank)),
        _ => None,
    };
    let asks = lines.iter().filter_map(ask);
    let between: Vec<&[Line]> = lines.split(|line| ask(line).is_some()).collect();
    asks.zip(between.windows(2))
        .map(|((mover, rank), around)| Turn {
            before: table(around[0]),
            after: table(around[1]),
            mover,
            rank,
            was_prompted: mover == Seat::SECOND
                || around[0].iter().any(|line| matches!(line, Line::Prompt(Seat::FIRST, _))),
            lines: around[1],
        })
        .collect()
}
