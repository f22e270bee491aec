//! Text and CSV.

use std::fs;

use tempfile::tempdir;

use crate::{common::stdout_of, grader, solution};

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
