//! The `player` and `deck` parts: each function, called as it was declared.

mod attempt;
mod bench;
mod cases;
mod check;
mod hygiene;
mod lab;
mod lessons;
mod scoring;
mod way;

use std::{collections::BTreeMap, io};

use attempt::{Attempt, Verdict};
use bench::Bench;
pub use bench::names;
pub use cases::worth;
use cases::{TYPING_A_TEN, checks_of};
use check::Check;
use lab::Lab;
use lessons::Conventions;

use crate::{
    adapter::{Function, Notation, Spelling, TENS},
    build::toolkit::Toolkit,
    build::{Built, Game, Made, Probed},
    marks::{Marks, Part},
    submission::{Submission, is_named},
    topic::Topic,
};

/// The functions whose checks teach the referee something.
const FOR_THE_REFEREE: [Function; 3] =
    [Function::Shuffle, Function::ComputerPlay, Function::UserPlay];

/// What the checks have learnt that the referee needs.
pub struct Learnt {
    pub spelling: Spelling,
    /// What `user_play` takes for a ten.
    pub typed_ten: Option<&'static str>,
    /// Of the rank that `computer_play` gives.
    pub computer_notation: Notation,
    /// `shuffle` has lost points for giving one order again and again.
    pub shuffle_repeats: bool,
}

/// Marks the functions. Gives `None` if the submission's cards cannot be read.
pub fn mark(
    submission: &Submission,
    built: &Built,
    toolkit: &Toolkit,
    marks: &mut Marks,
) -> io::Result<Option<Learnt>> {
    let first_guess =
        |probed: &Probed| probed.adapter.layouts.card.as_ref()?.guess().into_iter().next();
    let mut lab = built.probed.as_ref().and_then(|probed| {
        let spelling = first_guess(probed)?;
        Some(Lab {
            submission,
            toolkit,
            probed,
            spelling,
            prepends: false,
            patience: Default::default(),
        })
    });
    let mut attempts = BTreeMap::new();
    if let Some(lab) = &mut lab {
        let conventions = lessons::learn(lab, matches!(built.game, Game::Probed))?;
        let is_marked = |function: &Function| marks.topics.contains(&Topic::of(*function));
        let is_played = marks.worth(Part::Gameplay) > 0;
        let is_wanted = |function: &Function| {
            is_marked(function) || (is_played && FOR_THE_REFEREE.contains(function))
        };
        attempts = attempt_all(
            lab,
            &conventions,
            &Vec::from_iter(Function::ALL.into_iter().filter(is_wanted)),
        )?;
        let mut marked = attempts.clone();
        marked.retain(|function, _| is_marked(function));
        scoring::mark(lab, &marked, marks)?;
    }
    for function in Function::ALL.into_iter().filter(|function| !attempts.contains_key(function)) {
        mark_uncalled(function, built, marks);
    }
    if lab.as_ref().is_some_and(|lab| lab.probed.sanitized.is_none()) {
        let warning =
            "checked without the address sanitizer, so memory faults may have gone unseen";
        for &function in attempts.keys() {
            marks.deduct(Topic::of(function), 0, warning);
        }
    }

    let typed_ten =
        attempts.get(&Function::UserPlay).and_then(|own| match own.verdicts[TYPING_A_TEN] {
            Verdict::Passed(case) => Some(TENS[case]),
            _ => None,
        });
    Ok(lab.map(|lab| Learnt {
        spelling: lab.spelling,
        typed_ten,
        computer_notation: attempts
            .get(&Function::ComputerPlay)
            .map_or(Notation::AsInCards, |own| own.way.notation),
        shuffle_repeats: attempts
            .get(&Function::Shuffle)
            .is_some_and(|own| !own.verdicts[cases::SHUFFLING_ANEW].is_passed()),
    }))
}

fn scored_checks(function: Function) -> Vec<Check> {
    checks_of(function).into_iter().filter(|check| check.points > 0).collect()
}

