//! From each unseen card's fit to the chances for whole hands, given that two cards cannot be one.
//!
//! This is belief propagation between the unseen cards in hands and the unplaced cards that they may
//! be. A hand's card *claims* an unplaced card with the odds that it is that one, were no other to want
//! it. So it is free for a third with a chance of 1 / (1 + the others' claims), the 1 being the pool's.

use super::{Belief, Ranks, secrets::TINY};
use crate::{Seat, simd::*};

/// Unseen cards that need no allocation: nearly every position of two players.
const FEW: usize = 8;
/// Bounds the odds of a card that has only one rank left to be.
const LEAST_ALTERNATIVE: f32 = 1e-3;

/// A number for each rank, padded to a vector.
pub(in crate::bots) type ByRank = [f32; 16];

/// What one opponent's unseen cards are likely to hold.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::bots) struct Odds {
    /// The chance of one card of each rank, or more.
    pub(in crate::bots) any: ByRank,
    /// Of two or more.
    pub(in crate::bots) several: ByRank,
    /// The expected number.
    pub(in crate::bots) cards: ByRank,
}

#[derive(Clone, Copy)]
struct Claimant<S: Simd> {
    fit: Ranks<S>,
    claim: Ranks<S>,
}

/// What one hand's cards compete for, and against.
struct Contest<S: Simd> {
    unplaced: Ranks<S>,
    /// How many more of each rank the hand can take without a book.
    room: Ranks<S>,
    /// The claims of the pool and the other hands.
    elsewhere: Ranks<S>,
}

/// Fills in `odds`, which is by seat, for each opponent. Each card makes its claims `rounds` times, in the
/// light of the others'.
pub(in crate::bots) fn work_out<S: Simd>(
    simd: S,
    belief: &Belief,
    rounds: usize,
    odds: &mut [Odds; Seat::MAX],
) {
    vectorised!(simd, propagate(simd, belief, rounds, odds))
}

#[inline(always)]
fn propagate<S: Simd>(simd: S, belief: &Belief, rounds: usize, odds: &mut [Odds; Seat::MAX]) {
    let facts = &belief.facts;
    let zero = Ranks::splat(simd, 0.0);
    let mut count = 0;
    let mut spans = [const { 0..0 }; Seat::MAX];
    for seat in facts.opponents() {
        let start = count;
        count += belief.opponents[seat.index()].secret_count();
        spans[seat.index()] = start..count;
    }
    let blank = Claimant { fit: zero, claim: zero };
    let (mut few, mut many) = ([blank; FEW], Vec::new());
    if count > FEW {
        many.resize(count, blank);
    }
    let cards = if count > FEW { &mut many[..] } else { &mut few[..] };

    let unplaced = facts.unplaced(simd);
    let mut all_claims = Ranks::splat(simd, 1.0);
    let mut claims = [zero; Seat::MAX];
    for round in 0..=rounds {
        for seat in facts.opponents() {
            let hand = &mut cards[spans[seat.index()].clone()];
            let claims = &mut claims[seat.index()];
            let elsewhere = (all_claims - *claims).max(1.0);
            let contest = Contest { unplaced, room: facts.room(simd, seat), elsewhere };
            if round == 0 {
                let (opponent, could_hide) =
                    (&belief.opponents[seat.index()], facts.could_hide(simd, seat));
                for (place, card) in hand.iter_mut().enumerate() {
                    card.fit = opponent.fit(place, could_hide);
                }
            }
            if round < rounds {
                *claims = contest.renew_claims(hand);
                all_claims = elsewhere + *claims;
            } else {
                odds[seat.index()] = contest.settle(hand);
            }
        }
    }
}

impl<S: Simd> Contest<S> {
    /// How many unplaced cards one card in the hand shuts the rest of the hand out of. With pairs, whoever
    /// holds one of a rank can hold none of the other three.
    #[inline(always)]
    fn crowding(&self) -> Ranks<S> {
        (self.unplaced / self.room.max(1.0)).max(1.0)
    }

    #[inline(always)]
    fn total_claims(&self, hand: &[Claimant<S>]) -> Ranks<S> {
        let mut total = Ranks::splat(self.room.simd, 0.0);
        for card in hand {
            total += card.claim;
        }
        total
    }

    /// Gives the hand's claims as other hands feel them: less, where its own cards crowd each other out.
    #[inline(always)]
    fn renew_claims(&self, hand: &mut [Claimant<S>]) -> Ranks<S> {
        let (crowding, mut total) = (self.crowding(), self.total_claims(hand));
        for card in hand {
            let others = (total - card.claim).max(0.0);
            let each = card.fit / (self.elsewhere + others * crowding);
            card.claim = card.fit / alternatives(each * self.unplaced, each * crowding);
            total = others + card.claim;
        }
        total / ((crowding - 1.0) * total / self.elsewhere + 1.0)
    }

    /// Counts the ways in which one, two or three of the hand's cards are of a rank: the elementary
    /// symmetric sums of their odds, times the ordered choices of so many unplaced cards.
    #[inline(always)]
    fn settle(&self, hand: &[Claimant<S>]) -> Odds {
        let (crowding, total) = (self.crowding(), self.total_claims(hand));
        let (zero, unplaced) = (Ranks::splat(total.simd, 0.0), self.unplaced);
        let (mut ones, mut twos, mut threes) = (zero, zero, zero);
        for card in hand {
            let weights = card.fit * unplaced / (self.elsewhere + (total - card.claim) * crowding);
            let odds = card.fit / (alternatives(weights, weights) * self.elsewhere);
            threes += twos * odds;
            twos += ones * odds;
            ones += odds;
        }
        let two_ways = self.room.simd_gt(1.0).select(unplaced * (unplaced - 1.0).max(0.0), zero);
        let three_ways = self.room.simd_gt(2.0).select(two_ways * (unplaced - 2.0).max(0.0), zero);
        let (ones, twos, threes) = (ones * unplaced, twos * two_ways, threes * three_ways);
        let all = ones + twos + threes + 1.0;
        Odds {
            any: ((ones + twos + threes) / all).to_array(),
            several: ((twos + threes) / all).to_array(),
            cards: ((ones + twos * 2.0 + threes * 3.0) / all).to_array(),
        }
    }
}

/// For each rank, the sum of a card's `weights` without that rank's part of `given_up`.
#[inline(always)]
fn alternatives<S: Simd>(weights: Ranks<S>, given_up: Ranks<S>) -> Ranks<S> {
    let all = Ranks::splat(weights.simd, weights.reduce_sum());
    (all - given_up).max(all * LEAST_ALTERNATIVE) + TINY
}
