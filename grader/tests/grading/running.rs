//! The grader as a process: its surroundings, and signals.

use std::{
    fs,
    path::Path,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::Duration,
};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::tempdir;
use walkdir::WalkDir;

use crate::{common::refusal_of, grade, grader, solution};

/// Starts grading, and waits until the submission has been unpacked beside the grader's own folder.
fn start(mut command: Command, folder: &Path, scratch: &Path) -> Child {
    command.arg("--json").arg(folder).env("TMPDIR", scratch);
    let child =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let has_started = (0..6000).any(|_| {
        sleep(Duration::from_millis(10));
        fs::read_dir(scratch).unwrap().count() == 2
    });
    assert!(has_started);
    child
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_temporary_folder_may_have_a_space_and_nohup_is_obeyed() {
    let class = tempdir().unwrap();
    let scratch = class.path().join("my temporary files");
    fs::create_dir(&scratch).unwrap();
    let mut nohup = Command::new("nohup");
    nohup.arg(grader().get_program());
    let child = start(nohup, &solution(class.path(), "SLEEPS"), &scratch);
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    let marks: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(marks[0]["total"], 100, "{marks}");
}

#[test]
fn a_signal_to_quit_gives_no_marks_and_leaves_nothing() {
    let (class, scratch) = (tempdir().unwrap(), tempdir().unwrap());
    let folder = solution(class.path(), "GAME_HANGS");
    for signal in [Signal::QUIT, Signal::TERM] {
        // A shell ignores Ctrl-\ for what it starts in the background, as it may have these tests.
        let mut command = Command::new("env");
        command.arg("--default-signal").arg(grader().get_program());
        let child = start(command, &folder, scratch.path());
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b""[..]));
        assert_eq!(fs::read_dir(&scratch).unwrap().count(), 0);
    }
}

#[test]
fn an_interrupt_prints_the_finished_marks_names_the_rest_and_changes_no_file() {
    let (class, scratch) = (tempdir().unwrap(), tempdir().unwrap());
    for name in ["a", "b", "c"] {
        fs::rename(solution(class.path(), ""), class.path().join(name)).unwrap();
    }
    fs::write(class.path().join("b/Makefile"), "gofish:\n\ttouch started; sleep 15\n").unwrap();
    let mut command = Command::new("env");
    command.arg("--default-signal").arg(grader().get_program());
    command.args(["--json", "--only", "compilation", "--class"]).arg(class.path());
    let page = class.path().join("class.html");
    fs::write(&page, "complete").unwrap();
    command.arg("--html").arg(&page).env("RAYON_NUM_THREADS", "1").env("TMPDIR", scratch.path());
    let child =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let is_halfway = (0..6000).any(|_| {
        sleep(Duration::from_millis(10));
        WalkDir::new(&scratch).into_iter().flatten().any(|file| file.file_name() == "started")
    });
    assert!(is_halfway);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();

    let output = child.wait_with_output().unwrap();
    let rows: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    let rows = Vec::from_iter(rows.iter().map(|row| (row["name"].as_str(), row["total"].as_u64())));
    assert_eq!((rows, output.status.code()), (vec![(Some("a"), Some(20))], Some(1)));
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(fs::read_to_string(page).unwrap(), "complete");
    for name in ["b", "c"] {
        assert!(said.contains(&format!("{name} was not graded: interrupted")), "{said}");
    }
    assert_eq!(fs::read_dir(&scratch).unwrap().count(), 0);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_grader_that_is_held_up_gives_the_same_marks() {
    let (class, scratch) = (tempdir().unwrap(), tempdir().unwrap());
    let folder = solution(class.path(), "LUCKY_DRAW_PASSES");
    let child = start(grader(), &folder, scratch.path());
    for _ in 0..3 {
        sleep(Duration::from_millis(500));
        kill_process(Pid::from_child(&child), Signal::STOP).unwrap();
        sleep(Duration::from_secs(3));
        kill_process(Pid::from_child(&child), Signal::CONT).unwrap();
    }
    let held_up: Vec<Value> =
        serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(held_up, grade(&mut grader(), &[folder]));
}

#[test]
fn a_system_that_cannot_grade_says_so_and_gives_no_marks() {
    let class = tempdir().unwrap();
    let refusal = refusal_of(grader().env("PATH", class.path()).arg(solution(class.path(), "")), 1);
    assert!(refusal.contains("there is no C compiler"), "{refusal}");
}
