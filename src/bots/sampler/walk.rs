//! A random walk over the decks that meet the evidence, which favours none of them.
//!
//! A step gives one place a card chosen evenly from those that may lie there, and sends its own card to
//! where that one lay. The step back is exactly as likely, so in the long run every deck is equally so.
//! Some decks are joined by no such swap, so there are also worms, which pass cards along a chain of any length.
//!
//! Where decks have weights, a step to a lighter one is kept only by the ratio of the two, as Metropolis did.

use std::ops::Range;

use rand::Rng;

use super::{
    choices::{Choices, Weights, fraction},
    evidence::{Bound, Evidence, Places, Quota},
};
use crate::{
    Card, CardSet, Deck, Rank, RankSet, SeededRng,
    engine::{below, set_bits},
    seeded_rng,
};

/// Times that each doubtful place is offered a swap. `docs/measurements.md` gives the error that this leaves.
const SWEEPS: usize = 12;
/// Weights refuse some steps, so that walk is longer.
const WEIGHTED_SWEEPS: usize = 14;
/// A worm that has not closed after so many steps is undone. Few that lift an unseen card are.
const LONG_WORM: usize = 200;
/// Where a card was drawn that has since been seen changes no hand, so those get less of the time.
const SHORT_WORM: usize = 16;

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
    /// The cards that may lie in a doubtful place.
    movable: Vec<Card>,
    /// The movable cards that were never seen, on which the hands depend.
    movable_unseen: Vec<Card>,
}

/// A deck, which can also say where a card is.
#[derive(Clone, Copy, Debug)]
struct Order {
    card_at: [Card; Card::COUNT],
    place_of: [u8; Card::COUNT],
}

impl Order {
    #[inline]
    fn swap(&mut self, one: u8, other: u8) {
        self.card_at.swap(one.into(), other.into());
        self.place_of[self.card_at[usize::from(one)].index()] = one;
        self.place_of[self.card_at[usize::from(other)].index()] = other;
    }

    #[inline]
    fn meets(&self, quota: &Quota) -> bool {
        let is_there = |card: Card| (quota.places >> self.place_of[card.index()] & 1) as usize;
        let count: usize = quota.cards.iter().map(is_there).sum();
        match quota.bound {
            Bound::AtLeastOne => count > 0,
            Bound::AtMost(room) => count <= room,
        }
    }
}

/// Decides whether a step that the evidence allows is taken.
trait Judge {
    /// `order` is after the step, which moved only cards of these ranks.
    fn accepts(&mut self, order: &Order, ranks: RankSet, rng: &mut SeededRng) -> bool;
}

struct Even;

impl Judge for Even {
    #[inline]
    fn accepts(&mut self, _: &Order, _: RankSet, _: &mut SeededRng) -> bool {
        true
    }
}

struct Weighted<'a> {
    weights: Weights<'a>,
    /// By rank, before the step.
    now: [f64; Rank::COUNT],
}

impl Judge for Weighted<'_> {
    #[inline]
    fn accepts(&mut self, order: &Order, ranks: RankSet, rng: &mut SeededRng) -> bool {
        let (mut next, mut before, mut after) = (self.now, 1.0, 1.0);
        for rank in ranks.iter() {
            next[rank.index()] = self.weights.of_a_rank(rank, &order.place_of);
            (before, after) = (before * self.now[rank.index()], after * next[rank.index()]);
        }
        let is_taken = after >= before || fraction(rng) * before < after;
        if is_taken {
            self.now = next;
        }
        is_taken
    }
}

