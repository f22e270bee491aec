//! `gofish tui`.

mod active_game;
mod app;
mod command;
mod draw;
mod guest;
mod keys;
mod playback;
mod review_only;
mod reviewing;
mod saved_state;
mod screen;
mod setup;
mod store;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use anyhow::ensure;
use gofish::{
    Rules,
    frontend::{canvas::Look, command::random_seed, terminal},
    table::Review,
};

use crate::program::{self, Entrant, Programs};

/// The end of `--help`, and of the manual page.
pub const EXAMPLES: &str = "\
Examples:
  gofish tui
      Open the menu. Press Enter twice to start a game, and ? for help.
  gofish tui --opponent ./mybot
      Play against a bot that you wrote.

Exit status:
  0
      You quit from the menu.
  1
      There is no terminal, or an opponent could not be started.
  2
      An option or its value was not understood.";

#[derive(clap::Args)]
pub struct Args {
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,

    /// Deal the new games that this seed gives [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Who takes seat 2: a bot, or a program as `gofish sim --players` takes one
    #[arg(long, value_name = "PLAYER", value_parser = Entrant::parse)]
    opponent: Option<Entrant>,

    #[command(flatten)]
    programs: program::Options,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    ensure!(
        terminal::is_available(),
        "the full-screen game needs a terminal; `gofish` alone plays the classic game, which works anywhere"
    );
    let store = store::Store::new(dirs::data_dir().map(|data| data.join("gofish")));
    let seed = args.seed.map_or_else(random_seed, Ok)?;
    let mut app = app::GoFish::new(store, seed, random_seed()?);
    match &args.opponent {
        Some(Entrant::Program(command)) => {
            let stop = Arc::default();
            let programs = Programs::admit_one(command, args.programs, &stop)?;
            app.seat(guest::Guest::new(programs, stop, seed)?);
        }
        Some(Entrant::Bot(level)) => {
            app.state.saved_state.setup.seating.seats[guest::SEAT.index()].bot = Some(*level)
        }
        None => {}
    }
    let outcome = terminal::run(&mut app, Look::from_environment(args.ascii));
    app.state.saved_state.catch_up();
    Ok(outcome?)
}

/// Shows the review of a game from a file, if it has any asks.
pub fn review(
    review: Review,
    rules: Rules,
    outcome: String,
    first_ask: usize,
    look: Look,
) -> anyhow::Result<()> {
    let Some(mut reviewing) = reviewing::Reviewing::new(review) else { return Ok(()) };
    reviewing.index = first_ask.clamp(1, reviewing.steps.len()) - 1;
    Ok(terminal::run(&mut review_only::ReviewOnly { reviewing, rules, outcome }, look)?)
}
