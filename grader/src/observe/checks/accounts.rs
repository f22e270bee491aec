//! From each function's best attempt to what is said of it.

use std::collections::BTreeMap;

use super::{
    attempt::{Attempt, Flaws, Outcome, run_check},
    cases::{cases_of, required_of},
    fixture::{Fault, Scene},
    runner::{CaseRunner, Purpose, Trial},
    slips,
};
use crate::{
    observe::probe::Failure,
    rubric::{
        Check, Details, Flaw, Function, Observation, Part, Site, Slip, Topic, Verdict, place,
    },
};

pub fn observations(
    runner: &CaseRunner<'_>,
    attempts: &BTreeMap<Function, Attempt>,
) -> anyhow::Result<Vec<Observation>> {
    // Those that others call come first, so that a fault in a shared helper is told of once, and there.
    let mut attempts = Vec::from_iter(attempts);
    attempts.sort_by_key(|(function, _)| function.depth());
    let (mut seen, mut known_lines) = (Vec::new(), Vec::<Site>::new());
    for (&function, attempt) in attempts {
        if is_beyond_the_adapter(runner, function, attempt) {
            let text = &runner.adapter.callee(function).routine.text;
            let reason = format!(
                "{}: the grader cannot tell how it is meant to be called: {text}",
                function.name()
            );
            seen.push(Observation::of_all(
                Topic::Function(function).checks(),
                Verdict::Unsure,
                reason,
            ));
            continue;
        }
        seen.extend(outcomes(runner, function, attempt));
        for outcome in attempt.outcomes.values() {
            if let Outcome::Failed { scene, .. } = outcome {
                known_lines.extend(scene.sites.first().cloned());
            }
        }
        for (&flaw, (check, fault)) in &attempt.flaws {
            // A node that is too small has its pointer outside it, so the rest of the list seems lost.
            if flaw == Flaw::Leak && attempt.overruns() {
                continue;
            }
            let line = if matches!(flaw, Flaw::BadAccess | Flaw::Leak) {
                fault.scene.sites.first()
            } else {
                None
            };
            if line.is_none_or(|line| !known_lines.contains(line)) {
                known_lines.extend(line.cloned());
                seen.push(account(runner, function, *check, Verdict::Flawed(flaw), fault));
            }
        }
        if attempt.passed() > 0 {
            seen.extend(optional_checks(runner, function, attempt)?);
        }
    }
    Ok(seen)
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

/// The fault, with its line of source. Where no line is known, that is the function's first.
fn account(
    runner: &CaseRunner<'_>,
    function: Function,
    check: Check,
    verdict: Verdict,
    Fault { happened, scene }: &Fault,
) -> Observation {
    let (routine, sources) = (&runner.adapter.callee(function).routine, &runner.built.sources);
    let (slip, sites) = slips::behind(runner, function, happened, scene);
    let mut source = sources.of_a_stack(&sites);
    source.extend(scene.freed_at.iter().filter_map(|site| sources.at(site, "freed here")));
    if source.is_empty() {
        source.extend(sources.at(&routine.site(), ""));
    }
    let details = Details {
        summary: Some(format!("{}: {happened}", function.name())),
        source,
        call: scene.call.clone(),
        before: scene.before.clone(),
        after: scene.after.clone(),
        expected: Some(format!("It should {}.", scene.should)),
        ..Details::default()
    };
    let is_placed = sites.first().is_none_or(|site| happened.contains(&site.to_string()));
    let at = if is_placed { String::new() } else { place(&sites) };
    let message = format!(
        "{}, {}: {happened}{at}. It should {}.",
        function.name(),
        scene.given,
        scene.should
    );
    let warnings = &runner.built.warnings;
    Observation {
        compiler_warning: warnings
            .at(&sites)
            .or_else(|| warnings.of_the_slip(&routine.name, slip?)),
        sites,
        slip,
        details,
        ..Observation::new(check, verdict, message)
    }
}

fn failed(
    runner: &CaseRunner<'_>,
    function: Function,
    check: Check,
    failure: &Failure,
    scene: &Scene,
    misuse: Option<&str>,
) -> Observation {
    let mut scene = scene.clone();
    let happened = match misuse {
        Some(misuse) => format!("it has {misuse}{}, and {failure}", place(&scene.sites)),
        None => failure.to_string(),
    };
    if scene.sites.is_empty() {
        scene.sites = failure.sites().to_vec();
    }
    if matches!(failure, Failure::Hang { sites, .. } if !sites.is_empty()) {
        scene.slip = Some(Slip::EndlessLoop);
    }
    let mut observation =
        account(runner, function, check, Verdict::Failed, &Fault { happened, scene });
    // A game shows the crash, and not what led to it.
    if !failure.sites().is_empty() {
        observation.sites = failure.sites().to_vec();
    }
    Observation { is_fatal: failure.is_fatal(), ..observation }
}

/// Checks that fail in the same way, or at the same line, share an observation.
fn outcomes(runner: &CaseRunner<'_>, function: Function, attempt: &Attempt) -> Vec<Observation> {
    let mut failures: Vec<(&Failure, Option<&Site>, Observation)> = Vec::new();
    let mut others = Vec::new();
    for cases in required_of(function) {
        let (check, name) = (cases.check, function.name());
        match &attempt.outcomes[&check] {
            Outcome::Passed(_) => others.push(Observation::passed(check)),
            Outcome::Unearned => {
                let message = format!(
                    "{name}, {}: a function that does nothing would pass this test too, so it earns points only when another test passes",
                    cases.cases[0].given
                );
                let blocked_by = Some(Topic::Function(function).first_check());
                others.push(Observation {
                    blocked_by,
                    ..Observation::new(check, Verdict::Unseen, message)
                });
            }
            Outcome::Failed { failure, scene, misuse, .. } => {
                let line = scene.sites.first();
                let mut earlier = failures.iter_mut();
                match earlier.find(|(known, at, _)| {
                    known.is_like(failure) || (line.is_some() && *at == line)
                }) {
                    Some((.., known)) => known.checks.push(check),
                    None => failures.push((
                        failure,
                        line,
                        failed(runner, function, check, failure, scene, *misuse),
                    )),
                }
            }
            Outcome::Unreached { case, failure } => {
                let reason = format!(
                    "{name}, {}: this test cannot be set up, because {failure}",
                    cases.cases[*case].given
                );
                others.push(Observation::new(check, Verdict::Unsure, reason));
            }
        }
    }
    failures.into_iter().map(|(.., observation)| observation).chain(others).collect()
}

fn optional_checks(
    runner: &CaseRunner<'_>,
    function: Function,
    attempt: &Attempt,
) -> anyhow::Result<Vec<Observation>> {
    let mut seen = Vec::new();
    for cases in cases_of(function).into_iter().filter(|cases| cases.check.is_optional()) {
        let trial = Trial::plain(function, &attempt.variant).for_purpose(Purpose::Glancing);
        match run_check(runner, trial, &cases, &mut Flaws::new())? {
            Outcome::Passed(_) => seen.push(Observation::passed(cases.check)),
            Outcome::Failed { failure, scene, .. } => {
                let mut observation = failed(runner, function, cases.check, &failure, &scene, None);
                // No points hang on it, so the reader is told what it is about.
                observation.details.summary =
                    Some(format!("{}: {}, {failure}", function.name(), scene.given));
                observation.details.expected = Some(format!(
                    "This costs no points, but a careful solution would {}.",
                    scene.should
                ));
                // The usual causes of a slip do not apply to an input that the game never gives.
                observation.slip = None;
                seen.push(observation);
            }
            Outcome::Unreached { .. } | Outcome::Unearned => {}
        }
    }
    Ok(seen)
}
