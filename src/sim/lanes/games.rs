//! The rules again, without a branch, for two players and books of four.
//!
//! With those, once the pool is empty every ask hits and a hand is empty only when all the books are made.
//! So a miss always has a card to draw, nobody sits out, and there is no stalemate.

use super::{Choice, Dice, Hands, LANES, Lanes, Mask, PackedDecks};
use crate::{Card, EmptyHand, Ending, Rank, Rules, simd::*};

/// Sixteen games. A lane whose game is over stands still.
#[derive(Clone, Copy)]
pub(super) struct Games<'a, S: Simd> {
    rules: &'a Rules,
    decks: &'a PackedDecks<S>,
    mover: Hands<S>,
    waiter: Hands<S>,
    /// Where the mover is not the player who moved first.
    has_turn_changed: Mask<S>,
    /// Cards gone from the top of the deck.
    drawn: Lanes<S>,
    in_play: Mask<S>,
    asks: Lanes<S>,
}

/// How sixteen games ended.
pub(in crate::sim) struct Endings {
    /// The books of the player who moved first, and of the other.
    pub(in crate::sim) books: [[u32; LANES]; 2],
    pub(in crate::sim) asks: [u32; LANES],
    /// A bit for each lane whose game may not be the scalar engine's, and must be played there.
    pub(super) doubtful: u64,
}

impl Endings {
    #[inline(always)]
    pub(in crate::sim) fn is_doubtful(&self, lane: usize) -> bool {
        self.doubtful >> lane & 1 == 1
    }
}

impl<'a, S: Simd> Games<'a, S> {
    /// Games in which a turn has begun.
    #[inline(always)]
    pub(super) fn resume(
        rules: &'a Rules,
        decks: &'a PackedDecks<S>,
        [mover, waiter]: [Hands<S>; 2],
        drawn: usize,
    ) -> Self {
        let simd = mover.0.simd;
        Games {
            rules,
            decks,
            mover,
            waiter,
            has_turn_changed: Mask::splat(simd, false),
            drawn: Lanes::splat(simd, drawn as u32),
            in_play: Mask::splat(simd, true),
            asks: Lanes::splat(simd, 0),
        }
    }

    #[inline(always)]
    pub(super) fn deal(simd: S, rules: &'a Rules, decks: &'a PackedDecks<S>) -> Self {
        let mut hands = [Hands(Lanes::splat(simd, 0)); 2];
        let mut drawn = 0;
        for hand in &mut hands {
            for _ in 0..rules.hand_size {
                hand.take(decks.rank_at(Lanes::splat(simd, drawn)), Lanes::splat(simd, 1));
                drawn += 1;
            }
        }
        let mut games = Games::resume(rules, decks, hands, drawn as usize);
        games.begin_turn();
        games
    }

    /// Until every game is over.
    pub(super) fn play_out(
        mut self,
        simd: S,
        mut choice: impl Choice<S>,
        mut dice: Dice<S>,
    ) -> Endings {
        vectorised!(simd, {
            while self.in_play.any_true() {
                let candidates =
                    choice.candidates(self.mover.ranks(), self.has_turn_changed).counted();
                self.ask(candidates.nth(dice.below(candidates.count())), &mut choice);
            }
            let (mover, waiter) = (self.mover.books(), self.waiter.books());
            let first = self.has_turn_changed.select(waiter, mover);
            Endings {
                books: [first.to_array(), (mover + waiter - first).to_array()],
                asks: self.asks.to_array(),
                doubtful: dice.doubtful().to_bitmask(),
            }
        })
    }

    #[inline(always)]
    pub(super) fn ask(&mut self, ranks: Lanes<S>, choice: &mut impl Choice<S>) {
        choice.hear_ask(ranks, self.has_turn_changed);
        let rule = |is_on| Mask::splat(ranks.simd, is_on);
        self.asks += ones_where(self.in_play);
        let given = self.waiter.give(ranks, self.in_play);
        let is_miss = given.simd_eq(0);
        let fished = ones_where(is_miss & self.in_play);
        let gained = is_miss.select(self.decks.rank_at(self.drawn), ranks);
        self.drawn += fished;
        let is_book = self.mover.take(gained, given + fished);

        let is_lucky = is_miss & gained.simd_eq(ranks);
        let goes_again = (!is_miss & rule(self.rules.again_after_hit))
            | (is_lucky & rule(self.rules.again_after_lucky_draw))
            | (is_book & rule(self.rules.again_after_book));
        let (mover, waiter) = (self.mover.0, self.waiter.0);
        self.mover.0 = goes_again.select(mover, waiter);
        self.waiter.0 = goes_again.select(waiter, mover);
        self.has_turn_changed ^= !goes_again;
        self.begin_turn();
    }

    #[inline(always)]
    fn begin_turn(&mut self) {
        self.in_play &= !self.is_over();
        let needs_card = self.mover.is_empty() & self.in_play;
        if needs_card.any_true() {
            self.mover.take(self.decks.rank_at(self.drawn), ones_where(needs_card));
            self.drawn += ones_where(needs_card);
            self.in_play &= !self.is_over();
        }
    }

    #[inline(always)]
    fn is_over(&self) -> Mask<S> {
        let (mover, waiter) = (self.mover.books(), self.waiter.books());
        let by_ending = match self.rules.ending {
            Ending::LeaderUncatchable => mover.max(waiter).simd_eq(Rank::COUNT as u32 / 2 + 1),
            Ending::AllBooks => (mover + waiter).simd_eq(Rank::COUNT as u32),
            Ending::PoolEmpty => self.drawn.simd_eq(Card::COUNT as u32),
        };
        match self.rules.empty_hand {
            EmptyHand::DrawsOne => by_ending,
            EmptyHand::EndsGame => by_ending | self.mover.is_empty() | self.waiter.is_empty(),
        }
    }
}

#[inline(always)]
fn ones_where<S: Simd>(mask: Mask<S>) -> Lanes<S> {
    mask.to_vector().cast_unsigned() >> 31
}
