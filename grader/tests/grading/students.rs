//! From the starter to a hand-in.

use std::{fs, path::Path, process::Command};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{
    common::{every_rank, feed, make::LIBRARIES, stdout_of},
    edited, failures, grade, grader, points, solution, starter_in,
};

fn make(folder: &Path, arguments: &[&str]) -> Command {
    let mut make = Command::new("make");
    make.current_dir(folder).arg("-s").args(arguments).env("LIBGOFISH", &*LIBRARIES);
    make
}

fn write(folder: &Path, file: &str, function: &str, body: &str) {
    let source = fs::read_to_string(folder.join(file)).unwrap();
    let stub = format!("NOT_WRITTEN({function});");
    assert!(source.contains(&stub));
    fs::write(folder.join(file), source.replace(&stub, body)).unwrap();
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_student_plays_checks_and_hands_in_what_is_written_so_far() {
    let home = tempfile::Builder::new().prefix("my work ").tempdir().unwrap();
    let folder = starter_in(home.path());
    let play = || stdout_of(&mut make(&folder, &["play"]), &every_rank("n", 200));
    let game = play();
    assert!(
        game.starts_with("Yours: nothing yet\nFrom libgofish: shuffle ")
            && game.contains(" Wins! 7-"),
        "{game}"
    );

    // Neither a backup's stubs nor those that `make play` copied may count against later work.
    fs::create_dir(folder.join("old")).unwrap();
    fs::copy(folder.join("deck.c"), folder.join("old/deck.c")).unwrap();

    // This one calls a stub in its own file, which must be the library's too.
    let deal = "for (int i = 0; i < 7; i++) add_card(target, next_card());\n    return 0;";
    write(&folder, "deck.c", "deal_player_cards", deal);
    write(
        &folder,
        "player.c",
        "game_over",
        "fputs(\"(mine)\", stdout);\n    return target->book[6] != 0;",
    );
    let game = play();
    assert!(game.starts_with("Yours: deal_player_cards game_over\n"), "{game}");
    assert!(game.contains("(mine)") && game.contains(" Wins! 7-"), "{game}");
    let report = stdout_of(&mut make(&folder, &["check", "ONLY=game_over"]), b"");
    assert!(report.starts_with("Score: 2/2\n  player        2/2\n"), "{report}");

    stdout_of(&mut make(&folder, &["gofish", "handin"]), b"");
    let hand_in = folder.join("assignment2-solutions.tar.gz");
    let listing = stdout_of(Command::new("tar").arg("-tzf").arg(&hand_in), b"");
    let mut names =
        Vec::from_iter(listing.lines().map(|name| name.strip_prefix("assignment2/").unwrap()));
    names.sort_unstable();
    assert_eq!(
        names.join(" "),
        " Makefile card.h deck.c deck.h gofish.c old/ old/deck.c player.c player.h stub.h"
    );
    for marks in grade(&mut grader(), &[hand_in, folder]) {
        assert_eq!(points(&marks), json!([20, 0, 2, 4]), "{marks}");
        assert!(failures(&marks, &["deck"])[0].contains("still the starter's stub"), "{marks}");
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_hand_in_that_links_the_library_earns_nothing_for_what_it_borrows() {
    let class = tempdir().unwrap();
    let folder = solution(class.path(), "GAME_OVER_MISSING");
    fs::write(folder.join("Makefile"), "gofish:\n\tcc -o gofish *.c -lgofish\n").unwrap();
    let marks = &grade(&mut grader(), &[folder])[0];
    assert_eq!(points(marks), json!([20, 30, 33, 15]), "{marks}");
    assert!(marks["findings"].to_string().contains("its Makefile links libgofish"), "{marks}");
}

#[test]
#[ignore = "slow; CI runs it"]
fn one_function_or_part_is_checked_alone_with_the_same_marks() {
    let class = tempdir().unwrap();
    let folder = [solution(class.path(), "ADD_LOSES_THE_REST")];
    for (only, expected, out_of) in [
        ("transfer_cards", json!([null, null, 6, null]), 6),
        ("Add_Card,deck", json!([null, null, 2, 15]), 19),
        ("compilation", json!([20, null, null, null]), 20),
    ] {
        let marks = &grade(grader().args(["--only", only]), &folder)[0];
        assert_eq!((points(marks), &marks["out_of"]), (expected, &json!(out_of)), "{marks}");
    }
    let refusal = feed(grader().args(["--only", "transfer", "."]), b"");
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("transfer_cards"));
}

/// The marks of a starter in which only this function is written.
fn written_first(file: &str, function: &str, body: &str) -> Value {
    let home = tempdir().unwrap();
    let folder = starter_in(home.path());
    write(&folder, file, function, body);
    grade(grader().args(["--only", function]), &[folder]).remove(0)
}

const USER_PLAY: &str = r#"
    for (char typed[16]; scanf("%15s", typed) == 1; puts("Error")) {
        char rank = typed[0] == '1' ? 'T' : typed[0];
        for (struct hand *node = target->card_list; node != NULL; node = node->next)
            if (node->top.rank[0] == rank)
                return rank;
    }
    return 0;"#;

#[test]
fn the_first_function_that_is_written_is_judged_by_the_starters_headers() {
    const SIZE: &str = "return 52 - deck_instance.top_card;";
    const SEARCH: &str = "
        for (struct hand *node = target->card_list; node != NULL; node = node->next)
            if (node->top.rank[0] == rank)
                return 1;
        return 0;";
    let cases: [(&str, &str, &str, &[[&str; 2]]); 3] = [
        ("deck.c", "deck_size", SIZE, &[["52", "51"], ["52 - ", ""]]),
        ("player.c", "search", SEARCH, &[["rank[0]", "suit"]]),
        ("player.c", "user_play", USER_PLAY, &[["target->", "computer."]]),
    ];
    for (file, function, right, slips) in cases {
        let marks = written_first(file, function, right);
        assert_eq!(marks["total"], marks["out_of"], "{marks}");
        for [old, new] in slips {
            let marks = written_first(file, function, &right.replace(old, new));
            assert!(!failures(&marks, &["player", "deck"]).is_empty(), "{new}: {marks}");
        }
    }
    let marks = written_first("player.c", "reset_player", "target->book[0] = 0; return 0;");
    assert!(marks.to_string().contains("6 of the books are still there"), "{marks}");
}

#[test]
fn user_play_keeps_its_points_for_a_ten_while_the_deck_does_not_compile() {
    let home = tempdir().unwrap();
    let folder = starter_in(home.path());
    write(&folder, "deck.c", "shuffle", "return 0");
    write(&folder, "player.c", "user_play", USER_PLAY);
    let marks = grade(grader().args(["--only", "user_play"]), &[folder]).remove(0);
    assert_eq!(marks["total"], 3, "{marks}");
}

#[test]
fn staff_are_told_of_a_compile_error_behind_a_missing_makefile() {
    let class = tempdir().unwrap();
    let folder = edited(class.path(), "a", &[]);
    for file in ["Makefile", "deck.h"] {
        fs::remove_file(folder.join(file)).unwrap();
    }
    let reasons = grade(&mut grader(), &[folder])[0]["by_hand"].to_string();
    assert!(
        reasons.contains("no Makefile") && reasons.contains("deck.h: No such file"),
        "{reasons}"
    );
}
