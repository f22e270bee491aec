//! `gofish-grade`, on one plain solution with switches for each convention and fault.

mod common;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use common::{c::C_MAIN, feed, in_repo, stdout_of};
use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};
use tempfile::tempdir;

const FULL_MARKS: [(&str, u64); 4] =
    [("compilation", 20), ("gameplay", 30), ("player", 35), ("deck", 15)];

fn grader() -> Command {
    Command::new(env!("CARGO_BIN_EXE_gofish-grade"))
}

/// A copy of the solution in `class`, named after its switches.
fn solution(class: &Path, switches: &str) -> PathBuf {
    let folder = class.join(format!("with {switches}"));
    fs::create_dir(&folder).unwrap();
    for file in fs::read_dir(in_repo("tests/fixtures/solution")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.join(file.file_name())).unwrap();
    }
    let macros = switches.split_whitespace().map(|name| format!("#define {name}\n"));
    fs::write(
        folder.join("switches.h"),
        format!("#define SWITCHES \"{switches}\"\n{}", macros.collect::<String>()),
    )
    .unwrap();
    folder
}

fn grade(command: &mut Command, paths: &[PathBuf]) -> Vec<Value> {
    let output = feed(command.arg("--json").args(paths), b"");
    let class: Vec<Value> =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert!(class.iter().map(|marks| Path::new(marks["path"].as_str().unwrap())).eq(paths));
    assert_eq!(output.status.success(), class.iter().all(|marks| marks["error"].is_null()));
    class
}

fn grade_switches<'a>(switches: impl IntoIterator<Item = &'a str>) -> Vec<Value> {
    let class = tempdir().unwrap();
    let paths: Vec<_> =
        switches.into_iter().map(|switches| solution(class.path(), switches)).collect();
    grade(&mut grader(), &paths)
}

fn failures<'a>(marks: &'a Value, parts: &[&str]) -> Vec<&'a str> {
    let findings = marks["findings"].as_array().unwrap().iter();
    let wanted = findings.filter(|finding| {
        finding["kind"] == "failure" && parts.iter().any(|part| finding["part"] == *part)
    });
    wanted.map(|finding| finding["message"].as_str().unwrap()).collect()
}

fn points(marks: &Value) -> Value {
    FULL_MARKS.map(|(part, _)| marks[part].clone()).into_iter().collect()
}

#[track_caller]
fn assert_none(wrong: Vec<&Value>) {
    assert!(
        wrong.is_empty(),
        "{}",
        wrong.iter().map(|marks| format!("{marks}\n")).collect::<String>()
    );
}

#[test]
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
        "EXTRA_FIELDS ADD_LAYS_BOOKS BLANK_DIGIT PREPENDS TEN_10 EMPTY_HAND_PASSES HIT_PASSES",
    ]);
    assert_none(class.iter().filter(|marks| marks["total"] != 100).collect());
    assert_eq!(class[0]["findings"], json!([]));
    assert!(class[9]["findings"].to_string().contains("at the end of input"));
}

#[test]
fn every_fault_of_a_function_is_blamed_on_that_function_alone() {
    let faults = [
        ("CARD_MISSING", "shuffle", "the deck has 0 of AS"),
        ("CARD_DOUBLED", "shuffle", "the deck has 2 of 5C"),
        ("NEVER_MIXES", "shuffle", "was always 2C"),
        ("SHUFFLE_NO_RESET", "shuffle", "top_card is 20"),
        ("SHUFFLE_CRASHES DOWN_FROM_51", "shuffle", "abort at deck.c:"),
        ("SIZE_OFF_BY_ONE", "deck_size", "it returned 51"),
        ("NEXT_CARD_STUCK", "next_card", "again"),
        ("DEAL_BURNS_A_CARD", "deal_player_cards", "it used 8 cards"),
        ("DEAL_SIX", "deal_player_cards", "it used 6 cards"),
        ("ADD_LOSES_THE_REST", "add_card", "the hand holds 5C"),
        ("ADD_FORGETS_SIZE", "add_card", "hand_size is 1"),
        ("REMOVE_BY_POINTER", "remove_card", "an equal copy"),
        ("REMOVE_IGNORES_SUIT", "remove_card", "the hand holds 5D 5H"),
        ("REMOVE_ABSENT_SUCCEEDS", "remove_card", "KS from 5C 9D"),
        ("REMOVE_FREES_TWICE", "remove_card", "double free at player.c:"),
        ("BOOK_STAYS_IN_HAND", "check_add_book", "the hand holds 5C 5D 5H 5S"),
        ("NO_BOOK_IS_DIGIT", "check_add_book", "it returned '0'"),
        ("THREE_ARE_A_BOOK", "check_add_book", "on 5C 5D 5H 9C"),
        ("BOOK_IN_FIRST_SLOT", "check_add_book", "book holds \"K\""),
        ("SEARCH_FIRST_ONLY", "search", "rank 9 in"),
        ("TRANSFER_WRONG_COUNT", "transfer_cards", "it returned 1"),
        ("TRANSFER_ONE_ONLY", "transfer_cards", "src holds 5D 5H 9C"),
        (
            "TRANSFER_USES_FREED",
            "transfer_cards",
            "rank 5 from 5C 9C 5D 5H: expected 3 cards moved; use after free at player.c:",
        ),
        ("OVER_AT_SIX", "game_over", "with 6 books"),
        ("GAME_OVER_MISSING", "game_over", "is not defined"),
        ("RESET_LEAKS", "reset_player", "3 leaked"),
        ("RESET_KEEPS_BOOKS", "reset_player", "7 slots"),
        ("COMPUTER_FIRST_CARD", "computer_play", "never chose 9"),
        ("COMPUTER_FIXED_SEED", "computer_play", "never chose"),
        ("COMPUTER_ANY_RANK", "computer_play", "it returned '"),
        ("USER_ANY_RANK", "user_play", "it returned '9'"),
    ];
    let class = grade_switches(faults.map(|(switches, ..)| switches));
    let wrong = class.iter().zip(faults).filter(|(marks, (_, function, words))| {
        let messages = failures(marks, &["player", "deck"]);
        let in_deck = ["shuffle", "deck_size", "next_card", "deal_player_cards"].contains(function);
        let is_right = messages.iter().all(|message| message.starts_with(&format!("{function}, ")))
            && messages.iter().any(|message| message.contains(words))
            && (marks["deck"] != 15, marks["player"] != 35) == (in_deck, !in_deck)
            && marks["compilation"] == 20;
        !is_right
    });
    assert_none(wrong.map(|(marks, _)| marks).collect());
}

