//! What a submission does when it is built, called and played. Nothing here deals in points.

pub mod process;

pub mod submission;

pub mod build;

mod probe;

mod adapter;

mod checks;

pub mod referee;

use std::collections::{BTreeMap, btree_map::Entry};

use adapter::Images;
use build::toolkit::Toolkit;
use process::check_interrupt;
use referee::Referee;
use serde::{Deserialize, Serialize};
use submission::Submission;

use crate::rubric::{Function, Observation, Part, Topic};

/// The text of each run that an observation tells of, by its number.
pub type Games = BTreeMap<u32, String>;

/// It depends on the hand-in's content alone: not on whose it is, nor on the course.
#[derive(Default, Serialize, Deserialize)]
pub struct Seen {
    pub observations: Vec<Observation>,
    pub games: Games,
}

/// Builds the submission and checks `functions`. `work` gets what that showed, and a referee for the games.
pub fn with_a_referee<T>(
    submission: &Submission,
    toolkit: &Toolkit,
    functions: &[Function],
    progress: &dyn Fn(&str),
    work: impl FnOnce(Vec<Observation>, &Referee<'_>) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let built = build::build(submission, toolkit, progress)?;
    let images = built.program().map(|program| Images::new(program, &built)).transpose()?;
    let (of_functions, learnt) = checks::observe(&built, images.as_ref(), functions)?;
    work([built.observations(), of_functions].concat(), &Referee::new(&built, learnt.as_ref()))
}

/// Tries the checks of `topics`, and tells `progress` what it is doing.
pub fn observe(
    submission: &Submission,
    toolkit: &Toolkit,
    topics: &[Topic],
    keeps_the_games: bool,
    progress: &dyn Fn(&str),
) -> anyhow::Result<Seen> {
    let has = |part| topics.iter().any(|topic| topic.part() == part);
    // What goes wrong in a game may be any function's doing, and then costs once.
    let is_wanted =
        |function: &Function| has(Part::Gameplay) || topics.contains(&Topic::Function(*function));
    let functions = Vec::from_iter(Function::ALL.into_iter().filter(is_wanted));
    with_a_referee(submission, toolkit, &functions, progress, |mut observations, referee| {
        if has(Part::Compilation) {
            observations.extend(referee.observe_the_start()?);
        }
        if has(Part::Gameplay) {
            observations.extend(referee.observe_the_games()?);
        }
        let mut games = Games::new();
        if keeps_the_games {
            for run in observations.iter().filter_map(|seen| Some(seen.evidence.as_ref()?.run)) {
                if let Entry::Vacant(entry) = games.entry(run) {
                    entry.insert(referee.play(run)?.text());
                }
            }
        }
        // Ctrl-C may have reached the graded code, which would look like its fault.
        check_interrupt()?;
        Ok(Seen { observations, games })
    })
}
