//! A seed keeps its game in every release and on every system, so the snapshots must never change.
//!
//! The expert is left out, because it may improve.

mod common;

use std::{fmt::Write, process::Command};

use common::{
    stdout_of,
    system::{data_folder, living_in},
    terminal::Terminal,
};
use gofish::{Deck, Level, Preset, RecordedGame, seeded_rng};
use insta::assert_snapshot;
use serde_json::Value;

/// `RUNNER` is the emulator that this test runs under, if any.
fn gofish(arguments: &str) -> Command {
    let runner = std::env::var("RUNNER").unwrap_or_default();
    let mut words = runner.split_whitespace().chain([env!("CARGO_BIN_EXE_gofish")]);
    let mut command = Command::new(words.next().unwrap());
    command.args(words).args(arguments.split(' '));
    command
}

/// The classic game's deals follow C's `rand()`.
#[test]
#[cfg(target_env = "gnu")]
fn classic_transcripts() {
    let mut table = String::new();
    for options in
        ["--opponent random", "--opponent forgetful", "--opponent memory", "--hit-passes"]
    {
        for seed in [0, 373, u32::MAX] {
            let arguments = format!("--seed {seed} {options}");
            let text = stdout_of(&mut gofish(&arguments), &common::every_rank("y", 40));
            let (lines, checksum) = (text.lines().count(), crc32fast::hash(text.as_bytes()));
            writeln!(table, "{arguments}: {lines} lines, CRC-32 {checksum:08x}").unwrap();
        }
    }
    assert_snapshot!(table);
}

#[test]
fn simulator_counts() {
    let mut table = String::new();
    for preset in Preset::ALL {
        for players in ["random,random", "memory,random", "forgetful,memory,random,random,memory"] {
            let arguments = format!("--rules {preset} --players {players}");
            let run = format!("sim {arguments} --seed 7 --first-game 3 --games 2001 --json");
            let report: Value = serde_json::from_str(&stdout_of(&mut gofish(&run), b"")).unwrap();
            write!(table, "{arguments}: {} asks", report["asks"]).unwrap();
            for player in report["players"].as_array().unwrap() {
                let [wins, ties, books] = ["wins", "ties", "books"].map(|field| &player[field]);
                write!(table, ", {wins}/{ties}/{books}").unwrap();
            }
            let interval = |end| report["players"][0]["interval_95"][end].as_f64().unwrap();
            writeln!(table, ", {:.6} to {:.6}", interval(0usize), interval(1)).unwrap();
        }
    }
    assert_snapshot!(table);
}

#[test]
fn suggested_asks() {
    let mut table = String::new();
    for level in [Level::Random, Level::Forgetful, Level::Memory] {
        let deck = Deck::shuffled(&mut seeded_rng(5));
        let mut record = RecordedGame::deal(Preset::Pagat.rules(3), deck).unwrap();
        write!(table, "{level}:").unwrap();
        while let Some(ask) = level.suggest(&record, 9) {
            record.ask(ask).unwrap();
            write!(table, " {}{}", ask.target.index(), ask.rank.letter()).unwrap();
        }
        table.push('\n');
    }
    assert_snapshot!(table);
}

#[test]
fn the_full_screen_deal() {
    let data = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::start(gofish("tui --seed 3").envs(living_in(data.path())), 80, 24);
    terminal.wait_for("New game");
    terminal.press("\r\r");
    terminal.wait_for("Pool 38");
    let save = std::fs::read(data_folder(data.path()).join("save.json")).unwrap();
    let game = &serde_json::from_slice::<Value>(&save).unwrap()["game"];
    assert_snapshot!(format!("{} {}", game["bot_seed"], game["record"]));
}
