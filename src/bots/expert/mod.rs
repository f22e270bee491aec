//! The expert: it scores each ask with a small network, and makes the best.
//!
//! This module is public for `examples/train` alone. It is not part of the API.

pub mod features;
pub mod network;

use features::{INPUTS, Position};
use network::{Network, WIDE, decode, weight_count};
use rand::Rng;

pub use super::belief::ledger::Ledger;
use crate::{Ask, Belief, BookSize, Event, Rules, Seat, Strategy, View, engine::below};

/// For two players and books of four.
pub static DUEL: [f32; weight_count(INPUTS)] = decode(include_bytes!("duel.weights"));
/// For every other game.
static TABLE: [f32; weight_count(INPUTS)] = decode(include_bytes!("table.weights"));

/// A belief, and the network that acts on it.
#[derive(Clone, Debug)]
pub struct Expert<'weights> {
    belief: Belief,
    network: Network<'weights>,
}

impl<'weights> Expert<'weights> {
    pub(super) fn new(rules: Rules, seat: Seat) -> Self {
        let is_duel = rules.players == 2 && rules.book == BookSize::Four;
        Expert::with_network(rules, seat, Network(if is_duel { &DUEL } else { &TABLE }))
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
        let position = Position::new(view, &self.belief);
        let shared = self.network.accumulate([0.0; WIDE], &position.inputs());
        let (mut best, mut best_score, mut ties) = (None, 0.0, 0);
        for ask in position.candidates() {
            let score = self
                .network
                .finish(self.network.accumulate(shared, &position.ask_inputs(ask)))
                .output;
            if best.is_none() || score > best_score {
                (best, best_score, ties) = (Some(ask), score, 1);
            } else if score == best_score {
                // Always taking the lowest of equals would tell the opponent what is not held.
                ties += 1;
                if below(rng, ties) == 0 {
                    best = Some(ask);
                }
            }
        }
        best
    }
}
