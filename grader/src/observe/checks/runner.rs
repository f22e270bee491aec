//! Running one case in a new process.

use std::{cell::Cell, io, rc::Rc};

use anyhow::bail;

use super::{
    case::Case,
    fixture::{Fault, Fixture, Memory, Plan, Scene},
    variant::{Conventions, SetupVariant},
};
use crate::{
    observe::{
        adapter::{Adapter, CardLayout, Images},
        build::{Built, toolkit::SANITIZER_STARTS},
        probe::{Error, Failure, Image, LOST, Launch, Probe, sanitizer},
        process::{CpuBudget, Limits, Shortage},
    },
    rubric::{Flaw, Function, Part, Slip},
};

/// A copy is a hypothesis about the submission, to be tried and then kept or dropped.
#[derive(Clone)]
pub struct CaseRunner<'a> {
    pub built: &'a Built<'a>,
    images: &'a Images,
    /// One for each function.
    cpu_budget: Rc<[CpuBudget; Function::ALL.len()]>,
    /// The program that the last case was forked from.
    original: Rc<Cell<Option<Probe>>>,
    /// It has a layout for cards.
    pub adapter: Adapter<'a>,
    pub conventions: Conventions,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Judging,
    /// Nothing is held against the submission, so every function may have a spy.
    Learning,
    /// Nothing is held against the submission, and a hang is not waited out.
    Glancing,
}

/// One run of one case.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub function: Function,
    pub variant: &'a SetupVariant,
    pub memory: Memory,
    /// For `rand`.
    pub seed: usize,
    pub purpose: Purpose,
}

pub struct Observed<T = ()> {
    pub outcome: Result<T, Failure>,
    /// The set-up went well, and the function under test was called.
    pub was_called: bool,
    /// How the case stood at its end.
    pub scene: Scene,
    pub flaws: Vec<(Flaw, Fault)>,
    pub reports: Vec<sanitizer::Report>,
}

impl<'a> Trial<'a> {
    pub fn plain(function: Function, variant: &'a SetupVariant) -> Trial<'a> {
        Trial { function, variant, memory: Memory::Zeroed, seed: 0, purpose: Purpose::Judging }
    }

    pub fn for_purpose(self, purpose: Purpose) -> Trial<'a> {
        Trial { purpose, ..self }
    }
}

