//! The expert: it scores each ask with a small network, and makes the best.
//!
//! This module is public for `examples/train` alone. It is not part of the API.

pub mod features;
mod inputs;
pub mod network;

use features::{INPUTS, Position};
use network::{Evaluation, Network, WIDE, decode, weight_count};
use rand::Rng;

pub use super::belief::ledger::Ledger;
use crate::{Ask, Belief, BookSize, Event, Rules, Seat, Strategy, View, engine::below, simd::*};

type Weights = [f32; weight_count(INPUTS)];

/// For a duel: two players, and books of four.
pub static DUEL: Weights = ALIGNED_DUEL.0;
static ALIGNED_DUEL: Aligned<Weights> = Aligned(decode(include_bytes!("duel.weights")));
/// For every other game.
static TABLE: Aligned<[f32; weight_count(INPUTS / 2)]> =
    Aligned(decode(include_bytes!("table.weights")));

#[inline(always)]
fn is_duel(rules: &Rules) -> bool {
    rules.players == 2 && rules.book == BookSize::Four
}

/// A belief, and the network that acts on it.
#[derive(Clone, Debug)]
pub struct Expert<'weights> {
    belief: Belief,
    network: Network<'weights>,
}

impl<'weights> Expert<'weights> {
    pub(super) fn new(rules: Rules, seat: Seat) -> Self {
        let network = Network(if is_duel(&rules) { &ALIGNED_DUEL.0 } else { &TABLE.0 });
        Expert::with_network(rules, seat, network)
    }

    /// An expert with other weights.
    pub fn with_network(rules: Rules, seat: Seat, network: Network<'weights>) -> Self {
        Expert { belief: Belief::new(rules, seat), network }
    }

    pub(super) fn belief(&self) -> &Belief {
        &self.belief
    }
}

impl Strategy for Expert<'_> {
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

impl Expert<'_> {
    #[inline(always)]
    fn best_ask<S: Simd>(&self, simd: S, view: View<'_>, rng: &mut dyn Rng) -> Option<Ask> {
        let mut position = Position::blank(view, &self.belief);
        position.work_out(simd);
        let mut shared = Evaluation::new(simd, self.network, &[0.0; WIDE]);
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
            assert_eq!(checksum(instructions), 1_502_558_540, "{instructions:?}");
        }
    }
}
