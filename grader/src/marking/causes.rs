//! Which observation is only a symptom of another.

use std::cmp::Reverse;

use crate::rubric::{Check, Flaw, Function, Observation, Part, Slip, Topic, Verdict};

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
        .or_else(|| same_slip(symptom, earlier))
        .or_else(|| false_book(symptom, earlier))
        .or_else(|| crash_in_a_faulty_function(symptom, earlier))
        .or_else(|| symptom.suspects.iter().find_map(|&check| misbehaviour_in(check, earlier)))
        .or_else(|| misled_by_a_count(symptom, earlier));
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

/// A game's crash or hang at a line that has had one before. Of several, the one with most of its callers.
fn same_crash(symptom: &Observation, earlier: &[&Observation]) -> Option<usize> {
    if symptom.checks[0].part() != Part::Gameplay {
        return None;
    }
    let shared = |cause: &Observation| {
        cause.sites.iter().zip(&symptom.sites).take_while(|(first, second)| first == second).count()
    };
    // What a program that does not start loses for compilation buys it no game.
    let causes = earlier.iter().enumerate().filter(|(_, cause)| {
        is_a_fault(cause) && shared(cause) > 0 && cause.checks[0] != Check::Builds
    });
    causes.min_by_key(|(_, cause)| Reverse(shared(cause))).map(|(place, _)| place)
}

fn function_of(observation: &Observation) -> Option<Function> {
    if let Topic::Function(function) = observation.checks[0].topic() {
        Some(function)
    } else {
        None
    }
}

/// A function's slip that shows in a game.
fn same_slip(symptom: &Observation, earlier: &[&Observation]) -> Option<usize> {
    let is_in_a_second_game = symptom.evidence.as_ref().is_some_and(|evidence| evidence.game > 1);
    // Every card of a game has been through `add_card`.
    let rests_on_the_cards = symptom.evidence.is_some()
        && symptom.checks[0] != Check::OpeningText
        && symptom.verdict != Verdict::Remark;
    earlier.iter().position(|cause| match (function_of(cause), cause.slip) {
        (Some(Function::AddCard), Some(slip)) if Slip::BREAK_THE_LIST.contains(&slip) => {
            rests_on_the_cards
        }
        (Some(Function::Reset), _) if !is_in_a_second_game => false,
        (_, Some(Slip::StaleCount)) if !symptom.is_fatal => false,
        (Some(_), Some(slip)) => {
            symptom.suspected_slips.contains(&slip) && !cause.checks[0].needs_no_work()
        }
        _ => false,
    })
}

/// A game that goes by a stale count draws a card for a hand that only seems empty. Any other cause is likelier.
fn misled_by_a_count(symptom: &Observation, earlier: &[&Observation]) -> Option<usize> {
    if symptom.is_fatal || !symptom.suspected_slips.contains(&Slip::StaleCount) {
        return None;
    }
    earlier.iter().position(|cause| cause.slip == Some(Slip::StaleCount))
}

/// A `main` that is told of a book where there is none announces it, and gives another turn for it.
fn false_book(symptom: &Observation, earlier: &[&Observation]) -> Option<usize> {
    let announces_a_book =
        symptom.evidence.as_ref()?.last_turns.iter().any(|line| line.contains(" books"));
    if !announces_a_book || ![Check::TurnOrder, Check::OutcomeText].contains(&symptom.checks[0]) {
        return None;
    }
    earlier
        .iter()
        .position(|cause| cause.checks[0] == Check::NoBook && is_a_fault(cause) && !cause.is_fatal)
}

/// A game's crash or hang within a function that fails a check or misuses memory. The innermost such comes first.
fn crash_in_a_faulty_function(symptom: &Observation, earlier: &[&Observation]) -> Option<usize> {
    if !symptom.is_fatal || symptom.checks[0].part() != Part::Gameplay {
        return None;
    }
    let named = |name: &str| Function::ALL.into_iter().find(|function| function.name() == name);
    let mut running =
        symptom.sites.iter().filter_map(|site| named(&site.function)).chain(symptom.inside);
    running.find_map(|function| {
        earlier.iter().position(|cause| {
            let is_serious = matches!(
                cause.verdict,
                Verdict::Failed | Verdict::Flawed(Flaw::BadAccess | Flaw::Uninitialised)
            );
            is_serious
                && is_a_fault(cause)
                && !cause.checks.iter().all(|check| check.needs_no_work())
                && function_of(cause) == Some(function)
        })
    })
}

/// A function that is missing, or that crashes or hangs in its check, does not explain a game that goes on wrongly.
fn misbehaviour_in(check: Check, earlier: &[&Observation]) -> Option<usize> {
    earlier.iter().position(|cause| {
        let misbehaves = match cause.verdict {
            Verdict::Failed => {
                !cause.is_fatal && (cause.details.call.is_some() || function_of(cause).is_none())
            }
            Verdict::Flawed(flaw) => matches!(flaw, Flaw::BookStaysInHand | Flaw::BookNotRecorded),
            _ => false,
        };
        misbehaves && cause.checks.contains(&check)
    })
}
