//! What one student is sent: a report, and apart from it the whole games that it tells of.

use super::{Replay, text::section};
use crate::{class::Graded, observe::Games};

pub fn letter(graded: &Graded) -> String {
    section(graded, &Replay::for_a_student())
}

/// `None` if the report tells of no game.
pub fn whole_games(graded: &Graded, games: &Games) -> Option<String> {
    let runs = graded.marks.runs();
    let games = games.iter().filter(|(run, _)| runs.contains(run));
    let games = Vec::from_iter(
        games.map(|(run, game)| format!("==== The whole of run {run} ====\n\n{game}")),
    );
    (!games.is_empty()).then(|| games.join("\n"))
}
