//! Sixteen of [`SeededRng`](crate::SeededRng) side by side, and the engine's `below` over them.

use super::{LANES, Lanes, Mask, Seeds};
use crate::simd::*;

/// Bits of each random word that are multiplied. They leave six for a bound of up to 52.
const PRECISION: u32 = 26;
/// The bits that are dropped add less than the bound to a product, and `below` rejects less than one more.
/// So a product whose fraction is further than this from a whole number gives just what `below` does.
const MARGIN: u32 = 64;

/// Each lane's own stream of numbers.
#[derive(Clone, Copy)]
pub(super) struct Dice<S: Simd> {
    halves: [Xoshiro<S>; 2],
    /// The largest fraction of any product so far, in the top bits.
    closest_call: Lanes<S>,
}

impl<S: Simd> Dice<S> {
    #[inline(always)]
    pub(super) fn seeded(simd: S, Seeds { first, step }: Seeds) -> Self {
        let seeds = u64x8::from_fn(simd, |lane| lane as u64) * step + first;
        let later_seeds = seeds + step.wrapping_mul(LANES as u64 / 2);
        Dice {
            halves: [Xoshiro::seeded(seeds), Xoshiro::seeded(later_seeds)],
            closest_call: Lanes::splat(simd, 0),
        }
    }

    /// A number under each bound.
    #[inline(always)]
    pub(super) fn below(&mut self, bounds: Lanes<S>) -> Lanes<S> {
        let [low, high] = &mut self.halves;
        let words = (low.next() >> (64 - PRECISION)).narrow(high.next() >> (64 - PRECISION));
        self.scale(words, bounds)
    }

    #[inline(always)]
    fn scale(&mut self, words: Lanes<S>, bounds: Lanes<S>) -> Lanes<S> {
        let products = words * bounds;
        self.closest_call = self.closest_call.max(products << (32 - PRECISION));
        products >> PRECISION
    }

    /// The lanes in which some number may not be the scalar one: one in a million numbers.
    #[inline(always)]
    pub(super) fn doubtful(&self) -> Mask<S> {
        self.closest_call.simd_gt(((1 << PRECISION) - MARGIN) << (32 - PRECISION))
    }
}

/// Blackman and Vigna's xoshiro256++.
#[derive(Clone, Copy)]
struct Xoshiro<S: Simd>([u64x8<S>; 4]);

impl<S: Simd> Xoshiro<S> {
    /// By SplitMix64, as `rand` does it.
    #[inline(always)]
    fn seeded(mut counter: u64x8<S>) -> Self {
        let mut state = [counter; 4];
        for word in &mut state {
            counter += 0x9E37_79B9_7F4A_7C15;
            let mixed = (counter ^ (counter >> 30)) * 0xBF58_476D_1CE4_E5B9;
            let mixed = (mixed ^ (mixed >> 27)) * 0x94D0_49BB_1331_11EB;
            *word = mixed ^ (mixed >> 31);
        }
        Xoshiro(state)
    }

    #[inline(always)]
    fn next(&mut self) -> u64x8<S> {
        let [a, b, c, d] = self.0;
        self.0 = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17), rotate_left(b ^ d, 45)];
        rotate_left(a + d, 23) + a
    }
}

#[inline(always)]
fn rotate_left<S: Simd>(words: u64x8<S>, bits: u32) -> u64x8<S> {
    (words << bits) | (words >> (64 - bits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_near_any_boundary_gives_the_exact_number_or_is_doubted() {
        for instructions in every_instruction_set() {
            for (bound, whole) in
                (1..=52_u64).flat_map(|bound| (1..=bound).map(move |whole| (bound, whole)))
            {
                let last_word_before = ((whole << 32) - 1) / bound;
                for offset in [-5000, -4097, -64, -1, 0, 1, 2, 63, 64] {
                    let word = last_word_before.wrapping_add_signed(offset) as u32;
                    let (number, is_doubted) = dispatch_widest!(instructions, simd => {
                        let mut dice = Dice::seeded(simd, Seeds { first: 0, step: 0 });
                        let words = Lanes::splat(simd, word >> (32 - PRECISION));
                        (dice.scale(words, Lanes::splat(simd, bound as u32))[0], dice.doubtful().test(0))
                    });
                    let product = u64::from(word) * bound;
                    let may_be_rejected = u64::from(!(product as u32)) < bound;
                    let is_exact = u64::from(number) == product >> 32 && !may_be_rejected;
                    assert!(is_exact || is_doubted, "{word} under {bound}");
                    assert!(!(is_doubted && offset == -5000), "{word} under {bound}");
                }
            }
        }
    }
}
