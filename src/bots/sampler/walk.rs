//! A random walk over the decks that meet the evidence, which favours none of them.
//!
//! A step gives one place a card chosen evenly from those that may lie there, and sends its own card to
//! where that one lay. The step back is exactly as likely, so in the long run every deck is equally so.
//! Some decks are joined by no such swap, so there are also steps that pass cards round a longer ring.

use std::ops::Range;

use rand::Rng;

use super::evidence::{Bound, Evidence, Places, Quota};
use crate::{
    Card, CardSet, Deck, Rank, SeededRng,
    engine::{below, set_bits},
    seeded_rng,
};

/// Times that each doubtful place is offered a swap. `docs/sampling.md` gives the error that this leaves.
const SWEEPS: usize = 20;
/// A sweep of rings comes once in this many.
const SWEEPS_PER_RING: usize = 3;
const LONGEST_RING: usize = 6;

#[derive(Clone, Debug)]
pub(super) struct Walk {
    first: Order,
    places_for: [Places; Card::COUNT],
    /// The unseen draws that could be more than one card.
    doubtful: Vec<u8>,
    /// By place: its part of `candidates`.
    candidates_at: [Range<u16>; Card::COUNT],
    candidates: Vec<Card>,
    /// By rank: its part of `quotas`.
    quotas_of: [Range<u8>; Rank::COUNT],
    quotas: Vec<Quota>,
    pool_starts: usize,
}

/// A deck, which can also say where a card is.
#[derive(Clone, Copy, Debug)]
struct Order {
    card_at: [Card; Card::COUNT],
    place_of: [u8; Card::COUNT],
}

impl Order {
    #[inline(always)]
    fn swap(&mut self, one: u8, other: u8) {
        self.card_at.swap(one.into(), other.into());
        self.place_of[self.card_at[usize::from(one)].index()] = one;
        self.place_of[self.card_at[usize::from(other)].index()] = other;
    }

    #[inline(always)]
    fn meets(&self, quota: &Quota) -> bool {
        let is_there = |card: Card| (quota.places >> self.place_of[card.index()] & 1) as usize;
        let count: usize = quota.cards.iter().map(is_there).sum();
        match quota.bound {
            Bound::AtLeastOne => count > 0,
            Bound::AtMost(room) => count <= room,
        }
    }
}

impl Walk {
    pub(super) fn new(evidence: &Evidence, card_at: [Card; Card::COUNT]) -> Walk {
        let mut place_of = [0; Card::COUNT];
        for (place, card) in (0..).zip(card_at) {
            place_of[card.index()] = place;
        }
        let places_for = evidence.places_for;
        let mut may_lie_at = [CardSet::EMPTY; Card::COUNT];
        for card in CardSet::FULL.iter() {
            for place in set_bits(places_for[card.index()] & !evidence.pool) {
                may_lie_at[usize::from(place)] |= card.into();
            }
        }
        let mut candidates = Vec::with_capacity(512);
        let mut list = |cards: CardSet| {
            let start = candidates.len() as u16;
            candidates.extend(cards.iter());
            start..candidates.len() as u16
        };
        let for_the_pool = list(
            evidence
                .never_seen
                .iter()
                .filter(|card| places_for[card.index()] & evidence.pool != 0)
                .collect(),
        );
        let candidates_at = may_lie_at
            .map(|cards| if cards.is_empty() { for_the_pool.clone() } else { list(cards) });
        let doubtful = (0..).zip(may_lie_at).filter(|(_, cards)| cards.len() > 1);
        let mut quotas = evidence.quotas.clone();
        quotas.sort_by_key(|quota| quota.rank);
        let first_of = |rank| quotas.partition_point(|quota| quota.rank.index() < rank) as u8;
        Walk {
            first: Order { card_at, place_of },
            places_for,
            doubtful: doubtful.map(|(place, _)| place).collect(),
            candidates_at,
            candidates,
            quotas_of: std::array::from_fn(|rank| first_of(rank)..first_of(rank + 1)),
            quotas,
            pool_starts: Card::COUNT - evidence.pool.count_ones() as usize,
        }
    }

    pub(super) fn first_deck(&self) -> Deck {
        Deck::starting_with(&self.first.card_at).expect("each card has one place")
    }

    pub(super) fn deck<R: Rng + ?Sized>(&self, rng: &mut R) -> Deck {
        let rng = &mut seeded_rng(rng.next_u64());
        let mut order = self.first;
        for sweep in 0..SWEEPS {
            for &place in &self.doubtful {
                if sweep % SWEEPS_PER_RING == 1 {
                    self.try_ring(&mut order, place, rng);
                } else {
                    self.try_swap(&mut order, place, rng);
                }
            }
        }
        // Any card that is in the pool may be anywhere in it.
        Deck::stacked(&order.card_at[..self.pool_starts], rng).expect("each card has one place")
    }

    #[inline(always)]
    fn try_swap(&self, order: &mut Order, place: u8, rng: &mut SeededRng) {
        let (leaving, coming) = (order.card_at[usize::from(place)], self.candidate(place, rng));
        let other = order.place_of[coming.index()];
        if self.may_lie(leaving, other) {
            order.swap(place, other);
            if !(self.meets_quotas(order, leaving) && self.meets_quotas(order, coming)) {
                order.swap(place, other);
            }
        }
    }

    /// `start` takes a card from a second place, which takes one from a third, and so on, up to the first
    /// place that can take the card that `start` had. The way back must close no sooner. It chooses in the
    /// last place where this chooses in the second, so the step is kept with the Metropolis-Hastings
    /// chance: the second's choices over the last's.
    fn try_ring(&self, order: &mut Order, start: u8, rng: &mut SeededRng) {
        let (leaving, coming) = (order.card_at[usize::from(start)], self.candidate(start, rng));
        let mut ring = [start; LONGEST_RING];
        ring[1] = order.place_of[coming.index()];
        let mut length = 2;
        while !self.may_lie(leaving, ring[length - 1]) {
            let next = order.place_of[self.candidate(ring[length - 1], rng).index()];
            if length == LONGEST_RING
                || ring[..length].contains(&next)
                || self.may_lie(coming, next)
            {
                return;
            }
            ring[length] = next;
            length += 1;
        }
        let ring = &ring[..length];
        if length > 2 && below(rng, self.choices(ring[length - 1])) >= self.choices(ring[1]) {
            return;
        }
        let mut moved = *order;
        for pair in ring.windows(2) {
            moved.swap(pair[0], pair[1]);
        }
        if ring.iter().all(|&place| self.meets_quotas(&moved, moved.card_at[usize::from(place)])) {
            *order = moved;
        }
    }

    #[inline(always)]
    fn choices(&self, place: u8) -> usize {
        self.candidates_at[usize::from(place)].len()
    }

    #[inline(always)]
    fn candidate(&self, place: u8, rng: &mut SeededRng) -> Card {
        let start = usize::from(self.candidates_at[usize::from(place)].start);
        self.candidates[start + below(rng, self.choices(place))]
    }

    #[inline(always)]
    fn may_lie(&self, card: Card, place: u8) -> bool {
        self.places_for[card.index()] >> place & 1 == 1
    }

    #[inline(always)]
    fn meets_quotas(&self, order: &Order, moved: Card) -> bool {
        let Range { start, end } = self.quotas_of[moved.rank().index()];
        self.quotas[start.into()..end.into()].iter().all(|quota| order.meets(quota))
    }
}
