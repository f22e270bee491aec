//! From each function's best attempt to what is said of it.

use std::collections::BTreeMap;

use super::{
    attempt::{Attempt, Flaws, Outcome, run_check},
    cases::{cases_of, required_of},
    fixture::Fixture,
    hygiene::Inspector,
    runner::{CaseRunner, Purpose, Trial},
};
use crate::{
    observe::probe::Failure,
    rubric::{Check, Function, Observation, Part, Site, Topic, Verdict},
};

pub fn observations(
    runner: &CaseRunner<'_>,
    attempts: &BTreeMap<Function, Attempt>,
) -> anyhow::Result<Vec<Observation>> {
    let mut inspector = Inspector::new(runner);
    let (mut unsure, mut seen, mut flaws) = (Vec::new(), Vec::new(), Vec::new());
    for (&function, attempt) in attempts {
        if is_beyond_the_adapter(runner, function, attempt) {
            let text = &runner.adapter.callee(function).routine.text;
            let reason = format!(
                "{}: the grader cannot tell how it is meant to be called: {text}",
                function.name()
            );
            unsure.push(Observation::of_all(
                Topic::Function(function).checks(),
                Verdict::Unsure,
                reason,
            ));
            continue;
        }
        seen.extend(failures(&mut inspector, function, attempt)?);
        for (&flaw, (check, message)) in &attempt.flaws {
            flaws.push(Observation::new(*check, Verdict::Flawed(flaw), message));
        }
    }
    // Those that others call come first, so that a fault is told of where it is made.
    let mut in_order = Vec::from_iter(
        attempts
            .iter()
            .filter(|(function, attempt)| !is_beyond_the_adapter(runner, **function, attempt)),
    );
    in_order.sort_by_key(|(function, _)| !Fixture::REPLACEABLE.contains(function));
    for (&function, attempt) in in_order {
        flaws.extend(inspector.inspect(function, attempt)?);
    }
    seen.extend(flaws);
    for (&function, attempt) in attempts.iter().filter(|(_, attempt)| attempt.passed() > 0) {
        seen.extend(optional_checks(runner, function, attempt)?);
    }
    unsure.extend(seen.into_iter().map(|observation| with_its_function(runner, observation)));
    Ok(unsure)
}

/// A function that fails is only at fault if the grader knows what it wants.
fn is_beyond_the_adapter(runner: &CaseRunner<'_>, function: Function, attempt: &Attempt) -> bool {
    let adapter = &runner.adapter;
    let is_guessed = adapter.signature(function).is_some_and(|signature| signature.is_guessed);
    let player = adapter.layouts.player.as_ref();
    let can_give_books = player.is_some_and(|player| player.books.exist());
    let lacks_its_input = (function.part() == Part::Player && !runner.can_fill_a_hand())
        || (function == Function::GameOver && !can_give_books);
    (runner.conventions.has_unreadable_cards && !attempt.is_perfect())
        || (attempt.passed() == 0 && (is_guessed || lacks_its_input))
}

/// Names the function, and adds the compiler's warning that points at the fault, if there is one.
fn with_its_function(runner: &CaseRunner<'_>, observation: Observation) -> Observation {
    let Topic::Function(function) = observation.checks[0].topic() else { return observation };
    let (routine, warnings) =
        (&runner.adapter.callee(function).routine.name, &runner.built.warnings);
    let in_the_function = || match observation.verdict {
        Verdict::Failed if observation.checks[0] == Check::ResetFrees => None,
        // A crash has its line, and a warning about another line would only mislead.
        Verdict::Failed if observation.sites.is_empty() && !observation.checks[0].is_optional() => {
            warnings.within(routine, None)
        }
        Verdict::Flawed(flaw) => warnings.within(routine, Some(flaw)),
        _ => None,
    };
    Observation {
        message: format!("{}, {}", function.name(), observation.message),
        compiler_warning: warnings.at(&observation.sites).or_else(in_the_function),
        ..observation
    }
}

fn failed(observation: Observation, function: Function, failure: &Failure) -> Observation {
    let hangs_in = matches!(failure, Failure::Hang { .. }).then_some(function);
    Observation {
        sites: failure.sites().to_vec(),
        is_fatal: failure.is_fatal(),
        hangs_in,
        ..observation
    }
}

/// Checks that fail in the same way, or by one misuse of memory, share an observation.
fn failures(
    inspector: &mut Inspector<'_>,
    function: Function,
    attempt: &Attempt,
) -> anyhow::Result<Vec<Observation>> {
    let mut failures: Vec<(&Failure, Option<Site>, Observation)> = Vec::new();
    let mut others = Vec::new();
    for cases in required_of(function) {
        match &attempt.outcomes[&cases.check] {
            Outcome::Passed(_) => others.push(Observation::passed(cases.check)),
            Outcome::Unearned => {
                let message = "with nothing to do: no point, because it passes this case but fails every case with work to do";
                let blocked_by = Topic::Function(function).checks().next();
                others.push(Observation {
                    blocked_by,
                    ..Observation::new(cases.check, Verdict::Unseen, message)
                });
            }
            Outcome::Failed { case, failure } => {
                if let Some((.., known)) =
                    failures.iter_mut().find(|(known, ..)| known.is_like(failure))
                {
                    known.checks.push(cases.check);
                    continue;
                }
                let trial = Trial { seed: *case, ..Trial::plain(function, &attempt.way) };
                let case = &cases.cases[*case];
                let misuse = inspector.explain(trial, case, failure)?;
                let cause =
                    misuse.as_ref().map_or(String::new(), |report| format!("{report}, and "));
                let message = format!("{}; {cause}{failure}", case.description);
                let mut observation = failed(
                    Observation::new(cases.check, Verdict::Failed, message),
                    function,
                    failure,
                );
                let site = misuse.as_ref().map(|report| report.sites[0].clone());
                if observation.sites.is_empty() {
                    observation.sites = misuse.map_or(Vec::new(), |report| report.sites);
                }
                match failures.iter_mut().find(|(_, known, _)| site.is_some() && *known == site) {
                    Some((.., known)) => known.checks.push(cases.check),
                    None => failures.push((failure, site, observation)),
                }
            }
            Outcome::Unreached { case, failure } => {
                let reason =
                    format!("{}; this cannot be set up: {failure}", cases.cases[*case].description);
                others.push(Observation::new(cases.check, Verdict::Unsure, reason));
            }
        }
    }
    Ok(failures.into_iter().map(|(.., observation)| observation).chain(others).collect())
}

fn optional_checks(
    runner: &CaseRunner<'_>,
    function: Function,
    attempt: &Attempt,
) -> anyhow::Result<Vec<Observation>> {
    let mut seen = Vec::new();
    for cases in cases_of(function).into_iter().filter(|cases| cases.check.is_optional()) {
        let trial = Trial::plain(function, &attempt.way).for_purpose(Purpose::Glancing);
        match run_check(runner, trial, &cases, &mut Flaws::new())? {
            Outcome::Passed(_) => seen.push(Observation::passed(cases.check)),
            Outcome::Failed { case, failure } => {
                let message = format!("{}; {failure}", cases.cases[case].description);
                seen.push(failed(
                    Observation::new(cases.check, Verdict::Failed, message),
                    function,
                    &failure,
                ));
            }
            Outcome::Unreached { .. } | Outcome::Unearned => {}
        }
    }
    Ok(seen)
}
