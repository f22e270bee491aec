//! Text and CSV.

use std::{collections::BTreeSet, fs};

use tempfile::tempdir;

use crate::{common::stdout_of, grade_switches, grader, solution};

#[test]
#[ignore = "slow; CI runs it"]
fn names_stay_text_in_the_report_and_in_a_spreadsheet() {
    let class = tempdir().unwrap();
    let name = "=SUM(1);@x,\"\x1b[2J";
    fs::rename(solution(class.path(), "OVER_AT_SIX"), class.path().join(name)).unwrap();
    let run =
        |options: &[&str]| stdout_of(grader().current_dir(&class).args(options).arg(name), b"");
    let report = run(&[]);
    assert!(
        report.starts_with("=SUM(1);@x,\" [2J: 99/100\n")
            && report.contains("error (-1): game_over: "),
        "{report}"
    );
    let table = run(&["--csv"]);
    let rows: Vec<_> = table.lines().collect();
    assert_eq!(
        rows[0],
        "path,compilation,gameplay,player,deck,total,out_of,error,findings,by_hand"
    );
    assert!(
        rows.len() == 2 && rows[1].starts_with("\"'=SUM(1);'@x,\"\" [2J\",20,30,34,15,99,100,,"),
        "{table}"
    );
    assert!(stdout_of(grader().arg("-h"), b"").contains("runs the submission's Makefile and code"));
}

#[test]
fn a_report_leads_with_the_cause_and_shows_each_game_once() {
    let class = tempdir().unwrap();
    let report = stdout_of(
        grader().arg(solution(class.path(), "TRANSFER_ABORTS NO_BOOK_LINES RESET_RETURNS_NOTHING")),
        b"",
    );
    let in_order = [
        "Fix first: transfer_cards, at player.c:",
        "\nerror (-19): transfer_cards: it aborts",
        "\n  game:     This also breaks the game, which costs 13 points there",
        "\nerror (-1): reset_player: ",
        "\n  compiler: player.c:",
        "\nerror (-1): format of the hand and books, ",
        "In game 1 of test run 1:\n",
    ];
    in_order.iter().fold(&report[..], |rest, words| {
        rest.split_once(words).unwrap_or_else(|| panic!("{words:?} in\n{report}")).1
    });
    assert_eq!(report.matches("| Shuffling deck...").count(), 1, "{report}");
}

#[test]
fn each_check_has_a_name_that_stays_and_a_score_of_its_own() {
    let marks = &grade_switches(["OVER_AT_SIX REMOVE_RETURNS_ONE"])[0];
    let checks = marks["checks"].as_array().unwrap();
    let sum = |field: &str| checks.iter().map(|check| check[field].as_u64().unwrap()).sum::<u64>();
    assert_eq!([sum("points"), sum("out_of"), sum("worth")], [98, 100, 100]);
    let name = |check: &serde_json::Value| check["name"].as_str().unwrap().to_owned();
    let lost = checks.iter().filter(|check| check["points"] != check["worth"]).map(name);
    assert_eq!(Vec::from_iter(lost), ["remove_card.any_place", "game_over.fewer_books"]);

    let manual = fs::read_to_string(crate::common::in_repo("docs/checks.md")).unwrap();
    let rows = manual.lines().filter_map(|line| {
        let (name, rest) = line.strip_prefix("| `")?.split_once("` | ")?;
        Some((name.to_owned(), rest.split_once(' ')?.0.parse::<u64>().ok()?))
    });
    let worths = checks.iter().map(|check| (name(check), check["worth"].as_u64().unwrap()));
    assert_eq!(BTreeSet::from_iter(rows), BTreeSet::from_iter(worths));
}
