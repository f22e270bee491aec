//! The `gameplay` part.

use std::fs;

use serde_json::json;
use tempfile::tempdir;

use crate::{
    assert_none, assert_totals,
    common::{feed, make::C_MAIN, stdout_of},
    failures, grade, grade_fixture, grade_switches, grader, points, solution,
};

#[test]
#[ignore = "slow; CI runs it"]
fn every_fault_of_the_game_costs_gameplay_alone_and_not_all_of_it() {
    let faults = [
        ("GAME_CRASHES", "it aborts"),
        ("GAME_HANGS", "it hangs"),
        ("GAME_FLOODS", "it prints without end"),
        ("GAME_EATS_MEMORY", "segmentation fault"),
        ("DRAWS_TWO", "one card to be drawn"),
        ("LUCKY_DRAW_PASSES", "after drawing the rank asked for"),
        ("BOOK_PASSES", "after a book"),
        ("HIT_IS_FICKLE", "after a hit"),
        ("GAME_ENDS_EARLY", "seven books; the most is 6"),
        ("NEVER_REPLAYS", "expected a new game"),
        ("REPLAY_KEEPS_HANDS", "keeps something from the last game"),
        ("SHOWS_COMPUTERS_DRAW", "is shown"),
        ("NO_BOOK_LINES", "Book -"),
    ];
    let class = grade_switches(faults.map(|(switches, _)| switches));
    let wrong = class.iter().zip(faults).filter(|(marks, (_, words))| {
        let is_right = failures(marks, &["gameplay"]).iter().any(|message| message.contains(words))
            && failures(marks, &["compilation", "player", "deck"]).is_empty()
            && (1..30).contains(&marks["gameplay"].as_u64().unwrap());
        !is_right
    });
    assert_none(wrong.map(|(marks, _)| marks).collect());
    // A fault of format costs nothing among the rules.
    assert_eq!((&class[11]["gameplay"], &class[12]["gameplay"]), (&json!(29), &json!(29)));
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_referee_sees_faults_of_functions_in_play_and_marks_repeat() {
    let faults = [
        ("USER_ANY_RANK", "it plays that rank"),
        ("TRANSFER_ONE_ONLY", "rules for moving cards"),
        ("COMPUTER_ANY_RANK", "ask only for a rank that it holds"),
        ("BOOK_STAYS_IN_HAND SRAND_IN_SHUFFLE", "rules for books"),
    ];
    let [class, again] = [(); 2].map(|()| grade_switches(faults.map(|(switches, _)| switches)));
    for ((marks, again), (_, words)) in class.iter().zip(again).zip(faults) {
        assert!(
            failures(marks, &["gameplay"]).iter().any(|message| message.contains(words)),
            "{marks}"
        );
        assert_eq!(marks["findings"], again["findings"]);
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn freed_memory_and_the_stack_are_the_same_on_every_launch() {
    let class = tempdir().unwrap();
    let folder = solution(class.path(), "PRINTS_WHAT_VARIES");
    let [short, long] = ["", ":/a/longer/path/which/moves/the/stack"].map(|more| {
        let path = std::env::var("PATH").unwrap() + more;
        stdout_of(grader().args(["--replay", "2"]).arg(&folder).env("PATH", path), b"")
    });
    assert!(
        short == long && !short.starts_with("Shuffling"),
        "{:?}",
        [short, long].map(|game| game[..40].to_owned())
    );
}

/// The root's tests hold the C main to the engine, byte for byte.
#[test]
fn the_referee_passes_our_own_main() {
    let folder = tempdir().unwrap();
    let makefile = format!("gofish:\n\tln -s '{}' gofish\n", C_MAIN.display());
    fs::write(folder.path().join("Makefile"), makefile).unwrap();
    // The program lies outside the submission.
    let marks = &grade(grader().arg("--no-isolation"), &[folder.path().to_owned()])[0];
    assert_eq!(points(marks), json!([20, 30, 0, 0]), "{marks}");
}

#[test]
#[ignore = "slow; CI runs it"]
fn other_words_cost_format_points_and_nothing_else() {
    assert_totals(&[
        ("ASK_REWORDED", 99, "format of the prompts"),
        ("HAND_REWORDED", 99, "format of the hand"),
        ("REFUSAL_REWORDED", 99, "format of the error"),
        ("BOTH_HANDS_UNDER_ONE_NAME", 99, "hiding the computer's cards"),
    ]);
    let class = grade_fixture("altered", ["OTHER_WORDS", "OTHER_WORDS LUCKY_DRAW_PASSES"]);
    let rules = |marks| {
        Vec::from_iter(
            failures(marks, &["gameplay"])
                .into_iter()
                .filter(|message| !message.starts_with("format of ")),
        )
    };
    assert_eq!((&class[0]["total"], rules(&class[0])), (&json!(94), vec![]));
    assert!(
        matches!(rules(&class[1])[..], [message] if message.contains("after drawing the rank")),
        "{}",
        class[1]
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_game_earns_what_it_shows_and_a_cause_costs_once() {
    assert_totals(&[
        ("CRASHES_IN_REPLAY", 97, "answering Y: expected a new game; it aborts at gofish.c:"),
        ("CRASHES_IN_THIRD_TURN", 81, "far enough to test these: rules for books"),
        (
            "STUCK_ON_EMPTY_HAND",
            99,
            "once Player 1 has an empty hand, it accepts none of the ranks",
        ),
        ("NEVER_SEEDED", 99, "the same deal"),
        ("EXITS_WITH_ERROR", 99, "it exits with status 1"),
        ("CRASHES_AFTER_A_LOSS", 97, "answering Y: expected a new game; it aborts"),
        ("SHUFFLE_NO_RESET", 97, "the second game does not finish"),
        ("DEAL_EIGHT", 98, "seven cards each; Player 1 has 8"),
        ("USER_ANY_RANK", 97, "never refused a rank"),
        ("WIPES_THE_DEAL", 73, "seven cards each; Player 1 has 0"),
    ]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn what_is_printed_is_held_to_the_cards() {
    assert_totals(&[
        ("HAND_NEVER_SHOWN", 99, "it prints \"Player 1's Hand -\""),
        ("NAMES_THE_FIRST_BOOK", 99, " books "),
        ("DENIES_ANOTHER_RANK", 99, "has no A's\""),
        ("NAMES_THE_WRONG_PLAYER", 99, "expected Player 2, who asks next, to be named"),
        ("SHOWS_THE_DEAL", 99, "at the deal: expected the computer's cards to stay hidden"),
        ("SHOWS_COMPUTERS_RANKS", 99, "is shown in \"(debug) "),
        ("SHOWS_CARDS_ON_A_MISS", 99, "is shown in \"- Player 2 has "),
        ("TAKES_ONLY_T", 99, "typing 10 as the hand shows it"),
        ("READS_EACH_LETTER", 99, "expected no error"),
    ]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_turn_that_cannot_be_read_is_no_breach() {
    assert_totals(&[("MAIN_CHOOSES ASK_REWORDED", 99, "the nearest line is \"Player 2 wants any")]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_crash_that_the_plain_program_lacks_costs_nothing_and_is_not_replayed() {
    let class = tempdir().unwrap();
    let folder = solution(class.path(), "CRASHES_ONLY_WHEN_PROBED");
    let marks = &grade(&mut grader(), std::slice::from_ref(&folder))[0];
    assert_eq!((&marks["total"], &marks["out_of"]), (&json!(100), &json!(100)), "{marks}");
    assert!(stdout_of(grader().args(["--replay", "2"]).arg(folder), b"").ends_with("Exiting.\n"));
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_finding_comes_with_its_last_turns_and_a_command_that_replays_them() {
    let class = tempdir().unwrap();
    let folder = solution(class.path(), "TRANSFER_USES_FREED");
    let marks = &grade(&mut grader(), std::slice::from_ref(&folder))[0];
    let finding = &marks["findings"][0];
    let message = finding["message"].as_str().unwrap();
    let line = message.split_once("segmentation fault at ").unwrap().1.split(' ').next().unwrap();
    assert!(line.starts_with("player.c:"), "{message}");

    let run = finding["run"].to_string();
    let command = shlex::split(marks["replays"][&run].as_str().unwrap()).unwrap();
    assert_eq!(command[0], "gofish-grade");
    let game = stdout_of(grader().args(&command[1..]), b"");
    let shown: Vec<&str> =
        game.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
    let (ending, turns) = shown.split_last().unwrap();
    let last_turns: Vec<&str> = finding["last_turns"]
        .as_array()
        .unwrap()
        .iter()
        .map(|line| line.as_str().unwrap())
        .collect();
    assert!(
        last_turns.len() > 5 && turns.ends_with(&last_turns) && ending.contains(line),
        "{game}"
    );

    // A stand-in for gdb, which runs the program as gdb is told to. `.ci/check-debugger` uses the real one.
    let tools = class.path().join("tools");
    fs::create_dir(&tools).unwrap();
    fs::write(
        tools.join("gdb"),
        "#!/bin/sh\neval \"${3#set exec-wrapper }\" 'stdbuf -o0 \"$4\"'\n",
    )
    .unwrap();
    fs::set_permissions(tools.join("gdb"), std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .unwrap();
    let path = format!("{}:{}", tools.display(), std::env::var("PATH").unwrap());
    let debugged = feed(grader().args(&command[1..]).arg("--gdb").env("PATH", path), b"");
    let hands = |text: &str| {
        Vec::from_iter(text.lines().filter(|line| line.contains("'s Hand")).map(str::to_owned))
    };
    assert_eq!(hands(&String::from_utf8_lossy(&debugged.stdout)), hands(&game));
}
