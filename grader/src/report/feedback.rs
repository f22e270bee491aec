//! A report for one student, with the games that it tells of.

use super::{Replay, text::section};
use crate::{class::Graded, observe::Games};

pub fn letter(graded: &Graded, games: &Games) -> String {
    let mut text = section(graded, &Replay::for_a_student());
    let runs = graded.marks.runs();
    for (run, game) in games.iter().filter(|(run, _)| runs.contains(run)) {
        text += &format!("\n==== The whole of run {run} ====\n\n{game}");
    }
    text
}
