//! Building C against the libraries of this very test run.

use std::{
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use super::{in_repo, stdout_of};

#[derive(Clone, Copy, Debug)]
pub enum Link {
    Static,
    /// The static library as `make` leaves it.
    Sealed,
    Shared,
}

/// `cargo test` leaves both libraries beside the test executable.
pub fn lib_dir() -> PathBuf {
    std::env::current_exe().unwrap().parent().unwrap().to_owned()
}

pub fn compiler() -> Command {
    let target = env!("TARGET");
    let tool = cc::Build::new()
        .target(target)
        .host(target)
        .opt_level(0)
        .debug(false)
        .cargo_metadata(false)
        .get_compiler();
    let mut command = Command::new(tool.path());
    command.current_dir(in_repo("")).args(["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]);
    command
}

/// Compiles `arguments`, which are sources and flags, into `program`.
pub fn build(program: &Path, arguments: &[&str], link: Link) {
    let mut command = compiler();
    command.args(arguments).arg("-o").arg(program);
    match link {
        Link::Static => {
            command.arg(lib_dir().join("libgofish.a")).args(["-lpthread", "-ldl", "-lm"])
        }
        Link::Sealed => command.arg(SEALED.join("libgofish.a")).args(["-lpthread", "-ldl", "-lm"]),
        Link::Shared => command.arg("-L").arg(lib_dir()).arg("-lgofish"),
    };
    stdout_of(&mut command, b"");
}

pub fn run(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.env("LD_LIBRARY_PATH", lib_dir());
    command
}

pub const GAME_SOURCES: [&str; 3] =
    ["c-harness/main.c", "c-harness/answer.c", "c-harness/options.c"];

/// The C main, built once for each test process.
pub static C_MAIN: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let fresh = folder.path().join("gofish");
    build(&fresh, &[&GAME_SOURCES[..], &["-Iinclude"]].concat(), Link::Static);
    // A rename is safe while another test process runs the old file.
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("c-main");
    std::fs::rename(fresh, &program).unwrap();
    program
});

/// A folder with `libgofish.a` and `libgofish-main.a` as `make` leaves them, built once for each test process.
pub static SEALED: LazyLock<PathBuf> = LazyLock::new(|| {
    let work = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut seal = Command::new(in_repo("packaging/seal-archive"));
    seal.arg(lib_dir().join("libgofish.a"))
        .arg(work.path().join("libgofish.a"))
        .arg(in_repo("include/gofish.h"));
    stdout_of(&mut seal, b"");
    let mut compile = compiler();
    compile
        .current_dir(&work)
        .arg("-c")
        .arg("-I")
        .arg(in_repo("include"))
        .args(GAME_SOURCES.map(in_repo));
    stdout_of(&mut compile, b"");
    let objects = ["main.o", "answer.o", "options.o"];
    stdout_of(
        Command::new("ar").current_dir(&work).args(["rcs", "libgofish-main.a"]).args(objects),
        b"",
    );

    // A rename is safe while another test process reads the old file.
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sealed");
    std::fs::create_dir_all(&folder).unwrap();
    for name in ["libgofish.a", "libgofish-main.a"] {
        std::fs::rename(work.path().join(name), folder.join(name)).unwrap();
    }
    folder
});
