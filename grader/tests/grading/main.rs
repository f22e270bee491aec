//! `gofish-grade`, on two solutions with switches for each convention and fault.
#![cfg(target_os = "linux")]

mod archives;
mod building;
mod classes;
#[path = "../common/mod.rs"]
mod common;
mod compilers;
mod course;
mod fairness;
mod functions;
mod games;
mod gradescope;
mod isolation;
mod kit;
mod layers;
mod machine;
mod reports;
mod reruns;
mod rewriting;
mod running;
mod slips;
mod students;
mod teaching;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use common::{feed, in_repo, stdout_of};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

const FULL_MARKS: [(&str, u64); 4] =
    [("compilation", 20), ("gameplay", 30), ("player", 35), ("deck", 15)];

thread_local! {
    /// Each test has a thread, and so a cache, of its own.
    static CACHE: TempDir = tempdir().unwrap();
}

fn grader() -> Command {
    let mut grader = Command::new(env!("CARGO_BIN_EXE_gofish-grade"));
    CACHE.with(|cache| grader.env("XDG_CACHE_HOME", cache.path()));
    grader
}

/// A copy of the template's solution in `class`, named after its switches.
fn solution(class: &Path, switches: &str) -> PathBuf {
    fixture("solution", class, switches)
}

fn fixture(name: &str, class: &Path, switches: &str) -> PathBuf {
    let folder = class.join(format!("with {switches}"));
    fs::create_dir(&folder).unwrap();
    for file in
        fs::read_dir(in_repo("grader/tests/fixtures").join(name)).unwrap().map(Result::unwrap)
    {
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

fn starter_in(home: &Path) -> PathBuf {
    stdout_of(grader().arg("--starter").arg(home), b"");
    home.join("assignment2")
}

/// A file, a text in it, and what takes that text's place wherever it stands.
type Edit = (&'static str, &'static str, &'static str);

/// A copy of the plainly written solution in `class`.
fn edited(class: &Path, name: &str, edits: &[Edit]) -> PathBuf {
    let folder = class.join(name);
    fs::create_dir_all(&folder).unwrap();
    for file in fs::read_dir(in_repo("grader/tests/fixtures/plain")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.join(file.file_name())).unwrap();
    }
    for (file, old, new) in edits {
        let text = fs::read_to_string(folder.join(file)).unwrap();
        assert!(text.contains(old), "{old:?} in {file}");
        fs::write(folder.join(file), text.replace(old, new)).unwrap();
    }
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
    grade_fixture("solution", switches)
}

fn grade_fixture<'a>(name: &str, switches: impl IntoIterator<Item = &'a str>) -> Vec<Value> {
    let class = tempdir().unwrap();
    let paths: Vec<_> =
        switches.into_iter().map(|switches| fixture(name, class.path(), switches)).collect();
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

/// Each case is its switches, its total, and words of one finding.
#[track_caller]
fn assert_totals(cases: &[(&str, u64, &str)]) {
    let class = grade_switches(cases.iter().map(|&(switches, ..)| switches));
    let wrong = class.iter().zip(cases).filter(|(marks, (_, total, words))| {
        let mut messages =
            marks["findings"].as_array().unwrap().iter().map(|finding| &finding["message"]);
        let is_told = messages.any(|message| message.as_str().unwrap().contains(words));
        (&marks["total"], &marks["out_of"], is_told)
            != (&Value::from(*total), &Value::from(100), true)
    });
    assert_none(wrong.map(|(marks, _)| marks).collect());
}
