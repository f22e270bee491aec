use std::ffi::c_char;

use crate::{Card, Rank, Suit};

/// A playing card.
///
/// The library writes capitals, and ten as {'T', 0}. From a caller it also
/// takes lower case, and {'1', '0'} or {'1', 0} for ten. Where a rank travels
/// as one char, ten is 'T'; '1' and lower case are accepted.
#[repr(C)]
pub struct TemplateCard {
    /// 'C', 'D', 'H' or 'S'.
    pub suit: c_char,
    /// rank[0] is one of 2 3 4 5 6 7 8 9 T J Q K A. rank[1] is written as 0,
    /// and is read only after a '1'.
    pub rank: [c_char; 2],
}

impl TemplateCard {
    pub(super) const BLANK: TemplateCard = TemplateCard { suit: 0, rank: [0; 2] };

    /// Reads a card where it lies. C may leave `rank[1]` uninitialised but after a '1', so a caller's
    /// card is never copied whole, nor borrowed.
    ///
    /// # Safety
    /// `card` points to a card whose `suit` and `rank[0]` are set, and after a '1' its `rank[1]`.
    pub(super) unsafe fn read(card: *const TemplateCard) -> Face {
        // SAFETY: the caller's promise.
        let (suit, first) = unsafe { ((*card).suit, (*card).rank[0]) };
        // SAFETY: the caller's promise, since this is read only after a '1'.
        let is_teen = first as u8 == b'1' && !matches!(unsafe { (*card).rank[1] } as u8, b'0' | 0);
        Face {
            rank: if is_teen { None } else { rank_from_char(first) },
            suit: Suit::from_char((suit as u8).into()),
        }
    }
}

/// What a caller's card says, as far as it makes sense.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub(super) rank: Option<Rank>,
    suit: Option<Suit>,
}

impl Face {
    pub(super) fn card(self) -> Option<Card> {
        Some(Card::new(self.rank?, self.suit?))
    }
}

/// The card that a caller points to, if it is one.
///
/// # Safety
/// `card` is NULL, or as [`TemplateCard::read`] needs it.
pub(super) unsafe fn card_at(card: *const TemplateCard) -> Option<Card> {
    if card.is_null() {
        return None;
    }
    // SAFETY: the caller's promise.
    unsafe { TemplateCard::read(card) }.card()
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
