use std::fmt;

use super::{Card, CardSet, Rank, Seat};

/// Something that happened, as one seat saw it. A `card` is `None` where it was hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "event", rename_all = "snake_case"))]
pub enum Event {
    /// `seat` was dealt one card.
    Dealt { seat: Seat, card: Option<Card> },
    /// It is `seat`'s turn: `again` if they earned it with their last ask.
    Turn { seat: Seat, again: bool },
    /// `seat` began a turn with no cards and drew one.
    Refilled { seat: Seat, card: Option<Card> },
    /// `seat` asked `target` for `rank` and was handed `cards`.
    Hit { seat: Seat, target: Seat, rank: Rank, cards: CardSet },
    /// `seat` asked `target` for `rank` and was told "Go fish".
    Missed { seat: Seat, target: Seat, rank: Rank },
    /// `seat` drew after a miss. A `lucky` card is of the rank asked for, earns another turn and is
    /// shown to all; without [`again_after_lucky_draw`](super::Rules::again_after_lucky_draw) no
    /// card is lucky.
    Fished { seat: Seat, card: Option<Card>, lucky: bool },
    /// `seat` laid down `cards`, a book of `rank`.
    Booked { seat: Seat, rank: Rank, cards: CardSet },
    /// The game is over.
    Ended { reason: EndReason },
}

impl Event {
    /// An English sentence with the names that `name` gives. A later release may reword it.
    pub fn text(self, name: impl Fn(Seat) -> String) -> String {
        let one = |card: Option<Card>| card.map_or("a card".to_owned(), |card| card.to_string());
        let all =
            |cards: CardSet| Vec::from_iter(cards.iter().map(|card| card.to_string())).join(" ");
        let asks = |seat, target, rank: Rank| {
            format!("{} asks {} for {}", name(seat), name(target), rank.plural())
        };
        match self {
            Event::Dealt { seat, card } => format!("{} is dealt {}.", name(seat), one(card)),
            Event::Turn { seat, again: false } => format!("It is {}'s turn.", name(seat)),
            Event::Turn { seat, again: true } => format!("{} goes again.", name(seat)),
            Event::Refilled { seat, card } => {
                format!("{} has no cards, and draws {}.", name(seat), one(card))
            }
            Event::Hit { seat, target, rank, cards } => {
                format!("{} and gets {}.", asks(seat, target, rank), all(cards))
            }
            Event::Missed { seat, target, rank } => {
                format!("{}. Go fish!", asks(seat, target, rank))
            }
            Event::Fished { seat, card, lucky: false } => {
                format!("{} draws {}.", name(seat), one(card))
            }
            Event::Fished { seat, card, lucky: true } => {
                format!("{} draws {}, the rank asked for.", name(seat), one(card))
            }
            Event::Booked { seat, cards, .. } => {
                format!("{} lays down {}.", name(seat), all(cards))
            }
            Event::Ended { .. } => "The game is over.".to_owned(),
        }
    }
}

/// [`Event::text`], with names such as "Player 1".
impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(|seat| seat.to_string()))
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum EndReason {
    /// Every book is made.
    AllBooks,
    /// Nobody can equal the leader.
    LeaderUncatchable,
    /// The last card was drawn.
    PoolEmpty,
    /// A player ran out of cards.
    EmptyHand,
    /// [`Game::STALEMATE_MISSES`](super::Game::STALEMATE_MISSES) asks in a row missed, with nothing
    /// left to draw.
    Stalemate,
}

/// An event with every card face up. Whoever runs the game hands each player only
/// [`seen_by`](Self::seen_by) their seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableEvent(pub(super) Event);

impl TableEvent {
    /// The event without the cards that `viewer` may not see.
    #[inline]
    pub fn seen_by(self, viewer: Seat) -> Event {
        self.hiding(|seat| seat != viewer)
    }

    /// The event as an onlooker saw it.
    #[inline]
    pub fn seen_by_all(self) -> Event {
        self.hiding(|_| true)
    }

    #[inline]
    fn hiding(self, is_hidden: impl Fn(Seat) -> bool) -> Event {
        let mut event = self.0;
        if let Event::Dealt { seat, card }
        | Event::Refilled { seat, card }
        | Event::Fished { seat, card, lucky: false } = &mut event
            && is_hidden(*seat)
        {
            *card = None;
        }
        event
    }

    /// The event with nothing hidden, for a referee.
    #[inline]
    pub const fn revealed(self) -> Event {
        self.0
    }
}
