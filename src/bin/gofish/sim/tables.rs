//! A report for people to read.

use indicatif::HumanCount;

use super::report::{Match, Player, Report};

const BAR_WIDTH: f64 = 20.0;

pub fn single(report: &Report) -> String {
    let played = &report.matches[0];
    let mut lines = vec![heading(report), String::new()];
    lines.push(format!(
        "{:<12} {:>7}  {:<20}  {:^16} {:>7} {:>6}",
        "Player", "Wins", "", "95% interval", "Ties", "Books"
    ));
    for (number, player) in (1..).zip(&played.players) {
        let Player { name, win_share, interval_95: (low, high), mean_books, .. } = *player;
        let bar = "#".repeat((win_share * BAR_WIDTH).round() as usize);
        let ties = player.ties as f64 / played.games.max(1) as f64;
        let [share, low, high, ties] =
            [win_share, low, high, ties].map(|fraction| 100.0 * fraction);
        lines.push(format!("{number} {name:<10} {share:>6.2}%  {bar:.<20}  {low:>6.2} to {high:<6.2} {ties:>6.2}% {mean_books:>6.2}"));
    }
    lines.push(format!("\n{:.1} asks a game, {}\n", played.asks_per_game, speed(report)));
    lines.join("\n")
}

pub fn round_robin(report: &Report) -> String {
    let mut names = Vec::new();
    for player in report.matches.iter().flat_map(|played| &played.players) {
        if !names.contains(&player.name) {
            names.push(player.name);
        }
    }
    let row = |label: &str, cells: Vec<String>| {
        cells.iter().fold(format!("{label:<10}"), |row, cell| format!("{row}{cell:>16}"))
    };
    let mut lines = vec![
        heading(report),
        "Each row's share of wins against each column, with its 95% margin\n".to_owned(),
    ];
    lines.push(row("", names.iter().map(|name| name.to_string()).collect()));
    for &name in &names {
        let cell =
            |rival| report.matches.iter().find_map(|played| share_against(played, name, rival));
        lines.push(row(
            name,
            names.iter().map(|&rival| cell(rival).unwrap_or("-".to_owned())).collect(),
        ));
    }
    lines.push(format!("\n{}\n", speed(report)));
    lines.join("\n")
}

fn share_against(played: &Match, name: &str, rival: &str) -> Option<String> {
    let named = |name: &str| played.players.iter().find(|player| player.name == name);
    let Player { win_share, interval_95: (low, high), .. } = named(name)?;
    named(rival).filter(|_| rival != name && played.games > 0)?;
    Some(format!(
        "{:.2}% +/-{:.2}",
        100.0 * win_share,
        100.0 * f64::max(high - win_share, win_share - low)
    ))
}

fn total_games(report: &Report) -> u64 {
    report.matches.iter().map(|played| played.games).sum()
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

fn heading(report: &Report) -> String {
    let stopped = if report.interrupted { "Stopped after " } else { "" };
    let first = if report.first_game > 0 {
        format!(", from game {}", report.first_game)
    } else {
        String::new()
    };
    format!(
        "{stopped}{}, {} rules, seed {}{first}",
        counted(total_games(report), "game"),
        report.rules,
        report.seed
    )
}

fn speed(report: &Report) -> String {
    let seconds: f64 = report.matches.iter().map(|played| played.seconds).sum();
    let rate = (total_games(report) as f64 / seconds) as u64;
    format!("{} a second on {}", counted(rate, "game"), counted(report.threads as u64, "thread"))
}
