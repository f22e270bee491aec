//! The simulator, as a library and as `gofish sim`.

use std::process::Command;

use gofish::{rand::Rng, sim::Series, *};
use serde_json::Value;

use crate::common::{refusal_of, stdout_of, terminal::Terminal};

fn sim(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gofish"));
    command.arg("sim").args(arguments.split(' '));
    command
}

fn json(arguments: &str) -> Value {
    serde_json::from_str(&stdout_of(sim(arguments).arg("--json"), b"")).unwrap()
}

fn counts(report: &Value) -> Vec<u64> {
    let players = report["players"].as_array().unwrap().iter();
    let each = players.flat_map(|player| ["wins", "ties", "books"].map(|field| &player[field]));
    ["games", "tied_games", "asks"]
        .map(|field| &report[field])
        .into_iter()
        .chain(each)
        .map(|count| count.as_u64().unwrap())
        .collect()
}

#[test]
fn threads_do_not_change_the_result_and_parts_add_up() {
    let run = |extra: &str| {
        json(&format!("--players memory,random,forgetful --rules pagat --seed 9 {extra}"))
    };
    let whole = run("--games 5,000 --threads 1");
    assert_eq!(run("--games 5000 --threads 3")["players"], whole["players"]);
    let parts = ["--games 1", "--first-game 1 --games 1300", "--first-game 1301 --games 3699"]
        .map(|part| counts(&run(part)));
    let sums: Vec<u64> =
        (0..parts[0].len()).map(|field| parts.iter().map(|part| part[field]).sum()).collect();
    assert_eq!(sums, counts(&whole));
    let shares: f64 =
        (0..3).map(|player| whole["players"][player]["win_share"].as_f64().unwrap()).sum();
    assert!((shares - 1.0).abs() < 1e-9 && whole["tied_games"].as_u64() > Some(0));
}

#[test]
fn random_play_has_the_known_length() {
    let report = json("--players random,random --games 200000 --seed 1");
    assert!((report["asks_per_game"].as_f64().unwrap() - 52.2).abs() < 0.1, "{report}");
}

#[test]
fn the_fast_path_plays_the_same_games_as_any_strategy() {
    for rules in [Rules::CLASSIC, Preset::Pairs.rules(5)] {
        let series = Series::new(rules, 4).unwrap();
        let boxed = series.play(3..2000, |_, seat| -> Box<dyn Strategy> {
            Box::new(Bot::new(Level::Random, rules, seat))
        });
        assert_eq!(boxed, Ok(series.play_levels(3..2000, &[Level::Random; 5])));
    }
}

struct LowestRank;

impl Strategy for LowestRank {
    fn choose(&mut self, view: View<'_>, _: &mut dyn Rng) -> Option<Ask> {
        view.legal_asks().next()
    }
}

#[test]
fn each_deal_is_played_from_every_seat() {
    let tally =
        Series::new(Preset::Classic.rules(3), 1).unwrap().play(0..300, |_, _| LowestRank).unwrap();
    assert!(
        (1..3)
            .all(|player| tally.books(player) == tally.books(0)
                && tally.wins(player) == tally.wins(0))
    );
}

#[test]
fn the_interval_covers_the_truth_19_times_in_20() {
    let levels = [Level::Memory, Level::Random];
    let run =
        |seed, games| Series::new(Rules::CLASSIC, seed).unwrap().play_levels(0..games, &levels);
    let truth = run(0, 200_000).share(0);
    let covered = (1..=1000).filter(|&seed| run(seed, 200).interval(0).contains(&truth)).count();
    assert!((930..=970).contains(&covered), "{covered} of 1000");
    assert!(run(1, 1).interval(0).contains(&0.5));
}

#[test]
fn a_strategy_that_breaks_the_rules_is_named() {
    struct Vain;
    impl Strategy for Vain {
        fn choose(&mut self, view: View<'_>, _: &mut dyn Rng) -> Option<Ask> {
            Some(Ask { target: view.seat(), rank: Rank::ACE })
        }
    }
    let foul = Series::new(Rules::CLASSIC, 1).unwrap().play(5..9, |_, _| Vain).unwrap_err();
    assert_eq!(
        foul.to_string(),
        "in game 5, player 1 made no legal ask: a player cannot ask themselves"
    );
}

#[test]
fn the_tables_show_what_the_json_holds() {
    let arguments = "--players Memory,random --games 1000 --seed 2";
    let share =
        format!("{:.2}%", 100.0 * json(arguments)["players"][0]["win_share"].as_f64().unwrap());
    let table = stdout_of(&mut sim(arguments), b"");
    assert!(
        table.starts_with("1,000 games, classic rules, seed 2\n")
            && table.contains(&format!("{share}  ####")),
        "{table}"
    );
    let grid = stdout_of(sim(arguments).arg("--round-robin"), b"");
    assert!(grid.lines().any(|line| line.starts_with("memory") && line.contains(&share)), "{grid}");
    assert_eq!(json("--round-robin --games 10")["matches"].as_array().unwrap().len(), 6);
}

#[test]
fn bad_arguments_name_their_cause() {
    for (arguments, status, cause) in [
        ("--players expert,shark", 2, "random, forgetful, memory, expert"),
        ("--rules poker", 2, "classic, bicycle, pagat, pairs"),
        ("--games 0", 2, "at least one game"),
        ("--games 1,5", 2, "whole number"),
        ("--games 1000000000001", 2, "up to 1000000000000"),
        ("--threads 0", 2, "1..=1024"),
        ("--first-game 5", 2, "--seed"),
        ("--players expert", 1, "2 to 6 names"),
        ("--players random,random,random,random,random,random,random", 1, "not 7"),
        ("--round-robin --players memory,memory", 1, "named twice"),
    ] {
        let message = refusal_of(&mut sim(arguments), status);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_terminal_shows_progress_and_ctrl_c_prints_the_games_so_far() {
    let mut terminal = Terminal::start(
        &sim("--players memory,random --games 1000000000 --seed 1 --json"),
        80,
        100,
    );
    terminal.wait_for("/1,000,000,000 games");
    terminal.press("\x03");
    assert_eq!(terminal.finish().exit_code(), 130);
    let screen = terminal.text();
    let report: Value = serde_json::from_str(&screen[screen.find('{').unwrap()..]).unwrap();
    assert_eq!(report["interrupted"], true);
    assert_eq!(
        counts(&json(&format!("--players memory,random --games {} --seed 1", report["games"]))),
        counts(&report)
    );
}
