//! The `player` and `deck` parts: each function, called as it was declared.
//!
//! `conventions` learns how the submission works. Each of the `cases` then runs on a `fixture` in each
//! `variant` that is left, `attempt` keeps the best, and `accounts` says what went wrong in it.

mod accounts;
mod attempt;
mod case;
mod cases;
mod conventions;
mod fixture;
mod hygiene;
mod runner;
mod slips;
mod uncalled;
mod variant;

use std::collections::BTreeMap;

use attempt::{Attempt, Outcome};
use conventions::Lookalikes;
use fixture::Fixture;
pub use fixture::names;
use runner::{CaseRunner, Trial};

use crate::{
    observe::{
        adapter::{Adapter, Images, Keys, Notation, TENS},
        build::Built,
    },
    rubric::{Check, Flaw, Function, Observation, Topic, Verdict},
};

/// What the checks have learnt that the referee needs.
pub struct LearntByChecks<'a> {
    pub adapter: Adapter<'a>,
    pub images: &'a Images,
    /// What `user_play` takes for a ten.
    pub typed_ten: Option<&'static str>,
    pub keys: Keys,
    /// How `computer_play` spells the rank that it returns.
    pub computer_notation: Notation,
}

/// Checks the `wanted` functions. `images` are those of the built program, if there is one.
pub fn observe<'a>(
    built: &'a Built<'a>,
    images: Option<&'a Images>,
    wanted: &[Function],
) -> anyhow::Result<(Vec<Observation>, Option<LearntByChecks<'a>>)> {
    let mut learnt = built.program().zip(images).map(|(program, images)| LearntByChecks {
        adapter: Adapter::guess(program),
        images,
        typed_ten: None,
        keys: Keys::Capitals,
        computer_notation: Notation::AsInCards,
    });
    let (mut seen, mut uncalled, mut lookalikes) = (Vec::new(), wanted.to_vec(), Lookalikes::new());
    if let Some(learnt) = &mut learnt
        && let Some(mut runner) = CaseRunner::new(built, learnt.images, learnt.adapter.clone())
    {
        lookalikes = conventions::learn(&mut runner)?;
        let attempts = attempt_all(&mut runner, wanted)?;
        uncalled.retain(|function| !attempts.contains_key(function));
        seen = accounts::observations(&runner, &attempts)?;
        seen.extend(remarks(&runner, &attempts)?);
        if let Some(attempt) = attempts.get(&Function::UserPlay)
            && let Outcome::Passed(case) = attempt.outcomes[&Check::UserTen]
        {
            let typed = runner.conventions.keys.in_place_of(TENS[case]);
            seen.extend(slips::input_left_unread(&runner, &attempt.variant, typed)?);
            learnt.typed_ten = Some(typed);
            if typed != "10" {
                seen.push(slips::ten_typed_otherwise(&runner, typed));
            }
        }
        if let Some(attempt) = attempts.get(&Function::ComputerPlay) {
            learnt.computer_notation = attempt.variant.notation;
        }
        seen.extend(slips::ten_without_room(&runner));
        learnt.keys = runner.conventions.keys;
        learnt.adapter = runner.adapter;
    }
    seen.extend(uncalled::observations(
        &uncalled,
        built,
        learnt.as_ref().map(|learnt| &learnt.adapter),
        &lookalikes,
    ));
    Ok((seen, learnt))
}

