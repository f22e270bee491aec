//! The `gameplay` part: whole games against the submission's program.
//!
//! `opponent` runs the program and `person` answers it, which gives a `record`. `turns` cuts that
//! into turns, which `rules`, `format`, `answers`, `after_the_game` and `unfinished` judge into `verdicts`.

mod after_the_game;
mod answers;
mod format;
mod launches;
mod line;
mod opponent;
mod person;
mod pointing;
mod prompt;
mod quoting;
mod readings;
mod record;
mod rules;
mod script;
mod tally;
mod turns;
mod unfinished;
mod verdicts;
mod watcher;

use std::{
    cell::{OnceCell, RefCell},
    path::Path,
};

use anyhow::bail;
use opponent::{Build, Opponent};
use readings::Reading;
pub use record::Run;
use record::State;
use script::{GAME_RUNS, SHOWN_TEN_RUNS, SPARE_RUNS, WRONG_RANK_RUNS};
pub use script::{LAST_RUN, Script};
use tally::Tally;

use crate::{
    observe::{
        build::{Built, Game},
        checks::LearntByChecks,
        probe::Failure,
        process::CpuBudget,
    },
    rubric::{Check, Observation, Origin, Part, Site, Verdict},
};

pub struct Referee<'a> {
    built: &'a Built<'a>,
    learnt: Option<&'a LearntByChecks<'a>>,
    cpu_budget: CpuBudget,
    reading: OnceCell<Reading>,
    /// The loops in which the plain program hangs too.
    confirmed_loops: RefCell<Vec<Site>>,
}

impl<'a> Referee<'a> {
    pub fn new(built: &'a Built<'a>, learnt: Option<&'a LearntByChecks<'a>>) -> Referee<'a> {
        let known_loops = learnt.map(|learnt| learnt.images.code.endless_loops.clone());
        Referee {
            built,
            learnt,
            cpu_budget: CpuBudget::default(),
            reading: OnceCell::new(),
            confirmed_loops: known_loops.unwrap_or_default(),
        }
    }

    /// The game with nothing of the grader's in it.
    pub fn plain_program(&self) -> anyhow::Result<&'a Path> {
        match (&self.built.game, self.built.program()) {
            (Game::Ours, Some(program)) => Ok(&program.plain),
            (Game::Foreign(path), _) => Ok(path),
            (Game::Unbuilt(refusal), _) => bail!("the game does not build: {}", refusal.reason),
            (Game::Ours, None) => bail!("the game does not build"),
        }
    }

    /// The build that shows the most.
    fn best_build(&self) -> anyhow::Result<Build<'a>> {
        match (&self.built.game, self.learnt) {
            (Game::Ours, Some(learnt)) => Ok(Build::Probed(learnt)),
            _ => self.plain_program().map(Build::Plain),
        }
    }

    /// The suits in memory are the ones that are printed.
    fn knows_suits(&self) -> bool {
        let card = self.learnt.and_then(|learnt| learnt.adapter.layouts.card.as_ref());
        card.is_some_and(|card| card.names_its_suits())
    }

    fn reading(&self) -> anyhow::Result<Reading> {
        if let Some(&reading) = self.reading.get() {
            return Ok(reading);
        }
        let reading = readings::choose(self)?;
        Ok(*self.reading.get_or_init(|| reading))
    }

    pub fn play(&self, number: u32) -> anyhow::Result<Run> {
        self.play_as(self.reading()?, number)
    }

    /// A crash or a hang counts only if the plain program has one too, on the same cards and answers.
    /// If it has none, the grader's own code was to blame, and the run is played against the plain one.
    fn play_as(&self, reading: Reading, number: u32) -> anyhow::Result<Run> {
        (self.built.progress)(&format!("playing game {number}"));
        let (build, plain) = (self.best_build()?, self.plain_program()?);
        let run = person::play(self, build, reading, number)?;
        let (Build::Probed(_), Some(failure)) = (build, &run.failure) else { return Ok(run) };
        let endless_loop =
            if matches!(failure, Failure::Hang { .. }) { failure.sites().first() } else { None };
        if endless_loop.is_some_and(|site| self.confirmed_loops.borrow().contains(site)) {
            return Ok(run);
        }
        if !self.repeat(Build::Plain(plain), &run)?.0.is_fatal() {
            return person::play(self, Build::Plain(plain), reading, number);
        }
        self.confirmed_loops.borrow_mut().extend(endless_loop.cloned());
        Ok(run)
    }

    /// Types the run's answers at another build. Gives how that ends, and all that it printed.
    fn repeat(&self, build: Build<'_>, run: &Run) -> anyhow::Result<(State, String)> {
        let mut opponent = Opponent::start(self, build, Reading::default(), run.number)?;
        let (mut game, mut answers) = (opponent.start_a_game(), run.answers.iter());
        loop {
            match (opponent.advance(&mut game, &self.cpu_budget)?, answers.next()) {
                (State::Waiting, Some(answer)) => opponent.type_line(answer)?,
                (state, _) => return Ok((state, opponent.transcript)),
            }
        }
    }

    pub fn observe_the_start(&self) -> anyhow::Result<Option<Observation>> {
        let mut seen = launches::start(self)?;
        if let Some(observation) = &mut seen {
            observation.details.source = self.built.sources.of_a_stack(&observation.sites);
        }
        Ok(seen)
    }

    pub fn observe_the_games(&self) -> anyhow::Result<Vec<Observation>> {
        if let Game::Unbuilt(refusal) = &self.built.game {
            return Ok(vec![refusal.observation(
                Part::Gameplay.checks(),
                "the game cannot be built",
                &self.built.sources,
            )]);
        }
        if self.built.borrowing.stubs.contains("main") {
            let message = "main is not written yet: it is still the starter's stub";
            let observation =
                Observation::of_all(Part::Gameplay.checks(), Verdict::Failed, message);
            return Ok(vec![Observation { origin: Origin::Stub, ..observation }]);
        }
        let mut tally = Tally::new(self.knows_suits());
        for number in GAME_RUNS {
            tally.add(self.play(number)?);
        }
        let wrong_ranks: Vec<Run> =
            WRONG_RANK_RUNS.map(|number| self.play(number)).collect::<Result<_, _>>()?;
        for run in &wrong_ranks {
            answers::check_the_wrong_ranks(run, &mut tally.verdicts);
        }
        let has_begun = tally.runs.iter().any(|run| !run.games[0].asks.is_empty());
        for number in SPARE_RUNS {
            if has_begun && tally.may_gain_from(number) {
                tally.add(self.play(number)?);
            }
        }
        answers::check_the_right_ranks(&tally.runs, &wrong_ranks, &mut tally.verdicts);
        if let Some(learnt) = self.learnt {
            answers::check_the_keys(&tally.runs, learnt.keys, &mut tally.verdicts);
        }
        if let Some(taken) = answers::ten_that_differs(&tally.runs) {
            for number in SHOWN_TEN_RUNS {
                if answers::check_the_shown_ten(&self.play(number)?, taken, &mut tally.verdicts) {
                    break;
                }
            }
        }

        let mut seen = tally.observations();
        if has_begun {
            seen.extend(launches::same_deal(self)?);
            seen.extend(launches::without_input(self)?);
        }
        let reading = self.reading()?;
        for observation in &mut seen {
            reading.apply(observation);
            self.point_to_the_source(observation)?;
        }
        if reading.swaps_names {
            let message =
                "the game calls the person Player 2. In the assignment the person is Player 1";
            seen.push(Observation::new(Check::PromptText, Verdict::Failed, message));
        }
        Ok(seen)
    }
}
