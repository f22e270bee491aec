//! The autograder, in a folder that stands in for `/autograder`.

use std::{fs, process::Command};

use serde_json::Value;
use tempfile::tempdir;

use crate::{common::stdout_of, grader, solution};

#[test]
fn the_autograder_writes_a_test_for_each_check() {
    let autograder = tempdir().unwrap();
    let at = |name: &str| autograder.path().join(name);
    stdout_of(grader().arg("--gradescope").arg(at("upload.zip")), b"");
    zip::ZipArchive::new(fs::File::open(at("upload.zip")).unwrap())
        .unwrap()
        .extract(at("source"))
        .unwrap();
    stdout_of(Command::new("bash").arg("-n").arg(at("source/setup.sh")), b"");
    fs::copy(at("source/run_autograder"), at("run_autograder")).unwrap();
    let run = || {
        stdout_of(Command::new("bash").arg(at("run_autograder")).current_dir(&autograder), b"");
        serde_json::from_slice::<Value>(&fs::read(at("results/results.json")).unwrap()).unwrap()
    };

    fs::create_dir(at("submission")).unwrap();
    let results = run();
    assert!(
        results["score"] == 0 && results["output"].as_str().unwrap().contains("no C code"),
        "{results}"
    );

    let folder = solution(autograder.path(), "OVER_AT_SIX NEVER_SEEDED");
    fs::write(folder.join("Makefile"), "gofish:\n\ttest `id -u` != 0\n\tcc -o gofish *.c\n")
        .unwrap();
    stdout_of(
        Command::new("tar")
            .arg("-czf")
            .arg(at("submission/a.tar.gz"))
            .arg("-C")
            .arg(&folder)
            .arg("."),
        b"",
    );
    let results = run();
    let tests = results["tests"].as_array().unwrap();
    let sum = |field: &str| tests.iter().map(|test| test[field].as_u64().unwrap()).sum::<u64>();
    assert_eq!(
        (results["score"].as_u64(), sum("score"), sum("max_score"), tests.len()),
        (Some(98), 98, 100, 28),
        "{results}"
    );
    assert!(
        ["output_format", "test_output_format", "test_name_format"]
            .iter()
            .all(|field| results[field] == "text")
    );
    let failed = tests.iter().find(|test| test["name"] == "player: game_over").unwrap();
    assert!(
        failed["score"] == 1 && failed["output"].as_str().unwrap().contains("with 6 books"),
        "{failed}"
    );
}
