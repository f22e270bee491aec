//! What the machine lacks is an error of the run, and what a submission uses up is its own failure.

use std::{fs, path::Path, process::Command, thread::sleep, time::Duration};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::tempdir;

use crate::{
    common::{feed, refusal_of},
    grader,
    isolation::{grade_the_builds, hand_in, outcome, running},
    solution,
};

const MAKEFILE: &str = "gofish:\n\tcc -o gofish gofish.c\n";

/// The grader, after `set_up` has run in a mount namespace of its own. `$TMPDIR` is `scratch`.
fn grader_after(set_up: &str, scratch: &Path) -> Command {
    let mut command = Command::new("unshare");
    command.args(["-rm", "sh", "-c", &format!("{set_up} && exec \"$@\""), "sh"]);
    command.arg(grader().get_program()).env("TMPDIR", scratch);
    command
}

fn grader_on_a_disk(options: &str, scratch: &Path) -> Command {
    grader_after(&format!("mount -t tmpfs -o {options} tmpfs \"$TMPDIR\""), scratch)
}

fn grader_under(limit: &str) -> Command {
    let mut command = Command::new("prlimit");
    command.arg(limit).arg(grader().get_program());
    command
}

#[track_caller]
fn assert_blames_the_machine(marks: &Value, cause: &str) {
    let error = marks["error"].as_str().unwrap_or_default();
    assert!(error.contains("machine is at fault") && error.contains(cause), "{marks}");
    assert!(marks["total"].is_null(), "{marks}");
}

#[test]
#[ignore = "it needs `unshare -rm`, which Ubuntu 24.04 denies to ordinary users"]
fn a_disk_that_fills_during_a_build_is_an_error_though_it_is_free_again() {
    let (class, scratch) = (tempdir().unwrap(), tempdir().unwrap());
    let silently = "head -c 30M /dev/zero > big 2> /dev/null || { sleep 0.3; rm big; false; }";
    let paths = [running(class.path(), "large", &[silently])];
    for isolation in ["--require-isolation", "--no-isolation"] {
        let mut command = grader_on_a_disk("size=24m", scratch.path());
        let class = grade_the_builds(command.arg(isolation), &paths);
        assert_blames_the_machine(&class[0], "disk is full");
    }
}

#[test]
#[ignore = "it needs `unshare -rm`, which Ubuntu 24.04 denies to ordinary users"]
fn a_disk_with_no_room_or_no_files_left_gives_no_marks() {
    let (class, scratch) = (tempdir().unwrap(), tempdir().unwrap());
    let path = solution(class.path(), "");
    for options in ["size=160k", "nr_inodes=12"] {
        let refusal = refusal_of(grader_on_a_disk(options, scratch.path()).arg(&path), 1);
        assert!(refusal.contains("disk is full"), "{options}: {refusal}");
    }
}

#[test]
#[ignore = "it needs `unshare -rm`, which Ubuntu 24.04 denies to ordinary users"]
fn a_submission_that_would_fill_the_disk_costs_its_neighbour_nothing() {
    let (class, scratch) = (tempdir().unwrap(), tempdir().unwrap());
    let fill = "for i in $$(seq 30); do head -c 10M /dev/zero > $$i; done";
    let paths = [running(class.path(), "filler", &[fill]), solution(class.path(), "")];
    let class = grade_the_builds(&mut grader_on_a_disk("size=200m", scratch.path()), &paths);
    assert_eq!(outcome(&class[0]), "it writes more than 64 MiB of files");
    assert_eq!(class[1]["total"], 20, "{}", class[1]);
}

#[test]
#[ignore = "it needs `unshare -rm`, which Ubuntu 24.04 denies to ordinary users"]
fn a_temporary_folder_that_runs_no_programs_is_an_error() {
    let (class, scratch) = (tempdir().unwrap(), tempdir().unwrap());
    let paths = [solution(class.path(), "")];
    let refusal = refusal_of(grader_on_a_disk("noexec", scratch.path()).args(paths), 1);
    assert!(refusal.contains("lets no program run"), "{refusal}");
}

#[test]
#[ignore = "it needs `unshare -rm`, which Ubuntu 24.04 denies to ordinary users"]
fn a_lack_of_pseudo_terminals_is_an_error() {
    let (class, scratch) = (tempdir().unwrap(), tempdir().unwrap());
    let take_the_only_one = "mount -t devpts -o newinstance,max=1,ptmxmode=666 devpts /dev/pts \
        && mount --bind /dev/pts/ptmx /dev/ptmx && exec 9<> /dev/ptmx";
    let paths = [solution(class.path(), "")];
    let class = grade_the_builds(&mut grader_after(take_the_only_one, scratch.path()), &paths);
    assert_blames_the_machine(&class[0], "pseudo-terminals");
}

