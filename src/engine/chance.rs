use std::hash::Hasher;

use rand::{Rng, SeedableRng};

/// A fast generator that gives the same numbers for a seed on every platform.
pub type SeededRng = rand::rngs::Xoshiro256PlusPlus;

/// The generator for `seed`.
#[inline]
pub fn seeded_rng(seed: u64) -> SeededRng {
    SeededRng::seed_from_u64(seed)
}

/// One of the seed's generators, which `purpose` picks. It comes of a keyed hash, so what it gives
/// tells nothing of the seed or of another purpose's numbers, short of trying seeds.
#[allow(
    deprecated,
    reason = "its successor's algorithm may change, and a seed must keep its games"
)]
pub fn secret_rng(seed: u64, purpose: [u64; 2]) -> SeededRng {
    let mut state = [0; 32];
    for (word, place) in state.chunks_exact_mut(8).zip(0..) {
        let mut hasher = std::hash::SipHasher::new_with_keys(seed, place);
        hasher.write(purpose.map(u64::to_le_bytes).as_flattened());
        word.copy_from_slice(&hasher.finish().to_le_bytes());
    }
    SeededRng::from_seed(state)
}

/// A number in `0..bound`, exactly uniform, for a `bound` from 1 to `u32::MAX`.
///
/// `rand`'s own ranges are slightly biased and may change between its releases, while a seed here
/// must keep its game. This is Lemire's multiply-and-reject, mirrored so that a test's `rand()` that
/// is stuck at 0 or at `RAND_MAX` is never rejected.
#[inline]
pub(crate) fn below<R: Rng + ?Sized>(rng: &mut R, bound: usize) -> usize {
    let bound = bound as u32;
    loop {
        let product = u64::from(rng.next_u32()) * u64::from(bound);
        let headroom = !(product as u32);
        if headroom >= bound || headroom >= bound.wrapping_neg() % bound {
            return (product >> 32) as usize;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use super::*;

    struct Words(std::vec::IntoIter<u32>);

    impl rand::TryRng for Words {
        type Error = Infallible;

        fn try_next_u32(&mut self) -> Result<u32, Infallible> {
            Ok(self.0.next().unwrap())
        }

        fn try_next_u64(&mut self) -> Result<u64, Infallible> {
            unreachable!()
        }

        fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Infallible> {
            unreachable!()
        }
    }

    #[test]
    fn the_one_surplus_word_of_three_way_choice_is_rejected() {
        // 2^32 leaves 1 over when split three ways, and 0x5555_5555 is that word.
        assert_eq!(below(&mut Words(vec![0x5555_5555, u32::MAX].into_iter()), 3), 2);
        assert_eq!(below(&mut Words(vec![0x5555_5554].into_iter()), 3), 0);
        assert_eq!(below(&mut Words(vec![0x5555_5556].into_iter()), 3), 1);
    }

    #[test]
    fn a_stuck_generator_is_not_asked_twice() {
        for bound in 1..=52 {
            assert_eq!(below(&mut Words(vec![0].into_iter()), bound), 0);
            assert_eq!(below(&mut Words(vec![u32::MAX].into_iter()), bound), bound - 1);
        }
    }
}
