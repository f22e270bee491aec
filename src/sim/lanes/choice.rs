//! How a player in a lane chooses its ask: evenly among some of the ranks that it holds.

use super::{Lanes, Mask, hands::Ranks};
use crate::{RankSet, simd::*};

/// The first player is the one who moves first in these games.
pub(super) trait Choice<S: Simd>: Copy {
    fn candidates(&self, held: Ranks<S>, is_seconds_turn: Mask<S>) -> Ranks<S>;

    fn hear_ask(&mut self, ranks: Lanes<S>, is_seconds_turn: Mask<S>);
}

/// Both players are [`Level::Random`](crate::Level::Random).
#[derive(Clone, Copy)]
pub(super) struct AtRandom;

impl<S: Simd> Choice<S> for AtRandom {
    #[inline(always)]
    fn candidates(&self, held: Ranks<S>, _: Mask<S>) -> Ranks<S> {
        held
    }

    #[inline(always)]
    fn hear_ask(&mut self, _: Lanes<S>, _: Mask<S>) {}
}

/// Either player, or both, is [`Level::Memory`](crate::Level::Memory).
///
/// With two players a rank is known to be with whoever last asked for it. A book need not be forgotten, since
/// nobody holds its rank again.
#[derive(Clone, Copy)]
pub(super) struct ByMemory<S: Simd> {
    /// Of each rank's two bits, the low one is set if the first player is remembered to have it, and the high
    /// one if the second is.
    shown: Lanes<S>,
    /// The bit that each player's ask sets, or none if the other player does not remember.
    marks: [u32; 2],
}

impl<S: Simd> ByMemory<S> {
    /// Both arguments are for the first player and then the second.
    #[inline(always)]
    pub(super) fn new(simd: S, remembers: [bool; 2], shown: [RankSet; 2]) -> Self {
        let marks = [u32::from(remembers[1]), u32::from(remembers[0]) << 1];
        let word = |player: usize| {
            shown[player].iter().map(|rank| marks[player] << (2 * rank.index())).sum::<u32>()
        };
        ByMemory { shown: Lanes::splat(simd, word(0) | word(1)), marks }
    }
}

impl<S: Simd> Choice<S> for ByMemory<S> {
    #[inline(always)]
    fn candidates(&self, held: Ranks<S>, is_seconds_turn: Mask<S>) -> Ranks<S> {
        let sure_hits = held.0 & is_seconds_turn.select(self.shown, self.shown >> 1);
        Ranks(sure_hits.simd_eq(0).select(held.0, sure_hits))
    }

    #[inline(always)]
    fn hear_ask(&mut self, ranks: Lanes<S>, is_seconds_turn: Mask<S>) {
        let (simd, at, [first, second]) = (ranks.simd, ranks + ranks, self.marks);
        let marks = is_seconds_turn.select(Lanes::splat(simd, second), Lanes::splat(simd, first));
        self.shown = (self.shown & !(Lanes::splat(simd, 3) << at)) | (marks << at);
    }
}
