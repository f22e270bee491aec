//! How a faulty function shows in a game.

use std::cmp::Reverse;

use super::{Check, Topic};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symptom {
    WrongDeal,
    ComputerAsksForAnyRank,
    WrongHandOver,
    WrongDraw,
    BookNotLaid,
    BookOfFewerThanFour,
    WrongEnd,
    TakesAnyRank,
    TakesNoRank,
    /// The deck is empty too soon, or never had all of its cards.
    DeckRunsOut,
    /// The program ends in the middle of a game.
    Quits,
    NotAfresh,
    /// The game after a Y cannot be dealt or finished.
    NoSecondGame,
    SameDeal,
    /// The game cannot be won, after cards or books went astray in it.
    NoWayToWin,
    /// No rank was refused, so there was no error to read.
    NoRefusal,
    WrongPlayerNamed,
}

impl Symptom {
    /// The checks whose failure would explain it. A caller's come before those of the functions that it calls.
    pub fn causes(self) -> Vec<Check> {
        let mut causes = Vec::from_iter(Check::all().filter(|check| check.causes(self)));
        causes.sort_by_key(|check| match check.topic() {
            Topic::Function(function) => Reverse(function.depth()),
            Topic::Make | Topic::Game(_) => Reverse(0),
        });
        causes
    }
}
