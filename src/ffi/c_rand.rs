use std::convert::Infallible;

use rand::{TryRng, rand_core::utils};

/// C's `rand()` as a source of randomness, which lets Rust and C play the same seeded game.
///
/// Its state belongs to the process, so it suits one game on one thread. The type is `Send` and `Sync`,
/// but C does not promise that `rand()` is thread-safe: glibc's takes a lock, and others do not. Use it,
/// and whatever else calls `rand()` or `srand()`, on one thread at a time.
#[derive(Clone, Copy, Debug, Default)]
pub struct CRand;

/// C promises only that `RAND_MAX` is at least 32767.
const SURE_BITS: u32 = 15;

impl CRand {
    /// Calls `srand(seed)`.
    pub fn seeded(seed: u32) -> CRand {
        // SAFETY: `srand` needs only one thread at a time, which the type's documentation asks for.
        unsafe { libc::srand(seed) };
        CRand
    }

    fn sure_bits() -> u64 {
        let span = 1 << SURE_BITS;
        let whole_spans = (libc::RAND_MAX as u64 + 1) / span * span;
        loop {
            // SAFETY: `rand` needs only one thread at a time, which the type's documentation asks for.
            let value = unsafe { libc::rand() } as u64;
            if value < whole_spans {
                return value % span;
            }
        }
    }
}

impl TryRng for CRand {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        let bits = (0..3).fold(0, |bits, _| bits << SURE_BITS | CRand::sure_bits());
        Ok((bits >> (3 * SURE_BITS - u32::BITS)) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}
