//! Weights as the library's files hold them. `src/bots/expert/weights.rs` gives the format.

use gofish::expert::network::{Network, WIDE};

const HALF_WORD: u32 = 1 << 16;

pub fn encode(network: Network<'_>) -> Vec<u8> {
    let (first, head) = network.layers();
    let words_of = |row: &[f32; WIDE]| -> [u32; WIDE / 2] {
        std::array::from_fn(|unit| word(row[unit], row[unit + WIDE / 2]))
    };
    let head = head.as_flattened().iter().map(|weight| weight.to_bits());
    first.iter().flat_map(words_of).chain(head).flat_map(u32::to_le_bytes).collect()
}

/// The word that is nearest to `as_it_stands`, of those that come nearest to `shifted` when shifted.
fn word(as_it_stands: f32, shifted: f32) -> u32 {
    let low = (shifted.to_bits() + HALF_WORD / 2) / HALF_WORD;
    let sign = as_it_stands.to_bits() & (1 << 31);
    let high = (as_it_stands.abs().to_bits() + HALF_WORD / 2).saturating_sub(low) / HALF_WORD;
    sign + high * HALF_WORD + low
}

#[cfg(test)]
mod tests {
    use gofish::{expert::DUEL, rand::RngExt, seeded_rng};

    use super::*;

    #[test]
    fn what_the_library_has_read_is_written_back_the_same() {
        assert!(encode(Network(&DUEL)) == include_bytes!("../../src/bots/expert/duel.weights"));
    }

    #[test]
    fn both_weights_of_a_word_keep_eight_bits() {
        let mut rng = seeded_rng(1);
        let is_near =
            |bits, weight: f32| (f32::from_bits(bits) / weight - 1.0).abs() <= 1.0 / 256.0;
        for _ in 0..10_000 {
            let [first, second] = [(); 2].map(|()| rng.random_range(-4.0..4.0));
            let word = word(first, second);
            assert!(is_near(word, first) && is_near(word << 16, second), "{first}, {second}");
        }
    }
}