#[test]
fn hard_limits_that_are_too_low_are_refused_by_name() {
    let class = tempdir().unwrap();
    let path = solution(class.path(), "");
    for (limit, name) in [
        ("--as=900000000", "ulimit -Hv"),
        ("--data=900000000", "ulimit -Hd"),
        ("--stack=4000000", "ulimit -Hs"),
        ("--fsize=1000000", "ulimit -Hf"),
        ("--cpu=20", "ulimit -Ht"),
        ("--nofile=40", "ulimit -Hn"),
    ] {
        let refusal = refusal_of(grader_under(limit).arg(&path), 1);
        assert!(refusal.contains("machine is at fault") && refusal.contains(name), "{refusal}");
    }
}

#[test]
fn however_few_handles_the_grader_has_it_gives_the_right_mark_or_none() {
    let class = tempdir().unwrap();
    let path = solution(class.path(), "");
    let mut shortages = 0;
    let is_marked = (6..40).any(|handles| {
        let mut command = grader_under(&format!("--nofile={handles}:"));
        command.args(["--json", "--no-sanitizer", "--only", "compilation"]).arg(&path);
        let output = feed(&mut command, b"");
        if output.status.success() {
            let class: Value = serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!(class[0]["total"], 20, "{handles}: {class}");
            assert_eq!(class[0]["isolation"].as_array().unwrap().len(), 4, "{handles}: {class}");
            return true;
        }
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.contains("out of file handles"), "{handles}: {said}");
        shortages += 1;
        false
    });
    assert!(is_marked && shortages > 0);
}

/// Does as the out-of-memory killer would, to a process under `scratch` that has this name.
fn kill_when_it_runs(name: &str, scratch: &Path) {
    let is_it = |process: &fs::DirEntry| {
        let comm = fs::read_to_string(process.path().join("comm")).unwrap_or_default();
        let folder = fs::read_link(process.path().join("cwd")).unwrap_or_default();
        comm.trim_end() == name && folder.starts_with(scratch)
    };
    let process = (0..6000).find_map(|_| {
        sleep(Duration::from_millis(10));
        fs::read_dir("/proc").unwrap().flatten().find(is_it)
    });
    let id = process.unwrap().file_name().to_str().unwrap().parse().unwrap();
    kill_process(Pid::from_raw(id).unwrap(), Signal::KILL).unwrap();
}

#[test]
fn a_kill_from_outside_is_an_error() {
    let (class, scratch) = (tempdir().unwrap(), tempdir().unwrap());
    let game = hand_in(class.path(), "game", MAKEFILE);
    let sleeper = "#include <sys/prctl.h>\n#include <unistd.h>\n\
        int main(void) { prctl(PR_SET_NAME, \"sleep\"); return pause(); }\n";
    fs::write(game.join("gofish.c"), sleeper).unwrap();
    let real_scratch = scratch.path().canonicalize().unwrap();
    for path in [running(class.path(), "build", &["sleep 15"]), game] {
        let class = std::thread::scope(|scope| {
            scope.spawn(|| kill_when_it_runs("sleep", &real_scratch));
            grade_the_builds(grader().env("TMPDIR", &real_scratch), &[path])
        });
        assert_blames_the_machine(&class[0], "killed from outside");
    }
}

#[test]
fn what_a_submission_does_to_itself_is_its_own_failure() {
    let class = tempdir().unwrap();
    let game = |name, source: &str| {
        let folder = hand_in(class.path(), name, MAKEFILE);
        let headers = "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n";
        fs::write(folder.join("gofish.c"), format!("{headers}{source}\n")).unwrap();
        folder
    };
    let no_program = hand_in(class.path(), "text", "gofish:\n\techo text > gofish\n");
    fs::write(no_program.join("gofish.c"), "oops").unwrap();
    let cases = [
        (running(class.path(), "kills", &["kill -9 0"]), "killed by signal 9"),
        (game("raises", "int main(void) { raise(SIGKILL); }"), "killed by signal 9"),
        (game("eats", "int main(void) { while (malloc(1 << 20)) {} exit(127); }"), "127"),
        (game("globals", "char all[511 << 20]; int main(void) { return all[0]; }"), "127"),
        (game("quotes", "int main(void) { puts(\"No space left on device\") }"), "gofish.c:4"),
        (
            running(class.path(), "includes", &["echo include again > again; make -f again"]),
            "open files",
        ),
        (no_program, "not a program that this machine can run"),
    ];
    let (paths, causes): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    for (marks, cause) in grade_the_builds(&mut grader(), &paths).iter().zip(causes) {
        assert!(outcome(marks).contains(cause), "{marks}");
    }
}
