use super::{Card, CardSet, Preset, Rank, RankSet, Seat};

/// The rules of one game. Start from a [`Preset`] and change any field.
///
/// ```
/// use gofish::{BookSize, Preset};
///
/// let mut rules = Preset::Bicycle.rules(4);
/// rules.book = BookSize::Pair;
/// assert!(rules.check().is_ok());
/// rules.hand_size = 14;
/// assert_eq!(rules.check().unwrap_err().to_string(), "4 hands of 14 need more than the deck's 52 cards");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Rules {
    /// From 2 to 6.
    pub players: u8,
    /// Cards dealt to each player.
    pub hand_size: u8,
    /// What a book is.
    pub book: BookSize,
    /// The mover goes again after being handed cards.
    pub again_after_hit: bool,
    /// The mover shows a drawn card of the rank that they asked for, and goes again.
    pub again_after_lucky_draw: bool,
    /// The mover goes again after laying a book.
    pub again_after_book: bool,
    /// Who is next after a miss. After a hit that ends a turn it is always the player to the left.
    pub pass_to: PassTo,
    /// What running out of cards does.
    pub empty_hand: EmptyHand,
    /// When play stops.
    pub ending: Ending,
}

/// How many cards of a rank make a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum BookSize {
    /// All four.
    Four,
    /// Any two.
    Pair,
}

/// Who gets the turn after a miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum PassTo {
    /// The next seat.
    Left,
    /// The player who said "Go fish".
    Asked,
}

/// What running out of cards does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum EmptyHand {
    /// The player draws one card as their turn begins, and sits out once the pool is empty.
    DrawsOne,
    /// The game ends at once.
    EndsGame,
}

/// When play stops. The last book always ends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Ending {
    /// When nobody can equal the leader: at seven books, for two players and books of four.
    LeaderUncatchable,
    /// When every book is made.
    AllBooks,
    /// When the last card is drawn.
    PoolEmpty,
}

/// Why a set of rules cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// Too few or too many players.
    #[error("a game takes 2 to 6 players, not {0}")]
    Players(u8),
    /// Hands of no cards.
    #[error("each player must be dealt at least one card")]
    NothingDealt,
    /// The deal needs more than 52 cards.
    #[error("{players} hands of {hand_size} need more than the deck's 52 cards")]
    DealTooLarge {
        /// The number of hands.
        players: u8,
        /// The cards in each.
        hand_size: u8,
    },
    /// The game would be over before its first ask.
    #[error("the game ends on an empty pool, but the deal leaves no pool")]
    NoPool,
}

impl Rules {
    /// The assignment's two-player game.
    pub const CLASSIC: Rules = Preset::Classic.rules(2);

    /// Whether a game can be played by these rules.
    #[inline]
    pub const fn check(&self) -> Result<(), RulesError> {
        let Rules { players, hand_size, .. } = *self;
        let dealt = players as usize * hand_size as usize;
        if players < 2 || players as usize > Seat::MAX {
            Err(RulesError::Players(players))
        } else if hand_size == 0 {
            Err(RulesError::NothingDealt)
        } else if dealt > Card::COUNT {
            Err(RulesError::DealTooLarge { players, hand_size })
        } else if dealt == Card::COUNT && matches!(self.ending, Ending::PoolEmpty) {
            Err(RulesError::NoPool)
        } else {
            Ok(())
        }
    }

    /// The seats in play, in order.
    #[inline]
    pub fn seats(&self) -> impl DoubleEndedIterator<Item = Seat> + Clone + use<> {
        (0..self.players.min(Seat::MAX as u8)).map(Seat)
    }

    /// The seat after `seat`.
    #[inline]
    pub const fn left_of(&self, seat: Seat) -> Seat {
        if self.players == 2 {
            return Seat(!seat.0 & 1);
        }
        let next = seat.0 + 1;
        Seat(if next < self.players && next < Seat::MAX as u8 { next } else { 0 })
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::CLASSIC
    }
}

impl BookSize {
    /// The cards in one book.
    #[inline]
    pub const fn cards(self) -> usize {
        match self {
            BookSize::Four => 4,
            BookSize::Pair => 2,
        }
    }

    /// The books in one deck.
    #[inline]
    pub const fn books_in_deck(self) -> usize {
        Card::COUNT / self.cards()
    }

    /// The ranks of which `hand` holds a book.
    #[inline]
    pub(super) fn ranks_to_lay(self, hand: CardSet) -> RankSet {
        let [a, b, c, d] = [0, 1, 2, 3].map(|suit| hand.0 >> suit);
        let books = match self {
            BookSize::Four => a & b & c & d,
            BookSize::Pair => (a | b) & (c | d) | a & b | c & d,
        };
        RankSet(books & RankSet::FULL.0)
    }

    /// A book of `rank` in `hand`, if there is one: of three cards, the lower two make the pair.
    #[inline]
    pub(super) fn find(self, hand: CardSet, rank: Rank) -> Option<CardSet> {
        let held = hand.of_rank(rank);
        match self {
            BookSize::Four => (held == CardSet::FULL.of_rank(rank)).then_some(held),
            BookSize::Pair => (held.len() >= 2).then(|| held.iter().take(2).collect()),
        }
    }
}
