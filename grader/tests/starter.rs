//! The part of `gofish-grade` that every system has.

mod common;

use std::{fs, path::Path, process::Command};

use tempfile::tempdir;

use common::{refusal_of, stdout_of};

fn grader() -> Command {
    Command::new(env!("CARGO_BIN_EXE_gofish-grade"))
}

fn make(folder: &Path, arguments: &[&str]) -> Command {
    let mut make = Command::new("make");
    make.current_dir(folder).arg("-s").args(arguments);
    make
}

#[test]
fn the_starter_builds_alone_and_overwrites_nothing() {
    let home = tempdir().unwrap();
    let folder = home.path().join("assignment2");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("player.c"), "mine").unwrap();
    assert!(
        refusal_of(grader().arg("--starter").arg(home.path()), 1).contains("player.c\" exists")
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(folder.join("player.c")).unwrap(), "mine");

    fs::remove_file(folder.join("player.c")).unwrap();
    stdout_of(grader().arg("--starter").arg(&folder), b"");
    fs::remove_file(folder.join("local.mk")).unwrap();
    let files = fs::read_dir(&folder).unwrap().count();
    for target in ["gofish", "debug"] {
        stdout_of(
            &mut make(&folder, &[target, "CFLAGS=-std=c99 -pedantic -Wall -Wextra -Werror"]),
            b"",
        );
        assert!(
            refusal_of(&mut Command::new(folder.join("gofish")), 1).contains("main is not written")
        );
    }
    stdout_of(&mut make(&folder, &["clean"]), b"");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), files);
}
