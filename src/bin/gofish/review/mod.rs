//! `gofish review`.

mod kept_game;
mod summary;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use gofish::{
    RecordedGame, Seat,
    frontend::{canvas::Look, terminal},
    sim::MOST_PLAYOUTS,
    table::{Review, Step, Tone, wording::counted},
};
use kept_game::KeptGame;

use crate::program::Cause;

/// The end of `--help`, and of the manual page.
pub const EXAMPLES: &str = "\
Examples:
  gofish sim --players ./mybot,expert --keep lost
      Save ten games that your bot lost, in the folder lost.
  gofish review lost
      Sum up what your bot's asks cost in those games.
  gofish review lost/FILE.gofish
      Step through one of the games.

Exit status:
  0
      The review was shown.
  1
      A file is not a saved game, or has no such player.
  2
      An option or its value was not understood.";

#[derive(clap::Args)]
pub struct Args {
    /// One saved game from `gofish sim --keep`, to step through. Or several, or a folder of them, to sum up
    #[arg(required = true, value_name = "GAME")]
    paths: Vec<PathBuf>,

    /// Whose asks to judge: a name, or a seat from 1 [default: the player whose games were kept]
    #[arg(long, value_name = "PLAYER")]
    player: Option<String>,

    /// Start at this ask, in the full-screen review of one game
    #[arg(long, value_name = "N", default_value_t = 1)]
    ask: usize,

    /// Playouts for each ask's cost [default: 8000 for two players with books of four, or else 2000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_PLAYOUTS)))]
    playouts: Option<u32>,

    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let player = args.player.as_deref();
    if let [file] = &args.paths[..]
        && !file.is_dir()
    {
        return step_through(&KeptGame::open(file, player)?, &args);
    }
    let games = KeptGame::open_all(&args.paths, player)?;
    Ok(io::stdout().write_all(summary::text(&games, args.playouts)?.as_bytes())?)
}

fn step_through(game: &KeptGame, args: &Args) -> anyhow::Result<()> {
    let name = |seat| game.name(seat);
    let mut review = Review::with_names(&game.record, name, |seat| game.is_judged(seat));
    review.add_costs(&game.costs(args.playouts)?);
    // A bonus's points would be mistaken for those of a cost.
    for step in &mut review.steps {
        step.scene.lines.retain(|line| line.tone != Tone::Milestone);
    }
    let outcome = outcome(&game.record, name, game.forfeit);
    if terminal::is_available() && !review.steps.is_empty() {
        let look = Look::from_environment(args.ascii);
        return crate::tui::review(review, *game.record.game().rules(), outcome, args.ask, look);
    }
    let steps = review.steps.iter().zip(1..).map(|(step, number)| step_as_text(step, number, name));
    let text = format!("{}{outcome}\n", steps.collect::<String>());
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn outcome(record: &RecordedGame, name: impl Fn(Seat) -> String, forfeit: Option<Cause>) -> String {
    let game = record.game();
    if let Some(mover) = game.turn().map(&name) {
        return match forfeit {
            Some(cause) => format!("{mover} forfeited the game here, by {}.", cause.description()),
            None => format!("It was forfeited or saved with {mover} to move."),
        };
    }
    let winners = Vec::from_iter(game.winners().map(name)).join(" and ");
    let mut books =
        Vec::from_iter(game.rules().seats().map(|seat| game.view(seat).book_count(seat)));
    books.sort_by_key(|&count| std::cmp::Reverse(count));
    format!("{winners} won, {}.", Vec::from_iter(books.iter().map(usize::to_string)).join("-"))
}

fn step_as_text(step: &Step, number: usize, name: impl Fn(Seat) -> String + Copy) -> String {
    let mut lines = vec![format!("Ask {number}, with {} in the pool", counted(step.pool, "card"))];
    for (place, hand) in step.places.iter().zip(&step.hands) {
        let cards: String = hand.iter().map(|card| format!(" {card}")).collect();
        let books: String = place.books.iter().map(|rank| format!(" {rank}")).collect();
        lines.push(format!("  {}:{cards} | books:{books}", place.name));
    }
    lines.extend(step.scene.lines.iter().map(|line| format!("  {}", line.text_with_letters(name))));
    let advice = step.advice.iter().flat_map(|advice| &advice.lines);
    lines.extend(advice.map(|line| format!("  > {}", line.text_with_letters(name))));
    lines.join("\n") + "\n\n"
}
