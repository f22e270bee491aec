use std::ffi::c_char;

use crate::{Card, Rank, Suit};

/// A playing card.
///
/// The library writes capitals, and ten as {'T', 0}. From a caller it also
/// takes lower case, and {'1', '0'} or {'1', 0} for ten. Where a rank travels
/// as one char, ten is 'T'; '1' and lower case are accepted.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TemplateCard {
    /// 'C', 'D', 'H' or 'S'.
    pub suit: c_char,
    /// rank[0] is one of 2 3 4 5 6 7 8 9 T J Q K A. rank[1] is written as 0,
    /// and is read only after a '1'.
    pub rank: [c_char; 2],
}

impl TemplateCard {
    pub(super) const BLANK: TemplateCard = TemplateCard { suit: 0, rank: [0; 2] };

    pub(super) fn rank(&self) -> Option<Rank> {
        let is_teen = self.rank[0] as u8 == b'1' && !matches!(self.rank[1] as u8, b'0' | 0);
        rank_from_char(self.rank[0]).filter(|_| !is_teen)
    }

    pub(super) fn to_card(self) -> Option<Card> {
        Some(Card::new(self.rank()?, Suit::from_char((self.suit as u8).into())?))
    }
}

impl From<Card> for TemplateCard {
    fn from(card: Card) -> TemplateCard {
        TemplateCard { suit: card.suit().letter() as c_char, rank: [rank_to_char(card.rank()), 0] }
    }
}

pub(super) fn rank_from_char(rank: c_char) -> Option<Rank> {
    match rank as u8 {
        b'1' => Some(Rank::TEN),
        letter => Rank::from_letter(letter.into()),
    }
}

pub(super) fn rank_to_char(rank: Rank) -> c_char {
    rank.letter() as c_char
}
