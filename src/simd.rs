//! Vector code is written once, and run with the instructions that the processor has.
//!
//! Vectors of floats always have sixteen lanes and are never fused, so each set gives the same bits.
//! A function that takes vectors is either `#[inline(always)]` or wraps its body in [`vectorised`], since
//! otherwise it would be compiled without its caller's instructions, and run at least five times slower.

pub(crate) use fearless_simd::{
    Level as InstructionSet, f32x16, mask32x16, prelude::*, u8x16, u32x16, u64x8,
};

/// Compiles `$work` with the instructions of `$simd`.
macro_rules! vectorised {
    ($simd:expr, $work:expr) => {
        $simd.vectorize(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use vectorised;

/// Runs `$work` with `$simd` as the proof of `$set`.
///
/// The crate's own macro would compile everything for SSE4.2 and AVX-512 as well, which doubles the size of
/// this code and the time to build it.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch {
    ($set:expr, $simd:ident => $work:expr) => {{
        let set: InstructionSet = $set;
        match (set.as_avx2(), set.as_sse2()) {
            (Some($simd), _) => vectorised!($simd, $work),
            (None, Some($simd)) => vectorised!($simd, $work),
            #[cfg(feature = "test-without-vectors")]
            (None, None) => {
                let $simd = fearless_simd::Fallback::new();
                $work
            }
            #[cfg(not(feature = "test-without-vectors"))]
            (None, None) => unreachable!("every x86-64 has SSE2"),
        }
    }};
}
#[cfg(target_arch = "x86_64")]
pub(crate) use dispatch;
#[cfg(not(target_arch = "x86_64"))]
pub(crate) use fearless_simd::dispatch;

/// As `dispatch`, but with AVX-512 too. Only the lanes gain enough from it to be worth the code.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch_widest {
    ($set:expr, $simd:ident => $work:expr) => {{
        let set: InstructionSet = $set;
        match set.as_avx512() {
            Some($simd) => vectorised!($simd, $work),
            None => dispatch!(set, $simd => $work),
        }
    }};
}
#[cfg(target_arch = "x86_64")]
pub(crate) use dispatch_widest;
#[cfg(not(target_arch = "x86_64"))]
pub(crate) use fearless_simd::dispatch as dispatch_widest;

/// A value that starts a cache line, so that no vector loaded from it straddles two.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Aligned<T>(pub(crate) T);

/// Every set that this machine may run: its best, AVX2, what every processor of its kind has, and no vectors at all.
#[cfg(test)]
pub(crate) fn every_instruction_set() -> Vec<InstructionSet> {
    let mut sets = vec![
        InstructionSet::new(),
        #[cfg(target_arch = "x86_64")]
        InstructionSet::new().as_avx2().map_or(InstructionSet::baseline(), InstructionSet::Avx2),
        InstructionSet::baseline(),
        #[cfg(feature = "test-without-vectors")]
        InstructionSet::fallback(),
    ];
    sets.dedup_by_key(|set| std::mem::discriminant(set));
    sets
}
