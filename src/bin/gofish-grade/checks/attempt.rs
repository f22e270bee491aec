//! All the checks of one function in one way, and the search for its best way.

use std::{collections::BTreeMap, io};

use super::{
    check::{Check, Flaw, Passes},
    lab::{Failure, Lab, Trial},
    way::Way,
};
use crate::adapter::Function;

/// How a check went.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// With the place of the last case that was run.
    Passed(usize),
    Failed {
        case: usize,
        failure: Failure,
    },
    /// The case could not be set up, so the function was not called.
    Unreached {
        case: usize,
        failure: Failure,
    },
    /// It passed as a function that does nothing would, and nothing shows that this one does more.
    Unearned,
}

#[derive(Clone)]
pub struct Attempt {
    pub way: Way,
    /// One for each check that has points.
    pub verdicts: Vec<Verdict>,
    /// The first account of each, with its case's description.
    pub flaws: BTreeMap<Flaw, String>,
    points: u32,
    /// The sum of the checks' points.
    worth: u32,
}

impl Verdict {
    pub fn is_passed(&self) -> bool {
        matches!(self, Verdict::Passed(_))
    }
}

impl Attempt {
    pub fn is_perfect(&self) -> bool {
        self.points == self.worth && self.flaws.is_empty()
    }

    pub fn passes_anything(&self) -> bool {
        self.verdicts.iter().any(Verdict::is_passed)
    }

    /// More is better: first the points, then how much was reached, then how little was flawed.
    pub fn merit(&self) -> impl Ord + use<> {
        let reached =
            self.verdicts.iter().filter(|verdict| !matches!(verdict, Verdict::Unreached { .. }));
        let flaws: u32 = self.flaws.keys().map(|flaw| flaw.points()).sum();
        (self.points.saturating_sub(flaws), self.points, reached.count())
    }
}

/// Runs the cases until one settles the check. Flaws go into `flaws`, unless the check fails.
pub fn run_check(
    lab: &Lab<'_>,
    trial: Trial<'_>,
    check: &Check,
    flaws: &mut BTreeMap<Flaw, String>,
) -> io::Result<Verdict> {
    let mut first_failure = None;
    for (place, case) in check.cases.iter().enumerate() {
        let observed = lab.run(Trial { seed: place, ..trial }, case)?;
        let verdict = match observed.outcome {
            Ok(()) => {
                for (flaw, happened) in observed.flaws {
                    flaws
                        .entry(flaw)
                        .or_insert_with(|| format!("{}; {happened}", case.description));
                }
                Verdict::Passed(place)
            }
            Err(failure) if observed.was_called => Verdict::Failed { case: place, failure },
            Err(failure) => Verdict::Unreached { case: place, failure },
        };
        if verdict.is_passed() == (check.passes == Passes::InOneCase) {
            return Ok(verdict);
        }
        if !verdict.is_passed() {
            first_failure.get_or_insert(verdict);
        }
    }
    Ok(first_failure.unwrap_or(Verdict::Passed(check.cases.len() - 1)))
}

fn attempt(lab: &Lab<'_>, function: Function, checks: &[Check], way: &Way) -> io::Result<Attempt> {
    let (mut verdicts, mut flaws) = (Vec::new(), BTreeMap::new());
    for check in checks {
        verdicts.push(run_check(lab, Trial::plain(function, way), check, &mut flaws)?);
    }
    let stands_alone = |check: &Check| check.passes != Passes::BesideAnother;
    // A function that crashes when there is work to do has at least told that case from the other.
    let acts = |verdict: &Verdict| {
        matches!(verdict, Verdict::Passed(_) | Verdict::Failed { failure: Failure::Fault(_), .. })
    };
    if !checks.iter().zip(&verdicts).any(|(check, verdict)| stands_alone(check) && acts(verdict)) {
        for verdict in verdicts.iter_mut().filter(|verdict| verdict.is_passed()) {
            *verdict = Verdict::Unearned;
        }
    }
    let passed = checks.iter().zip(&verdicts).filter(|(_, verdict)| verdict.is_passed());
    let points = passed.map(|(check, _)| check.points).sum();
    let worth = checks.iter().map(|check| check.points).sum();
    Ok(Attempt { way: way.clone(), verdicts, flaws, points, worth })
}

/// The best attempt at these checks, which all have points; `None` if there is no way. After the
/// first, only a way that passes the simplest case is tried in full, unless none passes anything.
pub fn best(
    lab: &Lab<'_>,
    function: Function,
    checks: &[Check],
    ways: &[Way],
) -> io::Result<Option<Attempt>> {
    let mut best: Option<Attempt> = None;
    let mut keep = |attempt: Attempt| {
        let is_perfect = attempt.is_perfect();
        if best.as_ref().is_none_or(|best| attempt.merit() > best.merit()) {
            best = Some(attempt);
        }
        is_perfect
    };
    let mut some_way_works = false;
    for (place, way) in ways.iter().enumerate() {
        if place > 0 && lab.run(Trial::plain(function, way), &checks[0].cases[0])?.outcome.is_err()
        {
            continue;
        }
        let attempt = attempt(lab, function, checks, way)?;
        some_way_works |= attempt.passes_anything();
        if keep(attempt) {
            break;
        }
    }
    let is_likeliest = |way: &&Way| way.has_the_guesses_of(&ways[0]);
    for way in ways.iter().skip(1).filter(|_| !some_way_works).filter(is_likeliest) {
        keep(attempt(lab, function, checks, way)?);
    }
    Ok(best)
}
