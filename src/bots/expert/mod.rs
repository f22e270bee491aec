//! The expert: it scores each ask with a small network, and makes the best.
//!
//! This module is public for `examples/train` alone. It is not part of the API.

pub mod features;
mod inputs;
mod layers;
pub mod network;
mod weights;

use features::Position;
use layers::{Evaluation, Layers, Row};
use network::{Network, WIDE};
use rand::Rng;
pub use weights::{DUEL, TABLE};
use weights::{FOR_DUELS, FOR_TABLES, Packed};

use crate::{Ask, Belief, BookSize, Event, Rules, Seat, Strategy, View, engine::below, simd::*};

#[inline(always)]
fn is_duel(rules: &Rules) -> bool {
    rules.players == 2 && rules.book == BookSize::Four
}

/// A belief, and the network that acts on it.
#[derive(Clone, Debug)]
pub struct Expert<'weights, R = [f32; WIDE]> {
    belief: Belief,
    layers: Layers<'weights, R>,
}

/// The expert with the library's own weights.
pub(super) type BuiltIn = Expert<'static, Packed>;

impl BuiltIn {
    pub(super) fn new(rules: Rules, seat: Seat) -> Self {
        let layers = if is_duel(&rules) { FOR_DUELS.layers() } else { FOR_TABLES.layers() };
        Expert { belief: Belief::new(rules, seat), layers }
    }

    pub(super) fn belief(&self) -> &Belief {
        &self.belief
    }
}

impl<'weights> Expert<'weights> {
    /// An expert with other weights.
    pub fn with_network(rules: Rules, seat: Seat, network: Network<'weights>) -> Self {
        Expert { belief: Belief::new(rules, seat), layers: network.into() }
    }
}

impl<R: Row> Strategy for Expert<'_, R> {
    fn observe(&mut self, event: Event) {
        self.belief.observe(event);
    }

    fn choose(&mut self, view: View<'_>, rng: &mut dyn Rng) -> Option<Ask> {
        if !view.is_my_turn() {
            return None;
        }
        dispatch!(self.belief.instructions, simd => self.best_ask(simd, view, rng))
    }
}

impl<R: Row> Expert<'_, R> {
    #[inline(always)]
    fn best_ask<S: Simd>(&self, simd: S, view: View<'_>, rng: &mut dyn Rng) -> Option<Ask> {
        let mut position = Position::blank(view, &self.belief);
        position.work_out(simd);
        let mut shared = Evaluation::new(simd, self.layers, &[0.0; WIDE]);
        position.describe(&mut shared);
        let (mut best, ranks) = (Best::default(), position.candidate_ranks());
        for target in view.opponents() {
            for rank in ranks[target.index()].iter() {
                let (ask, mut evaluation) = (Ask { target, rank }, shared);
                position.describe_ask(ask, &mut evaluation);
                best.consider(ask, evaluation.finish().output, rng);
            }
        }
        best.ask
    }
}

#[derive(Default)]
struct Best {
    ask: Option<Ask>,
    score: f32,
    ties: usize,
}

impl Best {
    #[inline(always)]
    fn consider(&mut self, ask: Ask, score: f32, rng: &mut dyn Rng) {
        if self.ask.is_none() || score > self.score {
            *self = Best { ask: Some(ask), score, ties: 1 };
        } else if score == self.score {
            // Always taking the lowest of equals would tell the opponent what is not held.
            self.ties += 1;
            if below(rng, self.ties) == 0 {
                self.ask = Some(ask);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Deck, Driver, Preset, seeded_rng};

    /// A checksum of every ask and every chance's bits, over some games among experts.
    fn checksum(instructions: InstructionSet) -> u32 {
        let (mut sum, mut rng) = (crc32fast::Hasher::new(), seeded_rng(1));
        for (&preset, players) in Preset::ALL.iter().cycle().zip([2, 2, 3, 4, 6].repeat(12)) {
            let rules = preset.rules(players);
            let expert = |seat| {
                let mut expert = Expert::new(rules, seat);
                expert.belief.instructions = instructions;
                expert
            };
            let mut driver = Driver::deal(rules, Deck::shuffled(&mut rng), expert, |_| {}).unwrap();
            while let Some(ask) = driver.choose(&mut rng) {
                sum.update(&[ask.target.index() as u8, ask.rank.index() as u8]);
                for chance in driver.players()[0].belief.chances(Seat::SECOND) {
                    sum.update(&chance.to_le_bytes());
                }
                driver.ask(ask, |_| {}).unwrap();
            }
        }
        sum.finalize()
    }

    /// The number holds other platforms to the same choices. New weights change it.
    #[test]
    fn every_instruction_set_makes_the_same_choices() {
        for instructions in every_instruction_set() {
            assert_eq!(checksum(instructions), 1_344_734_314, "{instructions:?}");
        }
    }
}
