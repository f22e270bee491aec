//! From each function's best attempt to points and findings.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
};

use super::{
    attempt::{Attempt, Verdict, run_check},
    bench::Bench,
    cases::{checks_of, worth},
    check::{Check, Flaw},
    hygiene::{Blame, Inspector},
    lab::{Lab, Trial},
    scored_checks,
};
use crate::{
    adapter::Function,
    marks::{Marks, Part},
    probe::without_callers,
    topic::Topic,
};

/// What faults of memory that change no result may cost in one part. They tend to share a cause,
/// such as a rank's array with no room for its NUL.
const HIDDEN_FAULT_POINTS: u32 = 2;

struct Scorer<'a> {
    lab: &'a Lab<'a>,
    inspector: Inspector<'a>,

    marks: &'a mut Marks,
}

pub fn mark(
    lab: &Lab<'_>,
    attempts: &BTreeMap<Function, Attempt>,
    marks: &mut Marks,
) -> io::Result<()> {
    let mut scorer = Scorer { lab, inspector: Inspector::new(lab), marks };
    let mut blames = Vec::new();
    for (&function, attempt) in attempts {
        if scorer.is_beyond_the_adapter(function, attempt) {
            let text = &lab.probed.adapter.entry(function).routine.text;
            let reason = format!(
                "{}: the grader cannot tell how it is meant to be called: {text}",
                function.name()
            );
            scorer.marks.leave_unchecked(Topic::of(function), worth(function), &reason);
        } else {
            scorer.mark_the_checks(function, attempt)?;
            let own = attempt.flaws.iter().map(|(&flaw, message)| Blame {
                function,
                flaw,
                message: message.clone(),
            });
            blames.extend(own);
        }
    }
    // Those that others call come first, so that a fault is told of where it is made.
    let mut in_order = Vec::from_iter(attempts);
    in_order.sort_by_key(|(function, _)| !Bench::REPLACEABLE.contains(function));
    for (&function, attempt) in in_order {
        blames.extend(scorer.inspector.inspect(function, &scored_checks(function), attempt)?);
    }
    scorer.mark_the_flaws(blames);
    for (&function, attempt) in attempts.iter().filter(|(_, attempt)| attempt.passes_anything()) {
        scorer.warn_of_courtesies(function, attempt)?;
    }
    Ok(())
}

impl Scorer<'_> {
    /// A function that passes nothing is only at fault if the grader knows what it wants.
    fn is_beyond_the_adapter(&self, function: Function, attempt: &Attempt) -> bool {
        let adapter = &self.lab.probed.adapter;
        let is_guessed =
            adapter.signature(function).is_some_and(|signature| signature.is_guessed());
        let can_fill_a_hand =
            adapter.layouts.player.as_ref().is_some_and(|player| player.is_plain())
                || adapter.signature(Function::AddCard).is_some();
        !attempt.passes_anything()
            && (is_guessed || (function.part() == Part::Player && !can_fill_a_hand))
    }

    fn deduct(&mut self, function: Function, points: u32, message: &str) {
        self.marks.deduct(Topic::of(function), points, &format!("{}, {message}", function.name()));
    }

    /// Checks that fail in the same way share a finding, and one that depends on them joins the first.
    fn mark_the_checks(&mut self, function: Function, attempt: &Attempt) -> io::Result<()> {
        let checks = scored_checks(function);
        let mut findings: Vec<(String, String)> = Vec::new();
        let mut unearned = 0;
        for (check, verdict) in checks.iter().zip(&attempt.verdicts) {
            match verdict {
                Verdict::Passed(_) => {}
                Verdict::Unearned => unearned += check.points,
                Verdict::Failed { case, failure } => {
                    let trial = Trial { seed: *case, ..Trial::plain(function, &attempt.way) };
                    let case = &check.cases[*case];
                    let happened = without_callers(&self.lab.describe(failure)?).to_owned();
                    let message = match findings.iter().find(|(known, _)| *known == happened) {
                        Some((_, message)) => message.clone(),
                        None => {
                            let explained = self.inspector.explain(trial, case, failure)?;
                            format!("{}; {explained}", case.description)
                        }
                    };
                    self.deduct(function, check.points, &message);
                    findings.push((happened, message));
                }
                Verdict::Unreached { case, failure } => {
                    let reason = format!(
                        "{}, {}; this cannot be set up: {}",
                        function.name(),
                        check.cases[*case].description,
                        self.lab.describe(failure)?
                    );

                    self.marks.leave_unchecked(Topic::of(function), check.points, &reason);
                }
            }
        }
        if unearned > 0 {
            let message = "where there is nothing to do: that earns its point only beside one of the checks above";
            self.deduct(function, unearned, message);
        }
        Ok(())
    }

    fn mark_the_flaws(&mut self, blames: Vec<Blame>) {
        let mut hidden_faults: BTreeMap<Part, u32> = BTreeMap::new();
        let mut charged: BTreeSet<(Function, Flaw)> = BTreeSet::new();
        // What `add_card` gets wrong shows again wherever a card is added or counted.
        let in_add_card =
            |flaw| blames.iter().any(|own| (own.function, own.flaw) == (Function::AddCard, flaw));
        for Blame { function, flaw, message } in &blames {
            let is_inherited = matches!(flaw, Flaw::HandSize | Flaw::Uninitialised)
                && *function != Function::AddCard
                && in_add_card(*flaw);
            let has_points = self.marks.points_in(Topic::of(*function)) > 0;
            if !is_inherited && has_points && charged.insert((*function, *flaw)) {
                let mut points = flaw.points();
                if matches!(flaw, Flaw::Memory | Flaw::Uninitialised) {
                    let paid = hidden_faults.entry(function.part()).or_insert(0);
                    points = points.min(HIDDEN_FAULT_POINTS - *paid);
                    *paid += points;
                }
                self.deduct(*function, points, message);
            }
        }
    }

    /// What the assignment does not ask for, and a careful solution does.
    fn warn_of_courtesies(&mut self, function: Function, attempt: &Attempt) -> io::Result<()> {
        let courtesies: Vec<Check> =
            checks_of(function).into_iter().filter(|check| check.points == 0).collect();
        for check in courtesies {
            let trial = Trial { is_a_courtesy: true, ..Trial::plain(function, &attempt.way) };
            if let Verdict::Failed { case, failure } =
                run_check(self.lab, trial, &check, &mut BTreeMap::new())?
            {
                let message =
                    format!("{}; {}", check.cases[case].description, self.lab.describe(&failure)?);
                self.deduct(function, 0, &message);
            }
        }
        Ok(())
    }
}
