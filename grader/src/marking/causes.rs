//! Which observation is only a symptom of another.

use std::cmp::Reverse;

use crate::rubric::{Check, Flaw, Observation, Part, Topic, Verdict};

/// Each has the place of an earlier observation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// It is the same fault, seen again.
    Repeats(usize),
    /// That fault kept this from being shown, so its points cannot be earned.
    BlockedBy(usize),
}

impl Cause {
    pub fn place(self) -> usize {
        let (Cause::Repeats(place) | Cause::BlockedBy(place)) = self;
        place
    }
}

pub fn find(symptom: &Observation, earlier: &[&Observation]) -> Option<Cause> {
    let repeated = same_crash(symptom, earlier)
        .or_else(|| same_hang(symptom, earlier))
        .or_else(|| symptom.suspects.iter().find_map(|&check| misbehaviour_in(check, earlier)));
    repeated.map(Cause::Repeats).or_else(|| {
        let check = symptom
            .blocked_by
            .or(symptom.checks[0].depends_on().filter(|_| symptom.verdict == Verdict::Failed))?;
        let weight = |cause: &Observation| match cause.verdict {
            Verdict::Failed => Some(0),
            Verdict::Unfinished { scored_games, .. } => Some(scored_games),
            _ => None,
        };
        let causes = earlier.iter().enumerate().filter(|(_, cause)| cause.checks.contains(&check));
        let weighed = causes.filter_map(|(place, cause)| Some((Reverse(weight(cause)?), place)));
        weighed.min().map(|(_, place)| Cause::BlockedBy(place))
    })
}

fn is_a_fault(observation: &Observation) -> bool {
    let is_optional = observation.checks.iter().all(|check| check.is_optional());
    !is_optional && !matches!(observation.verdict, Verdict::Remark | Verdict::Unsure)
}

/// A game's crash at a line that has crashed before. Of several, the one with most of its callers.
fn same_crash(symptom: &Observation, earlier: &[&Observation]) -> Option<usize> {
    if symptom.checks[0].part() != Part::Gameplay {
        return None;
    }
    let shared = |cause: &Observation| {
        cause.sites.iter().zip(&symptom.sites).take_while(|(first, second)| first == second).count()
    };
    let causes =
        earlier.iter().enumerate().filter(|(_, cause)| is_a_fault(cause) && shared(cause) > 0);
    causes.min_by_key(|(_, cause)| Reverse(shared(cause))).map(|(place, _)| place)
}

fn same_hang(symptom: &Observation, earlier: &[&Observation]) -> Option<usize> {
    let function = symptom.hangs_in.filter(|_| symptom.checks[0].part() == Part::Gameplay)?;
    earlier.iter().position(|cause| {
        is_a_fault(cause)
            && cause.hangs_in == Some(function)
            && cause.checks[0].topic() == Topic::Function(function)
    })
}

/// A function that crashes or hangs in its check does not explain a game that goes on wrongly.
fn misbehaviour_in(check: Check, earlier: &[&Observation]) -> Option<usize> {
    earlier.iter().position(|cause| {
        let misbehaves = match cause.verdict {
            Verdict::Failed => !cause.is_fatal,
            Verdict::Flawed(flaw) => flaw == Flaw::BookStaysInHand,
            _ => false,
        };
        misbehaves && cause.checks.contains(&check)
    })
}
