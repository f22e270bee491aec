//! One opponent's unseen cards, each with its own history, under one theory of their play.

use super::{Ranks, lane_of};
use crate::{Rank, simd::*};

/// Below this a fit is not lowered by soft evidence, so that only the impossible reaches zero.
const FAINT: f32 = 1e-4;
/// Keeps a sum that may be zero from giving an infinity.
pub(super) const TINY: f32 = 1e-12;

/// For each rank, from 0 to 1: how well all that has happened since the card was drawn fits that rank.
#[derive(Clone, Copy, Debug)]
pub(super) struct UnseenCard(Aligned<[f32; 16]>);

impl UnseenCard {
    /// A card straight from the pool, which is not of the rank `except`.
    #[inline(always)]
    pub(super) fn drawn<S: Simd>(simd: S, except: Option<Rank>) -> UnseenCard {
        let ones = Ranks::splat(simd, 1.0);
        UnseenCard::from(except.map_or(ones, |rank| without(ones, rank)))
    }

    #[inline(always)]
    pub(super) fn fit<S: Simd>(&self, simd: S) -> Ranks<S> {
        Ranks::load_array_ref(simd, &self.0.0)
    }

    /// The chance of each rank, were this the only unseen card outside the pool.
    #[inline(always)]
    pub(super) fn chances<S: Simd>(&self, unplaced: Ranks<S>) -> Ranks<S> {
        let weights = self.fit(unplaced.simd) * unplaced;
        weights * (1.0 / (weights.reduce_sum() + TINY))
    }

    #[inline(always)]
    pub(super) fn weigh<S: Simd>(&mut self, doubt: Ranks<S>) {
        let fit = self.fit(doubt.simd);
        *self = UnseenCard::from((fit * doubt).max(fit.min(FAINT)));
    }

    #[inline(always)]
    pub(super) fn rule_out<S: Simd>(&mut self, simd: S, rank: Rank) {
        // A select would compile to a masked store, which is slow on AMD's processors.
        *self = UnseenCard::from(self.fit(simd) * without(Ranks::splat(simd, 1.0), rank));
    }
}

impl<S: Simd> From<Ranks<S>> for UnseenCard {
    #[inline(always)]
    fn from(fit: Ranks<S>) -> UnseenCard {
        UnseenCard(Aligned(fit.to_array()))
    }
}

#[inline(always)]
fn without<S: Simd>(ranks: Ranks<S>, rank: Rank) -> Ranks<S> {
    lane_of(ranks.simd, rank).select(Ranks::splat(ranks.simd, 0.0), ranks)
}

/// One of `cards`, which are oldest first, has proved to be of `rank`. Leaves the others in all but the
/// last place: each becomes a mixture of itself and the next, by the chance that the one to go came after it.
#[inline(always)]
pub(super) fn reveal<S: Simd, const N: usize>(
    cards: &mut [[UnseenCard; N]],
    unplaced: Ranks<S>,
    rank: Rank,
) {
    let simd = unplaced.simd;
    let (others, of_rank) = (without(unplaced, rank), unplaced[rank.index()]);
    for theory in 0..N {
        // For each card: its weight as any other rank, and the chance that none up to it is of this one.
        let mut seen = [(0.0, 0.0); crate::Card::COUNT];
        let mut none_yet = 1.0;
        for (card, seen) in cards.iter().zip(&mut seen) {
            let card = &card[theory];
            let as_other = (card.fit(simd) * others).reduce_sum() + TINY;
            none_yet *= as_other / (as_other + card.0.0[rank.index()] * of_rank + TINY);
            *seen = (as_other, none_yet);
        }
        for place in 1..cards.len() {
            let ((older, none_before), (newer, _)) = (seen[place - 1], seen[place]);
            let (stays, moves_up) =
                ((none_before - none_yet) * newer, (1.0 - none_before) * older + TINY);
            let share = moves_up / (stays + moves_up);
            let mixed = cards[place - 1][theory].fit(simd) * (1.0 - share)
                + cards[place][theory].fit(simd) * share;
            // Only the oldest card of a rank makes any difference to what a player can ask.
            let again = if cards[place][theory].0.0[rank.index()] > 0.0 { share } else { 0.0 };
            cards[place - 1][theory] =
                UnseenCard::from(lane_of(simd, rank).select(Ranks::splat(simd, again), mixed));
        }
    }
}
