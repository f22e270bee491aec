//! The `player` and `deck` parts.

use std::fs;

use serde_json::json;
use tempfile::tempdir;

use crate::{
    Edit, assert_none, assert_totals,
    common::{in_repo, make::LIBRARIES},
    edited, failures, fixture, grade, grade_fixture, grade_switches, grader, points, solution,
};

#[test]
#[ignore = "slow; CI runs it"]
fn every_convention_scores_100() {
    let class = grade_switches([
        "",
        "RANK_CHAR TEN_X PRINT_TEN_AS_STORED",
        "RANK_CHAR TEN_1 PRINT_TEN_AS_STORED HIT_PASSES",
        "RANK_3 TEN_10 DOWN_FROM_51",
        "TEN_01 DOWN_FROM_52 PREPENDS",
        "EXTRA_FIELDS GLOBALS_IN_HEADERS PRINT_TEN_AS_STORED",
        "BLANK_DIGIT SRAND_IN_SHUFFLE CHATTY CLEARS_THE_SCREEN",
        "ADD_LAYS_BOOKS MAIN_PROMPTS NEVER_FLUSHES",
        "EMPTY_HAND_PASSES OTHER_SPACING SLEEPS",
        "EMPTY_HAND_DRAWS_FIVE HIT_PASSES LOOPS_AT_END_OF_INPUT",
        "ADD_LAYS_BOOKS BOOK_OF_NEWEST_CARD HEADERS_INCLUDE_EACH_OTHER UNBUFFERED_INPUT",
        "RANKS_AS_NUMBERS OTHER_INTERFACE DRAWS_THE_CARD SLEEPS_IN_A_SHELL",
        "READS_DIRECTLY WAITS_FOR_ENTER",
        "ASKS_FOR_A_NAME",
        "EXTRA_FIELDS ADD_LAYS_BOOKS BLANK_DIGIT PREPENDS TEN_10 EMPTY_HAND_PASSES HIT_PASSES",
        "TRANSFER_RELINKS BOOKS_WITH_COMMAS HAND_BELOW_ITS_HEADING",
        "TAKER_FIRST BOOK_OF_TEN_IS_10 HELPER_FILLS_THE_DECK NEXT_CARD_BLANKS TAKES_ONLY_T SAYS_TO_TYPE_T",
    ]);
    assert_none(class.iter().filter(|marks| marks["total"] != 100).collect());
    assert_eq!(class[0]["findings"], json!([]));
    assert!(class[9]["findings"].to_string().contains("at the end of input"));
}

