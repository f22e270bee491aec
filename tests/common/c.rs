//! Building C against the libraries as `make` leaves them.

use std::{
    env,
    fs::File,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use super::{in_repo, stdout_of};

#[derive(Clone, Copy, Debug)]
pub enum Link {
    Static,
    Shared,
}

pub const GAME_SOURCES: [&str; 3] =
    ["c-harness/main.c", "c-harness/answer.c", "c-harness/options.c"];

/// Runs `make` for a debug build in a folder of the checkout, while no other test does.
pub fn make(folder: &str, arguments: &[&str]) -> String {
    let turn = File::create(Path::new(env!("CARGO_TARGET_TMPDIR")).join("make.lock")).unwrap();
    turn.lock().unwrap();
    let mut make = Command::new("make");
    make.current_dir(in_repo(folder)).env("CARGO", env!("CARGO"));
    stdout_of(make.args(["-j2", "PROFILE=debug"]).args(arguments), b"")
}

/// The folder of both libraries and of `libgofish-main.a`.
pub static LIBRARIES: LazyLock<PathBuf> = LazyLock::new(|| {
    make("", &["libs"]);
    in_repo("target/c/debug")
});

pub static C_MAIN: LazyLock<PathBuf> = LazyLock::new(|| {
    make("c-harness", &["build/debug/gofish"]);
    in_repo("c-harness/build/debug/gofish")
});

pub fn compiler() -> Command {
    let mut command = Command::new(env::var_os("CC").unwrap_or("cc".into()));
    command.current_dir(in_repo("")).args(["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]);
    command
}

/// Compiles `arguments`, which are sources and flags, into `program`.
pub fn build(program: &Path, arguments: &[&str], link: Link) {
    let mut command = compiler();
    command.args(arguments).arg("-o").arg(program);
    match link {
        Link::Static => {
            command.arg(LIBRARIES.join("libgofish.a")).args(["-lpthread", "-ldl", "-lm"])
        }
        Link::Shared => command
            .arg("-L")
            .arg(&*LIBRARIES)
            .args(["-lgofish", "-Xlinker", "-rpath", "-Xlinker"])
            .arg(&*LIBRARIES),
    };
    stdout_of(&mut command, b"");
}
