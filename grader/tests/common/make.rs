//! What `make` builds in the checkout.

use std::{
    fs::File,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use super::{in_repo, stdout_of};

/// Runs `make` for a debug build in a folder of the checkout, while no other test does.
pub fn make(folder: &str, arguments: &[&str]) -> String {
    let turn = File::create(Path::new(env!("CARGO_TARGET_TMPDIR")).join("make.lock")).unwrap();
    turn.lock().unwrap();
    let mut make = Command::new("make");
    make.current_dir(in_repo(folder)).env("CARGO", env!("CARGO"));
    stdout_of(make.args(["-j2", "PROFILE=debug"]).args(arguments), b"")
}

/// The folder of both sealed libraries and of `libgofish-main.a`.
pub static LIBRARIES: LazyLock<PathBuf> = LazyLock::new(|| {
    make("", &["libs"]);
    in_repo("target/c/debug")
});

pub static C_MAIN: LazyLock<PathBuf> = LazyLock::new(|| {
    make("c-harness", &["build/debug/gofish"]);
    in_repo("c-harness/build/debug/gofish")
});
