//! What sound programs do in Java, JavaScript and Python works in isolation.

use std::{fs, path::Path, process::Command};

use serde_json::json;
use tempfile::tempdir;

use crate::{
    common::{in_repo, stdout_of},
    said, script, sim,
};

/// A folder with one of `tests/fixtures/bots`, some weights, and a `run` that starts it without `exec`.
fn enter(class: &Path, run: &'static str, file: &str, command: &str) {
    let folder =
        class.join(script(class, run, &format!("{command} {file}; exit"))).with_file_name("");
    fs::copy(in_repo("tests/fixtures/bots").join(file), folder.join(file)).unwrap();
    fs::write(folder.join("weights.txt"), "1\n").unwrap();
}

#[track_caller]
fn assert_no_forfeit(class: &Path, players: &str) {
    let [report, news] =
        said(&mut sim(class, players, "--json --games 4 --threads 1 --move-time 60000"));
    let report: serde_json::Value =
        serde_json::from_str(&report).unwrap_or_else(|_| panic!("{news}"));
    assert_eq!(report["isolation"], json!(["files", "sockets", "signals", "processes"]));
    assert!(report["games"] == 4 && news.is_empty(), "{news}");
}

#[test]
#[ignore = "needs a JDK and Node; CI runs it"]
fn java_and_node_read_their_files_and_make_temporary_ones() {
    let class = tempdir().unwrap();
    enter(class.path(), "java/run", "Bot.java", "java");
    enter(class.path(), "node/run", "bot.mjs", "node");
    assert_no_forfeit(class.path(), "java/,node/");
}

#[test]
#[ignore = "installs NumPy; CI runs it"]
fn python_in_a_venv_has_numpy_asyncio_and_each_kind_of_pool_but_no_network() {
    let class = tempdir().unwrap();
    let python = class.path().join("venv/bin/python");
    stdout_of(Command::new("python3").args(["-m", "venv"]).arg(class.path().join("venv")), b"");
    assert!(
        Command::new(&python)
            .args(["-m", "pip", "install", "-q", "numpy"])
            .output()
            .unwrap()
            .status
            .success()
    );
    enter(class.path(), "python/run", "bot.py", &python.to_string_lossy());
    let _outside =
        std::os::unix::net::UnixListener::bind(class.path().join("python/socket")).unwrap();
    assert_no_forfeit(class.path(), "python/,random");
}
