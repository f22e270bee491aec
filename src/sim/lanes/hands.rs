//! A player's cards and books in one word.

use super::{Lanes, Mask};
use crate::{Rank, View, simd::*};

/// The low bit of each rank's count.
const ONE_OF_EACH: u32 = 0x0155_5555;
const CARDS: u32 = 3 * ONE_OF_EACH;
/// Where the count of books starts.
const BOOKS_AT: u32 = 28;

/// From the bottom, two bits count the cards of each rank; a fourth card makes a book at once.
#[derive(Clone, Copy)]
pub(super) struct Hands<S: Simd>(pub(super) Lanes<S>);

/// The word for the view's own seat.
#[inline(always)]
pub(super) fn word_of(view: View<'_>) -> u32 {
    let count = |rank: Rank| (view.hand().of_rank(rank).len() as u32) << (2 * rank.index());
    Rank::all().map(count).sum::<u32>() | (view.book_count(view.seat()) as u32) << BOOKS_AT
}

impl<S: Simd> Hands<S> {
    #[inline(always)]
    pub(super) fn books(self) -> Lanes<S> {
        self.0 >> BOOKS_AT
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> Mask<S> {
        (self.0 & CARDS).simd_eq(0)
    }

    /// Gives up every card of a rank where `is_asked`, and says how many those were.
    #[inline(always)]
    pub(super) fn give(&mut self, ranks: Lanes<S>, is_asked: Mask<S>) -> Lanes<S> {
        let at = ranks + ranks;
        let counts = (self.0 >> at) & is_asked.to_vector().cast_unsigned() & 3;
        self.0 -= counts << at;
        counts
    }

    /// Takes so many cards of a rank, and says where they made a book.
    #[inline(always)]
    pub(super) fn take(&mut self, ranks: Lanes<S>, counts: Lanes<S>) -> Mask<S> {
        let at = ranks + ranks;
        let four = (((self.0 >> at) & 3) + counts) & 4;
        self.0 += ((counts - four) << at) + (four << (BOOKS_AT - 2));
        four.simd_eq(4)
    }

    #[inline(always)]
    pub(super) fn ranks(self) -> Ranks<S> {
        Ranks((self.0 | (self.0 >> 1)) & ONE_OF_EACH)
    }
}

/// A set of ranks, as the low bit of each rank's two.
#[derive(Clone, Copy)]
pub(super) struct Ranks<S: Simd>(pub(super) Lanes<S>);

impl<S: Simd> Ranks<S> {
    #[inline(always)]
    pub(super) fn counted(self) -> CountedRanks<S> {
        let by_twos = (self.0 + (self.0 >> 2)) & 0x3333_3333;
        CountedRanks { held: self.0, running_counts: by_twos * 0x1111_1111 }
    }
}

#[derive(Clone, Copy)]
pub(super) struct CountedRanks<S: Simd> {
    held: Lanes<S>,
    /// A nibble spans two ranks. Each counts those held up to its own, so the top one counts them all.
    running_counts: Lanes<S>,
}

impl<S: Simd> CountedRanks<S> {
    #[inline(always)]
    pub(super) fn count(self) -> Lanes<S> {
        self.running_counts >> 28
    }

    /// The rank that has `n` held ranks under it.
    #[inline(always)]
    pub(super) fn nth(self, n: Lanes<S>) -> Lanes<S> {
        let (zero, wanted) = (Lanes::splat(n.simd, 0), (n + 1).cast_signed());
        // A binary search for the first nibble that counts as many as are wanted.
        let mut at = zero;
        for bits in [16, 8, 4] {
            let passed = (self.running_counts >> (at + (bits - 4))) & 0xF;
            at += wanted.simd_gt(passed.cast_signed()).to_vector().cast_unsigned() & bits;
        }
        // It is that nibble's upper rank if that is held and is the last one wanted.
        let is_last = ((self.running_counts >> at) & 0xF).cast_signed().simd_eq(wanted);
        (at >> 1) + ((self.held >> (at + 2)) & is_last.to_vector().cast_unsigned() & 1)
    }
}
