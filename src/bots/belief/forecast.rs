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

/// The true log-odds are higher than those of a chance by a polynomial in x, which runs from -1 to 1 with it.
/// These are its coefficients of 1, x and x², for each theory of the opponent.
type Bias = [[f32; 3]; THEORIES];

/// Fitted to games among the four bots by `examples/calibrate.rs`, which prints what to add to each.
fn bias(rules: &Rules) -> Bias {
    match (rules.book, rules.players) {
        (BookSize::Four, ..=2) => [[-0.03, -0.2, -0.02], [-0.03, 0.3, 0.12], [-0.2, 0.03, 0.31]],
        (BookSize::Four, 3) => [[-0.02, 0.01, 0.14], [-0.11, 0.32, 0.39], [0.0, -0.09, -0.23]],
        (BookSize::Four, 4) => [[-0.07, 0.15, 0.37], [0.0, 0.4, 0.5], [-0.03, -0.28, -0.38]],
        (BookSize::Four, 5) => [[-0.07, 0.06, 0.25], [-0.04, 0.32, 0.51], [-0.04, -0.33, -0.36]],
        (BookSize::Four, 6..) => [[-0.08, 0.03, 0.23], [-0.08, 0.1, 0.38], [-0.07, -0.2, -0.04]],
        (BookSize::Pair, ..=2) => [[-0.02, -0.19, -0.26], [0.19, 0.63, 0.44], [-0.12, -0.08, 0.27]],
        (BookSize::Pair, 3) => [[-0.04, -0.01, 0.09], [-0.06, 0.42, 0.78], [0.1, -0.06, -0.25]],
        (BookSize::Pair, 4) => [[-0.03, 0.09, 0.24], [-0.08, 0.8, 1.3], [0.17, -0.3, -0.83]],
        (BookSize::Pair, 5) => [[-0.03, 0.1, 0.23], [-0.01, 0.58, 0.85], [0.09, -0.07, -0.33]],
        (BookSize::Pair, 6..) => [[0.0, 0.2, 0.32], [-0.01, 0.54, 0.82], [0.07, -0.01, -0.17]],
    }
}

/// For each rank, the chance that an opponent has an unseen card of it. Never 0 or 1.
pub(super) fn forecast(belief: &Belief, seat: Seat) -> ByRank {
    let mut odds = Default::default();
    dispatch!(belief.instructions, simd => odds::work_out(simd, belief, ROUNDS, &mut odds));
    // The bias comes from reading the asks. A fresh deal has none.
    let bias =
        if belief.facts.has_anyone_asked { bias(&belief.facts.rules) } else { Bias::default() };
    let trust = belief.trust(seat);
    let [constant, linear, square] = [0, 1, 2].map(|power| {
        bias.iter().zip(trust).map(|(by_power, trust)| trust * by_power[power]).sum::<f32>()
    });
    odds[seat.index()].any.map(|chance| {
        let x = 2.0 * chance - 1.0;
        let raised = chance * rough_exp(constant + x * (linear + x * square));
        let corrected = raised / (raised + 1.0 - chance);
        corrected.clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT)
    })
}

/// Within 5% from -2 to 2. The C library's `exp` would give other bits on other platforms.
fn rough_exp(power: f32) -> f32 {
    let root = (8.0 + power) / (8.0 - power);
    (root * root) * (root * root)
}
