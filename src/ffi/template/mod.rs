//! The course template's names, structs and globals. Doc comments here become the C manual.
//!
//! No exported function calls another: a program that brings its own `deck.c` or `player.c` would
//! replace the callee in a debug build and not in a release build.

mod card;
mod deck;
mod hand;
mod player;
mod stdio;

use std::ffi::c_int;

const SUCCESS: c_int = 0;
const FAILURE: c_int = -1;
