//! What a student reads: the cause first, with its line and a next step.

use std::{fs, path::Path};

use tempfile::tempdir;

use crate::{Edit, common::stdout_of, edited, grader, starter_in};

const NEW_NODE: &str = "struct hand *node = malloc(sizeof(struct hand));";

fn report(edits: &[Edit], options: &[&str]) -> String {
    let class = tempdir().unwrap();
    stdout_of(grader().current_dir(edited(class.path(), "a", edits)).args(options).arg("."), b"")
}

#[track_caller]
fn assert_in_order(report: &str, phrases: &[&str]) {
    phrases.iter().fold(report, |rest, words| {
        rest.split_once(words).unwrap_or_else(|| panic!("{words:?} in\n{report}")).1
    });
}

#[test]
fn a_finding_shows_the_line_the_call_and_the_hands_and_its_games_take_one_line() {
    let report = report(&[("player.c", "            moved++;\n", "            return 1;\n")], &[]);
    let expected = "Score: 98/100
  compilation  20/20
  gameplay     30/30
  player       33/35
  deck         15/15
  Fix first: transfer_cards, at player.c:90

error (-2): transfer_cards: src then holds 5D 5H 9C
  player.c:90 | int transfer_cards(struct player *src, struct player *dest, char rank)
  call:     transfer_cards(src, dest, '5')
  before:   src holds 5C 9C 5D 5H (hand_size 4); dest holds KS (hand_size 1)
  after:    src holds 9C 5D 5H (hand_size 3); dest holds KS 5C (hand_size 2); it returned 1
  expected: It should move 5C 5D 5H from src to dest, and return 3.
  game:     This also breaks the game. To see it: gofish-grade --replay 1 .
";
    assert_eq!(report.split("\nIsolation").next().unwrap(), expected);
}

