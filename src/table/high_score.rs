use std::collections::BTreeSet;

use super::{Outcome, Table, wording};
use crate::{BookSize, Level, Seat};

/// How many scores a list of the best keeps. A score of 0 is never among them.
pub const HIGH_SCORES_KEPT: usize = 10;

/// What one person's finished game adds to the high scores and to their record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Where they sat.
    pub seat: Seat,
    /// What they were called.
    pub name: String,
    /// Their total.
    pub score: u32,
    /// How it went for them.
    pub outcome: Outcome,
    /// The kinds of opponent that they met, weakest first. `None` is a person.
    pub opponents: BTreeSet<Option<Level>>,
    /// The preset's name, or "house".
    pub rules: &'static str,
    /// What a book was, which house rules do not say.
    pub book: BookSize,
    /// How many hints they took.
    pub hints: usize,
}

impl Entry {
    /// The list of high scores that it belongs in: its preset's name, "house" or "house pairs". House rules with
    /// pairs score about twice what those with books of four do.
    pub fn list(&self) -> &'static str {
        match (self.rules, self.book) {
            ("house", BookSize::Pair) => "house pairs",
            (rules, _) => rules,
        }
    }

    /// The strongest bot at the table, if there was one.
    pub fn against(&self) -> Option<Level> {
        self.opponents.last().copied().flatten()
    }
}

impl Table {
    /// One for each person once the game is over, and none before.
    pub fn entries(&self) -> Vec<Entry> {
        let entry = |seat| {
            let opponents = self.record.game().view(seat).opponents();
            Some(Entry {
                seat,
                outcome: self.outcome(seat)?,
                name: self.player(seat).name.clone(),
                score: self.score(seat).total,
                opponents: opponents.map(|other| self.player(other).bot).collect(),
                rules: wording::rules_name(self.rules()),
                book: self.rules().book,
                hints: self.hints_taken_by(seat),
            })
        };
        self.people().filter_map(entry).collect()
    }
}
