//! A report for people to read.

use indicatif::HumanCount;

use super::{
    forfeits::Forfeits,
    report::{Match, Player, Report},
    standings::standings,
};
use crate::program::{Cause, lack_of_isolation};

/// A longer name pushes the rest of its row to the right.
const WIDEST_NAME: usize = 60;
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
    lines.extend(usage(report));
    lines.extend(forfeits(report));
    if let (Some(comparison), [first, .., second] | [first @ second]) =
        (&report.comparison, &report.names()[..])
    {
        lines.push(format!("\n{}", comparison.sentence(first, second)));
    }
    let lack = report.isolation.as_deref().and_then(lack_of_isolation);
    lines.extend(lack.map(|lack| format!("\n{lack}")));
    lines.push(format!("\n{}\n", speed(report)));
    lines.join("\n")
}

fn widest(names: impl Iterator<Item: AsRef<str>>) -> usize {
    names.map(|name| name.as_ref().chars().count()).fold(10, usize::max).min(WIDEST_NAME)
}

/// A share and the two ends of its interval, in per cent.
pub fn percentages(share: f64, (low, high): (f64, f64)) -> [f64; 3] {
    [share, low, high].map(|part| 100.0 * part)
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
        let Player { name, win_share, interval_95, mean_books, .. } = player;
        let ties = 100.0 * (player.ties as f64 / played.games.max(1) as f64);
        let [share, low, high] = percentages(*win_share, *interval_95);
        let wins = format!("{share:>6.2}%  {}  {low:>6.2} to {high:<6.2}", bar(*win_share));
        lines.push(format!("{number} {name:<width$} {wins} {ties:>6.2}% {mean_books:>6.2}"));
    }
    lines
}

fn round_robin(report: &Report) -> Vec<String> {
    let (standings, mut names) = (standings(&report.matches), report.names());
    let width = widest(names.iter());
    let mut lines = Vec::new();
    if names.len() <= WIDEST_GRID {
        lines.extend(grid(report, &names, width));
    }
    lines.push(
        "\nStandings: each player's share of wins in all of its games, with its 95% interval"
            .to_owned(),
    );
    lines.push(
        "Place 3 means that two players are clearly better, so close players can share a place\n"
            .to_owned(),
    );
    for standing in &standings {
        let (place, name) = (standing.place, &standing.name);
        let [share, low, high] = percentages(standing.win_share, standing.interval_95);
        let forfeits = match standing.forfeits {
            0 => String::new(),
            games => format!("  {} forfeited", HumanCount(games)),
        };
        let line = format!(
            "{place:>3} {name:<width$} {share:>6.2}%  {}  {low:>6.2} to {high:<6.2}{forfeits}",
            bar(standing.win_share)
        );
        lines.push(line.trim_end().to_owned());
    }
    names.retain(|name| standings.iter().all(|standing| standing.name != *name));
    if !names.is_empty() {
        lines.push(format!("\nNot ranked, because they played no game: {}", names.join(", ")));
    }
    lines
}

fn grid(report: &Report, names: &[&str], width: usize) -> Vec<String> {
    let (column, results) = ((width + 1).max(17), report.cross_table());
    let row = |label: &str, cell: &dyn Fn(&str) -> String| {
        let cells = names.iter().map(|name| format!("{:>column$}", cell(name)));
        format!("{label:<width$}{}", cells.collect::<String>())
    };
    let mut lines = vec![
        "Each row's share of wins against each column, with its 95% margin\n".to_owned(),
        row("", &str::to_owned),
    ];
    for &name in names {
        lines.push(row(name, &|rival| {
            results.get(&(name, rival)).map_or("-".to_owned(), |it| with_its_margin(it))
        }));
    }
    lines
}

pub fn with_its_margin(Player { win_share, interval_95: (low, high), .. }: &Player) -> String {
    let margin = f64::max(high - win_share, win_share - low);
    format!("{:.2}% +/-{:.2}", 100.0 * win_share, 100.0 * margin)
}

