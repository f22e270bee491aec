//! Which routine is each of the assignment's functions, and what its parameters are for.

use std::{cmp::Reverse, collections::BTreeMap};

use crate::{
    observe::{
        adapter::Callee,
        checks::{
            attempt::{self, Attempt},
            cases::simplest,
            runner::{CaseRunner, Trial},
            uncalled::uncompiled_file,
            variant::Fill,
        },
    },
    rubric::{Flaw, Function},
};

/// For a function that was not found, the declaration of a routine that may be it all the same.
pub type Lookalikes = BTreeMap<Function, String>;

/// What is learnt by calling a function, once it is known how to.
type Discovery = fn(&mut CaseRunner<'_>) -> anyhow::Result<()>;

/// Leaves `runner` with the best way to call `function`, and with what `lesson` learns from that.
pub fn settle(
    runner: &mut CaseRunner<'_>,
    function: Function,
    lesson: Discovery,
    lookalikes: &mut Lookalikes,
) -> anyhow::Result<()> {
    let found = match runner.adapter.callee(function).place {
        Some(place) => {
            best_reading(runner, function, runner.adapter.readings(place, Some(function)), lesson)?
        }
        None if is_known_to_be_absent(runner, function) => None,
        None => substitute(runner, function, lesson, lookalikes)?,
    };
    match found {
        Some(found) => *runner = found,
        None => lesson(runner)?,
    }
    Ok(())
}

fn is_known_to_be_absent(runner: &CaseRunner<'_>, function: Function) -> bool {
    runner.built.borrowing.stubs.contains(function.name())
        || uncompiled_file(runner.built, function).is_some()
}

fn supposing<'a>(
    runner: &CaseRunner<'a>,
    function: Function,
    callee: Callee,
    lesson: Discovery,
) -> anyhow::Result<CaseRunner<'a>> {
    let mut hypothesis = runner.clone();
    hypothesis.adapter.set(function, callee);
    lesson(&mut hypothesis)?;
    Ok(hypothesis)
}

fn best_of<'a>(
    hypotheses: Vec<CaseRunner<'a>>,
    function: Function,
) -> anyhow::Result<Option<(CaseRunner<'a>, Attempt)>> {
    let mut tried = Vec::new();
    for hypothesis in hypotheses {
        match attempt::best(&hypothesis, function, &[])? {
            Some(attempt) if attempt.is_perfect() => return Ok(Some((hypothesis, attempt))),
            attempt => tried.extend(attempt.map(|attempt| (hypothesis, attempt))),
        }
    }
    Ok(tried.into_iter().min_by_key(|(_, attempt)| Reverse(attempt.merit())))
}

/// The simplest case mostly leaves one reading. Otherwise all the checks decide.
fn best_reading<'a>(
    runner: &CaseRunner<'a>,
    function: Function,
    readings: Vec<Callee>,
    lesson: Discovery,
) -> anyhow::Result<Option<CaseRunner<'a>>> {
    if readings.len() < 2 {
        return Ok(None);
    }
    let (mut passing, mut failing) = (Vec::new(), Vec::new());
    for callee in readings {
        let hypothesis = supposing(runner, function, callee, lesson)?;
        if hypothesis.can_pass(
            function,
            &hypothesis.variants(function, &[]),
            &simplest(function),
        )? {
            passing.push(hypothesis);
        } else {
            failing.push(hypothesis);
        }
    }
    if passing.len() == 1 {
        return Ok(passing.pop());
    }
    let left = if passing.is_empty() { failing } else { passing };
    Ok(best_of(left, function)?.map(|(hypothesis, _)| hypothesis))
}

/// How a routine does in a function's simplest case.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TrialResult {
    /// It runs, and does something else.
    None,
    /// It crashes or hangs, which tells nothing.
    Unknown,
    Alike,
}

fn likeness(hypothesis: &CaseRunner<'_>, function: Function) -> anyhow::Result<TrialResult> {
    let mut best = TrialResult::None;
    let mut variants = hypothesis.variants(function, &[]);
    // An `add_card` that lays books would do the work for any routine.
    variants.retain(|variant| function != Function::CheckAddBook || variant.fill == Fill::Directly);
    for variant in variants {
        let observed = hypothesis.run(Trial::plain(function, &variant), &simplest(function))?;
        // `count_books` gives seven for seven books, where `game_over` gives one.
        let gives_another_answer = function == Function::GameOver && !observed.flaws.is_empty();
        match observed.outcome {
            Ok(()) if !gives_another_answer => return Ok(TrialResult::Alike),
            Err(failure) if failure.is_fatal() && observed.was_called => {
                best = TrialResult::Unknown
            }
            _ => {}
        }
    }
    Ok(best)
}

/// The routine that does the function's work under another name. One that does only part of it, or
/// has the template's very signature and cannot be tried, is a lookalike.
fn substitute<'a>(
    runner: &CaseRunner<'a>,
    function: Function,
    lesson: Discovery,
    lookalikes: &mut Lookalikes,
) -> anyhow::Result<Option<CaseRunner<'a>>> {
    let (adapter, template) = (&runner.adapter, runner.adapter.as_in_the_template(function));
    let mut routines = adapter.spare_routines().map(|place| adapter.program.routine(place));
    let mut lookalike = routines
        .find(|routine| routine.has_in_its_name(function))
        .map(|routine| routine.text.clone());
    let mut alike = Vec::new();
    for callee in adapter.substitutes(function) {
        let (text, has_its_signature) =
            (callee.routine.text.clone(), callee.routine.types().eq(template.types()));
        let hypothesis = supposing(runner, function, callee, lesson)?;
        match likeness(&hypothesis, function)? {
            TrialResult::Alike => alike.push(hypothesis),
            TrialResult::Unknown if has_its_signature => lookalike = lookalike.or(Some(text)),
            TrialResult::Unknown | TrialResult::None => {}
        }
    }
    if let Some((hypothesis, attempt)) = best_of(alike, function)? {
        let Callee { routine, signature, .. } = hypothesis.adapter.callee(function);
        let takes_what_it_should = signature.as_ref().is_some_and(|signature| {
            let players = signature.roles.iter().filter(|role| role.who().is_some()).count();
            !signature.is_guessed && (function != Function::Transfer || players == 2)
        });
        let does_most = 2 * attempt.passed() > attempt.outcomes.len();
        // A helper that only finds a book, or only records one, leaves the rest to its caller.
        let does_a_part = [Flaw::BookStaysInHand, Flaw::BookNotRecorded]
            .iter()
            .any(|flaw| attempt.flaws.contains_key(flaw));
        if !does_a_part
            && ((takes_what_it_should && does_most) || routine.has_in_its_name(function))
        {
            return Ok(Some(hypothesis));
        }
        if takes_what_it_should || does_most {
            lookalike = Some(routine.text.clone());
        }
    }
    lookalikes.extend(lookalike.map(|text| (function, text)));
    Ok(None)
}
