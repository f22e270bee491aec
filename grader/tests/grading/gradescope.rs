//! The autograder, in a folder that stands in for `/autograder`.

use std::{fs, process::Command};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{
    common::{feed, stdout_of},
    grader, solution,
};

#[test]
fn the_autograder_writes_a_test_for_each_check() {
    let autograder = tempdir().unwrap();
    let at = |name: &str| autograder.path().join(name);
    let course = "[functions]\ngame_over = 4\n[parts]\nplayer = 35\n[late]\npercent = 10\n\
        [students.\"Ann@example.org\"]\nexcused = true\n[students.\"Ox, Bob\"]\nmark = 50\nreason = 'a \"secret\"'\n";
    fs::write(at("course.toml"), course).unwrap();
    stdout_of(
        grader().arg("--course").arg(at("course.toml")).arg("--gradescope").arg(at("upload.zip")),
        b"",
    );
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
    let submit = |users: Value| {
        let metadata = json!({
            "created_at": "2026-10-01T16:30:00.000000-07:00",
            "assignment": {"due_date": "2026-10-01T23:00:00.000000+00:00"},
            "users": users,
        });
        fs::write(at("submission_metadata.json"), metadata.to_string()).unwrap();
    };
    submit(json!([{"name": "Cy", "email": "cy@example.org"}]));
    let results = run();
    assert!(results["output"].as_str().unwrap().contains("Being late costs 9.7"), "{results}");
    let tests = results["tests"].as_array().unwrap();
    let sum =
        |field: &str| tests.iter().map(|test| test[field].as_f64().unwrap()).sum::<f64>().round();
    assert_eq!(
        (results["score"].as_f64(), sum("score"), sum("max_score"), tests.len()),
        (Some(87.3), 97.0, 100.0, 28),
        "{results}"
    );
    assert!(
        ["output_format", "test_output_format", "test_name_format"]
            .iter()
            .all(|field| results[field] == "text")
    );
    let failed = tests.iter().find(|test| test["name"] == "player: game_over").unwrap();
    assert!(
        failed["score"] == 2 && failed["output"].as_str().unwrap().contains("It should return 0."),
        "{failed}"
    );

    let extension = json!({"due_date": "2026-10-02T00:00:00Z"});
    for (users, terms) in [
        (json!([{"name": "Ann", "email": "ann@example.org"}]), "excused = true\nlate = true\n"),
        (json!([{"name": "Cy", "assignment": extension}]), "excused = false\nlate = false\n"),
        (
            json!([{"name": "bob ox"}]),
            "excused = false\nmark = 50\nreason = 'a \"secret\"'\nlate = true\n",
        ),
        (json!([{"name": "Bob Ox"}, {"name": "Cy"}]), "excused = false\nlate = true\n"),
    ] {
        submit(users);
        let mut command = grader();
        command.current_dir(&autograder).args(["--course", "source/course.toml"]);
        let course =
            stdout_of(command.args(["--gradescope-terms", "submission_metadata.json"]), b"");
        assert_eq!(course.split_once("[students.").unwrap().1, format!("\"submission\"]\n{terms}"));
    }

    // A submission after the decision, with a due date of its own that is earlier than the class's.
    let metadata = json!({
        "created_at": "2100-01-02T00:00:00Z",
        "assignment": {"due_date": "2100-01-03T00:00:00Z"},
        "users": [{"name": "Bob Ox", "assignment": {"due_date": "2100-01-01T00:00:00Z"}}],
    });
    fs::write(at("submission_metadata.json"), metadata.to_string()).unwrap();
    let results = run();
    assert!(
        results["score"] == 87.3 && results["output"].to_string().contains("an earlier submission"),
        "{results}"
    );

    fs::write(at("submission/Makefile"), "gofish:\n\t@echo cc1: No space left on device; false\n")
        .unwrap();
    fs::write(at("submission/gofish.c"), "").unwrap();
    fs::remove_file(at("submission/a.tar.gz")).unwrap();
    let output = feed(Command::new("bash").arg(at("run_autograder")).current_dir(&autograder), b"");
    assert!(!output.status.success() && !at("results/results.json").exists(), "{output:?}");
}

#[test]
fn libraries_are_packed_under_their_sonames_whatever_their_files_are_called() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let libc = stdout_of(Command::new("cc").arg("-print-file-name=libc.so.6"), b"");
    // As on RHEL 8.
    fs::copy(libc.trim(), at("libc-2.28.so")).unwrap();
    std::os::unix::fs::symlink("libc-2.28.so", at("libc.so.6")).unwrap();
    stdout_of(
        grader().env("LD_LIBRARY_PATH", folder.path()).arg("--gradescope").arg(at("a.zip")),
        b"",
    );
    let zip = zip::ZipArchive::new(fs::File::open(at("a.zip")).unwrap()).unwrap();
    assert!(zip.index_for_name("grader/libc.so.6").is_some());
}