impl<'a> CaseRunner<'a> {
    /// `None` if the submission's cards cannot be read.
    pub fn new(
        built: &'a Built<'a>,
        images: &'a Images,
        adapter: Adapter<'a>,
    ) -> Option<CaseRunner<'a>> {
        adapter.layouts.card.as_ref()?;
        let conventions = Conventions::of_the_template();
        Some(CaseRunner {
            built,
            images,
            cpu_budget: Rc::default(),
            original: Rc::default(),
            adapter,
            conventions,
        })
    }

    pub fn show_progress(&self, doing: &str) {
        (self.built.progress)(doing);
    }

    pub fn card(&self) -> &CardLayout {
        self.adapter.layouts.card.as_ref().expect("a runner is made only where there is a card")
    }

    /// The grader stands in for what is missing, and for `faulty`.
    pub fn variants(&self, function: Function, faulty: &[Function]) -> Vec<SetupVariant> {
        let is_replaced = |other: &Function| {
            *other != function && (!self.adapter.is_defined(*other) || faulty.contains(other))
        };
        let stand_ins = Vec::from_iter(Fixture::REPLACEABLE.into_iter().filter(is_replaced));
        let mut variants =
            self.conventions.variants(&self.adapter, self.card(), function, &stand_ins);
        // Where the grader cannot make a hand, no other guess would help.
        if function.part() == Part::Player
            && function != Function::AddCard
            && !self.can_fill_a_hand()
        {
            variants.truncate(1);
        }
        variants
    }

    pub fn can_fill_a_hand(&self) -> bool {
        self.conventions.knows_the_hand
            || self.adapter.layouts.player.as_ref().is_some_and(|player| player.is_plain())
    }

    pub fn can_sanitize(&self, trial: Trial<'_>) -> anyhow::Result<bool> {
        Ok(self.images.sanitized(&self.adapter, &self.spied(trial))?.is_some())
    }

    fn spied(&self, trial: Trial<'_>) -> Vec<Function> {
        let mut spied = trial.variant.spied();
        spied.retain(|&function| self.adapter.is_defined(function));
        match trial.purpose {
            Purpose::Learning => spied = Function::ALL.to_vec(),
            // The grader's own call goes past this spy, and with it the faulty functions share one program.
            _ if !spied.is_empty() && Fixture::REPLACEABLE.contains(&trial.function) => {
                spied.push(trial.function)
            }
            _ => {}
        }
        spied
    }

    fn image(&self, trial: Trial<'_>) -> anyhow::Result<Rc<Image>> {
        let spied = self.spied(trial);
        if trial.memory == Memory::Sanitized
            && let Some(image) = self.images.sanitized(&self.adapter, &spied)?
        {
            return Ok(image);
        }
        self.images.plain(&self.adapter, &spied)
    }

    pub fn run(&self, trial: Trial<'_>, case: &Case) -> anyhow::Result<Observed> {
        self.observe(trial, |fixture| {
            (fixture.scene.given, fixture.scene.should) = (case.given.clone(), case.should.clone());
            (case.run)(fixture)
        })
    }

    /// Whether the case passes in some way.
    pub fn can_pass(
        &self,
        function: Function,
        variants: &[SetupVariant],
        case: &Case,
    ) -> anyhow::Result<bool> {
        for variant in variants {
            if self.run(Trial::plain(function, variant), case)?.outcome.is_ok() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The trial's program, held before `main`. The last one is used again if it is the same.
    fn launch(&self, trial: Trial<'_>) -> anyhow::Result<Launch> {
        let (image, submission) = (self.image(trial)?, self.built.submission);
        if let Some(probe) = self.original.take().filter(|probe| Rc::ptr_eq(&probe.image, &image)) {
            return Ok(Launch::Ready(Box::new(probe)));
        }
        for _ in 0..SANITIZER_STARTS {
            let command = self.built.toolkit.program(&image.path, &submission.root, image.limits);
            match Probe::launch(command, image.clone(), &submission.confinement)? {
                // The plain program has started, so the fault is not the submission's.
                Launch::Failed(_) if matches!(image.limits, Limits::Sanitized) => {}
                launch => return Ok(launch),
            }
        }
        Err(io::Error::from(Shortage::Sanitizer).into())
    }

    /// Sets a fixture up, and does `work` on it.
    pub fn observe<T>(
        &self,
        trial: Trial<'_>,
        work: impl FnOnce(&mut Fixture<'_>) -> Result<T, Error>,
    ) -> anyhow::Result<Observed<T>> {
        let mut probe = match self.launch(trial)? {
            Launch::Ready(probe) => probe,
            Launch::Failed(stop) => {
                let outcome = Err(Failure::Stopped(stop));
                return Ok(Observed {
                    outcome,
                    was_called: false,
                    flaws: Vec::new(),
                    scene: Scene::default(),
                    reports: Vec::new(),
                });
            }
        };
        let short = CpuBudget::short();
        let plan = Plan {
            built: self.built,
            adapter: &self.adapter,
            card: self.card(),
            conventions: &self.conventions,
            function: trial.function,
            variant: trial.variant,
            memory: trial.memory,
            cpu_budget: match trial.purpose {
                Purpose::Glancing => &short,
                Purpose::Judging | Purpose::Learning => &self.cpu_budget[trial.function.index()],
            },
        };
        probe.fork(trial.seed)?;
        let mut fixture = Fixture::new(plan, *probe);
        let outcome = match fixture.set_up().and_then(|()| work(&mut fixture)) {
            Ok(value) => Ok(value),
            Err(Error::Submission(Failure::Wrong(_))) if !fixture.probe.is_alive() => bail!(LOST),
            Err(Error::Submission(failure)) => Err(failure),
            Err(Error::Grader(error)) => return Err(error),
        };
        let reports =
            sanitizer::reports(&fixture.probe.terminal.take_output(), &fixture.probe.image)?;
        let Fixture { probe, mut scene, flaws, tests, .. } = fixture;
        if matches!(outcome, Err(Failure::Crash { .. })) && probe.has_followed_null() {
            scene.slip = Some(Slip::NullPointer);
        }
        self.original.set(probe.back_to_the_original()?);
        Ok(Observed { outcome, was_called: tests > 0, scene, flaws, reports })
    }
}
