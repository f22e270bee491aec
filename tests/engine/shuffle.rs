//! Every card is as likely in every place, from either source of randomness.

use gofish::{CRand, Deck, rand::Rng, seeded_rng};

fn assert_uniform(rng: &mut dyn Rng) {
    const EXPECTED: usize = 1000;
    let mut counts = [[0.0; 52]; 52];
    for _ in 0..52 * EXPECTED {
        for (place, card) in Deck::shuffled(rng).cards().iter().enumerate() {
            counts[place][card.index()] += 1.0;
        }
    }
    let expected = EXPECTED as f64;
    let squares: f64 =
        counts.as_flattened().iter().map(|count| (count - expected).powi(2) / expected).sum();
    // For permutations, 51/52 of the sum is chi-squared with 51² degrees of freedom.
    let freedom = 51.0 * 51.0;
    let deviations = (squares * 51.0 / 52.0 - freedom) / f64::sqrt(2.0 * freedom);
    assert!(deviations.abs() < 4.0, "{deviations} standard deviations from uniform");
}

#[test]
fn the_seeded_generator_shuffles_uniformly() {
    assert_uniform(&mut seeded_rng(1));
}

#[test]
fn c_rand_shuffles_uniformly() {
    assert_uniform(&mut CRand::seeded(1));
}
