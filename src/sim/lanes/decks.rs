//! Sixteen decks. Suits make no difference to play with books of four, so they hold ranks.

use super::{Dice, LANES, Lanes};
use crate::{Card, Deck, simd::*};

const BITS_A_CARD: u32 = 4;
const CARDS_A_WORD: usize = 8;

/// By place from the top, and then by lane.
#[derive(Clone)]
pub(super) struct Decks(Aligned<[[u32; LANES]; Card::COUNT]>);

impl Decks {
    #[inline(always)]
    pub(super) fn all(deck: &Deck) -> Decks {
        Decks(Aligned(deck.cards().map(|card| [card.rank().index() as u32; LANES])))
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, deck: &Deck) {
        for (place, card) in self.0.0.iter_mut().zip(deck.cards()) {
            place[lane] = card.rank().index() as u32;
        }
    }

    /// Shuffles all but the top `kept` cards, as the engine does.
    #[inline(always)]
    pub(super) fn shuffle<S: Simd>(&mut self, simd: S, kept: usize, dice: &mut Dice<S>) {
        let places = &mut self.0.0[kept..];
        for last in (1..places.len()).rev() {
            let others = dice.below(Lanes::splat(simd, last as u32 + 1)).to_array();
            for (lane, other) in others.into_iter().enumerate() {
                let rank = places[last][lane];
                places[last][lane] = std::mem::replace(&mut places[other as usize][lane], rank);
            }
        }
    }
}

/// Decks packed into a few vectors, since each lane draws from its own place and a gather is slow.
#[derive(Clone, Copy)]
pub(super) struct PackedDecks<S: Simd>([Lanes<S>; Card::COUNT.div_ceil(CARDS_A_WORD)]);

impl<S: Simd> PackedDecks<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, decks: &Decks) -> Self {
        let mut words = [Lanes::splat(simd, 0); _];
        for (word, places) in words.iter_mut().zip(decks.0.0.chunks(CARDS_A_WORD)) {
            for ranks in places.iter().rev() {
                *word = (*word << BITS_A_CARD) | Lanes::load_array_ref(simd, ranks);
            }
        }
        PackedDecks(words)
    }

    /// Each lane's rank at its own place.
    #[inline(always)]
    pub(super) fn rank_at(&self, places: Lanes<S>) -> Lanes<S> {
        let word_numbers = places >> CARDS_A_WORD.ilog2();
        let mut word = self.0[0];
        for (number, &later) in self.0.iter().enumerate().skip(1) {
            word = word_numbers.simd_eq(number as u32).select(later, word);
        }
        (word >> ((places & (CARDS_A_WORD as u32 - 1)) * BITS_A_CARD)) & ((1 << BITS_A_CARD) - 1)
    }
}
