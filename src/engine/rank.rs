use std::{fmt, str::FromStr};

use super::Card;

/// One of the thirteen ranks, ordered from two to ace.
///
/// It parses from what people type:
///
/// ```
/// use gofish::Rank;
///
/// for typed in ["10", "t", " Tens ", "10's", "10H"] {
///     assert_eq!(typed.parse(), Ok(Rank::TEN));
/// }
/// assert!("1".parse::<Rank>().is_err());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Rank(pub(super) u8);

/// Each rank's symbol, name and plural.
const SPELLINGS: [[&str; 3]; Rank::COUNT] = [
    ["2", "two", "twos"],
    ["3", "three", "threes"],
    ["4", "four", "fours"],
    ["5", "five", "fives"],
    ["6", "six", "sixes"],
    ["7", "seven", "sevens"],
    ["8", "eight", "eights"],
    ["9", "nine", "nines"],
    ["10", "ten", "tens"],
    ["J", "jack", "jacks"],
    ["Q", "queen", "queens"],
    ["K", "king", "kings"],
    ["A", "ace", "aces"],
];
const LETTERS: &[u8; Rank::COUNT] = b"23456789TJQKA";

#[allow(missing_docs, reason = "the names say it all")]
impl Rank {
    pub const TWO: Rank = Rank(0);
    pub const THREE: Rank = Rank(1);
    pub const FOUR: Rank = Rank(2);
    pub const FIVE: Rank = Rank(3);
    pub const SIX: Rank = Rank(4);
    pub const SEVEN: Rank = Rank(5);
    pub const EIGHT: Rank = Rank(6);
    pub const NINE: Rank = Rank(7);
    pub const TEN: Rank = Rank(8);
    pub const JACK: Rank = Rank(9);
    pub const QUEEN: Rank = Rank(10);
    pub const KING: Rank = Rank(11);
    pub const ACE: Rank = Rank(12);
}

impl Rank {
    /// How many ranks there are.
    pub const COUNT: usize = 13;

    /// Every rank, from two to ace.
    pub fn all() -> impl DoubleEndedIterator<Item = Rank> + ExactSizeIterator + Clone {
        (0..Self::COUNT as u8).map(Rank)
    }

    /// The rank with this [`index`](Self::index).
    pub fn from_index(index: usize) -> Option<Rank> {
        (index < Self::COUNT).then_some(Rank(index as u8))
    }

    /// 0 for a two, up to 12 for an ace.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The rank with this [`letter`](Self::letter), in either case.
    pub fn from_letter(letter: char) -> Option<Rank> {
        Some(match letter.to_ascii_uppercase() {
            digit @ '2'..='9' => Rank(digit as u8 - b'2'),
            'T' => Rank::TEN,
            'J' => Rank::JACK,
            'Q' => Rank::QUEEN,
            'K' => Rank::KING,
            'A' => Rank::ACE,
            _ => return None,
        })
    }

    /// One of `23456789TJQKA`.
    pub const fn letter(self) -> char {
        LETTERS[self.index()] as char
    }

    /// As printed on a card: `"2"`, `"10"`, `"J"`.
    pub const fn symbol(self) -> &'static str {
        SPELLINGS[self.index()][0]
    }

    /// In English: `"six"`.
    pub const fn name(self) -> &'static str {
        SPELLINGS[self.index()][1]
    }

    /// In English: `"sixes"`.
    pub const fn plural(self) -> &'static str {
        SPELLINGS[self.index()][2]
    }

    pub(super) fn from_symbol(text: &str) -> Option<Rank> {
        match text.as_bytes() {
            b"10" => Some(Rank::TEN),
            &[letter] => Rank::from_letter(letter.into()),
            _ => None,
        }
    }

    fn from_word(text: &str) -> Option<Rank> {
        Self::all().find(|rank| {
            text.eq_ignore_ascii_case(rank.name()) || text.eq_ignore_ascii_case(rank.plural())
        })
    }
}

/// The text names no rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a rank is one of 2 3 4 5 6 7 8 9 10 J Q K A")]
pub struct ParseRankError;

impl FromStr for Rank {
    type Err = ParseRankError;

    fn from_str(text: &str) -> Result<Rank, ParseRankError> {
        let text = text.trim();
        let stem = text
            .strip_suffix(['s', 'S'])
            .and_then(|rest| rest.strip_suffix(['\'', '’']))
            .unwrap_or(text);
        Rank::from_symbol(stem)
            .or_else(|| Rank::from_word(stem))
            .or_else(|| text.parse().ok().map(Card::rank))
            .ok_or(ParseRankError)
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.symbol())
    }
}

impl fmt::Debug for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
