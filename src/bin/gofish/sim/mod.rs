//! `gofish sim`.

mod report;
mod runner;
mod tables;

use std::{
    io::{self, Write},
    process::ExitCode,
    time::Instant,
};

use anyhow::{bail, ensure};
use gofish::{
    Level, Preset, Seat,
    frontend::command::{one_of, random_seed},
    sim::Series,
};
use report::{Match, Report};
use runner::Runner;

/// Small enough that every count is exact in JSON readers that use doubles.
const GAME_LIMIT: u64 = 1_000_000_000_000;
/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

#[derive(clap::Args)]
pub struct Args {
    /// Two to six bots, separated by commas [default: expert,random; for a round robin, all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = one_of(Level::ALL, Level::name), ignore_case = true)]
    players: Vec<Level>,

    /// Games to play; in a round robin, for each pair
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = games)]
    games: u64,

    /// Play the games that this seed gives [default: a random one, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Threads, up to 1024; the counts do not depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// The house rules
    #[arg(long, value_name = "PRESET", default_value_t = Preset::Classic, value_parser = one_of(Preset::ALL, Preset::name), ignore_case = true)]
    rules: Preset,

    /// Start at game K of the seed, counting from 0, so that the parts of a split run add up
    #[arg(long, value_name = "K", default_value_t = 0, value_parser = count, requires = "seed")]
    first_game: u64,

    /// Play every bot against every other, two at a time
    #[arg(long)]
    round_robin: bool,

    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

/// A whole number, which may be grouped as in `1,000,000` or `1_000_000`.
fn count(text: &str) -> Result<u64, String> {
    let groups: Vec<_> = text.trim().split([',', '_']).collect();
    let number =
        groups.concat().parse().ok().filter(|_| groups[1..].iter().all(|group| group.len() == 3));
    number
        .filter(|&number| number <= GAME_LIMIT)
        .ok_or_else(|| format!("expected a whole number up to {GAME_LIMIT}"))
}

fn games(text: &str) -> Result<u64, String> {
    match count(text)? {
        0 => Err("there must be at least one game".to_owned()),
        games => Ok(games),
    }
}

fn line_ups(args: &Args) -> anyhow::Result<Vec<Vec<Level>>> {
    let players = match (&args.players[..], args.round_robin) {
        ([], true) => Level::ALL,
        ([], false) => &[Level::Expert, Level::Random],
        (named, _) => named,
    };
    ensure!(
        (2..=Seat::MAX).contains(&players.len()),
        "--players takes 2 to 6 names, separated by commas, not {}",
        players.len()
    );
    if !args.round_robin {
        return Ok(vec![players.to_vec()]);
    }
    let pairs: Vec<_> = (0..players.len())
        .flat_map(|i| players[i + 1..].iter().map(move |&other| vec![players[i], other]))
        .collect();
    if let Some(pair) = pairs.iter().find(|pair| pair[0] == pair[1]) {
        bail!("a round robin takes each bot once, and {} is named twice", pair[0]);
    }
    Ok(pairs)
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let line_ups = line_ups(&args)?;
    // 32 bits are easy to type again, and exact in any JSON reader.
    let seed = args.seed.map_or_else(|| random_seed().map(|seed| seed >> 32), Ok)?;
    let runner = Runner::new(args.threads, args.games * line_ups.len() as u64)?;
    let mut matches = Vec::new();
    for levels in line_ups {
        let series = Series::new(args.rules.rules(levels.len() as u8), seed)?;
        let start = Instant::now();
        let tally = runner.play(&series, args.first_game..args.first_game + args.games, &levels);
        matches.push(Match::new(&levels, &tally, start.elapsed()));
    }
    let report = Report {
        rules: args.rules.name(),
        seed,
        first_game: args.first_game,
        threads: runner.threads(),
        interrupted: matches.iter().any(|played| played.games < args.games),
        matches,
    };
    drop(runner);
    let text = match (args.json, args.round_robin) {
        (true, _) => report.to_json(args.round_robin)? + "\n",
        (false, true) => tables::round_robin(&report),
        (false, false) => tables::single(&report),
    };
    io::stdout().write_all(text.as_bytes())?;
    Ok(if report.interrupted { INTERRUPTED.into() } else { ExitCode::SUCCESS })
}
