//! `gofish` with no subcommand.

use std::{
    fs::File,
    io::{self, BufWriter, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::Context;
use gofish::{
    Bot, CRand, Deck, Level, Seat,
    classic::{self, Options, Streams},
    frontend::command::{one_of, random_seed},
};

#[derive(clap::Args)]
pub struct Args {
    /// Play the games that this seed gives, from 0 to 4294967295 [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,

    /// Who plays Player 2
    #[arg(long, value_name = "NAME", default_value_t = Level::Random, value_parser = one_of(Level::ALL, Level::name), ignore_case = true)]
    opponent: Level,

    /// Pass the turn after a hit that makes no book
    #[arg(long)]
    hit_passes: bool,

    /// Stack the first game's deck: card names from the top down, such as "5S 10H jc"
    ///
    /// Separate them by spaces, commas or lines. Player 1 gets the first seven and Player 2 the
    /// next seven. Cards that are not listed are shuffled underneath.
    #[arg(long, value_name = "FILE")]
    deck: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let seed = args.seed.map_or_else(|| random_seed().map(|seed| seed as u32), Ok)?;
    let mut rng = CRand::seeded(seed);
    let mut options = Options::default();
    options.hit_passes = args.hit_passes;
    if let Some(path) = &args.deck {
        let deck = stacked_deck(path, &mut rng).with_context(|| format!("deck file {path:?}"))?;
        options.first_deck = Some(deck);
    }
    let echo = !io::stdin().is_terminal();
    let mut console = Streams::new(io::stdin().lock(), BufWriter::new(io::stdout().lock()), echo);
    classic::play(
        &mut console,
        options,
        |rules| Bot::new(args.opponent, rules, Seat::SECOND),
        &mut rng,
    )
    .context("the game stopped")
}

fn stacked_deck(path: &Path, rng: &mut CRand) -> anyhow::Result<Deck> {
    Ok(classic::read_deck_file(File::open(path)?, rng)?)
}
