//! The functions that could not be called. What is absent or does not compile fails, and what may be
//! there is left to a person.

use super::conventions::Lookalikes;
use crate::{
    observe::{
        adapter::Adapter,
        build::{Built, Uncompiled},
        submission::is_named,
    },
    rubric::{Function, Observation, Origin, Topic, Verdict},
};

/// The template's file for the function, if it does not compile.
pub fn uncompiled_file<'a>(built: &'a Built<'_>, function: Function) -> Option<&'a Uncompiled> {
    built.uncompiled.iter().find(|file| is_named(&file.source, &[function.file()]))
}

pub fn observations(
    functions: &[Function],
    built: &Built<'_>,
    adapter: Option<&Adapter<'_>>,
    lookalikes: &Lookalikes,
) -> Vec<Observation> {
    let mut seen: Vec<Observation> = Vec::new();
    for &function in functions {
        let observation = observation(function, built, adapter, lookalikes);
        // The functions of a file that does not compile share one observation.
        match seen.iter_mut().find(|known| {
            known.message == observation.message && known.checks[0].part() == function.part()
        }) {
            Some(known) => known.checks.extend(observation.checks),
            None => seen.push(observation),
        }
    }
    seen
}

fn observation(
    function: Function,
    built: &Built<'_>,
    adapter: Option<&Adapter<'_>>,
    lookalikes: &Lookalikes,
) -> Observation {
    let (name, file, checks) =
        (function.name(), function.file(), || Topic::Function(function).checks());
    let unsure = |message| Observation::of_all(checks(), Verdict::Unsure, message);
    let failed = |message| Observation::of_all(checks(), Verdict::Failed, message);

    if let Some(adapter) = adapter.filter(|adapter| adapter.is_defined(function)) {
        let text = &adapter.callee(function).routine.text;
        return unsure(format!(
            "{name}: the grader cannot call it or read what it works on: {text}"
        ));
    }
    if built.borrowing.stubs.contains(name) {
        let message = format!("{name} is not written yet: it is still the starter's stub");
        return Observation { origin: Origin::Stub, ..failed(message) };
    }
    match (uncompiled_file(built, function), &built.linked, lookalikes.get(&function)) {
        (Some(uncompiled), ..) if built.made.is_ok() && uncompiled.was_made => unsure(format!(
            "{file}: make compiles it, but the grader cannot; {}",
            uncompiled.refusal.reason
        )),
        (Some(uncompiled), ..) => uncompiled.refusal.observation(
            checks(),
            &format!("{file} does not compile"),
            &built.sources,
        ),
        (_, Some(Err(refusal)), _) if built.made.is_ok() => {
            unsure(format!("make links the code, but the grader cannot; {}", refusal.reason))
        }
        (_, Some(Err(refusal)), _) => {
            refusal.observation(checks(), &format!("{file} cannot be linked"), &built.sources)
        }
        (.., Some(text)) => unsure(format!(
            "{name} is not defined under this name, and the grader cannot tell whether this function does its work: {text}"
        )),
        _ if built.made.is_ok()
            && built.uncompiled.iter().any(|uncompiled| uncompiled.was_made) =>
        {
            unsure(format!("{name}: it may be in a file that make compiles and the grader cannot"))
        }
        _ => failed(format!("{name} is not defined in any file")),
    }
}
