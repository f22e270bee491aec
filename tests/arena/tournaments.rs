//! A class's round robin, its packet, and the comparison of two versions.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{
    common::{refusal_of, stdout_of},
    report,
    reviews::review,
    said, script, shell_bot, sim,
};

const SHORT: &str = "--round-robin --games 20 --seed 1 --move-time 60000";

#[test]
fn folders_play_from_their_own_files_and_entries_that_cannot_start_stop_nobody() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    script(at, "class/Lee, Zoë/run", "cat weights >>bot.log || exit");
    fs::write(at.join("class/Lee, Zoë/weights"), "1\n").unwrap();
    script(at, "class/empty/notes", "");
    script(at, "class/silent/run", "exit");
    fs::write(at.join(script(at, "class/crlf/run", "")), "#!/bin/sh\r\n").unwrap();
    let run = |options: &str| {
        let mut command = sim(at, "", options);
        said(command.args([
            "--players",
            "class/Lee, Zoë/",
            "class/empty/",
            "class/silent/",
            "class/crlf/",
            "random",
        ]))
    };
    let [text, news] = run(SHORT);
    assert!(at.join("class/Lee, Zoë/bot.log").exists(), "{text}{news}");
    for told in
        ["class/empty loses all of its games", "that is called run", "a Windows line ending"]
    {
        assert!(news.contains(told), "{news}");
    }
    assert_eq!(text.matches("class/silent forfeited 60 games by a crash, first in game 0 of class/Lee, Zoë,class/silent, seed ").count(), 1, "{text}");
    let results: Value = serde_json::from_str(&run(&format!("{SHORT} --json"))[0]).unwrap();
    let rows = results["standings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| json!([row["place"], row["win_share"] == 0.0]));
    assert_eq!(
        Value::from_iter(rows),
        json!([[1, false], [1, false], [3, true], [3, true], [3, true]])
    );

    let refusal = refusal_of(&mut sim(at, "./absent,random", "--games 1"), 1);
    assert!(refusal.contains("\"./absent\" cannot start: No such file"), "{refusal}");
    let refusal = refusal_of(&mut sim(at, "clas/*/,random", SHORT), 2);
    assert!(refusal.contains("there is no folder \"clas/*/\""), "{refusal}");
}

#[test]
fn a_program_that_is_retired_halfway_counts_alike_for_every_opponent() {
    let folder = tempdir().unwrap();
    // It is sound for its first match, and then fills its folder at each start.
    let filling = "read -r version; [ ! -e played ] || { head -c 3000000 /dev/zero >log; sleep 9; }; touch played";
    script(folder.path(), "log/run", filling);
    let options = "--round-robin --games 30 --threads 1 --move-time 60000 --disk-limit 1";
    let results = report(folder.path(), "log/,random,memory", options);
    let last = &results["standings"][2];
    assert_eq!(json!([last["name"], last["win_share"], last["forfeits"]]), json!(["log", 0.0, 60]));
}

#[test]
fn a_packet_has_a_page_and_a_folder_for_each_program_and_sets_the_last_one_aside() {
    let folder = tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    script(folder.path(), "<ann>/run", "printf 'thinking\\033[2J\\n' >&2");
    script(folder.path(), "bob/run", "echo 'NameError: secret' >&2; exit 1");
    let run = |players| said(&mut sim(folder.path(), players, &format!("{SHORT} --packet out")));
    let [_, news] = run("<ann>/,bob/,random,memory");
    let read = |name: &str| {
        fs::read_to_string(at("out").join(name)).unwrap_or_else(|_| panic!("{name}: {news}"))
    };
    let page = read("index.html");
    assert!(page.contains("&lt;ann&gt;") && !page.contains("<ann>") && !page.contains("secret"));
    assert_eq!(page.matches("--s:").count(), 12);
    assert!(page.contains("<bdi>bob</bdi>: 60 games by a crash. It was retired"), "{page}");
    assert!(read("ann/stderr.txt").starts_with("thinking\u{fffd}[2J\n"));
    assert!(
        read("bob/report.txt").contains("Place 4 of 4")
            && read("bob/report.txt").contains("NameError: secret")
    );
    let tells_of_games = |name| read(&format!("{name}/report.txt")).contains(".gofish");
    assert_eq!(["ann", "bob"].map(tells_of_games), [true, false]);
    let games = || {
        fs::read_dir(at("out/ann"))
            .unwrap()
            .map(|file| file.unwrap().file_name().into_string().unwrap())
    };
    for opponent in ["random", "memory"] {
        assert_eq!(
            games().filter(|name| name.starts_with(&format!("ann-v-{opponent}-"))).count(),
            4
        );
    }

    let summary = stdout_of(review(&at("out/ann")).args(["--playouts", "1"]), b"");
    assert!(summary.contains("ann: 8 games by classic rules, from the tournament"), "{summary}");

    for notes in ["out/my notes", "out/ann/my notes"] {
        fs::write(at(notes), "").unwrap();
    }
    run("<ann>/,expert");
    assert!(!at("out/bob").exists() && at("out/my notes").exists());
    assert!(at("out/earlier-1/ann/my notes").exists() && read("earlier-1/index.html") == page);
    assert_eq!(
        games().filter(|name| name.starts_with("ann-v-expert-")).count() + 2,
        games().count()
    );
    assert!(
        refusal_of(&mut sim(folder.path(), "", "--round-robin --packet bob"), 1)
            .contains("has other files")
    );
}

#[test]
fn the_copies_of_a_program_do_not_mix_their_lines_of_standard_error() {
    let folder = shell_bot("printf 'one ' >&2; sleep 0.002; echo line >&2; echo $1");
    said(&mut sim(
        folder.path(),
        "bot=sh bot.sh,random",
        &format!("{SHORT} --threads 4 --packet out"),
    ));
    let errors = fs::read_to_string(folder.path().join("out/bot/stderr.txt")).unwrap();
    assert!(
        errors.lines().count() > 100 && errors.lines().all(|line| line == "one line"),
        "{errors}"
    );
}

#[test]
fn two_players_play_until_the_difference_is_clear_or_small_on_any_number_of_threads() {
    let folder = shell_bot("echo $1");
    let run = |players, options: &str| {
        let results =
            report(folder.path(), players, &format!("--seed 1 --move-time 60000 {options}"));
        assert_eq!(results["interrupted"], false);
        (
            results["comparison"]["verdict"].as_str().unwrap().to_owned(),
            results["games"].as_u64().unwrap(),
        )
    };
    let (verdict, games) = run("sh bot.sh,memory", "--threads 1 --until-clear 5");
    assert!(verdict == "worse" && games < 1000, "{verdict} after {games}");
    assert_eq!(run("sh bot.sh,memory", "--threads 3 --until-clear 5"), (verdict, games));
    assert_eq!(run("memory,random", "--until-clear").0, "better");
    assert_eq!(run("sh misspelt.sh,memory", "--until-clear").0, "undecided");
    let [table, notices] = said(&mut sim(folder.path(), "sh misspelt.sh,memory", "--until-clear"));
    assert!(table.contains("because sh misspelt.sh never made a legal ask."), "{table}");
    assert!(notices.contains(" against memory by a crash."), "{notices}");
    assert_eq!(run("random,random", "--until-clear 2").0, "close");
    assert_eq!(run("random,random", "--until-clear --games 100"), ("undecided".to_owned(), 100));
    assert!(
        said(&mut sim(folder.path(), "memory,random", "--until-clear --trace --threads 1"))[0]
            .contains("memory is better than random.")
    );
}
