//! The `gameplay` part: whole games against the submission's program.
//!
//! `opponent` runs the program and `person` answers it, which gives a `record`. `turns` cuts that
//! into turns, which `rules`, `format`, `answers`, `sequel` and `unfinished` judge into `verdicts`.

mod answers;
mod format;
mod launches;
mod line;
mod opponent;
mod person;
mod prompt;
mod quoting;
mod record;
mod rules;
mod script;
mod sequel;
mod tally;
mod turns;
mod unfinished;
mod verdicts;
mod watcher;

use std::path::Path;

use anyhow::bail;
use opponent::{Build, Opponent};
pub use record::Run;
use record::State;
use script::{GAME_RUNS, SHOWN_TEN_RUNS, SPARE_RUNS, WRONG_RANK_RUNS};
pub use script::{LAST_RUN, Script};
use tally::Tally;

use crate::{
    observe::{
        build::{Built, Game},
        checks::Learnt,
        probe::sanitizer,
        process::Patience,
    },
    rubric::{Observation, Part},
};

pub struct Referee<'a> {
    built: &'a Built<'a>,
    learnt: Option<&'a Learnt<'a>>,
    patience: Patience,
}

impl<'a> Referee<'a> {
    pub fn new(built: &'a Built<'a>, learnt: Option<&'a Learnt<'a>>) -> Referee<'a> {
        Referee { built, learnt, patience: Patience::default() }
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

    /// A crash or a hang counts only if the plain program has one too, on the same cards and answers.
    /// If it has none, the grader's own code was to blame, and the run is played against the plain one.
    pub fn play(&self, number: u32) -> anyhow::Result<Run> {
        let (build, plain) = (self.best_build()?, self.plain_program()?);
        let run = person::play(self, build, number)?;
        if matches!(build, Build::Probed(_))
            && run.has_crashed_or_hung
            && !self.crashes_or_hangs(plain, &run)?
        {
            return person::play(self, Build::Plain(plain), number);
        }
        Ok(run)
    }

    fn crashes_or_hangs(&self, program: &'a Path, run: &Run) -> anyhow::Result<bool> {
        Ok(self.repeat(Build::Plain(program), run)?.0.is_fatal())
    }

    /// Types the run's answers at another build. Gives how that ends, and all that it printed.
    fn repeat(&self, build: Build<'_>, run: &Run) -> anyhow::Result<(State, String)> {
        let mut opponent = Opponent::start(self, build, run.number)?;
        let (mut game, mut answers) = (opponent.start_a_game(), run.answers.iter());
        loop {
            match (opponent.advance(&mut game, &self.patience)?, answers.next()) {
                (State::Waiting, Some(answer)) => opponent.type_line(answer)?,
                (state, _) => return Ok((state, opponent.transcript)),
            }
        }
    }

    /// A crash that has written over the stack has no line of its own, but the sanitizer may know one.
    fn find_the_overrun(&self, observation: &mut Observation) -> anyhow::Result<()> {
        let has_no_line =
            observation.is_fatal && observation.sites.is_empty() && observation.hangs_in.is_none();
        let (Build::Probed(learnt), Some(evidence), true) =
            (self.best_build()?, &observation.evidence, has_no_line)
        else {
            return Ok(());
        };
        let Some(image) = learnt.images.sanitized(&learnt.adapter, &[])? else { return Ok(()) };
        let (_, output) = self.repeat(Build::Sanitized(&image.path), &self.play(evidence.run)?)?;
        let reports = sanitizer::reports(&output, &image)?;
        if let Some(report) = reports
            .into_iter()
            .find(|report| report.overruns_the_stack() && !report.sites.is_empty())
        {
            observation.message += &format!(", after an {report}");
            observation.sites = report.sites;
        }
        Ok(())
    }

    pub fn observe_the_start(&self) -> anyhow::Result<Option<Observation>> {
        launches::start(self)
    }

    pub fn observe_the_games(&self) -> anyhow::Result<Vec<Observation>> {
        if let Game::Unbuilt(refusal) = &self.built.game {
            return Ok(vec![refusal.observation(
                Part::Gameplay.checks(),
                "the game: expected its sources to compile and link",
            )]);
        }
        let card = self.learnt.and_then(|learnt| learnt.adapter.layouts.card.as_ref());
        let mut tally = Tally::new(card.is_some_and(|card| card.names_its_suits()));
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
        for observation in &mut seen {
            self.find_the_overrun(observation)?;
            observation.compiler_warning = self.built.warnings.at(&observation.sites);
        }
        Ok(seen)
    }
}
