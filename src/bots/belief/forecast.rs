//! A chance as it is told to people and programs: worked out further than the expert needs, and corrected.

use super::{
    Belief,
    odds::{self, ByRank},
    theory::THEORIES,
};
use crate::{BookSize, Rules, Seat, simd::*};

/// By this many, the claims have settled.
const ROUNDS: usize = 6;
/// How near an estimate may come to 0 or 1.
const LEAST_DOUBT: f32 = 1e-4;

/// For each theory, the coefficients of 1, x and x², where x runs from -1 to 1 with the chance p. The
/// truth is higher than p by that polynomial times p(1 - p).
type Bias = [[f32; 3]; THEORIES];

/// From least-squares fits to games among the four bots, with each tenth of the scale weighted alike.
/// `the_belief_is_calibrated` in `tests/bots.rs` prints what is left.
fn bias(rules: &Rules) -> Bias {
    match (rules.book, rules.players) {
        (BookSize::Four, 2) => [[-0.04, -0.12, -0.13], [-0.01, 0.13, -0.01], [-0.18, 0.1, 0.33]],
        (BookSize::Four, _) => [[-0.06, 0.04, 0.15], [-0.26, -0.1, 0.08], [0.13, -0.24, -0.19]],
        (BookSize::Pair, _) => [[-0.04, -0.03, 0.06], [0.17, 0.5, 0.3], [-0.1, 0.01, 0.27]],
    }
}

/// For each rank, the chance that an opponent has an unseen card of it. Never 0 or 1.
pub(super) fn forecast(belief: &Belief, seat: Seat) -> ByRank {
    let mut odds = Default::default();
    dispatch!(belief.instructions, simd => odds::work_out(simd, belief, ROUNDS, &mut odds));
    // The bias comes from reading the asks. A fresh deal has none.
    let biases =
        if belief.facts.has_anyone_asked { bias(&belief.facts.rules) } else { Bias::default() };
    let trust = belief.trust(seat);
    odds[seat.index()].any.map(|chance| {
        let x = 2.0 * chance - 1.0;
        let by_theory =
            biases.iter().zip(trust).map(|([a, b, c], trust)| trust * (a + x * (b + x * c)));
        let corrected = chance + chance * (1.0 - chance) * by_theory.sum::<f32>();
        corrected.clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT)
    })
}
