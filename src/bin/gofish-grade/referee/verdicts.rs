//! What the referee looks for, and what it has seen of each.

use std::collections::{BTreeMap, BTreeSet};

use super::record::Run;
use crate::{
    marks::{Evidence, Marks, Part},
    topic::Topic,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Cards,
    Books,
    TurnOrder,
    Ending,
    WrongRank,
    Replay,
    Opening,
    Table,
    Prompts,
    Outcomes,
    Secrecy,
    ErrorLine,
    Closing,
}

/// A kind of moment in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Moment {
    Any,
    Hit,
    Miss,
    Book,
    Yes,
    No,
}

impl Item {
    pub const ALL: [Item; 13] = [
        Item::Cards,
        Item::Books,
        Item::TurnOrder,
        Item::Ending,
        Item::WrongRank,
        Item::Replay,
        Item::Opening,
        Item::Table,
        Item::Prompts,
        Item::Outcomes,
        Item::Secrecy,
        Item::ErrorLine,
        Item::Closing,
    ];

    pub fn points(self) -> u32 {
        match self {
            Item::Cards | Item::Books | Item::TurnOrder | Item::Ending => 2,
            Item::WrongRank | Item::Replay => 3,
            Item::Opening
            | Item::Table
            | Item::Prompts
            | Item::Outcomes
            | Item::Secrecy
            | Item::ErrorLine
            | Item::Closing => 1,
        }
    }

    pub fn topic(self) -> Topic {
        Topic { part: Part::Gameplay, name: self.name(), worth: self.points() }
    }

    fn name(self) -> &'static str {
        match self {
            Item::Cards => "rules for moving cards",
            Item::Books => "rules for books",
            Item::TurnOrder => "rules for whose turn it is",
            Item::Ending => "rules for the end",
            Item::WrongRank => "a rank that is not held",
            Item::Replay => "the replay",
            Item::Opening => "format of the opening",
            Item::Table => "format of the hand and books",
            Item::Prompts => "format of the prompts",
            Item::Outcomes => "format of each outcome",
            Item::Secrecy => "hiding the computer's cards",
            Item::ErrorLine => "format of the error",
            Item::Closing => "format of the ending",
        }
    }

    /// The moments in which it must be seen to hold.
    fn moments(self) -> &'static [Moment] {
        match self {
            Item::Cards => &[Moment::Hit, Moment::Miss],
            Item::TurnOrder | Item::Outcomes => &[Moment::Hit, Moment::Miss, Moment::Book],
            Item::Replay => &[Moment::Yes, Moment::No],
            _ => &[Moment::Any],
        }
    }

    /// It is about what happens, which only the cards or the sample's words can show.
    fn needs_the_cards(self) -> bool {
        matches!(
            self,
            Item::Cards
                | Item::Books
                | Item::TurnOrder
                | Item::Ending
                | Item::WrongRank
                | Item::Secrecy
        )
    }
}

struct Failure {
    points: u32,
    message: String,
    evidence: Evidence,
}

/// An item earns its points if it was seen to hold and never to fail.
#[derive(Default)]
pub struct Verdicts {
    shown: BTreeSet<(Item, Moment)>,
    failures: BTreeMap<Item, Failure>,
    /// Those that cost nothing.
    warnings: BTreeMap<Item, Failure>,
}

/// A place in a run, at which something is seen.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub run: &'a Run,
    pub end: usize,
}

impl Place<'_> {
    fn failure(self, points: u32, message: String) -> Failure {
        Failure { points, message, evidence: self.run.evidence(self.end) }
    }
}

impl Verdicts {
    pub fn show(&mut self, item: Item, moment: Moment) {
        self.shown.insert((item, moment));
    }

    pub fn fail(&mut self, item: Item, place: Place<'_>, message: impl FnOnce() -> String) {
        self.fail_by(item, item.points(), place, message);
    }

    /// Of an item's failures, the first of the dearest counts.
    pub fn fail_by(
        &mut self,
        item: Item,
        points: u32,
        place: Place<'_>,
        message: impl FnOnce() -> String,
    ) {
        if self.failures.get(&item).is_none_or(|known| known.points < points) {
            self.failures.insert(item, place.failure(points, message()));
        }
    }

    pub fn expect(
        &mut self,
        item: Item,
        moment: Moment,
        holds: bool,
        place: Place<'_>,
        message: impl FnOnce() -> String,
    ) {
        if holds { self.show(item, moment) } else { self.fail(item, place, message) }
    }

    pub fn warn(&mut self, item: Item, place: Place<'_>, message: impl FnOnce() -> String) {
        self.warnings.entry(item).or_insert_with(|| place.failure(0, message()));
    }

    /// The points that an item cannot earn for want of moments. Some of them earn half, rounded up.
    fn unseen_points(&self, item: Item) -> u32 {
        let seen =
            item.moments().iter().filter(|&&moment| self.shown.contains(&(item, moment))).count();
        match seen {
            _ if self.failures.contains_key(&item) => 0,
            0 => item.points(),
            _ if seen < item.moments().len() => item.points() / 2,
            _ => 0,
        }
    }

    pub fn has_seen_everything(&self) -> bool {
        Item::ALL.into_iter().all(|item| self.unseen_points(item) == 0)
    }

    /// `is_unreadable`: games were played whose cards neither memory nor the text told.
    pub fn mark(self, is_unreadable: bool, evidence: Option<Evidence>, marks: &mut Marks) {
        for (item, failure) in &self.failures {
            let message = format!("{}, {}", item.name(), failure.message);
            marks.deduct_with(
                item.topic(),
                failure.points,
                &message,
                Some(failure.evidence.clone()),
            );
        }
        let unseen = Item::ALL.into_iter().filter(|&item| self.unseen_points(item) > 0);
        let (unread, unseen): (Vec<Item>, Vec<Item>) =
            unseen.partition(|item| is_unreadable && item.needs_the_cards());
        let names =
            |items: &[Item]| items.iter().map(|item| item.name()).collect::<Vec<_>>().join(", ");
        let message = format!("the games showed too little to confirm: {}", names(&unseen));
        for item in unseen {
            marks.deduct_with(item.topic(), self.unseen_points(item), &message, evidence.clone());
        }
        let reason = format!(
            "neither its memory nor its words tell the grader of the cards: {}",
            names(&unread)
        );
        for item in unread {
            marks.leave_unchecked(item.topic(), self.unseen_points(item), &reason);
        }
        for (item, warning) in self.warnings {
            marks.deduct_with(item.topic(), 0, &warning.message, Some(warning.evidence));
        }
    }
}
