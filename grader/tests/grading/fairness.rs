//! Lawful solutions that differ from the sample, and faults that must be paid for once.

use std::{fs, os::unix::fs::symlink, process::Command};

use serde_json::Value;
use tempfile::tempdir;

use crate::{Edit, assert_none, common::stdout_of, edited, grade, grader};

/// Each case is its edits, its total, and the points that are not checked.
#[track_caller]
fn assert_marks(cases: &[(&[Edit], u64, u64)]) {
    let class = tempdir().unwrap();
    let paths = cases
        .iter()
        .enumerate()
        .map(|(number, (edits, ..))| edited(class.path(), &format!("case {number}"), edits));
    let class = grade(&mut grader(), &Vec::from_iter(paths));
    let is_wrong = |(marks, (_, total, unchecked)): &(&Value, &(&[Edit], u64, u64))| {
        marks["total"] != *total || marks["out_of"] != 100 - unchecked
    };
    assert_none(class.iter().zip(cases).filter(is_wrong).map(|(marks, _)| marks).collect());
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_lawful_reading_is_taken() {
    let small_letters = (
        "player.c",
        "char rank = input[0];",
        "char rank = input[0] >= 'a' ? input[0] - 32 : input[0] <= '9' ? input[0] : 0;",
    );
    let says_so = ("gofish.c", "    srand(", "    printf(\"Type j, q, k or a.\\n\");\n    srand(");
    let other_names = [
        ("player.c", "Player 1's turn", "Player 2's turn"),
        ("gofish.c", "Player 1's Hand", "Player 2's Hand"),
        ("gofish.c", "\"Player 2's turn", "\"Player 1's turn"),
        (
            "gofish.c",
            "#include \"deck.h\"",
            "#include \"deck.h\"\n#define NUMBER(seat) (2 - (seat))",
        ),
        ("gofish.c", "2 - turn", "NUMBER(1 - turn)"),
        ("gofish.c", "turn + 1", "NUMBER(turn)"),
        ("gofish.c", "i + 1", "NUMBER(i)"),
    ];
    let computer_first = ("gofish.c", "int turn = 0;", "int turn = 1;");
    let counts = [
        (
            "player.c",
            "            return 1;\n        }\n        current = current->next;\n    }\n    return 0;",
            "            count++;\n        }\n        current = current->next;\n    }\n    return count;",
        ),
        (
            "player.c",
            "int search(struct player *target, char rank)\n{",
            "int search(struct player *target, char rank)\n{\n    int count = 0;",
        ),
        ("player.c", "rank) == 1", "rank) > 0"),
    ];
    assert_marks(&[
        (&[small_letters, says_so], 100, 0),
        (&[small_letters], 99, 0),
        (&other_names, 99, 0),
        (&[computer_first], 100, 0),
        (&counts, 100, 0),
    ]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_game_is_judged_up_to_the_first_thing_that_is_wrong() {
    let burns_two = (
        "deck.c",
        "        add_card(target, card);\n    }",
        "        add_card(target, card);\n    }\n    next_card();",
    );
    let copes = (
        "gofish.c",
        "        struct card *card = next_card();",
        "        struct card *card = next_card();\n        if (card == NULL) return 0;",
    );
    let plays_on = (
        "gofish.c",
        "!game_over(&user) && !game_over(&computer)",
        "deck_size() > 0 || user.card_list != NULL",
    );
    let class = tempdir().unwrap();
    let paths = [("burns", &[burns_two, copes][..]), ("plays on", &[plays_on])]
        .map(|(name, edits)| edited(class.path(), name, edits));
    for (marks, cause) in grade(&mut grader(), &paths)
        .iter()
        .zip(["deal_player_cards, ", "rules for the end, at seven books"])
    {
        let findings = marks["findings"].as_array().unwrap().iter();
        let causes = Vec::from_iter(
            findings.filter(|it| it["kind"] == "failure" && it["caused_by"].is_null()),
        );
        assert!(
            matches!(causes[..], [only] if only["message"].as_str().unwrap().starts_with(cause)),
            "{marks}"
        );
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_fault_is_charged_to_the_function_that_has_it() {
    let starts_at_one = ("deck.c", "top_card = 0;", "top_card = 1;");
    let never_frees = [
        ("player.c", "            free(current);\n            target", "            target"),
        (
            "player.c",
            "        free(current);\n        current = next;",
            "        remove_card(target, &current->top);\n        current = next;",
        ),
    ];
    let class = tempdir().unwrap();
    let paths = [("top", &[starts_at_one][..]), ("leak", &never_frees)]
        .map(|(name, edits)| edited(class.path(), name, edits));
    for (marks, function) in grade(grader().args(["--only", "player,deck"]), &paths)
        .iter()
        .zip(["shuffle.", "remove_card."])
    {
        let checks = marks["checks"].as_array().unwrap().iter();
        let short = Vec::from_iter(checks.filter(|check| check["points"] != check["worth"]));
        assert!(
            matches!(short[..], [only] if only["name"].as_str().unwrap().starts_with(function)),
            "{marks}"
        );
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_helper_that_only_records_a_book_is_not_check_add_book() {
    let records = "char note_check_add_book(struct player *target, char rank)\n{\n    target->book[strnlen(target->book, 6)] = rank;\n    return rank;\n}\n\nstatic char lay(struct player *target)\n{";
    let class = tempdir().unwrap();
    let edits = [
        ("player.c", "char check_add_book(struct player *target)\n{", records),
        ("gofish.c", "check_add_book(player)", "0"),
    ];
    let marks =
        &grade(grader().args(["--only", "check_add_book"]), &[edited(class.path(), "a", &edits)])
            [0];
    assert_eq!(marks["by_hand"][0], "6 points are not checked: check_add_book", "{marks}");
}

#[test]
fn a_makefile_has_a_shells_environment_and_links_inside_the_hand_in_are_followed() {
    let class = tempdir().unwrap();
    let folder =
        edited(class.path(), "a", &[("Makefile", "-Wall", "-Wall -I$(PWD)/headers -DBY=$(USER)")]);
    for name in ["real headers", "sources"] {
        fs::create_dir(folder.join(name)).unwrap();
    }
    fs::rename(folder.join("card.h"), folder.join("real headers/card.h")).unwrap();
    fs::rename(folder.join("deck.c"), folder.join("sources/deck.c")).unwrap();
    fs::write(class.path().join("secret"), "#error leaked").unwrap();
    for (target, link) in [
        ("real headers", "headers"),
        ("sources/deck.c", "deck.c"),
        ("../../secret", "real headers/stdio.h"),
        (".", "itself"),
    ] {
        symlink(target, folder.join(link)).unwrap();
    }
    stdout_of(Command::new("tar").current_dir(&class).args(["-czf", "a.tar.gz", "a"]), b"");
    let paths = [folder, class.path().join("a.tar.gz")];
    let class = grade(grader().args(["--only", "compilation,deck_size"]), &paths);
    assert_none(
        class
            .iter()
            .filter(|marks| marks["total"] != 22 || marks["by_hand"] != Value::Array(vec![]))
            .collect(),
    );
}

#[test]
fn a_sanitizer_that_dies_at_its_start_gives_no_mark() {
    let dies = "void __asan_init(void) __attribute__((weak));\n__attribute__((constructor)) static void die(void) { if (__asan_init) _Exit(1); }\nstruct deck deck_instance;";
    let class = tempdir().unwrap();
    let folder = edited(class.path(), "a", &[("deck.c", "struct deck deck_instance;", dies)]);
    let marks = &grade(grader().args(["--only", "deck_size"]), &[folder])[0];
    assert!(
        marks["total"].is_null() && marks["error"].to_string().contains("machine is at fault"),
        "{marks}"
    );
}

#[test]
fn a_game_whose_cards_multiply_is_stopped_early_and_costs_only_its_function() {
    let edits = [
        ("player.c", "            remove_card(src, &current->top);\n", ""),
        (
            "player.c",
            "    return moved;",
            "    for (int i = 0; i < 20 * moved; i++) add_card(dest, &src->card_list->top);\n    return moved;",
        ),
    ];
    let class = tempdir().unwrap();
    let marks = &grade(&mut grader(), &[edited(class.path(), "a", &edits)])[0];
    let failures =
        marks["findings"].as_array().unwrap().iter().filter(|it| it["kind"] == "failure");
    let mut games = failures.filter(|it| it["part"] == "gameplay");
    assert!(
        games.clone().any(|it| it["message"].to_string().contains("a hand grows to more than")),
        "{marks}"
    );
    assert!(games.all(|it| !it["caused_by"].is_null()), "{marks}");
}
