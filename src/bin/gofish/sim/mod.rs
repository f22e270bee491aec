//! `gofish sim`.

mod arena;
mod comparison;
mod forfeits;
mod keep;
mod merge;
mod packet;
mod report;
mod results;
mod runner;
mod standings;
mod tables;
mod tournament;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{bail, ensure};
use gofish::{
    Level, Preset, Seat,
    arena::SECRET_SEED_BITS,
    frontend::command::{one_of, random_seed},
};
use keep::GameSaver;
pub use packet::LETTER;
use packet::Packet;
use report::Report;
use runner::Runner;
use tournament::Tournament;

use crate::program::{self, Entrant, Entrants, Programs};

/// Small enough that every count is exact in JSON readers that use doubles.
const GAME_LIMIT: u64 = 1_000_000_000_000;
const ROUND_ROBIN_LIMIT: usize = 200;
/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// The end of `--help`, and of the manual page.
pub const EXAMPLES: &str = "\
Examples:
  gofish sim --players ./mybot,expert --games 10000 --seed 1
      Rate your bot against the strongest built-in one.
  gofish sim --players ./new,./old --until-clear
      Play until it is clear which version is better.
  gofish sim --round-robin --games 1000 --packet results --players class/*/
      Run a tournament, and write each student's results.

Exit status:
  0
      All the games were played. A forfeit does not change the status.
  1
      The options did not fit together, a program or a file could not be used, or the machine ran short of something.
  2
      An option or its value was not understood.
  130
      You pressed Ctrl-C. The games so far were reported.";

#[derive(clap::Args)]
pub struct Args {
    /// Two to six players, separated by commas [default: expert,random; for a round robin, every bot]
    ///
    /// Each is a bot (random, forgetful, memory or expert), or a program that speaks the arena's protocol:
    /// a folder with a program called `run`, `./mybot`, `"python3 bot.py"`, or `NAME=COMMAND`. A program is kept to its own folder.
    #[arg(long, value_name = "PLAYERS", num_args = 1.., value_parser = Entrant::parse_a_list)]
    players: Vec<Entrants>,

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

    /// Write a page of the standings in this folder, and a folder to hand back to each program's author
    #[arg(long, value_name = "FOLDER", requires = "round_robin")]
    packet: Option<PathBuf>,

    /// Stop once it is clear which of two players is better, or that they are within this many points of 50% each
    #[arg(long, value_name = "POINTS", num_args = 0..=1, default_missing_value = "1", value_parser = margin, conflicts_with_all = ["round_robin", "first_game"])]
    until_clear: Option<f64>,

    #[command(flatten)]
    programs: program::Options,

    #[command(flatten)]
    keeping: keep::Options,

    /// Print what the programs are told and answer, and their errors; on one thread
    #[arg(long)]
    trace: bool,

    /// Play nothing, but add up these files, which `--json` wrote for the parts of one run
    #[arg(
        long,
        value_name = "FILE",
        num_args = 1..,
        conflicts_with_all = ["players", "games", "seed", "threads", "rules", "first_game", "round_robin", "packet", "until_clear", "programs", "keeping", "trace"]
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

fn margin(text: &str) -> Result<f64, String> {
    let points = text
        .trim()
        .trim_end_matches('%')
        .parse()
        .ok()
        .filter(|points| (0.01..=25.0).contains(points));
    points.ok_or_else(|| "expected percentage points, from 0.01 to 25".to_owned())
}

fn entrants(args: &Args) -> anyhow::Result<Vec<Entrant>> {
    let bots = |levels: &[Level]| levels.iter().copied().map(Entrant::Bot).collect();
    let entrants: Vec<Entrant> = match (&args.players[..], args.round_robin) {
        ([], true) => bots(Level::ALL),
        ([], false) => bots(&[Level::Expert, Level::Random]),
        (named, _) => named.iter().flat_map(|list| list.0.clone()).collect(),
    };
    let most = if args.round_robin { ROUND_ROBIN_LIMIT } else { Seat::MAX };
    ensure!(
        (2..=most).contains(&entrants.len()),
        "--players takes 2 to {most} names, separated by commas, not {}",
        entrants.len()
    );
    ensure!(
        args.until_clear.is_none() || entrants.len() == 2,
        "--until-clear compares two players, not {}",
        entrants.len()
    );
    Ok(entrants)
}

/// Each match's players, by their places among the entrants.
fn line_ups(entrants: &[Entrant], is_round_robin: bool) -> anyhow::Result<Vec<Vec<usize>>> {
    if !is_round_robin {
        return Ok(vec![Vec::from_iter(0..entrants.len())]);
    }
    let mut pairs = Vec::new();
    for (one, entrant) in entrants.iter().enumerate() {
        for (other, rival) in entrants.iter().enumerate().skip(one + 1) {
            if entrant.name() == rival.name() {
                bail!("a round robin takes each player once, and {} is named twice", rival.name());
            }
            pairs.push(vec![one, other]);
        }
    }
    Ok(pairs)
}

fn play(args: &Args) -> anyhow::Result<ExitCode> {
    ensure!(
        !args.trace || args.threads.is_none_or(|threads| threads == 1),
        "--trace runs on one thread; leave --threads out"
    );
    let entrants = entrants(args)?;
    let line_ups = line_ups(&entrants, args.round_robin)?;
    let commands = Vec::from_iter(entrants.iter().filter_map(Entrant::command));
    let runner = if args.trace {
        Runner::new(Some(1), None)?
    } else {
        Runner::new(args.threads, Some(args.games * line_ups.len() as u64))?
    };
    let programs =
        Programs::admit(&commands, args.programs, args.round_robin, args.trace, &runner.stop)?;
    programs.notes.iter().for_each(|note| runner.say(note));
    // 32 bits are easier to type again, but a program could try them all.
    let bits = if commands.is_empty() { 32 } else { SECRET_SEED_BITS };
    let mut tournament = Tournament {
        args,
        runner: &runner,
        contestants: &tournament::contestants(&entrants, &programs, args.round_robin, &runner)?,
        seed: args.seed.map_or_else(|| random_seed().map(|seed| seed >> (64 - bits)), Ok)?,
        saver: GameSaver::new(&args.keeping, &entrants)?,
        packet: args
            .packet
            .as_deref()
            .map(|folder| Packet::new(folder, entrants.len()))
            .transpose()?,
    };
    let report = tournament.play(&line_ups, &programs)?;
    let Tournament { contestants, saver, packet, .. } = tournament;
    // A run that was cut short must not replace a whole one's packet.
    let packet = packet.map(|packet| match report.interrupted {
        true => Ok("The run stopped early, so no packet was written.".to_owned()),
        false => packet.write(&report, contestants),
    });
    let kept = saver.map(|saver| saver.write(args.first_game..args.first_game + args.games));
    let failure = runner.into_failure();
    print(&report, args.json)?;
    for news in [kept, packet].into_iter().flatten() {
        writeln!(io::stderr(), "{}", news?)?;
    }
    if let Some(error) = failure {
        bail!(
            "this machine stopped the run, and no program is at fault: {error}; try fewer --threads"
        );
    }
    Ok(if report.interrupted { INTERRUPTED.into() } else { ExitCode::SUCCESS })
}

fn print(report: &Report, as_json: bool) -> anyhow::Result<()> {
    let text = if as_json { report.to_json()? + "\n" } else { tables::text(report) };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    if args.merge.is_empty() {
        return play(&args);
    }
    print(&merge::merge(&args.merge)?, args.json).map(|()| ExitCode::SUCCESS)
}
