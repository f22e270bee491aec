use std::{fmt, str::FromStr};

use super::Rank;

/// One of the four suits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    /// Every suit, in order.
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

    /// One of `CDHS`.
    pub const fn letter(self) -> char {
        ['C', 'D', 'H', 'S'][self as usize]
    }

    /// One of `♣♦♥♠`.
    pub const fn pip(self) -> char {
        ['♣', '♦', '♥', '♠'][self as usize]
    }

    /// The suit with this letter, in either case, or this pip.
    pub fn from_char(mark: char) -> Option<Suit> {
        Self::ALL
            .into_iter()
            .find(|suit| suit.letter().eq_ignore_ascii_case(&mark) || suit.pip() == mark)
    }
}

/// One of the 52 cards, ordered by rank and then by suit.
///
/// ```
/// use gofish::{Card, Rank, Suit};
///
/// let card: Card = "th".parse()?;
/// assert_eq!(card, Card::new(Rank::TEN, Suit::Hearts));
/// assert_eq!(card.to_string(), "10H");
/// # Ok::<(), gofish::ParseCardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Card(pub(super) u8);

impl Card {
    /// How many cards there are.
    pub const COUNT: usize = 52;

    /// The card of this rank and suit.
    pub const fn new(rank: Rank, suit: Suit) -> Card {
        Card(rank.0 * 4 + suit as u8)
    }

    /// The card with this [`index`](Self::index).
    pub fn from_index(index: usize) -> Option<Card> {
        (index < Self::COUNT).then_some(Card(index as u8))
    }

    /// Four times the rank's index, plus the suit's place in [`Suit::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The card's rank.
    #[inline]
    pub const fn rank(self) -> Rank {
        Rank(self.0 / 4)
    }

    /// The card's suit.
    pub const fn suit(self) -> Suit {
        Suit::ALL[self.index() % 4]
    }
}

/// The text names no card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a card is a rank (2-10, J, Q, K, A) and then a suit (C, D, H, S), such as 10H")]
pub struct ParseCardError;

impl FromStr for Card {
    type Err = ParseCardError;

    fn from_str(text: &str) -> Result<Card, ParseCardError> {
        // Phones follow a pip with the selector that makes it an emoji.
        let mut chars = text.trim().trim_end_matches('\u{fe0f}').chars();
        let suit = chars.next_back().and_then(Suit::from_char);
        Rank::from_symbol(chars.as_str())
            .zip(suit)
            .map(|(rank, suit)| Card::new(rank, suit))
            .ok_or(ParseCardError)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rank(), self.suit().letter())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
