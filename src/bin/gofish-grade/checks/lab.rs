//! Running one case in a new process.

use std::io;

use super::{
    bench::{Bench, Plan},
    check::{Case, Flaw},
    way::{Mode, Way},
};
use crate::{
    adapter::{Function, Spelling},
    build::Probed,
    build::toolkit::Toolkit,
    probe::{Fault, Frame, Image, Launch, Probe, Trouble, sanitizer},
    process::Patience,
    submission::Submission,
};

pub struct Lab<'a> {
    pub submission: &'a Submission,
    pub toolkit: &'a Toolkit,
    pub probed: &'a Probed,
    pub spelling: Spelling,
    /// `add_card` puts a card at the front.
    pub prepends: bool,
    /// One for each function.
    pub patience: [Patience; Function::ALL.len()],
}

/// One run of one case.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub function: Function,
    pub way: &'a Way,
    pub mode: Mode,
    /// For `rand`.
    pub seed: usize,
    /// No points depend on it, so a hang is not waited out.
    pub is_a_courtesy: bool,
}

/// Why a case failed.
#[derive(Clone, Debug)]
pub enum Failure {
    Fault(Fault),
    Wrong(String),
}

pub struct Observed<T = ()> {
    pub outcome: Result<T, Failure>,
    /// The set-up went well, and the function under test was called.
    pub was_called: bool,
    pub flaws: Vec<(Flaw, String)>,
    /// Where a block was allocated that was then lost.
    pub leak: Option<Vec<u64>>,
    pub reports: Vec<sanitizer::Report>,
}

impl Trial<'_> {
    pub fn plain(function: Function, way: &Way) -> Trial<'_> {
        Trial { function, way, mode: Mode::Plain, seed: 0, is_a_courtesy: false }
    }
}

impl Lab<'_> {
    fn image(&self, mode: Mode) -> &Image {
        match &self.probed.sanitized {
            Some(sanitized) if mode == Mode::Sanitized => sanitized,
            _ => &self.probed.plain,
        }
    }

    pub fn run(&self, trial: Trial<'_>, case: &Case) -> io::Result<Observed> {
        self.observe(trial, &case.run)
    }

    /// Sets a bench up, and does `work` on it.
    pub fn observe<T>(
        &self,
        trial: Trial<'_>,
        work: impl FnOnce(&mut Bench<'_>) -> Result<T, Trouble>,
    ) -> io::Result<Observed<T>> {
        let image = self.image(trial.mode);
        let mut command = self.toolkit.program(&image.path, &self.submission.root, image.limits);
        command.env("GOFISH_GRADE_RUN", trial.seed.to_string());
        let probe = match Probe::launch(command, image, &self.submission.jail)? {
            Launch::Ready(probe) => probe,
            Launch::Failed(stop) => {
                let outcome = Err(Failure::Fault(Fault::Other(stop)));
                return Ok(Observed {
                    outcome,
                    was_called: false,
                    flaws: Vec::new(),
                    leak: None,
                    reports: Vec::new(),
                });
            }
        };
        let short = Patience::short();
        let plan = Plan {
            adapter: &self.probed.adapter,
            spelling: &self.spelling,
            prepends: self.prepends,
            function: trial.function,
            way: trial.way,
            mode: trial.mode,
            patience: if trial.is_a_courtesy {
                &short
            } else {
                &self.patience[trial.function.entry()]
            },
        };
        let mut bench = Bench::new(plan, probe);
        let outcome = match bench.set_up().and_then(|()| work(&mut bench)) {
            Ok(value) => Ok(value),
            Err(Trouble::Fault(fault)) => Err(Failure::Fault(fault)),
            Err(Trouble::Wrong(happened)) => Err(Failure::Wrong(happened)),
            Err(Trouble::Grader(error)) => return Err(error),
        };
        let reports = sanitizer::reports(&bench.probe.terminal.take_output(), &image.path);
        Ok(Observed {
            outcome,
            was_called: bench.tests > 0,
            flaws: bench.flaws,
            leak: bench.leak,
            reports,
        })
    }

    pub fn frames(&self, mode: Mode, trace: &[u64]) -> io::Result<Vec<Frame>> {
        self.image(mode).frames(trace, self.submission)
    }

    /// What happened in a plain run.
    pub fn describe(&self, failure: &Failure) -> io::Result<String> {
        match failure {
            Failure::Wrong(happened) => Ok(happened.clone()),
            Failure::Fault(fault) => {
                fault.describe(&self.probed.plain, &self.probed.adapter, self.submission)
            }
        }
    }
}
