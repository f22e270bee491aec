//! `gofish tui`.

mod app;
mod command;
mod draw;
mod keys;
mod playback;
mod reviewing;
mod screen;
mod setup;
mod shelf;
mod sitting;
mod store;
#[cfg(test)]
mod tests;

use anyhow::ensure;
use gofish::frontend::{canvas::Look, command::random_seed, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,

    /// Deal the new games that this seed gives [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    ensure!(
        terminal::is_available(),
        "the full-screen game needs a terminal; `gofish` alone plays the classic game, which works anywhere"
    );
    let store = store::Store::new(dirs::data_dir().map(|data| data.join("gofish")));
    let mut app = app::GoFish::new(store, args.seed.map_or_else(random_seed, Ok)?, random_seed()?);
    let outcome = terminal::run(&mut app, Look::from_environment(args.ascii));
    app.state.shelf.catch_up();
    Ok(outcome?)
}
