//! All the checks of one function in one way, and the search for its best way.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    case::Cases,
    cases::required_of,
    fixture::{Fault, Scene},
    runner::{CaseRunner, Trial},
    variant::SetupVariant,
};
use crate::{
    observe::probe::Failure,
    rubric::{Check, Flaw, Function, Slip},
};

/// How a check went.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// With the place of the last case that was run.
    Passed(usize),
    Failed {
        case: usize,
        failure: Failure,
        scene: Box<Scene>,
        /// What the sanitizer saw on the way to it.
        misuse: Option<&'static str>,
    },
    /// The case could not be set up, so the function was not called.
    Unreached { case: usize, failure: Failure },
    /// It passed as a function that does nothing would, and nothing shows that this one does more.
    Unearned,
}

/// For each flaw, the check that first showed it and the account of it.
pub type Flaws = BTreeMap<Flaw, (Check, Fault)>;

#[derive(Clone)]
pub struct Attempt {
    pub variant: SetupVariant,
    /// The outcome of each check that is not optional.
    pub outcomes: BTreeMap<Check, Outcome>,
    pub flaws: Flaws,
}

impl Outcome {
    pub fn is_passed(&self) -> bool {
        matches!(self, Outcome::Passed(_))
    }
}

impl Attempt {
    pub fn passes(&self, check: Check) -> bool {
        self.outcomes[&check].is_passed()
    }

    pub fn passed(&self) -> usize {
        self.outcomes.values().filter(|outcome| outcome.is_passed()).count()
    }

    pub fn is_perfect(&self) -> bool {
        self.passed() == self.outcomes.len() && self.flaws.is_empty()
    }

    /// Whether it was seen to read or write outside an array or a block.
    pub fn overruns(&self) -> bool {
        let failed = self.outcomes.values().filter_map(|outcome| match outcome {
            Outcome::Failed { scene, .. } => Some(&**scene),
            _ => None,
        });
        let flawed = self.flaws.values().map(|(_, fault)| &fault.scene);
        let mut slips = failed.chain(flawed).filter_map(|scene| scene.slip);
        slips.any(|slip| matches!(slip, Slip::OutOfBounds | Slip::SizeOfAPointer))
    }

    /// More is better. It counts checks and not points, so that no weight changes what is observed.
    pub fn merit(&self) -> impl Ord + use<> {
        let unreached =
            self.outcomes.values().filter(|outcome| matches!(outcome, Outcome::Unreached { .. }));
        (self.passed().saturating_sub(self.flaws.len()), self.passed(), Reverse(unreached.count()))
    }
}

/// Runs the cases until one settles the check. The flaws of those that pass go into `flaws`.
pub fn run_check(
    runner: &CaseRunner<'_>,
    trial: Trial<'_>,
    cases: &Cases,
    flaws: &mut Flaws,
) -> anyhow::Result<Outcome> {
    let mut first_failure = None;
    for (place, case) in cases.cases.iter().enumerate() {
        let observed = runner.run(Trial { seed: place, ..trial }, case)?;
        let outcome = match observed.outcome {
            Ok(()) => {
                for (flaw, fault) in observed.flaws {
                    flaws.entry(flaw).or_insert((cases.check, fault));
                }
                Outcome::Passed(place)
            }
            Err(failure) if observed.was_called => Outcome::Failed {
                case: place,
                failure,
                scene: Box::new(observed.scene),
                misuse: None,
            },
            Err(failure) => Outcome::Unreached { case: place, failure },
        };
        if outcome.is_passed() == cases.one_is_enough {
            return Ok(outcome);
        }
        if !outcome.is_passed() {
            first_failure.get_or_insert(outcome);
        }
    }
    Ok(first_failure.unwrap_or(Outcome::Passed(cases.cases.len() - 1)))
}

fn attempt(
    runner: &CaseRunner<'_>,
    function: Function,
    variant: &SetupVariant,
) -> anyhow::Result<Attempt> {
    let (mut outcomes, mut flaws) = (BTreeMap::new(), Flaws::new());
    for cases in required_of(function) {
        outcomes.insert(
            cases.check,
            run_check(runner, Trial::plain(function, variant), &cases, &mut flaws)?,
        );
    }
    // A function that crashes when there is work to do has at least told that case from the other.
    let acts = |outcome: &Outcome| match outcome {
        Outcome::Failed { failure, .. } => !matches!(failure, Failure::Wrong(_)),
        _ => outcome.is_passed(),
    };
    if !outcomes.iter().any(|(check, outcome)| !check.needs_no_work() && acts(outcome)) {
        for outcome in outcomes.values_mut().filter(|outcome| outcome.is_passed()) {
            *outcome = Outcome::Unearned;
        }
    }
    Ok(Attempt { variant: variant.clone(), outcomes, flaws })
}

/// The best attempt, with stand-ins for `faulty`; `None` if the function cannot be called. After the
/// first, only a way that passes the simplest case is tried in full, unless none passes anything.
pub fn best(
    runner: &CaseRunner<'_>,
    function: Function,
    faulty: &[Function],
) -> anyhow::Result<Option<Attempt>> {
    runner.show_progress(&format!("testing {}", function.name()));
    let (variants, simplest) =
        (runner.variants(function, faulty), super::cases::simplest(function));
    let mut attempts: Vec<Attempt> = Vec::new();
    for (place, variant) in variants.iter().enumerate() {
        if place == 0 || runner.run(Trial::plain(function, variant), &simplest)?.outcome.is_ok() {
            attempts.push(attempt(runner, function, variant)?);
        }
        if attempts.last().is_some_and(Attempt::is_perfect) {
            break;
        }
    }
    if attempts.iter().all(|attempt| attempt.passed() == 0) {
        for variant in
            variants.iter().skip(1).filter(|variant| variant.has_the_guesses_of(&variants[0]))
        {
            attempts.push(attempt(runner, function, variant)?);
        }
    }
    Ok(attempts.into_iter().min_by_key(|attempt| Reverse(attempt.merit())))
}
