//! `gofish review`.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use gofish::{
    RecordedGame, Seat,
    arena::keeping::seat_in,
    frontend::{canvas::Look, terminal},
    table::{Review, Step, wording::counted},
};

/// Far more than the longest game takes.
const SIZE_LIMIT: u64 = 1 << 16;

#[derive(clap::Args)]
pub struct Args {
    /// A saved game, such as `gofish sim --keep` writes
    file: PathBuf,

    /// Whose asks to judge, from 1 [default: the one in the file's name, or else everyone's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=Seat::MAX as i64))]
    player: Option<u8>,

    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let record = load(&args.file).with_context(|| format!("cannot review {:?}", args.file))?;
    let rules = *record.game().rules();
    let named = || seat_in(&args.file.file_name()?.to_string_lossy());
    let chosen = args.player.and_then(|player| Seat::from_index(usize::from(player) - 1));
    let judged = chosen.or_else(named);
    ensure!(
        judged.is_none_or(|judged| rules.seats().any(|seat| seat == judged)),
        "this game has {} players; give one of them to --player",
        rules.players
    );
    let review = Review::of(&record, |seat| judged.is_none_or(|judged| seat == judged));
    if terminal::is_available() && !review.steps.is_empty() {
        return crate::tui::review(
            review,
            rules,
            outcome(&record),
            Look::from_environment(args.ascii),
        );
    }
    let steps = review.steps.iter().zip(1..).map(|(step, number)| step_as_text(step, number));
    let text = format!("{}{}\n", steps.collect::<String>(), outcome(&record));
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn load(path: &Path) -> anyhow::Result<RecordedGame> {
    let mut bytes = Vec::new();
    File::open(path)?.take(SIZE_LIMIT).read_to_end(&mut bytes)?;
    Ok(RecordedGame::from_bytes(&bytes)?)
}

fn outcome(record: &RecordedGame) -> String {
    let game = record.game();
    if let Some(mover) = game.turn() {
        return format!("It was forfeited or saved with {mover} to move.");
    }
    let winners = Vec::from_iter(game.winners().map(|seat| seat.to_string())).join(" and ");
    let books = game.rules().seats().map(|seat| game.view(seat).book_count(seat).to_string());
    format!("{winners} won, {}.", Vec::from_iter(books).join("-"))
}

fn step_as_text(step: &Step, number: usize) -> String {
    let mut lines = vec![format!("Ask {number}, with {} in the pool", counted(step.pool, "card"))];
    for (place, hand) in step.places.iter().zip(&step.hands) {
        let cards: String = hand.iter().map(|card| format!(" {card}")).collect();
        let books: String = place.books.iter().map(|rank| format!(" {rank}")).collect();
        lines.push(format!("  {}:{cards} | books:{books}", place.name));
    }
    let name = |seat: Seat| seat.to_string();
    lines.extend(step.scene.lines.iter().map(|line| format!("  {}", line.text_with_letters(name))));
    let advice = step.advice.iter().flat_map(|advice| &advice.lines);
    lines.extend(advice.map(|line| format!("  > {}", line.text_with_letters(name))));
    lines.join("\n") + "\n\n"
}
