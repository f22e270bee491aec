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
