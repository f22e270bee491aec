//! `--class` and `--feedback`.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{
    archives::{archive, file, zip},
    common::{feed, refusal_of, stdout_of},
    grader, solution,
};

/// Each file of a solution, with `prefix` before its name.
pub fn files(work: &Path, switches: &str, prefix: &str) -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(solution(work, switches)).unwrap().map(Result::unwrap);
    entries
        .map(|entry| {
            (format!("{prefix}{}", entry.file_name().display()), fs::read(entry.path()).unwrap())
        })
        .collect()
}

/// Each row's student and total, with `game_over` alone checked.
fn rows(class: &Path) -> Value {
    let output = feed(grader().args(["--json", "--only", "game_over", "--class"]).arg(class), b"");
    let rows: Vec<Value> =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    rows.iter().map(|row| json!([row["name"], row["id"], row["late"], row["total"]])).collect()
}

/// The same entries as a zip, as a zip of their folder, as a tarball, and unzipped.
fn rows_of_each_form(work: &Path, entries: Vec<(String, Vec<u8>)>) -> Value {
    fs::write(work.join("class.zip"), zip(entries.clone())).unwrap();
    let wrapped =
        entries.iter().map(|(name, content)| (format!("submissions/{name}"), content.clone()));
    fs::write(work.join("wrapped.zip"), zip(wrapped)).unwrap();
    archive(work.join("class.tgz"), entries.iter().map(|(name, content)| file(name, &content[..])));
    for (name, content) in entries {
        let path = work.join("unzipped").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    let [zipped, wrapped, tarball, unzipped] =
        ["class.zip", "wrapped.zip", "class.tgz", "unzipped"].map(|name| rows(&work.join(name)));
    assert_eq!([&wrapped, &tarball, &unzipped], [&zipped; 3]);
    zipped
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_canvas_download_gives_a_row_a_student() {
    let work = tempdir().unwrap();
    let work = work.path();
    let packed =
        files(work, "", "assignment2/").into_iter().map(|(name, content)| file(&name, content));
    let mut entries = files(work, "OVER_AT_SIX", "loose_LATE_22_900_");
    entries.iter_mut().find(|(name, _)| name.ends_with("player.c")).unwrap().0 =
        "loose_22_901_player-1.c".to_owned();
    entries.extend([
        (
            "packed_11_800_assignment2-solutions.tar.gz".to_owned(),
            fs::read(archive(work.join("a"), packed)).unwrap(),
        ),
        ("packed_11_801_partner.txt".to_owned(), Vec::new()),
        ("zipped_33_700_my work.zip".to_owned(), zip(files(work, "ZIPPED", "hw\\"))),
        ("broken_44_600_hw.tar.gz".to_owned(), b"\x1f\x8b oops".to_vec()),
        ("__MACOSX/._packed_11_800_x".to_owned(), Vec::new()),
        ("marks.csv".to_owned(), Vec::new()),
    ]);
    let expected = json!([
        ["broken", "44", false, null],
        ["loose", "22", true, 1],
        ["packed", "11", false, 2],
        ["zipped", "33", false, 2]
    ]);
    assert_eq!(rows_of_each_form(work, entries), expected);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_moodle_download_gives_a_row_a_student() {
    let work = tempdir().unwrap();
    let work = work.path();
    let mut entries = files(work, "", "Loose Ö_1_assignsubmission_file_/");
    entries.extend([
        ("Zipped_2_assignsubmission_file_/a.zip".to_owned(), zip(files(work, "OVER_AT_SIX", ""))),
        ("Partner_3_assignsubmission_file_/partner.txt".to_owned(), Vec::new()),
    ]);
    let expected =
        json!([["Loose Ö", "1", null, 2], ["Partner", "3", null, null], ["Zipped", "2", null, 1]]);
    assert_eq!(rows_of_each_form(work, entries), expected);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_class_ends_with_a_summary_and_each_student_gets_the_failing_games() {
    let work = tempdir().unwrap();
    let (class, feedback) = (work.path().join("class"), work.path().join("feedback"));
    fs::create_dir_all(class.join("=empty_5_assignsubmission_file_")).unwrap();
    fs::rename(
        solution(work.path(), "LUCKY_DRAW_PASSES"),
        class.join("unlucky_7_assignsubmission_file_"),
    )
    .unwrap();
    let output = feed(grader().arg("--class").arg(&class).arg("--feedback").arg(&feedback), b"");
    let report = String::from_utf8(output.stdout).unwrap();
    for expected in [
        "   20    28      35    15   98/100  unlucky (7)\n",
        "  90-100     1  #\n",
        "Commonest faults\n     1  rules for whose turn it is\n",
        "Layout: Moodle. ",
        "Left out\n  none\n",
        "To mark by hand\n  =empty (5): it holds no C code",
    ] {
        assert!(report.contains(expected), "{expected:?} in\n{report}");
    }
    assert_eq!((output.status.code(), fs::read_dir(&feedback).unwrap().count()), (Some(1), 3));
    let letter = fs::read_to_string(feedback.join("unlucky_7.txt")).unwrap();
    let game = stdout_of(
        grader().arg("--class").arg(&class).args(["--student", "7", "--replay", "1"]),
        b"",
    );
    assert!(
        letter.starts_with("unlucky (7): 98/100\n")
            && game.contains(" Wins! ")
            && fs::read_to_string(feedback.join("unlucky_7+games.txt")).unwrap().ends_with(&game),
        "{letter}"
    );

    let table =
        feed(grader().args(["--csv", "--student", "=EMPTY", "--class"]).arg(&class), b"").stdout;
    let table = String::from_utf8(table).unwrap();
    assert!(
        table.starts_with("name,id,late,path,compilation,") && table.contains("\n'=empty,5,,"),
        "{table}"
    );
}

/// A class of students whose folders are empty, which takes no time to grade.
fn empty_folders(work: &Path, names: &[&str]) -> PathBuf {
    for name in names {
        fs::create_dir_all(work.join("class").join(name)).unwrap();
    }
    work.join("class")
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_graders_own_output_is_no_student_on_a_second_run() {
    let work = tempdir().unwrap();
    let class = empty_folders(work.path(), &["ann", "out"]);
    fs::rename(solution(work.path(), ""), class.join("bob")).unwrap();
    let run = |options: &[&str]| {
        let mut command = grader();
        command.current_dir(&class).args(["--csv", "--only", "game_over", "--class", "."]);
        let output = feed(command.args(options), b"");
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    let (table, _) = run(&["--feedback", "out"]);
    assert_eq!(table.lines().count(), 3, "{table}");
    fs::write(class.join("marks\x1b.csv"), &table).unwrap();
    // Each kind of report must be known by itself.
    fs::create_dir(class.join("more")).unwrap();
    fs::rename(class.join("out/ann.txt"), class.join("more/ann.txt")).unwrap();

    let (again, said) = run(&[]);
    assert_eq!(again, table);
    let account = "Layout: a folder or an archive for each student. If that is wrong, choose another with --layout.

Left out
  marks .csv: it is neither a folder nor an archive
  more/: it is this grader's feedback
  out/: it is this grader's feedback
";
    assert!(said.contains(account), "{said}");
}

#[test]
fn a_feedback_file_that_cannot_be_written_costs_no_marks() {
    let work = tempdir().unwrap();
    let (class, feedback) = (empty_folders(work.path(), &["ann"]), work.path().join("feedback"));
    fs::rename(solution(work.path(), ""), class.join("ann/assignment2")).unwrap();
    fs::create_dir_all(feedback.join("ann.txt")).unwrap();
    let mut command = grader();
    command.args(["--json", "--only", "game_over", "--class"]).arg(class);
    let output = feed(command.arg("--feedback").arg(feedback), b"");
    let rows: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&rows[0]["total"], output.status.code()), (&json!(2), Some(1)));
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        said.contains("ann has no feedback: cannot write")
            && said.contains("ann.txt\": Is a directory"),
        "{said}"
    );
}

#[test]
fn two_students_never_share_a_feedback_file() {
    let work = tempdir().unwrap();
    let names = [
        "ann",
        "Ann",
        "ann+2",
        "ann_1",
        "ann_1_assignsubmission_file",
        "ANN_1_assignsubmission_file",
        "a\n..",
        "-a",
    ];
    let (class, feedback) = (empty_folders(work.path(), &names), work.path().join("feedback"));
    feed(grader().arg("--class").arg(class).arg("--feedback").arg(&feedback), b"");
    let files = fs::read_dir(feedback).unwrap().map(|file| file.unwrap().file_name());
    let files = BTreeSet::from_iter(files.map(|name| name.into_string().unwrap().to_lowercase()));
    assert_eq!(files.len(), names.len(), "{files:?}");
    assert!(files.iter().all(|name| !name.contains('\n') && !name.starts_with('-')), "{files:?}");
}

#[test]
fn what_is_no_class_or_too_large_a_one_is_refused() {
    let work = tempdir().unwrap();
    let at = |name: &str| work.path().join(name);
    fs::write(at("huge.zip"), zip((0..2001).map(|id| (format!("s_{id}_1_a.c"), Vec::new()))))
        .unwrap();
    fs::write(at("notes.txt"), "notes").unwrap();
    fs::create_dir(at("empty")).unwrap();
    fs::write(at("loose.zip"), zip([("erin.c".to_owned(), Vec::new())])).unwrap();
    let mut header = tar::Header::new_gnu();
    header.set_path("ann.zip").unwrap();
    header.set_size(5 << 30);
    header.set_cksum();
    fs::write(at("huge.tar"), header.as_bytes()).unwrap();
    for (name, cause) in [
        ("huge.zip", "more than 2000 hand-ins"),
        ("notes.txt", "a folder or a zip"),
        ("empty", "no hand-ins"),
        ("loose.zip", "erin.c: it is neither a folder nor an archive"),
        ("huge.tar", "larger than 4 GiB"),
    ] {
        let refusal = refusal_of(grader().arg("--class").arg(at(name)), 1);
        assert!(refusal.contains(cause), "{refusal}");
    }
}
