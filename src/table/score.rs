//! The scoring policy. A score is worked out from the game, so it is never stored half-made.

use serde::{Deserialize, Serialize};

use super::{HINT_COST, Milestone, Table};
use crate::{BookSize, Level, Rules, Seat};

const WIN: i64 = 50;

/// How a game went for one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// It won alone.
    Win,
    /// It shared the win.
    Tie,
    /// It did not win.
    Loss,
}

/// One seat's points.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Score {
    /// Whose they are.
    pub seat: Seat,
    /// How they were made.
    pub parts: Vec<ScorePart>,
    /// Their sum, but never below 0.
    pub total: u32,
}

/// One line of a score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ScorePart {
    /// Such as "Book ×3".
    pub label: String,
    /// Negative for hints.
    pub points: i64,
}

/// What an opponent adds to a score, in percent.
const fn bonus(opponent: Option<Level>) -> i64 {
    match opponent {
        None | Some(Level::Random) => 0,
        Some(Level::Forgetful) => 25,
        Some(Level::Memory) => 50,
        Some(Level::Expert) => 100,
    }
}

/// What a book is called in a score, and what it is worth.
const fn book_points(rules: Rules) -> (&'static str, i64) {
    match rules.book {
        BookSize::Four => ("Book", 10),
        BookSize::Pair => ("Pair", 5),
    }
}

pub(super) fn what_earns_points(rules: Rules) -> Vec<ScorePart> {
    let milestones = Milestone::ALL.iter().map(|it| (it.name(rules), it.points().into()));
    let parts = [book_points(rules), ("Win", WIN)].into_iter().chain(milestones);
    let parts = parts.chain([("Hint", -i64::from(HINT_COST))]);
    parts.map(|(label, points)| ScorePart { label: label.to_owned(), points }).collect()
}

#[derive(Default)]
struct Sheet(Vec<ScorePart>);

impl Sheet {
    fn add(&mut self, name: &str, count: usize, each: i64) {
        let points = count as i64 * each;
        if points != 0 {
            let label = if count > 1 { format!("{name} ×{count}") } else { name.to_owned() };
            self.0.push(ScorePart { label, points });
        }
    }

    fn sum(&self) -> i64 {
        self.0.iter().map(|part| part.points).sum()
    }
}

impl Table {
    /// `None` until the game is over.
    pub(super) fn outcome(&self, seat: Seat) -> Option<Outcome> {
        let winners = self.record.game().winners();
        match (winners.clone().any(|winner| winner == seat), winners.count()) {
            (_, 0) => None,
            (true, 1) => Some(Outcome::Win),
            (true, _) => Some(Outcome::Tie),
            (false, _) => Some(Outcome::Loss),
        }
    }

    pub(super) fn score(&self, seat: Seat) -> Score {
        let (rules, view) = (self.rules(), self.record.game().view(seat));
        let mut sheet = Sheet::default();
        let (book, each) = book_points(rules);
        sheet.add(book, view.book_count(seat), each);
        for &milestone in Milestone::ALL {
            let feats = self.milestones.feats.iter();
            let count =
                feats.filter(|feat| (feat.seat, feat.milestone) == (seat, milestone)).count();
            sheet.add(milestone.name(rules), count, milestone.points().into());
        }
        match self.outcome(seat) {
            Some(Outcome::Win) => sheet.add("Win", 1, WIN),
            Some(Outcome::Tie) => sheet.add("Shared win", 1, WIN / 2),
            Some(Outcome::Loss) | None => {}
        }
        let bonuses: i64 = view.opponents().map(|other| bonus(self.player(other).bot)).sum();
        let percent = bonuses / i64::from(rules.players - 1);
        sheet.add(&format!("Opponent bonus {percent}%"), 1, sheet.sum() * percent / 100);
        sheet.add("Hint", self.hints_taken_by(seat), -i64::from(HINT_COST));
        Score { seat, total: sheet.sum().max(0) as u32, parts: sheet.0 }
    }
}
