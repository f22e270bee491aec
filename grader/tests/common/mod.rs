//! What the grader's test programs share. Each uses only part of it.
#![allow(dead_code)]

#[path = "../../../tests/common/commands.rs"]
mod commands;
pub mod make;

use std::path::{Path, PathBuf};

pub use commands::*;

pub fn in_repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().join(path)
}
