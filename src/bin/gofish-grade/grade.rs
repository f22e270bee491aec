//! One hand-in, from its files to its marks.

use std::path::Path;

use crate::{
    adapter::Images,
    build::{self, toolkit::Toolkit},
    checks,
    marking::{self, Marks},
    referee::Referee,
    rubric::{Check, Function, Observation, Part, Topic, Verdict},
    submission::{Submission, class::HandIn},
};

pub struct Grader<'a> {
    pub toolkit: &'a Toolkit,
    pub topics: &'a [Topic],
    /// Where each student's report goes.
    pub feedback: Option<&'a Path>,
}

/// The number and the text of each run that a finding tells of, if there is to be feedback.
pub type Games = Vec<(u32, String)>;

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
            (
                Marks::not_graded(hand_in.identity.clone(), self.topics, &format!("{error:#}")),
                Vec::new(),
            )
        });
        crate::process::check_interrupt()?;
        Ok((marks, games))
    }

    fn mark(&self, hand_in: &HandIn, submission: &Submission) -> anyhow::Result<(Marks, Games)> {
        let has = |part| self.topics.iter().any(|topic| topic.part() == part);
        // What goes wrong in a game may be any function's doing, and then costs once.
        let is_wanted = |function: &Function| {
            has(Part::Gameplay) || self.topics.contains(&Topic::Function(*function))
        };
        let functions = Vec::from_iter(Function::ALL.into_iter().filter(is_wanted));
        with_a_referee(submission, self.toolkit, &functions, |mut seen, referee| {
            if has(Part::Compilation) {
                seen.extend(referee.observe_the_start()?);
            }
            if has(Part::Gameplay) {
                seen.extend(referee.observe_the_games()?);
            }
            seen.extend(
                submission
                    .notes
                    .iter()
                    .map(|note| Observation::new(Check::Builds, Verdict::Remark, note)),
            );
            let mut marks = marking::mark(hand_in.identity.clone(), self.topics, &seen);
            marks.doubts.clone_from(&submission.doubts);
            let mut games = Vec::new();
            if self.feedback.is_some() {
                for run in marks.runs() {
                    games.push((run, referee.play(run)?.text()));
                }
            }
            Ok((marks, games))
        })
    }
}