/// The best attempt of each wanted function that can be called. One that fails is tried again with
/// the grader's own versions of the faulty functions that it may call, so that a fault costs once.
fn attempt_all(
    runner: &mut CaseRunner<'_>,
    wanted: &[Function],
) -> anyhow::Result<BTreeMap<Function, Attempt>> {
    let mut attempts: BTreeMap<Function, Attempt> = BTreeMap::new();
    if let Some(mut shuffle) = attempt::best(runner, Function::Shuffle, &[])? {
        conventions::weigh_the_shuffle(runner, &mut shuffle)?;
        attempts.insert(Function::Shuffle, shuffle);
    }
    attempts.retain(|function, _| wanted.contains(function));
    let rest = wanted.iter().copied().filter(|&function| function != Function::Shuffle);
    attempts.extend(best_of_each(runner, rest, &[])?);
    hygiene::inspect(runner, &mut attempts)?;
    if attempts.values().all(Attempt::is_perfect) {
        return Ok(attempts);
    }

    let unwanted = Fixture::REPLACEABLE.into_iter().filter(|function| !wanted.contains(function));
    let mut unwanted = best_of_each(runner, unwanted, &[])?;
    hygiene::inspect(runner, &mut unwanted)?;
    let faulty = attempts.iter().chain(&unwanted).filter(|(_, attempt)| !attempt.is_perfect());
    let faulty = Vec::from_iter(faulty.map(|(&function, _)| function));
    conventions::learn_the_results(runner, &faulty)?;
    let may_rest_on_another = |function: &Function| {
        wanted.contains(function)
            && faulty.iter().any(|other| other != function && Fixture::REPLACEABLE.contains(other))
    };
    let mut retried =
        best_of_each(runner, faulty.iter().copied().filter(may_rest_on_another), &faulty)?;
    hygiene::inspect(runner, &mut retried)?;
    retried.retain(|function, attempt| attempt.merit() >= attempts[function].merit());
    let frees = |attempts: &BTreeMap<Function, Attempt>| {
        Some(attempts.get(&Function::Reset)?.passes(Check::ResetFrees))
    };
    let leaks_through_another = (frees(&attempts), frees(&retried)) == (Some(false), Some(true));
    attempts.extend(retried);
    // The point that `reset_player` would lose is lost where the `free` is missing.
    if leaks_through_another
        && let Some(remove) = attempts.get_mut(&Function::RemoveCard)
        && let Some(leak) = remove.flaws.remove(&Flaw::Leak)
    {
        remove.flaws.insert(Flaw::LeakUnderReset, leak);
    }
    Ok(attempts)
}

fn best_of_each(
    runner: &CaseRunner<'_>,
    functions: impl Iterator<Item = Function>,
    faulty: &[Function],
) -> anyhow::Result<BTreeMap<Function, Attempt>> {
    let mut attempts = BTreeMap::new();
    for function in functions {
        attempts
            .extend(attempt::best(runner, function, faulty)?.map(|attempt| (function, attempt)));
    }
    Ok(attempts)
}

/// What the reader should know of how the functions were checked.
fn remarks(
    runner: &CaseRunner<'_>,
    attempts: &BTreeMap<Function, Attempt>,
) -> anyhow::Result<Vec<Observation>> {
    let mut remarks = Vec::new();
    let mut unsanitized: BTreeMap<_, Vec<Check>> = BTreeMap::new();
    for (&function, attempt) in attempts {
        let (routine, checks) =
            (&runner.adapter.callee(function).routine, Topic::Function(function).checks());
        if !routine.is_named(function) {
            let message = format!(
                "{}: no function has this name, so {} was checked in its place",
                function.name(),
                routine.name
            );
            remarks.push(Observation::new(
                Topic::Function(function).first_check(),
                Verdict::Remark,
                message,
            ));
        }
        if let Some(warning) = runner.built.warnings.of_a_missing_return(&routine.name)
            && attempt.is_perfect()
        {
            let message = format!(
                "{}: it passes, but may end without a `return`, so its result is right only by luck. Another compiler or -O2 may change it",
                function.name()
            );
            let remark =
                Observation::new(Topic::Function(function).first_check(), Verdict::Remark, message);
            remarks.push(Observation { compiler_warning: Some(warning), ..remark });
        }
        if !runner.can_sanitize(Trial::plain(function, &attempt.variant))? {
            unsanitized.entry(function.part()).or_default().extend(checks.take(1));
        }
    }
    let message = "checked without the address sanitizer, so memory faults may have gone unseen";
    remarks.extend(
        unsanitized
            .into_values()
            .map(|checks| Observation::of_all(checks, Verdict::Remark, message)),
    );
    Ok(remarks)
}
