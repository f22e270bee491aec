//! The random bot's numbers for a whole game, worked out together.
//!
//! Each ask has a generator of its own. To seed one takes longer than to play the ask, since each step waits for
//! the last, but many can be seeded side by side. Without this, `cargo bench` plays a third fewer games through the C API.

use std::convert::Infallible;

use rand::{Rng, TryRng};

use super::{Random, Strategy, advisers::rng_for_ask};
use crate::{Ask, RecordedGame, simd::*};

/// Few games have more.
const ASKS: usize = 64;

/// The first number of each ask's generator, for one seed.
#[derive(Clone)]
pub(crate) struct Rolls {
    seed: u64,
    first: [u32; ASKS],
}

impl Rolls {
    pub(crate) fn new(seed: u64) -> Rolls {
        let mut first = [0; ASKS];
        // The compiler turns this loop into vector code.
        dispatch!(InstructionSet::new(), _simd => {
            for (ask, number) in first.iter_mut().enumerate() {
                *number = rng_for_ask(seed, ask).next_u32();
            }
        });
        Rolls { seed, first }
    }

    /// What `Level::suggest` gives for the random bot, with any seed.
    #[inline]
    pub(crate) fn suggest(&self, record: &RecordedGame, seed: u64) -> Option<Ask> {
        let (view, ask) = (record.game().view(record.game().turn()?), record.asks().len());
        if let Some(&first) = self.first.get(ask)
            && seed == self.seed
            && view.rules().players == 2
        {
            let mut roll = OneRoll { first, taken: 0 };
            let suggestion = Random.choose(view, &mut roll);
            if roll.taken == 1 {
                return suggestion;
            }
        }
        Random.choose(view, &mut rng_for_ask(seed, ask))
    }
}

/// A generator that knows only its first number. It counts how many were taken.
struct OneRoll {
    first: u32,
    taken: usize,
}

impl TryRng for OneRoll {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.taken += 1;
        // `below` never rejects 0.
        Ok(if self.taken == 1 { self.first } else { 0 })
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.taken += 2;
        Ok(0)
    }

    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Infallible> {
        self.taken += 2;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Deck, Level, Preset, seeded_rng};

    #[test]
    fn rolls_give_the_random_bots_asks_for_their_own_seed_and_any_other() {
        let mut longest = 0;
        for seed in 0..200 {
            let rules = Preset::ALL[seed as usize % 4].rules(2 + (seed % 5 / 4) as u8);
            let mut record =
                RecordedGame::deal(rules, Deck::shuffled(&mut seeded_rng(seed))).unwrap();
            while let Some(ask) = Level::Random.suggest(&record, seed) {
                assert_eq!(
                    [seed, seed + 1].map(|own| Rolls::new(own).suggest(&record, seed)),
                    [Some(ask); 2]
                );
                record.ask(ask).unwrap();
            }
            longest = longest.max(record.asks().len());
        }
        assert!(longest > ASKS);
    }
}
