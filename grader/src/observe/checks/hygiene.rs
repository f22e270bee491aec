//! Faults of memory that a function gets away with in a plain run, or that make it fail.

use std::collections::BTreeMap;

use super::{
    attempt::{Attempt, Outcome},
    case::{Case, Cases},
    cases::required_of,
    fixture::{Fault, Memory, Scene},
    runner::{CaseRunner, Trial},
};
use crate::{
    observe::probe::{Failure, sanitizer::Report},
    rubric::{Flaw, Function, Slip},
};

/// The cases of a check that are run again. Later ones take the same paths with other ranks.
const CASES_AGAIN: usize = 4;

/// The places of the cases that passed and are worth running again.
fn passed_cases(cases: &Cases, attempt: &Attempt) -> impl Iterator<Item = usize> + use<> {
    let places = match attempt.outcomes[&cases.check] {
        Outcome::Passed(last) if cases.one_is_enough => last..last + 1,
        Outcome::Passed(last) => 0..last + 1,
        Outcome::Failed { case, .. } if !cases.one_is_enough => 0..case,
        _ => 0..0,
    };
    places.take(CASES_AGAIN)
}

/// Runs the cases again under the sanitizer, and then on dirty memory. What that shows is added to each attempt.
pub fn inspect(
    runner: &CaseRunner<'_>,
    attempts: &mut BTreeMap<Function, Attempt>,
) -> anyhow::Result<()> {
    runner.show_progress("looking for memory errors");
    // All runs of one program come together, so that it is launched once.
    for (function, attempt) in attempts.iter_mut() {
        let has_run = attempt.outcomes.values().any(|it| !matches!(it, Outcome::Unreached { .. }));
        if has_run && runner.can_sanitize(Trial::plain(*function, &attempt.variant))? {
            explain_the_failures(runner, *function, attempt)?;
            run_again(runner, *function, attempt, under_the_sanitizer)?;
        }
    }
    for (function, attempt) in attempts {
        run_again(runner, *function, attempt, on_dirty_memory)?;
    }
    Ok(())
}

type Rerun = fn(&CaseRunner<'_>, Trial<'_>, &Case) -> anyhow::Result<Vec<(Flaw, Fault)>>;

fn run_again(
    runner: &CaseRunner<'_>,
    function: Function,
    attempt: &mut Attempt,
    rerun: Rerun,
) -> anyhow::Result<()> {
    let variant = attempt.variant.clone();
    // Rubbish in memory would only show again that it misuses memory.
    let misuses_memory = attempt
        .outcomes
        .values()
        .any(|outcome| matches!(outcome, Outcome::Failed { misuse: Some(_), .. }));
    for cases in required_of(function) {
        for seed in passed_cases(&cases, attempt) {
            let trial = Trial { seed, ..Trial::plain(function, &variant) };
            for (flaw, fault) in rerun(runner, trial, &cases.cases[seed])? {
                if !(misuses_memory && flaw == Flaw::Uninitialised) {
                    attempt.flaws.entry(flaw).or_insert((cases.check, fault));
                }
            }
        }
    }
    Ok(())
}

fn on_dirty_memory(
    runner: &CaseRunner<'_>,
    trial: Trial<'_>,
    case: &Case,
) -> anyhow::Result<Vec<(Flaw, Fault)>> {
    let mut observed = runner.run(Trial { memory: Memory::Dirty, ..trial }, case)?;
    // Where a `return` is missing, clang gives what lies on the stack, and gcc a register.
    // `reset_player` has a check of its own for leaks.
    observed.flaws.retain(|(flaw, _)| match flaw {
        Flaw::WrongResult => observed.outcome.is_ok(),
        Flaw::Leak => trial.function != Function::Reset,
        _ => false,
    });
    if let Err(failure) = observed.outcome {
        let fault = if observed.scene.slip == Some(Slip::NextNeverSet) {
            let should =
                "set every field of a new node, because malloc does not clear memory".to_owned();
            Fault { happened: failure.to_string(), scene: Scene { should, ..observed.scene } }
        } else {
            let sites = failure.sites().to_vec();
            Fault {
                happened: format!(
                    "it reads uninitialised memory. Unless that holds zeros, {failure}"
                ),
                scene: Scene { slip: Some(Slip::Uninitialised), sites, ..observed.scene },
            }
        };
        observed.flaws.push((Flaw::Uninitialised, fault));
    }
    Ok(observed.flaws)
}

/// The sanitizer's reports from within the function under test, and how the case stood at its end. A function
/// that hands a freed card to another is at fault itself, wherever that card is then read.
fn reports(
    runner: &CaseRunner<'_>,
    trial: Trial<'_>,
    case: &Case,
) -> anyhow::Result<(Vec<Report>, Scene)> {
    let mut observed = runner.run(Trial { memory: Memory::Sanitized, ..trial }, case)?;
    let name = &runner.adapter.callee(trial.function).routine.name;
    observed
        .reports
        .retain(|report| report.sites.last().is_some_and(|site| site.function == *name));
    Ok((observed.reports, observed.scene))
}

/// Its frames within another of the assignment's functions are left out, if it was only given freed memory.
fn in_the_scene(runner: &CaseRunner<'_>, mut report: Report, scene: Scene) -> Scene {
    let is_the_assignments = |name: &String| {
        Function::ALL.iter().any(|&function| runner.adapter.callee(function).routine.name == *name)
    };
    if report.slip == Some(Slip::UseAfterFree) {
        let own =
            report.sites.iter().rposition(|site| is_the_assignments(&site.function)).unwrap_or(0);
        if report.sites[..own].iter().any(|site| is_the_assignments(&site.function)) {
            report.sites.drain(..own);
        }
    }
    // The call in the function under test says more than the `free` that it led to.
    let freed_at = Vec::from_iter(report.freed_at.pop());
    Scene { slip: report.slip, sites: report.sites, freed_at, ..scene }
}

fn under_the_sanitizer(
    runner: &CaseRunner<'_>,
    trial: Trial<'_>,
    case: &Case,
) -> anyhow::Result<Vec<(Flaw, Fault)>> {
    let (reports, scene) = reports(runner, trial, case)?;
    let flaw = |report: Report| {
        let happened = format!("it gives the right result, but with {}", report.fault);
        let should = "use only memory that is its own and has not been freed".to_owned();
        let scene = in_the_scene(runner, report, Scene { should, ..scene.clone() });
        (Flaw::BadAccess, Fault { happened, scene })
    };
    Ok(Vec::from_iter(reports.into_iter().next().map(flaw)))
}

/// Adds to each failure the misuse of memory that led to it, if the sanitizer sees one.
fn explain_the_failures(
    runner: &CaseRunner<'_>,
    function: Function,
    attempt: &mut Attempt,
) -> anyhow::Result<()> {
    for cases in required_of(function) {
        if let Some(Outcome::Failed { case, failure, scene, misuse }) =
            attempt.outcomes.get_mut(&cases.check)
            && matches!(failure, Failure::Crash { .. } | Failure::Wrong(_))
            && scene.slip.is_none_or(|slip| !Slip::BREAK_THE_LIST.contains(&slip))
        {
            let trial = Trial { seed: *case, ..Trial::plain(function, &attempt.variant) };
            let (reports, _) = reports(runner, trial, &cases.cases[*case])?;
            if let Some(report) = reports.into_iter().find(|report| !report.is_fatal) {
                *misuse = Some(report.fault);
                **scene = in_the_scene(runner, report, (**scene).clone());
            }
        }
    }
    Ok(())
}
