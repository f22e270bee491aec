//! `gofish sim`.

mod arena;
mod forfeits;
mod keep;
mod merge;
mod report;
mod results;
mod runner;
mod tables;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
    sync::Mutex,
    time::Instant,
};

use anyhow::{bail, ensure};
use arena::Contestant;
use gofish::{
    Level, Preset, Seat,
    arena::{SECRET_SEED_BITS, secret_rng},
    frontend::command::{one_of, random_seed},
    rand::Rng,
    sim::Series,
};
use keep::Keeper;
use report::{Match, Report};
use runner::Runner;

use crate::program::{self, Entrant, Programs};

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
    /// `./mybot`, `"python3 bot.py"`, or `NAME=COMMAND`. A program is kept to its own folder.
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

    #[command(flatten)]
    programs: program::Options,

    #[command(flatten)]
    keeping: keep::Options,

    /// Print what the programs are told and answer, and their errors; on one thread
    #[arg(long, conflicts_with = "threads")]
    trace: bool,

    /// Play nothing, but add up these files, which `--json` wrote for the parts of one run
    #[arg(
        long,
        value_name = "FILE",
        num_args = 1..,
        conflicts_with_all = ["players", "games", "seed", "threads", "rules", "first_game", "round_robin", "programs", "keeping", "trace"]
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

fn contestants<'a>(entrants: &[Entrant], programs: &'a Programs) -> Vec<Contestant<'a>> {
    let mut programs = programs.all.iter();
    let contestant = |entrant: &Entrant| match entrant {
        Entrant::Bot(level) => Some(Contestant::Bot(*level)),
        Entrant::Program(_) => Some(Contestant::Program(programs.next()?, Mutex::default())),
    };
    entrants.iter().filter_map(contestant).collect()
}

fn play_a_match(
    args: &Args,
    runner: &Runner,
    contestants: &[Contestant<'_>],
    line_up: &[usize],
    run_seed: u64,
    keeper: Option<&mut Keeper>,
) -> anyhow::Result<Match> {
    let players = Vec::from_iter(line_up.iter().map(|&entrant| &contestants[entrant]));
    let has_programs = players.iter().any(|player| player.level().is_none());
    // With the run's seed, a program would meet the same deals in each of its matches.
    let pair_seed = (args.round_robin && has_programs).then(|| {
        secret_rng(run_seed, [line_up[0] as u64, line_up[1] as u64]).next_u64()
            >> (64 - SECRET_SEED_BITS)
    });
    let (rules, seed) = (args.rules.rules(players.len() as u8), pair_seed.unwrap_or(run_seed));
    let series =
        if has_programs { Series::with_own_deals(rules, seed) } else { Series::new(rules, seed) }?;
    let (wanted, start) =
        (keeper.as_ref().and_then(|keeper| keeper.wanted(line_up)), Instant::now());
    let results =
        runner.play(&series, args.first_game..args.first_game + args.games, &players, wanted);
    let names = Vec::from_iter(players.iter().map(|player| player.name().to_owned()));
    if let Some((keeper, wanted)) = keeper.zip(wanted) {
        keeper.add(&results.kept, wanted.player, &names, seed);
    }
    let played = args.first_game..args.first_game + results.tally.games();
    Ok(Match { pair_seed, ..Match::new(names, vec![played], results, start.elapsed()) })
}

fn play(args: &Args) -> anyhow::Result<ExitCode> {
    let entrants = entrants(args)?;
    let line_ups = line_ups(&entrants, args.round_robin)?;
    let commands = Vec::from_iter(entrants.iter().filter_map(Entrant::command));
    let has_programs = !commands.is_empty();
    let runner = if args.trace {
        Runner::new(Some(1), None)?
    } else {
        Runner::new(args.threads, Some(args.games * line_ups.len() as u64))?
    };
    let programs = Programs::admit(&commands, args.programs, args.trace, &runner.stop)?;
    programs.notes.iter().for_each(|note| runner.say(note));
    let mut keeper = Keeper::new(&args.keeping, &entrants)?;
    // 32 bits are easier to type again, but a program could try them all.
    let bits = if has_programs { SECRET_SEED_BITS } else { 32 };
    let seed = args.seed.map_or_else(|| random_seed().map(|seed| seed >> (64 - bits)), Ok)?;
    let contestants = contestants(&entrants, &programs);
    let play = |line_up: &Vec<usize>| {
        play_a_match(args, &runner, &contestants, line_up, seed, keeper.as_mut())
    };
    let matches = line_ups.iter().map(play).collect::<anyhow::Result<Vec<Match>>>()?;
    let retired = contestants.iter().filter(|contestant| contestant.is_retired());
    let report = Report {
        rules: args.rules.name(),
        seed,
        first_game: args.first_game,
        threads: runner.threads(),
        interrupted: matches.iter().any(|played| played.games < args.games),
        move_time_ms: has_programs.then_some(args.programs.move_time),
        own_deals: has_programs,
        isolation: has_programs.then(|| programs.protections.clone()),
        retired: retired.map(|contestant| contestant.name().to_owned()).collect(),
        is_round_robin: args.round_robin,
        matches,
    };
    let failure = runner.into_failure();
    let kept = keeper.map(|keeper| keeper.write()).transpose();
    print(&report, args.json)?;
    if let Some(news) = kept? {
        writeln!(io::stderr(), "{news}")?;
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
