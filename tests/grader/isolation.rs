//! What graded code can reach: only files, listeners and processes that these tests make themselves.

use std::{
    fs,
    net::{TcpListener, UdpSocket},
    os::unix::net::UnixListener,
    process::Command,
};

use serde_json::json;
use tempfile::tempdir;

use crate::{common::in_repo, grade, grader};

const EVERYTHING: &str = "reached: read write tcp udp unix signal detach";

/// What `tests/fixtures/reaching` manages from its Makefile, and the protections that the report names.
fn reach(option: &str) -> (String, serde_json::Value) {
    let (outside, class) = (tempdir().unwrap(), tempdir().unwrap());
    let at = |name: &str| outside.path().join(name);
    fs::write(at("secret"), "secret").unwrap();
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _unix = UnixListener::bind(at("socket")).unwrap();
    let mut bystander = Command::new("sleep").arg("120").spawn().unwrap();

    fs::copy(in_repo("tests/fixtures/reaching/reach.c"), class.path().join("reach.c")).unwrap();
    let ports = [tcp.local_addr(), udp.local_addr()].map(|address| address.unwrap().port());
    let arguments =
        format!("'{}' {} {} {}", outside.path().display(), ports[0], ports[1], bystander.id());
    fs::write(
        class.path().join("Makefile"),
        format!("gofish:\n\t@cc -o reach reach.c\n\t@./reach {arguments}\n"),
    )
    .unwrap();
    let marks = grade(grader().args([option, "--only", "compilation"]), &[class.path().to_owned()])
        .remove(0);
    bystander.kill().unwrap();
    bystander.wait().unwrap();

    let message = marks["findings"][0]["message"].as_str().unwrap();
    let reached = message.split_once("error: ").unwrap_or_else(|| panic!("{marks}")).1.to_owned();
    assert_eq!(at("written").exists(), reached.contains("write"));
    let is_its_child = |process: fs::DirEntry| {
        let line = fs::read(process.path().join("cmdline")).unwrap_or_default();
        String::from_utf8_lossy(&line).contains(outside.path().to_str().unwrap())
    };
    let is_gone = (0..500).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        !fs::read_dir("/proc").unwrap().flatten().any(is_its_child)
    });
    assert!(is_gone);
    (reached, marks["isolation"].clone())
}

#[test]
fn graded_code_reaches_nothing_outside_its_folder() {
    let all = json!(["files", "sockets", "signals", "processes"]);
    assert_eq!(reach("--require-isolation"), ("reached:".to_owned(), all));
}

#[test]
fn without_isolation_it_reaches_everything_and_the_report_says_so() {
    assert_eq!(reach("--no-isolation"), (EVERYTHING.to_owned(), json!([])));
}

#[test]
fn a_makefile_cannot_change_what_the_grader_builds() {
    let class = tempdir().unwrap();
    let folder = crate::solution(class.path(), "");
    let victim = class.path().join("victim");
    fs::write(&victim, "kept").unwrap();
    let makefile = format!(
        "gofish:\n\t-ln -s '{}' ../work/adapter.c\n\t-rm -rf ../work ../log\n\tcc -o gofish *.c\n",
        victim.display()
    );
    fs::write(folder.join("Makefile"), makefile).unwrap();
    assert_eq!(grade(grader().args(["--only", "search"]), &[folder])[0]["total"], 3);
    assert_eq!(fs::read_to_string(victim).unwrap(), "kept");
}
