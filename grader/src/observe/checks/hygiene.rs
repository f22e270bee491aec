//! Faults of memory that a function gets away with in a plain run.

use super::{
    attempt::{Attempt, Outcome},
    case::{Case, Cases},
    cases::required_of,
    fixture::Memory,
    runner::{CaseRunner, Trial},
};
use crate::{
    observe::probe::{Failure, sanitizer::Report},
    rubric::{Check, Flaw, Function, Observation, Site, Topic, Verdict, place},
};

/// The cases of a check that are run again. Later ones take the same paths with other ranks.
const CASES_AGAIN: usize = 2;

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

/// Looks for the faults that plain runs hide, and remembers which it has told of.
pub struct Inspector<'a> {
    runner: &'a CaseRunner<'a>,
    /// The line of each of the sanitizer's reports.
    reported: Vec<Site>,
    /// The functions that fail a check by misusing memory. Rubbish in it would only show that again.
    explained: Vec<Function>,
    /// Where the blocks that leak were allocated.
    leaks: Vec<Vec<Site>>,
}

impl<'a> Inspector<'a> {
    pub fn new(runner: &'a CaseRunner<'a>) -> Inspector<'a> {
        Inspector { runner, reported: Vec::new(), explained: Vec::new(), leaks: Vec::new() }
    }

    /// Runs the passing cases again, on dirty memory and under the sanitizer. The messages do not
    /// name their function.
    pub fn inspect(
        &mut self,
        function: Function,
        attempt: &Attempt,
    ) -> anyhow::Result<Vec<Observation>> {
        let mut seen: Vec<Observation> = Vec::new();
        for cases in required_of(function) {
            for seed in passed_cases(&cases, attempt) {
                let (trial, case) =
                    (Trial { seed, ..Trial::plain(function, &attempt.way) }, &cases.cases[seed]);
                if seen.iter().all(|known| known.verdict != Verdict::Flawed(Flaw::Uninitialised)) {
                    seen.extend(self.on_dirty_memory(trial, cases.check, case)?);
                }
                seen.extend(self.under_the_sanitizer(trial, cases.check, case)?);
            }
        }
        Ok(seen)
    }

    fn on_dirty_memory(
        &mut self,
        trial: Trial<'_>,
        check: Check,
        case: &Case,
    ) -> anyhow::Result<Vec<Observation>> {
        let observed = self.runner.run(Trial { memory: Memory::Dirty, ..trial }, case)?;
        let flawed = |flaw, happened| {
            Observation::new(
                check,
                Verdict::Flawed(flaw),
                format!("{}; {happened}", case.description),
            )
        };
        let mut seen = Vec::new();
        match observed.outcome {
            Err(_) if self.explained.contains(&trial.function) => {}
            Err(failure) => {
                let happened = format!(
                    "it works only while uninitialised memory holds zeros, and otherwise {failure}"
                );
                seen.push(Observation {
                    sites: failure.sites().to_vec(),
                    ..flawed(Flaw::Uninitialised, happened)
                });
            }
            // Where a `return` is missing, clang gives what lies on the stack, and gcc a register.
            Ok(()) => {
                let results =
                    observed.flaws.into_iter().filter(|(flaw, _)| *flaw == Flaw::WrongResult);
                seen.extend(results.map(|(flaw, happened)| flawed(flaw, happened)));
            }
        }
        // `reset_player` has a check of its own for leaks.
        let leak = observed
            .leak
            .filter(|sites| trial.function != Function::Reset && !self.leaks.contains(sites));
        if let Some(sites) = leak {
            let what = match &sites[..] {
                [] => "the memory of a card that leaves the hand".to_owned(),
                sites => format!("what is allocated{}", place(sites)),
            };
            seen.push(flawed(Flaw::Leak, format!("that is done, but it leaks {what}")));
            self.leaks.push(sites);
        }
        Ok(seen)
    }

    /// Each report that lies in one of the assignment's functions, with the innermost of those.
    fn reports(&self, trial: Trial<'_>, case: &Case) -> anyhow::Result<Vec<(Report, Function)>> {
        if !self.runner.can_sanitize(trial)? {
            return Ok(Vec::new());
        }
        let is_in = |site: &Site, function| {
            self.runner.adapter.callee(function).routine.name == site.function
        };
        let with_its_function = |report: Report| {
            let function = report.sites.iter().find_map(|site| {
                Function::ALL.into_iter().find(|&function| is_in(site, function))
            })?;
            Some((report, function))
        };
        let reports = self.runner.run(Trial { memory: Memory::Sanitized, ..trial }, case)?.reports;
        Ok(reports.into_iter().filter_map(with_its_function).collect())
    }

    fn under_the_sanitizer(
        &mut self,
        trial: Trial<'_>,
        check: Check,
        case: &Case,
    ) -> anyhow::Result<Vec<Observation>> {
        let mut seen = Vec::new();
        for (report, culprit) in self.reports(trial, case)? {
            if self.reported.contains(&report.sites[0]) {
                continue;
            }
            self.reported.push(report.sites[0].clone());
            let verdict = Verdict::Flawed(Flaw::BadAccess);
            let observation = if culprit == trial.function {
                Observation::new(
                    check,
                    verdict,
                    format!("{}; that is done, but with {report}", case.description),
                )
            } else {
                let message =
                    format!("in a check of {}: expected no fault; {report}", trial.function.name());
                Observation::of_all(Topic::Function(culprit).checks().take(1), verdict, message)
            };
            seen.push(Observation { sites: report.sites, ..observation });
        }
        Ok(seen)
    }

    /// The misuse of memory that made a case fail, if the sanitizer sees one.
    pub fn explain(
        &mut self,
        trial: Trial<'_>,
        case: &Case,
        failure: &Failure,
    ) -> anyhow::Result<Option<Report>> {
        let has_crashed = matches!(failure, Failure::Crash { .. });
        if !has_crashed && !matches!(failure, Failure::Wrong(_)) {
            return Ok(None);
        }
        let reports = self.reports(trial, case)?;
        let its_own = || reports.iter().filter(|(_, culprit)| *culprit == trial.function);
        let is_a_cause = |(report, _): &&(Report, Function)| !report.is_fatal;
        let cause =
            its_own().find(is_a_cause).or(reports.iter().filter(|_| has_crashed).rfind(is_a_cause));
        self.reported.extend(its_own().chain(cause).map(|(report, _)| report.sites[0].clone()));
        self.explained.extend(cause.map(|_| trial.function));
        Ok(cause.map(|(report, _)| report.clone()))
    }
}
