//! C programs of every shape on both libraries.

mod common;

use std::process::Command;

use common::{
    c::{self, C_MAIN, GAME_SOURCES, Link},
    every_rank, feed, in_repo, stdout_of,
};

#[test]
fn the_c_unit_tests_pass_on_both_libraries() {
    let build = tempfile::tempdir().unwrap();
    // Make cannot take a path with spaces, which the checkout's may have.
    let libraries = build.path().join("lib");
    std::os::unix::fs::symlink(c::lib_dir(), &libraries).unwrap();
    let mut make = Command::new("make");
    make.current_dir(in_repo("c-harness"))
        .args(["-j2", "test"])
        .env("CC", c::compiler().get_program());
    make.arg(format!("LIB_DIR={}", libraries.display()))
        .arg(format!("BUILD={}", build.path().display()));
    let report = stdout_of(&mut make, b"");
    assert!(report.contains("player-static\n") && report.contains("player-shared\n"), "{report}");
}

/// Builds the C main with `extra` arguments and plays one game: its standard output and error.
fn play_with(extra: &[&str], link: Link) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("gofish");
    c::build(&program, &[&GAME_SOURCES[..], extra].concat(), link);
    let output = feed(c::run(&program).args(["--seed", "5"]), &every_rank("n", 100));
    assert!(output.status.success());
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_older_headers_link_under_fcommon_and_share_the_globals() {
    let older = ["-fcommon", "-Itests/fixtures/older-template"];
    let expected = stdout_of(c::run(&C_MAIN).args(["--seed", "5"]), &every_rank("n", 100));
    for link in [Link::Static, Link::Shared] {
        assert_eq!(play_with(&older, link).0, expected, "{link:?}");

        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().join("look");
        let sources = [
            "tests/fixtures/older-template/look.c",
            "-xc",
            "tests/fixtures/older-template/deck.h",
            "-xnone",
        ];
        c::build(&program, &[&older[..], &sources].concat(), link);
        stdout_of(&mut c::run(&program), b"");
    }
}

#[test]
fn a_program_may_bring_its_own_deck() {
    let (game, _) = play_with(&["-Iinclude", "tests/fixtures/own-half/deck.c"], Link::Shared);
    assert!(game.contains("Player 1's Hand - AS KS QS JS 10S 9S 8S\n"), "{game}");
    assert!(game.contains(" Wins! 7-"));
}

#[test]
fn a_program_may_bring_its_own_player_and_the_library_never_calls_it() {
    let (game, add_card_calls) =
        play_with(&["-Iinclude", "tests/fixtures/own-half/player.c"], Link::Shared);
    assert!(game.contains(" Wins! 7-"), "{game}");
    let lines: Vec<_> = game.lines().collect();
    let handed_over: usize = (lines.windows(2))
        .filter(|pair| pair.iter().all(|line| line.contains(" has ") && !line.contains(" has no")))
        .map(|pair| pair[0].split(',').count())
        .sum();
    // The fourteen dealt cards are not among them.
    assert_eq!(add_card_calls.len(), game.matches("draws").count() + handed_over);
}
