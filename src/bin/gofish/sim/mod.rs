//! `gofish sim`.

mod arena;
mod entrant;
mod merge;
mod report;
mod results;
mod runner;
mod tables;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
    time::{Duration, Instant},
};

use anyhow::{bail, ensure};
use entrant::Entrant;
use gofish::{
    Level, Preset, Seat,
    frontend::command::{one_of, random_seed},
    sim::Series,
};
use report::{Match, Report};
use runner::Runner;

/// Small enough that every count is exact in JSON readers that use doubles.
const GAME_LIMIT: u64 = 1_000_000_000_000;
const ROUND_ROBIN_LIMIT: usize = 200;
/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

#[derive(clap::Args)]
pub struct Args {
    /// Two to six players, separated by commas [default: expert,random; for a round robin, every bot]
    ///
    /// Each is a bot (random, forgetful, memory or expert), or a program that speaks the arena's protocol:
    /// `./mybot`, `"python3 bot.py"`, or `NAME=COMMAND`. A program runs with all of your rights.
    #[arg(long, value_name = "PLAYERS", num_args = 1.., value_delimiter = ',', value_parser = Entrant::parse)]
    players: Vec<Entrant>,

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

    /// Play each of up to 200 players against every other, two at a time
    #[arg(long)]
    round_robin: bool,

    /// Milliseconds in which a program must answer, up to an hour
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    move_time: u64,

    /// Print what the programs are told and answer, and their errors; on one thread
    #[arg(long, conflicts_with = "threads")]
    trace: bool,

    /// Play nothing, but add up these files, which `--json` wrote for the parts of one run
    #[arg(
        long,
        value_name = "FILE",
        num_args = 1..,
        conflicts_with_all = ["players", "games", "seed", "threads", "rules", "first_game", "round_robin", "move_time", "trace"]
    )]
    merge: Vec<PathBuf>,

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

fn entrants(args: &Args) -> anyhow::Result<Vec<Entrant>> {
    let bots = |levels: &[Level]| levels.iter().copied().map(Entrant::Bot).collect();
    let entrants: Vec<Entrant> = match (&args.players[..], args.round_robin) {
        ([], true) => bots(Level::ALL),
        ([], false) => bots(&[Level::Expert, Level::Random]),
        (named, _) => named.to_vec(),
    };
    let most = if args.round_robin { ROUND_ROBIN_LIMIT } else { Seat::MAX };
    ensure!(
        (2..=most).contains(&entrants.len()),
        "--players takes 2 to {most} names, separated by commas, not {}",
        entrants.len()
    );
    Ok(entrants)
}

fn pairs(entrants: &[Entrant]) -> anyhow::Result<Vec<Vec<Entrant>>> {
    let mut pairs = Vec::new();
    for (index, one) in entrants.iter().enumerate() {
        for other in &entrants[index + 1..] {
            if one.name() == other.name() {
                bail!("a round robin takes each player once, and {} is named twice", one.name());
            }
            pairs.push(vec![one.clone(), other.clone()]);
        }
    }
    Ok(pairs)
}

fn play(args: &Args) -> anyhow::Result<Report> {
    let entrants = entrants(args)?;
    let line_ups = if args.round_robin { pairs(&entrants)? } else { vec![entrants.clone()] };
    let has_programs = entrants.iter().any(|entrant| entrant.level().is_none());
    #[cfg(target_os = "linux")]
    let _reaper = has_programs.then(arena::strays::Reaper::new).transpose()?;
    entrants.iter().try_for_each(arena::check_that_it_starts)?;
    // 32 bits are easy to type again, and exact in any JSON reader.
    let seed = args.seed.map_or_else(|| random_seed().map(|seed| seed >> 32), Ok)?;
    let runner = if args.trace {
        Runner::new(Some(1), None)?
    } else {
        Runner::new(args.threads, Some(args.games * line_ups.len() as u64))?
    };
    let move_time = Duration::from_millis(args.move_time);
    let settings = arena::Settings { move_time, trace: args.trace };
    let mut matches = Vec::new();
    for players in line_ups {
        let rules = args.rules.rules(players.len() as u8);
        let (series, start) = (Series::new(rules, seed)?, Instant::now());
        let games = args.first_game..args.first_game + args.games;
        let results = runner.play(rules, &series, games, &players, settings);
        let names = players.iter().map(|player| player.name().to_owned()).collect();
        let played = args.first_game..args.first_game + results.tally.games();
        matches.push(Match::new(names, vec![played], results, start.elapsed()));
    }
    Ok(Report {
        rules: args.rules.name(),
        seed,
        first_game: args.first_game,
        threads: runner.threads(),
        interrupted: matches.iter().any(|played| played.games < args.games),
        move_time_ms: has_programs.then_some(args.move_time),
        is_round_robin: args.round_robin,
        matches,
    })
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let is_merging = !args.merge.is_empty();
    let report = if is_merging { merge::merge(&args.merge)? } else { play(&args)? };
    let text = if args.json { report.to_json()? + "\n" } else { tables::text(&report) };
    io::stdout().write_all(text.as_bytes())?;
    Ok(if report.interrupted && !is_merging { INTERRUPTED.into() } else { ExitCode::SUCCESS })
}
