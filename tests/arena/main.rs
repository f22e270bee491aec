//! Other programs as players.

#[path = "../common/mod.rs"]
mod common;
mod fairness;
mod halts;
#[cfg(target_os = "linux")]
mod isolation;
#[cfg(target_os = "linux")]
mod limits;
mod merging;
mod opponents;
mod reviews;
#[cfg(target_os = "linux")]
mod runtimes;
#[cfg(target_os = "linux")]
mod tournaments;

use std::{fs, path::Path, process::Command};

use common::{c, feed, stdout_of};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

fn sim(folder: &Path, players: &str, options: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gofish"));
    command.current_dir(folder).arg("sim").args(options.split(' '));
    if !players.is_empty() {
        command.args(["--players", players]);
    }
    command
}

fn report(folder: &Path, players: &str, options: &str) -> Value {
    serde_json::from_str(&stdout_of(sim(folder, players, options).arg("--json"), b"")).unwrap()
}

/// A folder with `bot.sh`, which runs `on_ask` with the legal asks as its arguments.
fn shell_bot(on_ask: &str) -> TempDir {
    let folder = tempdir().unwrap();
    let script = format!(
        "while read -r kind rest; do set -- $rest\n\
         case $kind in game) seat=$1; echo ready ;; ask) {on_ask} ;; esac\ndone\n"
    );
    fs::write(folder.path().join("bot.sh"), script).unwrap();
    folder
}

/// Writes a bot that runs `first` and then makes its first legal ask. Gives its path in `folder`.
fn script(folder: &Path, path: &'static str, first: &str) -> &'static str {
    let file = folder.join(path);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    let asks = "while read -r kind ask rest; do case $kind in game) echo ready ;; ask) echo $ask ;; esac; done";
    // A shell writes it, since a file that any thread of ours has open for writing cannot be run.
    let mut write = Command::new("sh");
    write.args(["-c", "cat >\"$0\" && chmod +x \"$0\""]).arg(file);
    stdout_of(&mut write, format!("#!/bin/sh\n{first}\n{asks}\n").as_bytes());
    path
}

/// Standard output and standard error.
fn said(command: &mut Command) -> [String; 2] {
    let output = feed(command, b"");
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn the_c_example_plays_like_memory_on_any_number_of_threads() {
    let folder = tempdir().unwrap();
    let program = folder.path().join("my bot");
    stdout_of(c::compiler().arg("examples/arena_bot.c").arg("-o").arg(&program), b"");
    let run = |options| report(folder.path(), "./my bot,random", options)["players"][0].clone();
    let player = run("--games 3000 --seed 1 --threads 1 --move-time 60000");
    assert!((0.57..0.63).contains(&player["win_share"].as_f64().unwrap()), "{player}");
    assert_eq!(player["forfeits"], json!({}));
    assert_eq!(player, run("--games 3000 --seed 1 --threads 3 --move-time 60000"));
}

#[test]
fn a_program_lives_for_many_games_and_hears_only_what_its_seat_sees() {
    let folder = shell_bot("printf ' %s \\r\\n' \"$1\" | tr 'A-Z:' 'a-z '");
    let options = "--seed 1 --games 4 --trace --move-time 60000";
    let output = feed(&mut sim(folder.path(), "mine=sh bot.sh,memory", options), b"");
    let trace = String::from_utf8(output.stderr).unwrap();
    let count = |start: &str| trace.lines().filter(|line| line.starts_with(start)).count();
    assert_eq!([count("mine < gofish 1"), count("mine < game "), count("mine < ended")], [1, 4, 4]);
    let first_game = &trace[..trace.find("mine < ended").unwrap()];
    assert_eq!(first_game.matches("dealt 1 ?").count(), 7);
    insta::assert_snapshot!(first_game.lines().take(40).collect::<Vec<_>>().join("\n"));
}

#[test]
fn each_fault_forfeits_one_game_is_counted_by_its_cause_and_replays() {
    for (fault, cause, move_time) in [
        ("kill -SEGV $$", "crash", 60_000),
        ("exit", "crash", 60_000),
        ("sleep 600", "late", 1500),
        ("echo $seat:2", "illegal", 60_000),
        ("echo fish", "illegal", 60_000),
        ("yes", "flood", 60_000),
        ("yes | tr -d '\\n'", "flood", 60_000),
    ] {
        let folder = shell_bot(&format!("if [ $seat = 1 ]; then {fault}; else echo $1; fi"));
        let run = |games: &str| {
            let options = format!("--seed 1 --threads 1 --move-time {move_time} {games}");
            report(folder.path(), "sh bot.sh,random", &options)
        };
        let whole = run("--games 4");
        let forfeits = json!({cause: {"games": 2, "first_games": [1, 3]}});
        assert_eq!((&whole["players"][0]["forfeits"], &whole["games"]), (&forfeits, &json!(4)));
        let replay = run("--first-game 3 --games 1");
        assert_eq!(replay["players"][0]["forfeits"][cause]["first_games"], json!([3]), "{fault}");
        assert_eq!(replay["players"][1]["wins"], 1);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_is_left_behind() {
    use common::{system::state_of, terminal::wait_until};

    let is_running = |pid: &str| state_of(pid.parse().unwrap()).is_some();
    let leave_two = "sleep 600 & echo $! >>pids; setsid sleep 600 & echo $! >>pids";
    let folder = shell_bot(&format!("[ -n \"$once\" ] || {{ once=1; {leave_two}; }}; echo $1"));
    report(folder.path(), "sh bot.sh,random", "--games 4 --move-time 60000 --no-isolation");
    let pids = fs::read_to_string(folder.path().join("pids")).unwrap();
    assert!(pids.lines().count() >= 2 && !pids.lines().any(is_running), "{pids}");

    let folder = shell_bot("echo $$ >pid.new; mv pid.new pid; exec sleep 600");
    let options = "--games 1 --move-time 600000";
    let mut running = sim(folder.path(), "sh bot.sh,random", options).spawn().unwrap();
    wait_until("the first ask", || folder.path().join("pid").exists());
    running.kill().and_then(|()| running.wait()).unwrap();
    let pid = fs::read_to_string(folder.path().join("pid")).unwrap();
    wait_until("the program to end", || !is_running(pid.trim()));
}
