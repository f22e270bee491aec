use std::{fmt, ops};

use super::{Card, Rank, RankSet};

/// A set of cards in one machine word, four bits a rank.
///
/// ```
/// use gofish::{Card, CardSet, Rank};
///
/// let hand: CardSet = ["5C", "9C", "5D"].iter().map(|name| name.parse::<Card>()).collect::<Result<_, _>>()?;
/// assert_eq!(hand.of_rank(Rank::FIVE).len(), 2);
/// assert_eq!(hand.ranks().len(), 2);
/// # Ok::<(), gofish::ParseCardError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "Array<Card>"))]
pub struct CardSet(pub(super) u64);

impl CardSet {
    /// No cards.
    pub const EMPTY: CardSet = CardSet(0);
    /// All 52 cards.
    pub const FULL: CardSet = CardSet((1 << Card::COUNT) - 1);

    /// The lowest `count` cards of the deck, or all of it.
    pub(super) fn lowest(count: usize) -> CardSet {
        CardSet((1 << count.min(Card::COUNT)) - 1)
    }

    /// The set as a word in which bit [`Card::index`] stands for each card.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// How many cards the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no card.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set holds `card`.
    #[inline]
    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.0 & 1 != 0
    }

    /// The set's cards of one rank.
    #[inline]
    pub const fn of_rank(self, rank: Rank) -> CardSet {
        CardSet(self.0 & 0xF << (4 * rank.0))
    }

    /// The ranks of which the set holds a card.
    #[inline]
    pub const fn ranks(self) -> RankSet {
        let pairs = self.0 | self.0 >> 1;
        RankSet((pairs | pairs >> 2) & RankSet::FULL.0)
    }

    /// The cards, lowest first.
    pub fn iter(self) -> impl Iterator<Item = Card> + Clone {
        set_bits(self.0).map(Card)
    }
}

/// The places of a word's set bits, lowest first.
#[inline]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let place = (word != 0).then_some(word.trailing_zeros() as u8)?;
        word &= word - 1;
        Some(place)
    })
}

impl From<Card> for CardSet {
    #[inline]
    fn from(card: Card) -> CardSet {
        CardSet(1 << card.0)
    }
}

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> CardSet {
        cards.into_iter().fold(CardSet::EMPTY, |set, card| set | card.into())
    }
}

impl ops::BitOr for CardSet {
    type Output = CardSet;

    #[inline]
    fn bitor(self, other: CardSet) -> CardSet {
        CardSet(self.0 | other.0)
    }
}

impl ops::BitOrAssign for CardSet {
    #[inline]
    fn bitor_assign(&mut self, other: CardSet) {
        *self = *self | other;
    }
}

impl ops::Sub for CardSet {
    type Output = CardSet;

    #[inline]
    fn sub(self, other: CardSet) -> CardSet {
        CardSet(self.0 & !other.0)
    }
}

impl ops::SubAssign for CardSet {
    #[inline]
    fn sub_assign(&mut self, other: CardSet) {
        *self = *self - other;
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