#[test]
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
        ("GAME_ENDS_EARLY", "seven books; it has 6"),
        ("NEVER_REPLAYS", "expected a new game"),
        ("REPLAY_KEEPS_HANDS", "does not start afresh"),
        ("SHOWS_COMPUTERS_DRAW", "the card is shown"),
        ("NO_BOOK_LINES", "Book lines"),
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
fn the_referee_sees_faults_of_functions_in_play_and_marks_repeat() {
    let faults = [
        ("USER_ANY_RANK", "it plays the rank"),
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
fn the_referee_passes_our_own_two_mains() {
    let class = tempdir().unwrap();
    let mains = [("rust", Path::new(env!("CARGO_BIN_EXE_gofish"))), ("c", &C_MAIN)];
    let paths = mains.map(|(name, main)| {
        let folder = class.path().join(name);
        fs::create_dir(&folder).unwrap();
        fs::write(
            folder.join("Makefile"),
            format!("gofish:\n\tln -s '{}' gofish\n", main.display()),
        )
        .unwrap();
        folder
    });
    for marks in grade(&mut grader(), &paths) {
        assert_eq!(points(&marks), json!([20, 30, null, null]), "{marks}");
    }
}

#[test]
fn what_cannot_be_built_or_called_costs_only_its_own_part() {
    let class = tempdir().unwrap();
    let paths = ["NO_MAKEFILE", "BAD_MAIN", "BAD_DECK", "DIES_AT_START", "OTHER_INTERFACE"]
        .map(|switches| solution(class.path(), switches));
    fs::remove_file(paths[0].join("Makefile")).unwrap();
    fs::write(paths[1].join("gofish.c"), "int main(void) { oops }").unwrap();
    fs::write(paths[2].join("deck.c"), "oops").unwrap();
    let class = grade(&mut grader(), &paths);
    let expected =
        json!([[0, 30, 35, 15], [0, 0, 35, 15], [0, 0, 35, 0], [0, 0, 35, 15], [20, 30, null, 15]]);
    assert_eq!(class.iter().map(points).collect::<Value>(), expected, "{class:?}");
    assert!(failures(&class[1], &["compilation"])[0].contains("gofish.c:1:"));
    assert_eq!((&class[4]["total"], &class[4]["out_of"]), (&json!(65), &json!(65)));
    assert!(class[4]["findings"][0]["message"].as_str().unwrap().contains("search"));
}

#[test]
fn without_the_sanitizer_it_says_so_and_still_finds_a_leak() {
    let class = tempdir().unwrap();
    let class = grade(
        grader().arg("--no-sanitizer"),
        &["", "RESET_LEAKS"].map(|switches| solution(class.path(), switches)),
    );
    assert_eq!((&class[0]["total"], &class[1]["total"]), (&json!(100), &json!(99)));
    assert!(class[0]["findings"].to_string().contains("without the address sanitizer"));
}

/// Writes each name as it is, which `tar::Builder` would refuse to do for some.
fn archive(
    path: PathBuf,
    entries: impl IntoIterator<Item = (String, tar::EntryType, Vec<u8>)>,
) -> PathBuf {
    let mut builder =
        tar::Builder::new(GzEncoder::new(fs::File::create(&path).unwrap(), Compression::fast()));
    for (name, kind, mut content) in entries {
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_entry_type(kind);
        if kind.is_symlink() {
            header.set_link_name_literal(std::mem::take(&mut content)).unwrap();
        }
        header.set_size(content.len() as u64);
        header.set_cksum();
        builder.append(&header, &content[..]).unwrap();
    }
    builder.into_inner().unwrap().finish().unwrap();
    path
}

fn file(name: &str, content: impl Into<Vec<u8>>) -> (String, tar::EntryType, Vec<u8>) {
    (name.to_owned(), tar::EntryType::Regular, content.into())
}

#[test]
fn a_hand_in_is_found_among_its_litter_and_nothing_is_left_or_changed() {
    let (class, scratch) = (tempdir().unwrap(), tempdir().unwrap());
    let folder = solution(class.path(), "LEAVES_A_CHILD");
    let listing = || {
        fs::read_dir(&folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .map(|path| (fs::read(&path).unwrap(), path))
            .collect::<Vec<_>>()
    };
    let before = listing();
    let code = before.iter().map(|(content, path)| {
        let windows = format!(
            "{}{}",
            if path.ends_with("Makefile") { "" } else { "\u{feff}" },
            String::from_utf8_lossy(content).replace('\n', "\r\n")
        );
        file(&format!("./ann/ece322/assignment2/{}", path.file_name().unwrap().display()), windows)
    });
    let litter = [
        "assignment2/deck.o",
        "assignment2/gofish",
        "assignment2/._deck.c",
        "assignment2/deck.h.gch",
        "assignment1/Makefile",
        "assignment1/a.c",
    ];
    let litter = litter.map(|name| file(&format!("ann/ece322/{name}"), "stale"));
    let link =
        ("ann/out".to_owned(), tar::EntryType::Symlink, class.path().to_str().unwrap().into());
    let hand_in = archive(
        class.path().join("ann.tar.gz"),
        code.chain(litter).chain([link, file("ann/out/escaped", "")]),
    );

    let marks = grade(grader().env("TMPDIR", scratch.path()), &[hand_in, folder.clone()]);
    assert_none(marks.iter().filter(|marks| marks["total"] != 100).collect());
    assert!(listing() == before && !class.path().join("escaped").exists());
    assert_eq!(fs::read_dir(&scratch).unwrap().count(), 0);
    let is_ours = |process: fs::DirEntry| {
        process.path().join("exe").read_link().is_ok_and(|program| program.starts_with(&scratch))
    };
    assert!(!fs::read_dir("/proc").unwrap().flatten().any(is_ours));
}

#[test]
fn what_cannot_be_graded_says_why_and_the_rest_goes_on() {
    let class = tempdir().unwrap();
    let at = |name: &str| class.path().join(name);
    fs::write(at("notes.tar.gz"), "not an archive").unwrap();
    let cases = [
        (archive(at("up.tar.gz"), [file("../../escaped.c", "")]), "leads outside"),
        (archive(at("big.tar.gz"), [file("a.c", vec![0; (64 << 20) + 1])]), "more than 64 MiB"),
        (
            archive(at("many.tar.gz"), (0..5001).map(|number| file(&format!("{number}.o"), ""))),
            "more than 5000",
        ),
        (archive(at("essay.tar.gz"), [file("essay.txt", "")]), "no C code"),
        (at("notes.tar.gz"), "cannot unpack"),
        (at("absent"), "No such file"),
    ];
    for (marks, (_, cause)) in
        grade(&mut grader(), &cases.clone().map(|(path, _)| path)).iter().zip(cases)
    {
        assert!(
            marks["error"].as_str().unwrap().contains(cause) && marks["total"].is_null(),
            "{marks}"
        );
    }
}

#[test]
fn names_stay_text_in_the_report_and_in_a_spreadsheet() {
    let class = tempdir().unwrap();
    let name = "=SUM(1);@x,\"\x1b[2J";
    fs::rename(solution(class.path(), "OVER_AT_SIX"), class.path().join(name)).unwrap();
    let run =
        |options: &[&str]| stdout_of(grader().current_dir(&class).args(options).arg(name), b"");
    let report = run(&[]);
    assert!(
        report.starts_with("=SUM(1);@x,\" [2J: 99/100\n")
            && report.contains("-1  game_over, with 6 books"),
        "{report}"
    );
    let table = run(&["--csv"]);
    let rows: Vec<_> = table.lines().collect();
    assert_eq!(rows[0], "path,compilation,gameplay,player,deck,total,out_of,error,findings");
    assert!(
        rows.len() == 2 && rows[1].starts_with("\"'=SUM(1);'@x,\"\" [2J\",20,30,34,15,99,100,,"),
        "{table}"
    );
    assert!(stdout_of(grader().arg("-h"), b"").contains("no sandbox"));
}