impl Walk {
    pub(super) fn new(evidence: &Evidence, card_at: [Card; Card::COUNT]) -> Walk {
        let mut place_of = [0; Card::COUNT];
        for (place, card) in (0..).zip(card_at) {
            place_of[card.index()] = place;
        }
        let first = Order { card_at, place_of };
        let places_for = usable_places(&evidence.places_for, &first);
        let may_move = |card: &Card| {
            let places = places_for[card.index()];
            places.count_ones() > 1 && places & !evidence.pool != 0
        };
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
            first,
            places_for,
            doubtful: doubtful.map(|(place, _)| place).collect(),
            candidates_at,
            candidates,
            quotas_of: std::array::from_fn(|rank| first_of(rank)..first_of(rank + 1)),
            quotas,
            movable: CardSet::FULL.iter().filter(may_move).collect(),
            movable_unseen: evidence.never_seen.iter().filter(may_move).collect(),
            pool_starts: Card::COUNT - evidence.pool.count_ones() as usize,
        }
    }

    pub(super) fn first_deck(&self) -> Deck {
        Deck::starting_with(&self.first.card_at).expect("each card has one place")
    }

    pub(super) fn deck<R: Rng + ?Sized>(&self, rng: &mut R) -> Deck {
        self.walk(SWEEPS, &mut Even, &mut seeded_rng(rng.next_u64()))
    }

    pub(super) fn weighted_deck<R: Rng + ?Sized>(&self, choices: &Choices, rng: &mut R) -> Deck {
        let rng = &mut seeded_rng(rng.next_u64());
        let mut judge =
            Weighted { weights: choices.draw_the_theories(rng), now: [1.0; Rank::COUNT] };
        for rank in Rank::all() {
            judge.now[rank.index()] = judge.weights.of_a_rank(rank, &self.first.place_of);
        }
        self.walk(WEIGHTED_SWEEPS, &mut judge, rng)
    }

    fn walk(&self, sweeps: usize, judge: &mut impl Judge, rng: &mut SeededRng) -> Deck {
        let mut order = self.first;
        // A large pool joins the decks by swaps, and a worm would spend its time there.
        let long_worms = match Card::COUNT - self.pool_starts {
            0..10 => 3,
            10..20 => 1,
            _ => 0,
        };
        for _ in 0..sweeps {
            for &place in &self.doubtful {
                self.try_swap(&mut order, place, judge, rng);
            }
            for _ in 0..long_worms {
                self.try_worm(&mut order, &self.movable_unseen, LONG_WORM, judge, rng);
            }
            self.try_worm(&mut order, &self.movable, SHORT_WORM, judge, rng);
        }
        // Any card that is in the pool may be anywhere in it.
        Deck::stacked(&order.card_at[..self.pool_starts], rng).expect("each card has one place")
    }

    #[inline]
    fn try_swap(&self, order: &mut Order, place: u8, judge: &mut impl Judge, rng: &mut SeededRng) {
        let (leaving, coming) = (order.card_at[usize::from(place)], self.candidate(place, rng));
        let other = order.place_of[coming.index()];
        if self.may_lie(leaving, other) {
            order.swap(place, other);
            let ranks = [leaving.rank(), coming.rank()].into_iter().collect();
            if !(self.meets_quotas(order, leaving)
                && self.meets_quotas(order, coming)
                && (leaving == coming || judge.accepts(order, ranks, rng)))
            {
                order.swap(place, other);
            }
        }
    }

    /// Lifts out one of `cards`. The hole takes a card chosen evenly from those that may lie there, which moves the hole
    /// to where that one lay; and so on, until a hole takes the lifted card. The worm back has the same holes, each
    /// with as many choices, so it is exactly as likely and none need be refused to keep the balance.
    ///
    /// The lifted card rides in the hole. Its rank's quotas can be judged only once it is put down.
    fn try_worm(
        &self,
        order: &mut Order,
        cards: &[Card],
        longest: usize,
        judge: &mut impl Judge,
        rng: &mut SeededRng,
    ) {
        if cards.is_empty() {
            return;
        }
        let (lifted, mut moved) = (cards[below(rng, cards.len())], *order);
        let mut ranks = RankSet::EMPTY;
        for _ in 0..longest {
            let hole = moved.place_of[lifted.index()];
            let coming = self.candidate(hole, rng);
            if coming == lifted {
                ranks.insert(lifted.rank());
                if self.meets_quotas(&moved, lifted) && judge.accepts(&moved, ranks, rng) {
                    *order = moved;
                }
                return;
            }
            ranks.insert(coming.rank());
            moved.swap(hole, moved.place_of[coming.index()]);
            if coming.rank() != lifted.rank() && !self.meets_quotas(&moved, coming) {
                moved.swap(hole, moved.place_of[lifted.index()]);
            }
        }
    }

    #[inline]
    fn choices(&self, place: u8) -> usize {
        self.candidates_at[usize::from(place)].len()
    }

    #[inline]
    fn candidate(&self, place: u8, rng: &mut SeededRng) -> Card {
        let start = usize::from(self.candidates_at[usize::from(place)].start);
        self.candidates[start + below(rng, self.choices(place))]
    }

    #[inline]
    fn may_lie(&self, card: Card, place: u8) -> bool {
        self.places_for[card.index()] >> place & 1 == 1
    }

    #[inline]
    fn meets_quotas(&self, order: &Order, moved: Card) -> bool {
        let Range { start, end } = self.quotas_of[moved.rank().index()];
        self.quotas[start.into()..end.into()].iter().all(|quota| order.meets(quota))
    }
}

/// Without the places that a card has in no whole deck, in which a worm would only get lost.
///
/// A card can move to a place only if what lies there can move on, and so on round to the place that it left.
/// Then the two places reach the same others, which Warshall's algorithm finds.
fn usable_places(places_for: &[Places; Card::COUNT], deck: &Order) -> [Places; Card::COUNT] {
    let mut reach = deck.card_at.map(|card| places_for[card.index()]);
    for via in 0..Card::COUNT {
        let onward = reach[via];
        for places in &mut reach {
            *places |= onward & (*places >> via & 1).wrapping_neg();
        }
    }
    std::array::from_fn(|card| {
        let home = reach[usize::from(deck.place_of[card])];
        set_bits(places_for[card])
            .filter(|&place| reach[usize::from(place)] == home)
            .map(|place| 1 << place)
            .sum()
    })
}