#[test]
#[ignore = "slow; CI runs it"]
fn every_altered_interface_scores_100() {
    let class = grade_fixture(
        "altered",
        [
            "RANK_TEXT BOOKS_TEXT PLAY_FILLS_A_BUFFER",
            "RANK_POINTER SUIT_WORDS BOOKS_POINTERS HAND_SENTINEL",
            "RANK_ENUM SUIT_ENUM BOOKS_NUMBERS BOOKS_COUNTED HAND_ARRAY",
            "RANK_FROM_ZERO SUIT_NUMBER BOOKS_FLAGS HAND_BUFFER",
            "RANK_FROM_ZERO SUIT_NUMBER HAND_SENTINEL",
            "RANK_FROM_ZERO BOOKS_NUMBERS BOOKS_COUNTED RESET_LEAVES_OLD_BOOKS USER_PLAY_RENAMED",
            "RANK_FROM_ONE HAND_EMBEDDED BOOK_TAKES_RANK TOP_IS_A_CARD",
            "RANK_WORDS NODES_POINT_TO_CARDS OTHER_NAMES",
            "CARD_BY_VALUE VOID_RESULTS POSIX_NAMES",
            "PLAYERS_IN_MAIN DECK_IN_MAIN MAIN_CREATES_THE_DECK HAND_BUFFER",
        ],
    );
    assert_none(class.iter().filter(|marks| marks["total"] != 100).collect());
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_fault_behind_an_altered_interface_is_found_in_the_function_and_in_play_and_costs_once() {
    let class = grade_fixture(
        "altered",
        [
            "TRANSFER_ONE_ONLY RANK_ENUM HAND_ARRAY",
            "TRANSFER_ONE_ONLY RANK_POINTER HAND_SENTINEL PLAYERS_IN_MAIN",
        ],
    );
    for marks in class {
        assert_eq!(points(&marks), json!([20, 30, 33, 15]), "{marks}");
        let symptom = &marks["findings"][0];
        assert_eq!(symptom["checks"], json!(["gameplay.moving_cards"]));
        let cause = &marks["findings"][symptom["caused_by"].as_u64().unwrap() as usize];
        assert_eq!(cause["checks"], json!(["transfer_cards.several_cards"]));
        assert!(failures(&marks, &["player"])[0].starts_with("transfer_cards, "), "{marks}");
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_function_that_cannot_be_called_is_left_unchecked_alone() {
    let marks = &grade_fixture("altered", ["SEARCH_TAKES_A_TEST"])[0];
    assert_eq!((points(marks), &marks["out_of"]), (json!([20, 30, 32, 15]), &json!(97)), "{marks}");
    let findings = marks["findings"].as_array().unwrap();
    let finding = findings.iter().find(|finding| finding["kind"] == "not_checked").unwrap();
    assert_eq!(finding["points_not_checked"], 3);
    assert!(
        finding["message"]
            .as_str()
            .unwrap()
            .contains("int search(Player *target, Rank wanted, int (*")
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_function_under_another_name_is_matched_or_left_to_a_person() {
    let class = grade_switches([
        "DECK_PREFIXES PLAYER_PREFIXES",
        "PLAYER_PREFIXES TRANSFER_ONE_ONLY",
        "PLAYER_PREFIXES TRANSFER_ABORTS",
    ]);
    let players =
        class.iter().map(|marks| json!([marks["player"], marks["deck"], marks["out_of"]]));
    assert_eq!(
        Vec::from_iter(players),
        [json!([35, 15, 100]), json!([33, 15, 100]), json!([29, 15, 94])]
    );
    assert!(class[0]["findings"].to_string().contains("so deck_take was checked in its place"));
    assert_eq!(class[2]["by_hand"], json!(["6 points are not checked: transfer_cards"]));
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_stand_in_answers_as_the_function_that_it_replaces() {
    let class = tempdir().unwrap();
    let folder =
        solution(class.path(), "REMOVE_RETURNS_ONE REMOVE_KEEPS_AN_ONLY_CARD TRANSFER_EXPECTS_ONE");
    let marks = &grade(grader().args(["--only", "transfer_cards"]), &[folder])[0];
    assert_eq!(marks["total"], 6, "{marks}");
}

#[test]
#[ignore = "slow; CI runs it"]
fn one_fault_does_not_hide_another() {
    let marks = &grade_switches(["DOWN_FROM_51 SHUFFLE_NO_RESET SIZE_OFF_BY_ONE"])[0];
    assert_eq!(marks["deck"], 12, "{marks}");
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_small_fault_costs_a_point_and_nothing_is_earned_without_work() {
    assert_totals(&[
        ("REMOVE_RETURNS_ONE", 99, "it returned 1, not 0"),
        ("DECK_FROM_FRESH_MALLOC", 99, "uninitialised"),
        ("TRANSFER_LEAKS", 100, "leaks what is allocated at player.c:"),
    ]);
    for marks in grade_switches(["TRANSFER_ABORTS", "TRANSFER_IS_EMPTY"]) {
        assert_eq!(marks["player"], 29, "{marks}");
    }
}

#[test]
fn a_write_past_a_global_is_found_wherever_the_global_is_defined() {
    const FIVE_SUITS: Edit = ("deck.c", "s < 4", "s <= 4");
    const IN_THE_HEADER: Edit = ("deck.h", "extern struct deck", "struct deck");
    // Every file defines this pointer, and only the last gives it a value.
    const SET_IN_ANOTHER_FILE: [Edit; 3] = [
        ("deck.h", "int shuffle(", "const char *suits;\nint shuffle("),
        ("deck.c", "const char suits[] = \"CDHS\";", ""),
        ("player.c", "int add_card(", "const char *suits = \"CDHS\";\nint add_card("),
    ];
    let class = tempdir().unwrap();
    let paths = [
        edited(class.path(), "in a source", &[FIVE_SUITS]),
        edited(class.path(), "in a header", &[FIVE_SUITS, IN_THE_HEADER]),
        edited(class.path(), "right", &SET_IN_ANOTHER_FILE),
    ];
    let class = grade(&mut grader(), &paths);
    for marks in &class[..2] {
        let found = failures(marks, &["deck"]);
        assert_eq!((&marks["player"], &marks["deck"]), (&json!(35), &json!(14)), "{marks}");
        assert!(found[0].contains("outside a global array or struct at deck.c:13"), "{marks}");
    }
    assert_eq!(class[2]["total"], 100, "{}", class[2]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn every_fault_of_a_function_is_blamed_on_that_function_alone() {
    let faults = [
        ("CARD_MISSING", "shuffle", "the card AS is missing from the deck"),
        ("CARD_DOUBLED", "shuffle", "the deck has the card 5C 2 times"),
        ("NEVER_MIXES", "shuffle", "always the same"),
        ("SHUFFLE_NO_RESET", "shuffle", "top_card is 20"),
        ("SHUFFLE_CRASHES DOWN_FROM_51", "shuffle", "aborts at deck.c:"),
        ("SIZE_OFF_BY_ONE", "deck_size", "it returned 51"),
        ("NEXT_CARD_STUCK", "next_card", "again"),
        ("DEAL_BURNS_A_CARD", "deal_player_cards", "gave out 14 cards, but took 16"),
        ("DEAL_SIX", "deal_player_cards", "a hand gets 6"),
        ("ADD_LOSES_THE_REST", "add_card", "the hand then holds 5C"),
        ("ADD_FORGETS_SIZE", "add_card", "hand_size is 1"),
        ("REMOVE_BY_POINTER", "remove_card", "an equal copy"),
        ("REMOVE_IGNORES_SUIT", "remove_card", "the hand then holds 5D 5H"),
        ("REMOVE_ABSENT_SUCCEEDS", "remove_card", "KS from the hand 5C 9D"),
        ("REMOVE_FREES_TWICE", "remove_card", "double free at player.c:"),
        ("BOOK_STAYS_IN_HAND", "check_add_book", "still holds 9C 5C 5D 5H 5S"),
        ("NO_BOOK_IS_DIGIT", "check_add_book", "the character '0' (48)"),
        ("THREE_ARE_A_BOOK", "check_add_book", "the hand 5C 5D 9C 5H"),
        ("BOOK_IN_FIRST_SLOT", "check_add_book", "afterwards the books are 'K', but"),
        ("SEARCH_FIRST_ONLY", "search", "it returned 0 for rank 9"),
        ("TRANSFER_WRONG_COUNT", "transfer_cards", "it returned 1"),
        ("TRANSFER_ONE_ONLY", "transfer_cards", "src then holds 5D 5H 9C"),
        (
            "TRANSFER_USES_FREED",
            "transfer_cards",
            "rank 5 from the hand 5C 9C 5D 5H: it has a use after free at player.c:",
        ),
        ("OVER_AT_SIX", "game_over", "with 6 books"),
        ("GAME_OVER_MISSING", "game_over", "is not defined"),
        ("RESET_LEAKS", "reset_player", "leaks 3 blocks"),
        ("RESET_KEEPS_BOOKS", "reset_player", "7 of the books are still there"),
        ("COMPUTER_FIRST_CARD", "computer_play", "never chose 9"),
        ("COMPUTER_FIXED_SEED", "computer_play", "never chose"),
        ("COMPUTER_ANY_RANK", "computer_play", "it returned '"),
        ("USER_ANY_RANK", "user_play", "it returned '9'"),
    ];
    let class = grade_switches(faults.map(|(switches, ..)| switches));
    let wrong = class.iter().zip(faults).filter(|(marks, (_, function, words))| {
        let messages = failures(marks, &["player", "deck"]);
        let in_deck = ["shuffle", "deck_size", "next_card", "deal_player_cards"].contains(function);
        let is_right =
            messages.iter().all(|message| message.split([',', ' ']).next() == Some(function))
                && messages.iter().any(|message| message.contains(words))
                && (marks["deck"] != 15, marks["player"] != 35) == (in_deck, !in_deck)
                && marks["compilation"] == 20;
        !is_right
    });
    assert_none(wrong.map(|(marks, _)| marks).collect());
}

#[test]
#[ignore = "slow; CI runs it"]
fn without_the_sanitizer_it_says_so_and_still_finds_a_leak() {
    let class = tempdir().unwrap();
    let class = grade(
        grader().arg("--no-sanitizer"),
        &["", "RESET_LEAKS"].map(|switches| solution(class.path(), switches)),
    );
    assert_eq!((&class[0]["total"], &class[1]["total"]), (&json!(100), &json!(99)));
    assert!(class[0]["findings"].to_string().contains("without the address sanitizer"));
}

#[test]
fn our_own_library_passes_every_check() {
    let class = tempdir().unwrap();
    let folder = class.path().join("ours");
    fs::create_dir(&folder).unwrap();
    for name in ["gofish.h", "card.h", "deck.h", "player.h"] {
        fs::copy(in_repo("include").join(name), folder.join(name)).unwrap();
    }
    fs::copy(in_repo("grader/tests/fixtures/forwarding/forward.c"), folder.join("forward.c"))
        .unwrap();
    let library = LIBRARIES.join("libgofish.so");
    fs::write(folder.join("library.h"), format!("#define LIBRARY {library:?}\n")).unwrap();
    let marks = &grade(grader().arg("--no-isolation"), &[folder])[0];
    assert_eq!((&marks["player"], &marks["deck"]), (&json!(35), &json!(15)), "{marks}");
    // The grader cannot see a `free` inside a library. `make memcheck` looks for its leaks.
    let is_about_a_function = |finding: &&serde_json::Value| {
        (finding["part"] == "player" || finding["part"] == "deck")
            && !finding["message"].to_string().contains("leaks")
    };
    assert_none(marks["findings"].as_array().unwrap().iter().filter(is_about_a_function).collect());
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_functions_keep_their_points_when_main_does_not_compile() {
    let class = tempdir().unwrap();
    let folder = fixture("altered", class.path(), "RANK_FROM_ZERO BOOKS_NUMBERS BOOKS_COUNTED");
    fs::write(folder.join("gofish.c"), "oops").unwrap();
    let marks = &grade(&mut grader(), &[folder])[0];
    assert_eq!(points(marks), json!([0, 0, 35, 15]), "{marks}");
}
