//! The parts of a split run.

use std::fs;

use tempfile::tempdir;

use crate::{
    common::{in_repo, refusal_of, stdout_of},
    report, shell_bot, sim,
};

#[test]
fn merged_parts_equal_the_whole_run_and_bad_parts_are_refused() {
    let folder = tempdir().unwrap();
    let write = |file: &str, players: &str, options: &str| {
        let text = stdout_of(sim(folder.path(), players, options).arg("--json"), b"");
        fs::write(folder.path().join(file), format!("\u{feff}{}", text.replace('\n', "\r\n")))
            .unwrap();
    };
    let three = "memory,random,forgetful";
    for (shape, matches) in
        [("--seed 9", "/players"), ("--seed 9 --round-robin", "/matches/2/players")]
    {
        write("a", three, &format!("{shape} --games 600"));
        write("b", three, &format!("{shape} --first-game 600 --games 66"));
        write("c", three, &format!("{shape} --first-game 666 --games 1334"));
        write("ac", "", "--merge c a");
        let whole = report(folder.path(), three, &format!("{shape} --games 2000"));
        let merged = report(folder.path(), "", "--merge ac b");
        assert_eq!(merged.pointer(matches).unwrap(), whole.pointer(matches).unwrap());
    }
    assert!(stdout_of(&mut sim(folder.path(), "", "--merge a c"), b"").contains("with gaps"));
    for (players, options, cause) in [
        (three, "--seed 9 --round-robin --first-game 590", "both hold games 590 to 599"),
        (three, "--seed 8 --round-robin --first-game 600", "differ in their seed"),
        (three, "--seed 9 --round-robin --first-game 600 --rules pairs", "differ in their rules"),
        (three, "--seed 9 --first-game 600", "differ in their players"),
    ] {
        write("other", players, &format!("{options} --games 20"));
        let refusal = refusal_of(&mut sim(folder.path(), "", "--merge a other"), 1);
        assert!(refusal.contains(cause), "{refusal}");
    }
    let part = fs::read_to_string(folder.path().join("other")).unwrap();
    let mut damaged = report(folder.path(), three, "--games 90");
    damaged["sums"][8] = (90 * 61).into();
    let damaged = damaged.to_string();
    for (content, cause) in [
        ("", "it is empty"),
        (&part.replace("sums", "other"), "no `sums`"),
        (&damaged, "its sums are damaged"),
    ] {
        fs::write(folder.path().join("other"), content).unwrap();
        assert!(refusal_of(&mut sim(folder.path(), "", "--merge other"), 1).contains(cause));
    }
    fs::write(folder.path().join("other"), part.replace("memory", &"m".repeat(70_000))).unwrap();
    assert!(stdout_of(&mut sim(folder.path(), "", "--merge other"), b"").contains("mmm "));
}

#[test]
fn released_parts_merge_with_each_other_and_never_with_parts_dealt_another_way() {
    let folder = shell_bot("echo $1");
    let at = folder.path();
    for (name, fixture) in
        [("bots", "sim-part-1.json"), ("programs", "sim-parts-1-with-a-program.json")]
    {
        fs::copy(in_repo("tests/fixtures/formats").join(fixture), at.join(name)).unwrap();
    }
    let write = |players, options| {
        fs::write(at.join("new"), report(at, players, options).to_string()).unwrap()
    };
    write("memory,random", "--seed 9 --first-game 100 --games 100");
    let whole = report(at, "memory,random", "--seed 9 --games 200");
    assert_eq!(report(at, "", "--merge bots new")["players"], whole["players"]);

    assert_eq!(report(at, "", "--merge programs")["games"], 40);
    write("mine=sh bot.sh,random", "--seed 9 --first-game 40 --games 2");
    fs::write(at.join("old"), report(at, "", "--merge programs").to_string()).unwrap();
    assert!(refusal_of(&mut sim(at, "", "--merge old new"), 1).contains("differ in their dealing"));
}
