//! One hand-in, from its files to its marks.

use super::{HandIn, Identity, cache::Cache};
use crate::{
    marking::{self, Marks, course::Course},
    observe::{
        Games, Seen, build::toolkit::Toolkit, observe, process::check_interrupt,
        submission::Submission,
    },
    rubric::{Check, Observation, Points, Topic, Verdict},
};

/// A hand-in that has been marked.
pub struct Graded {
    pub identity: Identity,
    pub marks: Marks,
    /// The digest of its code without comments and spacing.
    pub code: Option<String>,
}

pub struct Grader<'a> {
    pub toolkit: &'a Toolkit,
    pub topics: &'a [Topic],
    pub course: &'a Course,
    pub gradebook_points: Option<Points>,
    pub cache: Option<&'a Cache>,
    /// For feedback.
    pub needs_the_games: bool,
    /// Is told what the grader is doing.
    pub progress: &'a (dyn Fn(&str) + Sync),
}

impl Grader<'_> {
    /// What goes wrong with the hand-in is in its marks. An error is an interruption.
    pub fn grade(&self, hand_in: &HandIn) -> anyhow::Result<(Graded, Games)> {
        let marked = hand_in
            .unpack(&self.toolkit.jail)
            .and_then(|submission| Ok((submission.digest_of_its_code()?, self.mark(&submission)?)));
        let (code, (marks, games)) = marked.unwrap_or_else(|error| {
            (
                None,
                (Marks::not_graded(self.topics, &format!("{error:#}"), self.course), Games::new()),
            )
        });
        check_interrupt()?;
        let identity = hand_in.identity.clone();
        let marks = Marks {
            is_late: identity.is_late() == Some(true),
            decision: identity.decision.clone(),
            gradebook_points: self.gradebook_points,
            ..marks
        };
        Ok((Graded { identity, marks, code }, games))
    }

    fn mark(&self, submission: &Submission) -> anyhow::Result<(Marks, Games)> {
        // A later run may want feedback from the cache.
        let keeps_the_games = self.needs_the_games || self.cache.is_some();
        let observe =
            || observe(submission, self.toolkit, self.topics, keeps_the_games, self.progress);
        let Seen { mut observations, games } = match self.cache {
            Some(cache) => cache.recall_or(submission, observe)?,
            None => observe()?,
        };
        let notes = submission.notes.iter();
        observations
            .extend(notes.map(|note| Observation::new(Check::Builds, Verdict::Remark, note)));
        let marks = marking::mark(self.topics, &observations, self.course);
        Ok((Marks { doubts: submission.doubts.clone(), ..marks }, games))
    }
}