/// The best attempt of each function that can be called. One that fails is tried again with the
/// grader's own versions of the faulty functions that it may call, so that a fault costs once.
fn attempt_all(
    lab: &Lab<'_>,
    conventions: &Conventions,
    wanted: &[Function],
) -> io::Result<BTreeMap<Function, Attempt>> {
    let adapter = &lab.probed.adapter;
    let replaceable = || Bench::REPLACEABLE.into_iter();
    let missing: Vec<Function> =
        replaceable().filter(|&function| !adapter.is_defined(function)).collect();
    let mut attempts: BTreeMap<Function, Attempt> = BTreeMap::new();
    let best = |function, stand_ins: &[Function], shuffle_is_sound| {
        let ways = conventions.ways(lab, function, stand_ins, shuffle_is_sound);
        attempt::best(lab, function, &scored_checks(function), &ways)
    };
    let shuffle_is_sound = |attempts: &BTreeMap<_, Attempt>| {
        attempts.get(&Function::Shuffle).is_some_and(|own| {
            cases::MAKING_A_DECK.iter().all(|&check| own.verdicts[check].is_passed())
        })
    };
    // The functions that others rest on matter only once one of those fails.
    let unwanted =
        [Function::Shuffle].into_iter().chain(replaceable()).filter(|own| !wanted.contains(own));
    for function in wanted.iter().copied().chain(unwanted) {
        if wanted.contains(&function) || attempts.values().any(|own| !own.is_perfect()) {
            let attempt = best(function, &missing, shuffle_is_sound(&attempts))?;
            attempts.extend(attempt.map(|attempt| (function, attempt)));
        }
    }

    let is_faulty =
        |function: &Function| attempts.get(function).is_some_and(|own| !own.is_perfect());
    let faulty: Vec<Function> = Function::ALL.into_iter().filter(is_faulty).collect();
    for &function in faulty.iter().filter(|function| wanted.contains(function)) {
        let others = replaceable().filter(|other| *other != function && faulty.contains(other));
        let stand_ins: Vec<Function> = missing.iter().copied().chain(others).collect();
        if stand_ins.len() > missing.len()
            && let Some(attempt) = best(function, &stand_ins, shuffle_is_sound(&attempts))?
            && attempt.merit() > attempts[&function].merit()
        {
            attempts.insert(function, attempt);
        }
    }
    Ok(attempts)
}

/// Code that is missing or does not compile scores zero. What exists and cannot be called is left
/// to a person.
fn mark_uncalled(function: Function, built: &Built, marks: &mut Marks) {
    let (topic, name, worth) = (Topic::of(function), function.name(), worth(function));
    let own_file = format!("{}.c", topic.part.name());
    let uncompiled = built.uncompiled.iter().find(|file| is_named(&file.source, &[&own_file]));
    let entry = built.probed.as_ref().map(|probed| probed.adapter.entry(function));
    let was_made = matches!(built.made, Made::Program(_));
    match (entry.filter(|entry| entry.object.is_some()), uncompiled, &built.link_error) {
        (Some(entry), ..) => {
            let reason = format!(
                "{name}: the grader cannot call it or read what it works on: {}",
                entry.routine.text
            );
            marks.leave_unchecked(topic, worth, &reason);
        }
        (None, ..) if built.borrowing.stubs.contains(name) => {
            marks.deduct(
                topic,
                worth,
                &format!(
                    "{name}, in {own_file}: expected a definition; it is still the starter's stub"
                ),
            );
        }
        (None, Some(file), _) if was_made && file.was_made => {
            marks.leave_unchecked(
                topic,
                worth,
                &format!("{own_file}: make compiles it, but the grader cannot; {}", file.error),
            );
        }
        (None, Some(file), _) => marks.deduct(
            topic,
            worth,
            &format!("{own_file}: expected it to compile; {}", file.error),
        ),
        (None, None, Some(error)) if was_made => {
            marks.leave_unchecked(
                topic,
                worth,
                &format!("make links the code, but the grader cannot; {error}"),
            );
        }
        (None, None, Some(error)) => {
            marks.deduct(topic, worth, &format!("{own_file}: expected it to link; {error}"))
        }
        (None, None, None) => marks.deduct(
            topic,
            worth,
            &format!("{name}, in any file: expected a definition; it is not defined"),
        ),
    }
}
