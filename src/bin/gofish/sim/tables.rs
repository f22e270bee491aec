//! A report for people to read.

use std::collections::BTreeSet;

use indicatif::HumanCount;

use super::report::{Match, Player, Report};
use crate::program::lack_of_isolation;

/// Shares that differ by less differ only in their rounding.
const SAME_SHARE: f64 = 1e-13;
const BAR_WIDTH: f64 = 20.0;
/// With more players, a round robin's grid would not fit a screen.
const WIDEST_GRID: usize = 6;

pub fn text(report: &Report) -> String {
    let mut lines = vec![heading(report)];
    if report.is_round_robin {
        lines.extend(round_robin(report));
    } else {
        lines.extend(report.matches.iter().flat_map(single));
    }
    lines.extend(forfeits(report));
    let lack = report.isolation.as_deref().and_then(lack_of_isolation);
    lines.extend(lack.map(|lack| format!("\n{lack}")));
    lines.push(format!("\n{}\n", speed(report)));
    lines.join("\n")
}

fn widest(names: impl Iterator<Item: AsRef<str>>) -> usize {
    names.map(|name| name.as_ref().chars().count()).fold(10, usize::max)
}

fn bar(share: f64) -> String {
    format!("{:.<20}", "#".repeat((share.min(1.0) * BAR_WIDTH).round() as usize))
}

fn single(played: &Match) -> Vec<String> {
    let width = widest(played.players.iter().map(|player| &player.name));
    let (first, gap, interval) = (width + 2, "", "95% interval");
    let mut lines = vec![
        String::new(),
        format!(
            "{:<first$} {:>7}  {gap:<20}  {interval:^16} {:>7} {:>6}",
            "Player", "Wins", "Ties", "Books"
        ),
    ];
    for (number, player) in (1..).zip(&played.players) {
        let Player { name, win_share, interval_95: (low, high), mean_books, .. } = player;
        let ties = player.ties as f64 / played.games.max(1) as f64;
        let [share, low, high, ties] = [*win_share, *low, *high, ties].map(|part| 100.0 * part);
        let wins = format!("{share:>6.2}%  {}  {low:>6.2} to {high:<6.2}", bar(*win_share));
        lines.push(format!("{number} {name:<width$} {wins} {ties:>6.2}% {mean_books:>6.2}"));
    }
    lines
}

fn round_robin(report: &Report) -> Vec<String> {
    let standings = report.standings();
    let mut names: Vec<&str> = Vec::new();
    for player in report.matches.iter().flat_map(|played| &played.players) {
        if !names.contains(&player.name.as_str()) {
            names.push(&player.name);
        }
    }
    let width = widest(names.iter());
    let mut lines = Vec::new();
    if names.len() <= WIDEST_GRID {
        lines.extend(grid(report, &names, width));
    }
    lines.push("\nStandings: each player's share of wins in all of its games\n".to_owned());
    for standing in &standings {
        let place = 1 + standings
            .iter()
            .filter(|other| other.win_share > standing.win_share + SAME_SHARE)
            .count();
        let (name, share) = (&standing.name, 100.0 * standing.win_share);
        let forfeits = match standing.forfeits {
            0 => String::new(),
            games => format!("  {} forfeited", HumanCount(games)),
        };
        let bar = bar(standing.win_share);
        lines.push(format!("{place:>3} {name:<width$} {share:>6.2}%  {bar}{forfeits}"));
    }
    names.retain(|name| standings.iter().all(|standing| standing.name != *name));
    if !names.is_empty() {
        lines.push(format!("\nNot ranked, having played no game: {}", names.join(", ")));
    }
    lines
}

fn grid(report: &Report, names: &[&str], width: usize) -> Vec<String> {
    let column = (width + 1).max(17);
    let row = |label: &str, cell: &dyn Fn(&str) -> String| {
        let cells = names.iter().map(|name| format!("{:>column$}", cell(name)));
        format!("{label:<width$}{}", cells.collect::<String>())
    };
    let mut lines = vec![
        "Each row's share of wins against each column, with its 95% margin\n".to_owned(),
        row("", &str::to_owned),
    ];
    for name in names {
        lines.push(row(name, &|rival| {
            let share = report.matches.iter().find_map(|played| share_against(played, name, rival));
            share.unwrap_or("-".to_owned())
        }));
    }
    lines
}

fn share_against(played: &Match, name: &str, rival: &str) -> Option<String> {
    let named = |name: &str| played.players.iter().find(|player| player.name == name);
    let Player { win_share, interval_95: (low, high), .. } = named(name)?;
    named(rival).filter(|_| rival != name && played.games > 0)?;
    let margin = f64::max(high - win_share, win_share - low);
    Some(format!("{:.2}% +/-{:.2}", 100.0 * win_share, 100.0 * margin))
}

fn forfeits(report: &Report) -> Vec<String> {
    let (mut lines, mut told_of) = (Vec::new(), BTreeSet::new());
    for played in &report.matches {
        let line_up = Vec::from_iter(played.players.iter().map(|player| &*player.name)).join(",");
        let mut place =
            if report.is_round_robin { format!(" of {line_up}") } else { String::new() };
        place.extend(played.pair_seed.map(|seed| format!(", seed {seed}")));
        for player in played.players.iter().filter(|player| player.forfeits.games() > 0) {
            // One match is enough to show why a program was retired.
            if report.retired.contains(&player.name) && !told_of.insert(&player.name) {
                continue;
            }
            for (cause, forfeited) in &player.forfeits.0 {
                let (games, cause) = (counted(forfeited.games, "game"), cause.description());
                let first = forfeited.first_games.first().copied().unwrap_or_default();
                let name = &player.name;
                lines.push(format!(
                    "{name} forfeited {games} by {cause}, first in game {first}{place}"
                ));
            }
        }
    }
    if !lines.is_empty() {
        lines.insert(0, String::new());
        for name in &report.retired {
            lines.push(format!(
                "{name} only forfeited, so it was retired and lost its other games unplayed"
            ));
        }
        let has_pair_seeds = report.matches.iter().any(|played| played.pair_seed.is_some());
        let (players, seed) = if has_pair_seeds {
            ("those two", "S".to_owned())
        } else {
            ("the same", report.seed.to_string())
        };
        let options = format!("--rules {} --seed {seed}", report.rules);
        lines.push(format!(
            "To watch game K, give {players} players {options} --first-game K --games 1 --trace"
        ));
    }
    lines
}

fn total_games(report: &Report) -> u64 {
    report.matches.iter().map(|played| played.games).sum()
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

fn heading(report: &Report) -> String {
    let stopped = if report.interrupted { "Stopped after " } else { "" };
    let games = counted(total_games(report), "game");
    let first = match report.first_game {
        0 => String::new(),
        first => format!(", from game {first}"),
    };
    let has_gaps = report.matches.iter().any(|played| played.ranges.len() > 1);
    let gaps = if has_gaps { ", with gaps between the parts" } else { "" };
    format!("{stopped}{games}, {} rules, seed {}{first}{gaps}", report.rules, report.seed)
}

fn speed(report: &Report) -> String {
    let seconds: f64 = report.matches.iter().map(|played| played.seconds).sum();
    let rate = counted((total_games(report) as f64 / seconds) as u64, "game");
    let length = match &report.matches[..] {
        [only] if !report.is_round_robin => format!("{:.1} asks a game, ", only.asks_per_game),
        _ => String::new(),
    };
    format!("{length}{rate} a second on {}", counted(report.threads as u64, "thread"))
}
