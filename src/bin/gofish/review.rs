//! `gofish review`.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use gofish::{
    RecordedGame, Rules, Seat,
    arena::keeping::{forfeit_in, players_in, seat_in},
    frontend::{canvas::Look, terminal},
    table::{Review, Step, wording::counted},
};

use crate::program::Cause;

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
    let file_name = args.file.file_name().unwrap_or_default().to_string_lossy();
    let chosen = args.player.and_then(|player| Seat::from_index(usize::from(player) - 1));
    let judged = chosen.or(seat_in(&file_name));
    ensure!(
        judged.is_none_or(|judged| rules.seats().any(|seat| seat == judged)),
        "this game has {} players; give one of them to --player",
        rules.players
    );
    let names = names(&file_name, rules);
    let name = |seat: Seat| names[seat.index()].clone();
    let review =
        Review::with_names(&record, name, |seat| judged.is_none_or(|judged| seat == judged));
    let outcome = outcome(&record, name, forfeit_in(&file_name).and_then(Cause::named));
    if terminal::is_available() && !review.steps.is_empty() {
        return crate::tui::review(review, rules, outcome, Look::from_environment(args.ascii));
    }
    let steps = review.steps.iter().zip(1..).map(|(step, number)| step_as_text(step, number, name));
    let text = format!("{}{outcome}\n", steps.collect::<String>());
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn load(path: &Path) -> anyhow::Result<RecordedGame> {
    let mut bytes = Vec::new();
    File::open(path)?.take(SIZE_LIMIT).read_to_end(&mut bytes)?;
    Ok(RecordedGame::from_bytes(&bytes)?)
}

/// By seat. The file's name has them, unless it has been changed.
fn names(file_name: &str, rules: Rules) -> Vec<String> {
    let Some(names) = players_in(file_name).filter(|names| names.len() == rules.seats().count())
    else {
        return rules.seats().map(|seat| seat.to_string()).collect();
    };
    let is_shared = |name: &String| names.iter().filter(|other| *other == name).count() > 1;
    let numbered = |(name, number): (&String, usize)| {
        if is_shared(name) { format!("{name} {number}") } else { name.clone() }
    };
    names.iter().zip(1..).map(numbered).collect()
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
    let books = game.rules().seats().map(|seat| game.view(seat).book_count(seat).to_string());
    format!("{winners} won, {}.", Vec::from_iter(books).join("-"))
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
