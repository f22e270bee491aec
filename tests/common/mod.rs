//! What the test programs share. Each uses only part of it.
#![allow(dead_code)]

pub mod c;
mod commands;
pub mod games;
pub mod system;
pub mod terminal;

use std::path::{Path, PathBuf};

#[allow(unused_imports)]
pub use commands::*;

pub fn in_repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
