//! The toolchain is never a mark. `.ci/run` runs these with clang as well.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::tempdir;

use crate::{
    assert_none,
    common::{refusal_of, stdout_of},
    grade, grader, solution,
};

/// C that gcc 12 takes with a warning, and that later compilers refuse.
const OLD_C: &str = "void declared_without_types(x, y);
void gives_a_value(void) { return 0; }
int gives_none(void) { return; }
untyped() { return later(); }
int later(void) { int *pointer = 1; char *letters = pointer; return letters; }
typedef int bool;
int shared;
";

/// A grader whose `PATH` starts with a script of this name.
fn grader_with(folder: &Path, tool: &str, script: &str) -> Command {
    let bin = folder.join("bin");
    fs::create_dir(&bin).unwrap();
    fs::write(bin.join(tool), format!("#!/bin/sh\n{script}\n")).unwrap();
    fs::set_permissions(bin.join(tool), PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = grader();
    command.env("PATH", format!("{}:{}", bin.display(), std::env::var("PATH").unwrap()));
    command
}

fn real(tool: &str) -> PathBuf {
    which::which(tool).unwrap()
}

#[test]
#[ignore = "slow; CI runs it"]
fn old_c_and_another_compilers_options_cost_nothing() {
    let class = tempdir().unwrap();
    let paths = ["MADE", "UNMADE"].map(|name| solution(class.path(), name));
    for folder in &paths {
        let deck = fs::read_to_string(folder.join("deck.c")).unwrap();
        fs::write(folder.join("deck.c"), deck + OLD_C).unwrap();
    }
    let options = "-Wall -Werror -Weverything -Wlogical-op -fcolor-diagnostics -fmax-errors=3";
    fs::write(paths[0].join("Makefile"), format!("gofish:\n\tclang {options} -o gofish *.c\n"))
        .unwrap();
    fs::remove_file(paths[1].join("Makefile")).unwrap();
    let class = grade(&mut grader(), &paths);
    assert_none(
        class
            .iter()
            .zip([100, 80])
            .filter(|(marks, total)| marks["total"] != *total)
            .map(|(marks, _)| marks)
            .collect(),
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn compressed_debug_sections_are_read() {
    let class = tempdir().unwrap();
    let script = format!("exec {:?} -gz \"$@\"", real("gcc"));
    let paths = [solution(class.path(), "TRANSFER_ABORTS")];
    let marks =
        &grade(grader_with(class.path(), "gcc", &script).args(["--only", "player"]), &paths)[0];
    assert!(
        marks["player"] == 29 && marks["findings"].to_string().contains("it aborts at player.c:"),
        "{marks}"
    );
}

#[test]
fn a_toolchain_that_cannot_build_right_code_gives_no_marks() {
    let class = tempdir().unwrap();
    let paths = ["ONE", "TWO"].map(|name| solution(class.path(), name));
    let mut command = grader_with(class.path(), "make", "exit 0");
    command.args(["--only", "compilation"]);
    for path in paths {
        let refusal = refusal_of(command.arg(path), 1);
        assert!(
            refusal.contains("fails to mark code that is known to be right: make does not build"),
            "{refusal}"
        );
    }
}

#[test]
fn a_kernel_that_refuses_the_probe_gives_no_marks() {
    let class = tempdir().unwrap();
    let library = class.path().join("refuse.so");
    let source = b"#include <errno.h>
long pwrite64(void) { errno = EIO; return -1; }";
    stdout_of(
        Command::new("cc").args(["-shared", "-fPIC", "-xc", "-", "-o"]).arg(&library),
        source,
    );
    let marks = &grade(grader().env("LD_PRELOAD", library), &[solution(class.path(), "")])[0];
    assert!(
        marks["total"].is_null()
            && marks["error"].as_str().unwrap().contains("read and write the memory"),
        "{marks}"
    );
}