#[test]
fn a_memory_error_shows_the_call_that_made_it_and_none_of_its_effects() {
    let no_room_for_a_ten = [
        ("player.c", "input[16]", "input[2]"),
        ("player.c", "%15s", "%s"),
        ("player.c", "strcmp(input, \"10\") == 0", "rank == '1'"),
    ];
    let short = report(&no_room_for_a_ten, &["--only", "user_play"]);
    assert_in_order(&short, &["outside a local array", "user_play(target), typing 10\n"]);

    let pushes = (
        "player.c",
        "node->next = NULL;",
        "node->next = target->card_list;\n    target->card_list = NULL;",
    );
    let small = report(
        &[("player.c", "sizeof(struct hand)", "sizeof(node)"), pushes],
        &["--only", "add_card"],
    );
    assert!(small.contains("sizeof a pointer") && !small.contains("leak"), "{small}");

    let swaps = (
        "deck.c",
        "i < 52; i++) {\n        int j = i + rand() % (52 - i)",
        "i <= 52; i++) {\n        int j = rand() % 52",
    );
    let past = report(&[swaps], &["--only", "shuffle"]);
    assert_in_order(&past, &["is missing from the deck", "the indexes 0 to n - 1"]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn each_usual_slip_is_named_at_its_line() {
    let cases: [(&[Edit], &str, &str, &str); 10] = [
        (
            &[("player.c", NEW_NODE, "struct hand fresh, *node = &fresh;")],
            "add_card",
            "struct hand fresh",
            "on the stack",
        ),
        (
            &[("player.c", NEW_NODE, "static struct hand one, *node = &one;")],
            "add_card",
            "static struct",
            "A static variable",
        ),
        (
            &[("player.c", "sizeof(struct hand)", "sizeof(node)")],
            "add_card",
            "sizeof(node)",
            "sizeof a pointer",
        ),
        (&[("player.c", "    node->next = NULL;\n", "")], "add_card", "malloc(", "Set next"),
        (
            &[("player.c", "hand_size++;", "hand_size++;\n    free(node);")],
            "add_card",
            "free(node)",
            "use after free",
        ),
        (&[("player.c", "last = last->next;", ";")], "add_card", "while (last->next", "never ends"),
        (
            &[("player.c", "            target->hand_size--;\n", "")],
            "remove_card",
            "int remove_card",
            "The count is out of date",
        ),
        (
            &[
                ("player.c", "            add_card(dest, &current->top);\n", ""),
                ("player.c", "moved++;", "moved += !add_card(dest, &current->top);"),
            ],
            "transfer_cards",
            "moved += !add_card",
            "<- freed here",
        ),
        (
            &[("player.c", "    return 0;\n}\n\nint search", "    return '0';\n}\n\nint search")],
            "check_add_book",
            "char check_add_book",
            "without quotes",
        ),
        (
            &[("player.c", "scanf(\"%15s\", input)", "(input[1] = 0, scanf(\" %c\", input))")],
            "user_play",
            "scanf(",
            "read one character",
        ),
    ];
    for (edits, function, line, help) in cases {
        let report = report(edits, &[]);
        let first = report.split("\n\n").nth(1).unwrap_or_default();
        assert_in_order(first, &[&format!(": {function}: "), "\n  player.c:", line, help]);
        assert!(!report.replace(first, "").contains("\nerror"), "{report}");
    }
}

#[test]
fn a_main_that_is_misled_by_a_stale_count_is_one_fault_with_it() {
    let edits = [
        ("player.c", "    target->hand_size++;", ""),
        ("gofish.c", "mover->card_list == NULL", "mover->hand_size == 0"),
    ];
    let report = report(&edits, &[]);
    assert_in_order(&report, &["Fix first: add_card", "This also breaks the game"]);
    assert_eq!(report.matches("\nerror").count(), 1, "{report}");
}

#[test]
fn a_ten_that_has_no_room_for_its_end_is_named() {
    let ten = "deck_instance.list[n].rank[1] = '\\0';\n            if (r == 8) memcpy(deck_instance.list[n].rank, \"10\", 2);";
    let edits = [
        ("deck.c", "#include \"deck.h\"", "#include <string.h>\n#include \"deck.h\""),
        ("deck.c", "deck_instance.list[n].rank[1] = '\\0';", ten),
        (
            "player.c",
            "current->top.rank[0] == old_card->rank[0]",
            "strcmp(current->top.rank, old_card->rank) == 0",
        ),
    ];
    assert_in_order(
        &report(&edits, &["--only", "deck"]),
        &["no room for a '\\0'", "strcmp(", "needs three chars"],
    );
}

#[test]
fn a_line_that_differs_from_the_sample_is_marked_and_traced_for_free() {
    let edits = [
        ("gofish.c", "Go Fish", "Go fish"),
        ("gofish.c", "printf(\"10\");", "printf(\"T\");"),
        (
            "player.c",
            "    int moved = 0;",
            "    int moved = 0;\n    printf(\"got here %d\\n\", moved);",
        ),
    ];
    let report = report(&edits, &["--only", "main"]);
    assert!(report.starts_with("Score: 30/30\n"), "{report}");
    assert_in_order(
        &report,
        &[
            "\n  gofish.c:",
            "\n  expected: - Go Fish, ",
            "\n  printed:  - Go fish, ",
            "\n                 ^\n",
        ],
    );
    assert_in_order(&report, &["shows a ten as T"]);
    assert_in_order(&report, &["the sample does not have\n  player.c:", "printed:  got here 0"]);
}

#[test]
fn a_compilers_warning_is_shown_and_is_no_cause_unless_it_is_one() {
    let edits = [("player.c", "    return books == 7;", "    int unused;\n    return books >= 6;")];
    let report = report(&edits, &["--only", "game_over"]);
    assert_in_order(
        &report,
        &[
            "error (-1): game_over: ",
            "\nwarning: the compiler warns: unused variable",
            "| int unused;",
        ],
    );
    assert!(!report.contains("compiler: "), "{report}");
}

#[test]
fn a_file_that_does_not_compile_gets_its_error_and_nothing_else() {
    let report = report(&[("player.c", "    int moved = 0;", "    int moved = 0 +;")], &[]);
    let findings =
        Vec::from_iter(report.split("\n\n").skip(1).filter(|it| !it.starts_with("Isolation")));
    assert!(
        matches!(findings[..], [only] if only.starts_with("error (-85): player.c:92 does not compile: expected expression")
            && only.ends_with("\n  player.c:92 | int moved = 0 +;\n")),
        "{report}"
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_build_error_shows_the_line_with_the_mistake() {
    let cases: [(Edit, &[&str]); 3] = [
        (
            ("player.c", "    int moved = 0;", "    int moved = 0"),
            &["| int moved = 0    <- a ; may be missing"],
        ),
        (
            ("player.c", "    return moved;\n}", "    return moved;"),
            &["| int transfer_cards(", "<- a { in this function has no }"],
        ),
        (
            ("player.c", "if (search(target, rank) ==", "if (serach(target, rank) =="),
            &["serach", "\n  player.c:", "| if (serach("],
        ),
    ];
    for (edit, phrases) in cases {
        let report = report(&[edit], &[]);
        assert_in_order(report.split("\n\n").nth(1).unwrap(), phrases);
    }
}

#[test]
fn the_unread_zero_of_a_ten_is_one_fault_at_the_line_that_reads() {
    let reading =
        "(scanf(\" %c\", input) == 1 && (input[1] = *input == '1' ? '0' : 0, input[2] = 0, 1))";
    let report = report(&[("player.c", "scanf(\"%15s\", input)", reading)], &[]);
    assert_in_order(
        &report,
        &[
            "Fix first: user_play",
            "leaves part of the line unread",
            "| ",
            "scanf(\" %c",
            "the 0 of 10",
        ],
    );
    assert_eq!(report.matches("\nerror").count(), 1, "{report}");
}

#[test]
fn a_copy_that_is_unpacked_inside_the_solution_is_not_graded_in_its_place() {
    let class = tempdir().unwrap();
    let folder = edited(class.path(), "a", &[("player.c", "books == 7", "books >= 6")]);
    edited(&folder, "assignment2", &[]);
    let report = stdout_of(grader().current_dir(folder).args(["--only", "game_over", "."]), b"");
    assert_in_order(&report, &["Score: 1/2", "./assignment2 holds another version"]);
}

#[test]
fn stubs_take_one_line_in_all() {
    let home = tempdir().unwrap();
    let report = stdout_of(grader().args(["--called", "grade"]).arg(starter_in(home.path())), b"");
    let (_, findings) = report.split_once("\n\n").unwrap();
    assert!(
        findings.starts_with("not written yet (-80): ") && findings.lines().count() == 1,
        "{report}"
    );
    assert_eq!(findings.matches(", ").count(), 13);
}

#[test]
fn whole_games_are_in_a_second_file_that_goes_when_they_are_mended() {
    let class = tempdir().unwrap();
    let feedback = |edits: &[Edit]| {
        edited(class.path(), "a", edits);
        stdout_of(
            grader().current_dir(&class).args(["--only", "main", "--feedback", "out", "a"]),
            b"",
        );
        ["a.txt", "a+games.txt"]
            .map(|name| fs::read_to_string(class.path().join(Path::new("out").join(name))).ok())
    };
    let [report, games] = feedback(&[("gofish.c", "|| again", "&& again")]);
    assert!(report.unwrap().lines().count() < 60 && games.unwrap().contains(" Wins! "));
    assert!(matches!(feedback(&[]), [Some(_), None]));
}
