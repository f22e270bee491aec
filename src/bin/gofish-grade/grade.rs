//! One hand-in, from its files to its marks.

use std::collections::{BTreeMap, btree_map::Entry};

use crate::{
    adapter::Images,
    build::{self, toolkit::Toolkit},
    cache::{Cache, Seen},
    checks,
    course::Course,
    marking::{self, Marks},
    process::check_interrupt,
    referee::Referee,
    rubric::{Check, Function, Observation, Part, Points, Topic, Verdict},
    submission::{Submission, class::HandIn},
};

pub struct Grader<'a> {
    pub toolkit: &'a Toolkit,
    pub topics: &'a [Topic],
    pub course: &'a Course,
    pub gradebook_points: Option<Points>,
    pub cache: Option<&'a Cache>,
    /// For feedback.
    pub needs_the_games: bool,
}

/// The text of each run that a finding tells of, by its number.
pub type Games = BTreeMap<u32, String>;

/// Builds the submission and checks `functions`. `work` gets what that showed, and a referee for the games.
pub fn with_a_referee<T>(
    submission: &Submission,
    toolkit: &Toolkit,
    functions: &[Function],
    work: impl FnOnce(Vec<Observation>, &Referee<'_>) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let built = build::build(submission, toolkit)?;
    let images =
        built.program().map(|program| Images::new(program, submission.root.clone())).transpose()?;
    let (of_functions, learnt) = checks::observe(&built, images.as_ref(), functions)?;
    work([built.observations(), of_functions].concat(), &Referee::new(&built, learnt.as_ref()))
}

impl Grader<'_> {
    /// What goes wrong with the hand-in is in its marks. An error is an interruption.
    pub fn grade(&self, hand_in: &HandIn) -> anyhow::Result<(Marks, Games)> {
        let graded = hand_in
            .unpack(&self.toolkit.jail)
            .and_then(|submission| self.mark(hand_in, &submission));
        let (marks, games) = graded.unwrap_or_else(|error| {
            let (identity, error) = (hand_in.identity.clone(), format!("{error:#}"));
            (Marks::not_graded(identity, self.topics, &error, self.course), Games::new())
        });
        check_interrupt()?;
        Ok((Marks { gradebook_points: self.gradebook_points, ..marks }, games))
    }

    fn mark(&self, hand_in: &HandIn, submission: &Submission) -> anyhow::Result<(Marks, Games)> {
        let code = submission.digest_of_its_code()?;
        let Seen { mut observations, games } = match self.cache {
            Some(cache) => cache.recall_or(submission, || self.observe(submission))?,
            None => self.observe(submission)?,
        };
        let notes = submission.notes.iter();
        observations
            .extend(notes.map(|note| Observation::new(Check::Builds, Verdict::Remark, note)));
        let marks =
            marking::mark(hand_in.identity.clone(), self.topics, &observations, self.course);
        Ok((Marks { doubts: submission.doubts.clone(), code, ..marks }, games))
    }

    fn observe(&self, submission: &Submission) -> anyhow::Result<Seen> {
        let has = |part| self.topics.iter().any(|topic| topic.part() == part);
        // What goes wrong in a game may be any function's doing, and then costs once.
        let is_wanted = |function: &Function| {
            has(Part::Gameplay) || self.topics.contains(&Topic::Function(*function))
        };
        let functions = Vec::from_iter(Function::ALL.into_iter().filter(is_wanted));
        with_a_referee(submission, self.toolkit, &functions, |mut observations, referee| {
            if has(Part::Compilation) {
                observations.extend(referee.observe_the_start()?);
            }
            if has(Part::Gameplay) {
                observations.extend(referee.observe_the_games()?);
            }
            let mut games = Games::new();
            // A later run may want feedback from the cache.
            if self.needs_the_games || self.cache.is_some() {
                for run in observations.iter().filter_map(|seen| Some(seen.evidence.as_ref()?.run))
                {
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
}
