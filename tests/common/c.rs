//! Building C against the libraries, with the compiler and the flags that `CC` and `CFLAGS` name.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{self, Command},
    sync::LazyLock,
};

use super::{in_repo, stdout_of};

#[derive(Clone, Copy, Debug)]
pub enum Link {
    Static,
    Shared,
    /// The static library, sealed as `make libs` seals it.
    Sealed,
    /// A shared library that addresses its own globals directly, as it does on macOS.
    Symbolic,
}

pub const GAME_SOURCES: [&str; 3] =
    ["c-harness/main.c", "c-harness/answer.c", "c-harness/options.c"];

pub fn compiler() -> Command {
    let mut build = cc::Build::new();
    build.host(env!("BUILD_HOST")).target(env!("BUILD_TARGET")).cargo_metadata(false);
    build
        .opt_level(0)
        .debug(false)
        .std("c99")
        .flag("-pedantic")
        .warnings(true)
        .extra_warnings(true)
        .warnings_into_errors(true);
    let mut command = build.get_compiler().to_command();
    command.current_dir(in_repo(""));
    command
}

/// Cargo leaves the libraries beside the test programs.
fn cargos_libraries() -> PathBuf {
    env::current_exe().unwrap().with_file_name("")
}

/// A file that the tests share. It is renamed into place, since another test program may be using it.
fn shared_file(name: &str, make: impl FnOnce(&Path)) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let draft = path.with_extension(process::id().to_string());
    make(&draft);
    fs::rename(draft, &path).unwrap();
    path
}

pub static SEALED: LazyLock<PathBuf> = LazyLock::new(|| {
    shared_file("libgofish-sealed.a", |copy| {
        fs::copy(cargos_libraries().join("libgofish.a"), copy).unwrap();
        let mut seal = Command::new(in_repo("packaging/seal-archive"));
        stdout_of(seal.arg(copy).arg(in_repo("include/gofish.h")).arg("Linux"), b"");
    })
});

static SYMBOLIC: LazyLock<PathBuf> = LazyLock::new(|| {
    shared_file("libgofish-symbolic.so", |library| {
        let mut link = compiler();
        link.args(["-shared", "-Wl,-Bsymbolic,--whole-archive"]).arg(&*SEALED);
        stdout_of(
            link.args(["-Wl,--no-whole-archive", "-lpthread", "-ldl", "-lm", "-o"]).arg(library),
            b"",
        );
    })
});

pub static C_MAIN: LazyLock<PathBuf> = LazyLock::new(|| {
    shared_file("c-main", |program| {
        build(program, &[&GAME_SOURCES[..], &["-Iinclude"]].concat(), Link::Static)
    })
});

/// Compiles `arguments`, which are sources and flags, into `program`.
pub fn build(program: &Path, arguments: &[&str], link: Link) {
    let (mut command, folder) = (compiler(), cargos_libraries());
    command.args(arguments).arg("-o").arg(program);
    match link {
        Link::Static => command.arg(folder.join("libgofish.a")),
        Link::Sealed => command.arg(&*SEALED),
        Link::Symbolic => command.arg(&*SYMBOLIC),
        Link::Shared => command
            .arg("-L")
            .arg(&folder)
            .args(["-lgofish", "-Xlinker", "-rpath", "-Xlinker"])
            .arg(&folder),
    };
    stdout_of(command.args(["-lpthread", "-ldl", "-lm"]), b"");
}

/// A command for a program that [`build`] has linked. Cargo's search path could lead it to an older library.
pub fn run(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_remove("LD_LIBRARY_PATH").env_remove("DYLD_FALLBACK_LIBRARY_PATH");
    command
}
