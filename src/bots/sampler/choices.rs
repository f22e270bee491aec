//! How well each deck fits the asks that the opponents chose, by the belief's theories of their play.
//!
//! An ask casts doubt on each rank that the asker could have asked for instead. So a card weighs less the more such
//! asks its holder made while it was in their hand. Two cards of a rank in one hand are one thing to ask for, and
//! only the older of them counts.

use rand::Rng;

use super::evidence::Places;
use crate::{
    Ask, Belief, Card, CardSet, Event, Rank, Rules, Seat,
    bots::belief::{THEORIES, odds::ByRank},
    engine::set_bits,
};

/// A seat's spells of one rank are numbered round in a circle of this length, so that all seats' fit in a byte.
const SPELLS_A_SEAT: u8 = 42;
/// No weight is lower, so that only the impossible is never drawn.
const FAINT: f32 = 1e-4;

#[derive(Clone, Debug)]
pub(super) struct Choices {
    /// By place and theory: the weight of a card of each rank that was drawn there.
    weights: Vec<[ByRank; THEORIES]>,
    /// By place and rank: a number that is the same for cards that were in one hand together. 0 where nothing is weighed.
    spells: Vec<[u8; Rank::COUNT]>,
    /// By seat.
    unseen_draws: [Places; Seat::MAX],
    trust: [[f32; THEORIES]; Seat::MAX],
    /// They left a hand before anybody asked.
    laid_from_the_deal: CardSet,
}

/// The weights for one sample, in which each opponent plays by one theory.
pub(super) struct Weights<'a> {
    choices: &'a Choices,
    /// By place.
    theories: [u8; Card::COUNT],
}

impl Choices {
    pub(super) fn gather(
        rules: Rules,
        viewer: Seat,
        events: impl Iterator<Item = Event>,
    ) -> Choices {
        let mut choices = Choices {
            weights: vec![[[1.0; 16]; THEORIES]; Card::COUNT],
            spells: vec![[0; Rank::COUNT]; Card::COUNT],
            unseen_draws: [0; Seat::MAX],
            trust: Default::default(),
            laid_from_the_deal: CardSet::EMPTY,
        };
        // By place: 1 for each rank that a card drawn there could still be in the hand as.
        let mut is_held = [[1.0_f32; 16]; Card::COUNT];
        // By seat and rank: how often they have had to give up or lay down all that they held of it.
        let mut clearings = [[0_u8; Rank::COUNT]; Seat::MAX];
        let (mut belief, mut drawn, mut has_anyone_asked) = (Belief::new(rules, viewer), 0, false);
        for event in events {
            let mut cleared = None;
            match event {
                Event::Dealt { seat, card }
                | Event::Refilled { seat, card }
                | Event::Fished { seat, card, .. } => {
                    if card.is_none() {
                        choices.unseen_draws[seat.index()] |= 1 << drawn;
                        let first = 1 + seat.index() as u8 * SPELLS_A_SEAT;
                        choices.spells[drawn] =
                            clearings[seat.index()].map(|count| first + count % SPELLS_A_SEAT);
                    }
                    drawn += 1;
                }
                Event::Hit { seat, target, rank, .. } | Event::Missed { seat, target, rank } => {
                    if seat != viewer {
                        choices.weigh(seat, &belief.doubts(seat, Ask { target, rank }), &is_held);
                    }
                    (cleared, has_anyone_asked) = (Some((target, rank)), true);
                }
                Event::Booked { seat, rank, .. } if has_anyone_asked => {
                    cleared = Some((seat, rank))
                }
                Event::Booked { cards, .. } => choices.laid_from_the_deal |= cards,
                Event::Turn { .. } | Event::Ended { .. } => {}
            }
            if let Some((seat, rank)) = cleared {
                let count = &mut clearings[seat.index()][rank.index()];
                *count = count.wrapping_add(1);
                for place in set_bits(choices.unseen_draws[seat.index()]) {
                    is_held[usize::from(place)][rank.index()] = 0.0;
                }
            }
            belief.observe(event);
        }
        for seat in rules.seats() {
            choices.trust[seat.index()] = belief.trust(seat);
        }
        choices
    }

    fn weigh(&mut self, asker: Seat, doubts: &[ByRank; THEORIES], is_held: &[ByRank; Card::COUNT]) {
        for place in set_bits(self.unseen_draws[asker.index()]).map(usize::from) {
            for (weights, doubts) in self.weights[place].iter_mut().zip(doubts) {
                for ((weight, doubt), is_held) in
                    weights.iter_mut().zip(doubts).zip(&is_held[place])
                {
                    *weight = (*weight * (1.0 + is_held * (doubt - 1.0))).max(FAINT);
                }
            }
        }
    }

    pub(super) fn draw_the_theories(&self, rng: &mut impl Rng) -> Weights<'_> {
        let mut theories = [0; Card::COUNT];
        for (places, trust) in self.unseen_draws.iter().zip(&self.trust) {
            let roll = fraction(rng) as f32;
            let theory = u8::from(roll >= trust[0]) + u8::from(roll >= trust[0] + trust[1]);
            set_bits(*places).for_each(|place| theories[usize::from(place)] = theory);
        }
        Weights { choices: self, theories }
    }
}

/// From 0 up to 1.
#[inline]
pub(super) fn fraction(rng: &mut impl Rng) -> f64 {
    f64::from(rng.next_u32()) / (f64::from(u32::MAX) + 1.0)
}

impl Weights<'_> {
    /// A deck's weight is the product of its ranks'. `place_of` is by card.
    #[inline]
    pub(super) fn of_a_rank(&self, rank: Rank, place_of: &[u8; Card::COUNT]) -> f64 {
        let (mut places, mut spells) = ([0; 4], [0; 4]);
        for (index, card) in CardSet::FULL.of_rank(rank).iter().enumerate() {
            places[index] = usize::from(place_of[card.index()]);
            if !self.choices.laid_from_the_deal.contains(card) {
                spells[index] = self.choices.spells[places[index]][rank.index()];
            }
        }
        let mut weight = 1.0;
        for (&place, &spell) in places.iter().zip(&spells) {
            let has_an_older = (0..4).fold(false, |found, other| {
                found | (spells[other] == spell) & (places[other] < place)
            });
            if spell != 0 && !has_an_older {
                weight *= f64::from(
                    self.choices.weights[place][usize::from(self.theories[place])][rank.index()],
                );
            }
        }
        weight
    }
}