fn usage(report: &Report) -> Vec<String> {
    let width = widest(report.programs.iter().map(|usage| &usage.name));
    let row = |name: &str, [mean, longest, memory]: [String; 3]| {
        format!("{name:<width$} {mean:>12} {longest:>13} {memory:>12}")
    };
    let mut lines =
        Vec::from_iter(report.programs.iter().map(|usage| row(&usage.name, usage.figures())));
    if !lines.is_empty() {
        lines.insert(
            0,
            format!(
                "\n{}",
                row("Program", ["Mean move", "Longest move", "Peak memory"].map(str::to_owned))
            ),
        );
    }
    lines
}

/// As in `70 games by going over a limit`.
pub fn causes_of_the_forfeits(report: &Report, name: &str) -> String {
    let mut all = Forfeits::default();
    let players = report.matches.iter().flat_map(|played| &played.players);
    players
        .filter(|player| player.name == name)
        .for_each(|player| all.add(player.forfeits.clone()));
    let causes = all.0.iter();
    Vec::from_iter(
        causes
            .map(|(cause, it)| format!("{} by {}", counted(it.games, "game"), cause.description())),
    )
    .join(" and ")
}

/// One line for all of a player's forfeits, and where to find the first.
pub fn forfeits_of(report: &Report, name: &str) -> Option<String> {
    let (game, played) = report.matches.iter().find_map(|played| {
        let own = played.players.iter().filter(|player| player.name == name);
        let games = own
            .flat_map(|player| player.forfeits.0.values())
            .filter_map(|it| it.first_games.first());
        Some((games.min()?, played))
    })?;
    let mut line =
        format!("{name} forfeited {}, first in game {game}", causes_of_the_forfeits(report, name));
    if report.is_round_robin {
        line += &format!(
            " of {}",
            Vec::from_iter(played.players.iter().map(|player| &*player.name)).join(",")
        );
    }
    line.extend(played.pair_seed.map(|seed| format!(", seed {seed}")));
    Some(line + retirement_of(report, name))
}

/// To follow its forfeits. It is empty unless the player was retired.
pub fn retirement_of(report: &Report, name: &str) -> &'static str {
    if !report.retired.contains(name) {
        ""
    } else if report.is_round_robin {
        ". It was retired, so it forfeits against every opponent"
    } else {
        ". It was retired, and forfeited its later games without playing them"
    }
}

pub fn how_to_watch(report: &Report) -> String {
    let has_pair_seeds = report.matches.iter().any(|played| played.pair_seed.is_some());
    let (players, seed) =
        if has_pair_seeds { ("A,B", "S".to_owned()) } else { ("...", report.seed.to_string()) };
    let mut players_of_all = report.matches.iter().flat_map(|played| &played.players);
    let of_a_limit = if players_of_all.any(|player| player.forfeits.0.contains_key(&Cause::Limit)) {
        "\nA program may need many games to reach a limit. To watch it get there, leave out --first-game and --games"
    } else {
        ""
    };
    format!(
        "To watch one of those games, take its details from the line about the forfeits, and run: gofish sim --players {players} --rules {} --seed {seed} --first-game K --games 1 --trace{of_a_limit}",
        report.rules
    )
}

fn forfeits(report: &Report) -> Vec<String> {
    let lines =
        Vec::from_iter(report.names().into_iter().filter_map(|name| forfeits_of(report, name)));
    if lines.is_empty() {
        lines
    } else {
        [vec![String::new()], lines, vec![how_to_watch(report)]].concat()
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

pub fn heading(report: &Report) -> String {
    let stopped = if report.interrupted { "Stopped after " } else { "" };
    let games = counted(report.games(), "game");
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
    let rate = counted((report.games() as f64 / seconds) as u64, "game");
    let length = match &report.matches[..] {
        [only] if !report.is_round_robin => format!("{:.1} asks a game, ", only.asks_per_game),
        _ => String::new(),
    };
    format!("{length}{rate} a second on {}", counted(report.threads as u64, "thread"))
}
