//! The trained weights, as the library holds them.
//!
//! A file is little-endian 32-bit words: the first layer's rows, [`Packed`], and then the head's floats.

use std::sync::LazyLock;

use super::{
    features::{BANK, INPUTS},
    layers::{Head, Layers, Row, Wide},
    network::{NARROW, WIDE},
};
use crate::simd::*;

/// For a duel: two players, and books of four.
pub(super) static FOR_DUELS: Weights<INPUTS> = Weights::decode(include_bytes!("duel.weights"));
/// For every other game.
pub(super) static FOR_TABLES: Weights<BANK> = Weights::decode(include_bytes!("table.weights"));

/// The weights for a duel as plain floats, for training to start from.
pub static DUEL: LazyLock<Vec<f32>> = LazyLock::new(|| FOR_DUELS.unpacked());
/// Likewise for every other game.
pub static TABLE: LazyLock<Vec<f32>> = LazyLock::new(|| FOR_TABLES.unpacked());

/// A row of the first layer in half the bytes, and so half the cache.
///
/// Word `n` is two floats of eight significant bits: as it stands, the weight of unit `n`; and shifted left by
/// 16, that of unit `n + 32`.
#[derive(Clone, Copy, Debug)]
pub(in crate::bots) struct Packed([u32; WIDE / 2]);

impl Packed {
    fn unpacked(&self) -> impl Iterator<Item = f32> + use<> {
        self.0.into_iter().chain(self.0.map(|word| word << 16)).map(f32::from_bits)
    }
}

impl Row for Packed {
    #[inline(always)]
    fn vectors<S: Simd>(&self, simd: S) -> Wide<S> {
        let (halves, _) = self.0.as_chunks();
        let (left, right) =
            (u32x16::load_array_ref(simd, &halves[0]), u32x16::load_array_ref(simd, &halves[1]));
        [left.bitcast(), right.bitcast(), (left << 16).bitcast(), (right << 16).bitcast()]
    }
}

/// It starts a cache line, so that no vector loaded from it straddles two.
#[repr(C, align(64))]
pub(super) struct Weights<const ROWS: usize> {
    first: [Packed; ROWS],
    head: Head,
}

impl<const ROWS: usize> Weights<ROWS> {
    pub(super) fn layers(&self) -> Layers<'_, Packed> {
        Layers { first: &self.first, head: &self.head }
    }

    fn unpacked(&self) -> Vec<f32> {
        self.first
            .iter()
            .flat_map(Packed::unpacked)
            .chain(self.head.into_iter().flatten())
            .collect()
    }

    const fn decode(bytes: &[u8]) -> Self {
        assert!(bytes.len() == size_of::<Self>(), "these are for other inputs; train them again");
        let (first_bytes, head_bytes) = bytes.split_at(ROWS * size_of::<Packed>());
        let (mut first, mut head) = ([Packed([0; WIDE / 2]); ROWS], [[0.0; NARROW]; WIDE + 2]);
        let (words, mut index) = (first_bytes.as_chunks().0, 0);
        while index < ROWS * WIDE / 2 {
            first[index / (WIDE / 2)].0[index % (WIDE / 2)] = u32::from_le_bytes(words[index]);
            index += 1;
        }
        let (words, mut index) = (head_bytes.as_chunks().0, 0);
        while index < words.len() {
            head[index / NARROW][index % NARROW] = f32::from_le_bytes(words[index]);
            index += 1;
        }
        Weights { first, head }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Deck, Driver, Rules,
        expert::{Expert, network::Network},
        seeded_rng,
    };

    #[test]
    fn packed_weights_and_plain_ones_make_the_same_asks() {
        let rules = Rules::CLASSIC;
        for seed in 0..20 {
            let deck = Deck::shuffled(&mut seeded_rng(seed));
            let with_floats = |seat| Expert::with_network(rules, seat, Network(&DUEL));
            let mut plain = Driver::deal(rules, deck, with_floats, |_| {}).unwrap();
            let mut packed =
                Driver::deal(rules, deck, |seat| Expert::new(rules, seat), |_| {}).unwrap();
            while let Some(ask) = packed.choose(&mut seeded_rng(seed)) {
                assert_eq!(plain.choose(&mut seeded_rng(seed)), Some(ask));
                packed.ask(ask, |_| {}).unwrap();
                plain.ask(ask, |_| {}).unwrap();
            }
        }
    }
}
