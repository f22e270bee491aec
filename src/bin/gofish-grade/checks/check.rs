//! What a check is made of.

use super::bench::Bench;
use crate::probe::Trouble;

pub type Step = Result<(), Trouble>;

/// One situation, which gets a process of its own.
pub struct Case {
    /// What is done and what is expected, as in `5C to 9D: expected both in the hand`.
    pub description: String,
    pub run: Box<dyn Fn(&mut Bench<'_>) -> Step>,
}

pub struct Check {
    /// 0 for what the assignment does not ask for: failing it is a warning.
    pub points: u32,
    pub cases: Vec<Case>,
    pub passes: Passes,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Passes {
    InEveryCase,
    /// The cases are conventions, of which a solution follows one.
    InOneCase,
    /// In every case, provided that the function passes another check. An empty one would too.
    BesideAnother,
}

pub fn case(
    description: impl Into<String>,
    run: impl Fn(&mut Bench<'_>) -> Step + 'static,
) -> Case {
    Case { description: description.into(), run: Box::new(run) }
}

impl Check {
    pub fn of(points: u32, cases: impl IntoIterator<Item = Case>) -> Check {
        Check { points, cases: cases.into_iter().collect(), passes: Passes::InEveryCase }
    }

    pub fn passing(self, passes: Passes) -> Check {
        Check { passes, ..self }
    }
}

/// Unless `holds`, the case ends with this account of what happened.
pub fn expect(holds: bool, happened: impl FnOnce() -> String) -> Step {
    if holds { Ok(()) } else { Err(Trouble::Wrong(happened())) }
}

/// A fault beside the function's main work. Each kind costs once, however many cases show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    BookStaysInHand,
    BookNotRecorded,
    Result,
    HandSize,
    Memory,
    Uninitialised,
    Leak,
}

impl Flaw {
    pub fn points(self) -> u32 {
        match self {
            Flaw::BookStaysInHand => 3,
            Flaw::BookNotRecorded => 2,
            Flaw::Result | Flaw::HandSize | Flaw::Memory | Flaw::Uninitialised => 1,
            Flaw::Leak => 0,
        }
    }
}
