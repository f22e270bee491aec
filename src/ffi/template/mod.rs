//! The course template's names, structs and globals. Doc comments here become the C manual.
//!
//! No exported function calls another: a program that brings its own `deck.c` or `player.c` would
//! replace the callee in a debug build and not in a release build.

/// A C compiler aligns a large global to 32 bytes, and the linker warns when the older headers'
/// copy meets one of ours that is aligned less. Aligning the type would change its size, so each
/// global has a section of its own, and this aligns that.
macro_rules! align_as_c_does {
    ($section:literal) => {
        #[cfg(target_os = "linux")]
        std::arch::global_asm!(
            concat!(".pushsection ", $section, ",\"aw\",%nobits"),
            ".balign 32",
            ".popsection"
        );
    };
}

mod card;
mod deck;
/// cbindgen:ignore
mod globals;
mod hand;
mod player;
mod stdio;
/// cbindgen:ignore
mod streams;

use std::ffi::c_int;

const SUCCESS: c_int = 0;
const FAILURE: c_int = -1;
