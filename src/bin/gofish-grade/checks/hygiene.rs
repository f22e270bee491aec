//! Faults of memory that a function gets away with in a plain run.

use std::{collections::BTreeSet, io};

use super::{
    attempt::{Attempt, Verdict},
    check::{Case, Check, Flaw, Passes},
    lab::{Failure, Lab, Trial},
    way::Mode,
};
use crate::{
    adapter::Function,
    probe::{Fault, Frame, place},
};

/// The cases of a check that are run again. Later ones take the same paths with other ranks.
const CASES_AGAIN: usize = 2;
/// The reports of one run that are read. Later ones follow from these.
const SIGHTING_LIMIT: usize = 4;

/// A flaw, the function to blame, and the account of it.
pub struct Blame {
    pub function: Function,
    pub flaw: Flaw,
    pub message: String,
}

/// A report of the sanitizer's that lies in one of the assignment's functions.
struct Sighting {
    address: u64,
    account: String,
    culprit: Function,
    is_fatal: bool,
}

/// The innermost of the assignment's functions among the frames.
fn culprit(lab: &Lab<'_>, frames: &[Frame]) -> Option<Function> {
    let adapter = &lab.probed.adapter;
    let is_in = |frame: &Frame, function| adapter.entry(function).routine.name == frame.function;
    frames
        .iter()
        .find_map(|frame| Function::ALL.into_iter().find(|&function| is_in(frame, function)))
}

/// The cases that passed and are worth running again, each with its seed.
fn passed_cases<'a>(checks: &'a [Check], attempt: &Attempt) -> Vec<(usize, &'a Case)> {
    let mut cases = Vec::new();
    for (check, verdict) in checks.iter().zip(&attempt.verdicts) {
        let places = match *verdict {
            Verdict::Passed(last) if check.passes == Passes::InOneCase => last..last + 1,
            Verdict::Passed(last) => 0..last + 1,
            Verdict::Failed { case, .. } if check.passes != Passes::InOneCase => 0..case,
            _ => 0..0,
        };
        cases.extend(places.take(CASES_AGAIN).map(|place| (place, &check.cases[place])));
    }
    cases
}

/// Looks for the faults that plain runs hide, and remembers which it has told of.
pub struct Inspector<'a> {
    lab: &'a Lab<'a>,
    /// The innermost address of each of the sanitizer's reports.
    reported: BTreeSet<u64>,
    /// Where the blocks that leak were allocated.
    leaks: BTreeSet<Vec<u64>>,
}

impl<'a> Inspector<'a> {
    pub fn new(lab: &'a Lab<'a>) -> Inspector<'a> {
        Inspector { lab, reported: BTreeSet::new(), leaks: BTreeSet::new() }
    }

    /// Runs the passing cases again, on dirty memory and under the sanitizer.
    pub fn inspect(
        &mut self,
        function: Function,
        checks: &[Check],
        attempt: &Attempt,
    ) -> io::Result<Vec<Blame>> {
        let mut blames = Vec::new();
        for (seed, case) in passed_cases(checks, attempt) {
            let trial = Trial { seed, ..Trial::plain(function, &attempt.way) };
            if blames.iter().all(|blame: &Blame| blame.flaw != Flaw::Uninitialised) {
                blames.extend(self.on_dirty_memory(trial, case)?);
            }
            blames.extend(self.under_the_sanitizer(trial, case)?);
        }
        Ok(blames)
    }

    fn on_dirty_memory(&mut self, trial: Trial<'_>, case: &Case) -> io::Result<Vec<Blame>> {
        let observed = self.lab.run(Trial { mode: Mode::Dirty, ..trial }, case)?;
        let blame = |flaw, happened| Blame {
            function: trial.function,
            flaw,
            message: format!("{}; {happened}", case.description),
        };
        let mut blames = Vec::new();
        if let Err(failure) = observed.outcome {
            let otherwise = self.lab.describe(&failure)?;
            let happened = format!(
                "it works only while uninitialised memory holds zeros, and otherwise {otherwise}"
            );
            blames.push(blame(Flaw::Uninitialised, happened));
        }
        // `reset_player` has a check of its own for leaks.
        let leak = observed.leak.filter(|_| trial.function != Function::Reset);
        if let Some(site) = leak.filter(|site| self.leaks.insert(site.clone())) {
            let what = match &self.lab.frames(Mode::Dirty, &site)?[..] {
                [] => "the memory of a card that leaves the hand".to_owned(),
                frames => format!("what is allocated{}", place(frames)),
            };
            blames.push(blame(Flaw::Leak, format!("that is done, but it leaks {what}")));
        }
        Ok(blames)
    }

    /// Each new report, with its account and the function to blame.
    fn reports(&self, trial: Trial<'_>, case: &Case) -> io::Result<Vec<Sighting>> {
        if self.lab.probed.sanitized.is_none() {
            return Ok(Vec::new());
        }
        let mut sightings: Vec<Sighting> = Vec::new();
        for report in self.lab.run(Trial { mode: Mode::Sanitized, ..trial }, case)?.reports {
            let Some(&address) = report.trace.first() else { continue };
            if sightings.len() < SIGHTING_LIMIT
                && sightings.iter().all(|known| known.address != address)
            {
                let frames = self.lab.frames(Mode::Sanitized, &report.trace)?;
                let account = format!("{}{}", report.fault, place(&frames));
                let is_fatal = report.is_fatal;
                sightings.extend(culprit(self.lab, &frames).map(|culprit| Sighting {
                    address,
                    account,
                    culprit,
                    is_fatal,
                }));
            }
        }
        Ok(sightings)
    }

    fn under_the_sanitizer(&mut self, trial: Trial<'_>, case: &Case) -> io::Result<Vec<Blame>> {
        let mut blames = Vec::new();
        for Sighting { address, account, culprit, .. } in self.reports(trial, case)? {
            let message = if culprit == trial.function {
                format!("{}; that is done, but with {account}", case.description)
            } else {
                format!("in a check of {}: expected no fault; {account}", trial.function.name())
            };
            if self.reported.insert(address) {
                blames.push(Blame { function: culprit, flaw: Flaw::Memory, message });
            }
        }
        Ok(blames)
    }

    /// What happened in a case that failed. The sanitizer may know the cause.
    pub fn explain(
        &mut self,
        trial: Trial<'_>,
        case: &Case,
        failure: &Failure,
    ) -> io::Result<String> {
        let happened = self.lab.describe(failure)?;
        if !matches!(failure, Failure::Wrong(_) | Failure::Fault(Fault::Crash { .. })) {
            return Ok(happened);
        }
        let sightings = self.reports(trial, case)?;
        let own = || sightings.iter().filter(|own| own.culprit == trial.function);
        self.reported.extend(own().map(|own| own.address));
        let crashed = matches!(failure, Failure::Fault(_));
        let cause = own()
            .find(|own| !own.is_fatal)
            .or(sightings.iter().rfind(|own| crashed && !own.is_fatal));
        self.reported.extend(cause.map(|cause| cause.address));
        Ok(cause.map_or(happened.clone(), |cause| format!("{}, and {happened}", cause.account)))
    }
}
