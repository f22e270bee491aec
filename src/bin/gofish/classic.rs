//! `gofish` with no subcommand.

use std::{
    cell::RefCell,
    fs::File,
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use gofish::{
    Ask, Bot, CRand, Deck, Event, Rules, Seat, Strategy, View,
    arena::secret_rng,
    classic::{self, Options, Streams},
    frontend::command::random_seed,
    rand::Rng,
};

use crate::program::{self, CommandLine, Conversation, Entrant, Programs, UNDERSTUDY};

#[derive(clap::Args)]
pub struct Args {
    /// Play the games that this seed gives, from 0 to 4294967295 [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,

    /// Who plays Player 2: random, forgetful, memory, expert, or a program as `gofish sim --players` takes one
    #[arg(long, value_name = "PLAYER", default_value = "random", value_parser = Entrant::parse)]
    opponent: Entrant,

    #[command(flatten)]
    programs: program::Options,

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
    match &args.opponent {
        Entrant::Program(command) => against_a_program(&args, command),
        &Entrant::Bot(level) => {
            let seed = args.seed.map_or_else(|| random_seed().map(|seed| seed as u32), Ok)?;
            let output = BufWriter::new(io::stdout().lock());
            play(
                &args,
                output,
                |rules| Bot::new(level, rules, Seat::SECOND),
                &mut CRand::seeded(seed),
            )
        }
    }
}

fn against_a_program(args: &Args, command: &CommandLine) -> anyhow::Result<()> {
    let programs = Programs::admit_one(command, args.programs, &Arc::default())?;
    let conversation = &RefCell::new(Conversation::new(&programs.all[0]));
    // A program could work out C's `rand()` from its own cards.
    let seed = args.seed.map_or_else(random_seed, |seed| Ok(seed.into()))?;
    let mut seeds = secret_rng(seed, [0, 1]);
    let new_opponent = |rules| {
        conversation.borrow_mut().begin_game();
        let understudy = Bot::new(UNDERSTUDY, rules, Seat::SECOND);
        Opponent {
            name: &command.name,
            conversation: Some(conversation),
            seed: seeds.next_u32(),
            understudy,
        }
    };
    // Unbuffered, so that the table shows while the program thinks.
    play(args, io::stdout(), new_opponent, &mut secret_rng(seed, [0, 0]))
}

fn play<S: Strategy>(
    args: &Args,
    output: impl Write,
    new_opponent: impl FnMut(Rules) -> S,
    rng: &mut dyn Rng,
) -> anyhow::Result<()> {
    let mut options = Options::default();
    options.hit_passes = args.hit_passes;
    if let Some(path) = &args.deck {
        let deck = stacked_deck(path, rng).with_context(|| format!("deck file {path:?}"))?;
        options.first_deck = Some(deck);
    }
    let mut console = Streams::new(io::stdin().lock(), output, !io::stdin().is_terminal());
    classic::play(&mut console, options, new_opponent, rng).context("the game stopped")
}

fn stacked_deck(path: &Path, rng: &mut dyn Rng) -> anyhow::Result<Deck> {
    Ok(classic::read_deck_file(File::open(path)?, rng)?)
}

/// A program in one game, with a bot that follows it in case of a forfeit.
struct Opponent<'game, 'a> {
    name: &'a str,
    /// `None` after a forfeit.
    conversation: Option<&'game RefCell<Conversation<'a>>>,
    seed: u32,
    understudy: Bot,
}

impl Strategy for Opponent<'_, '_> {
    fn observe(&mut self, event: Event) {
        self.understudy.observe(event);
        if let Some(conversation) = self.conversation {
            conversation.borrow_mut().observe(event);
        }
    }

    fn choose(&mut self, view: View<'_>, rng: &mut dyn Rng) -> Option<Ask> {
        match self.conversation.map(|it| it.borrow_mut().choose(view, || self.seed)) {
            Some(Ok(ask)) => return Some(ask),
            Some(Err(halt)) => {
                // If the output is closed, the game's next line says so.
                let _ = writeln!(io::stdout(), "{}", halt.at_a_table(self.name));
                self.conversation = None;
            }
            None => {}
        }
        self.understudy.choose(view, rng)
    }
}
