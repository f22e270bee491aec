//! One hand-in, from its files to its marks.

use std::path::Path;

use crate::{
    build::toolkit::Toolkit,
    build::{self, Made},
    checks,
    marks::{Marks, Part},
    referee::Referee,
    submission::Submission,
    submission::class::HandIn,
    text::printable,
    topic::Topic,
};

pub struct Grader<'a> {
    pub toolkit: &'a Toolkit,
    pub topics: &'a [Topic],
    /// Where each student's report goes.
    pub feedback: Option<&'a Path>,
}

impl Grader<'_> {
    /// What goes wrong with the hand-in is in its marks. After an error it has no marks.
    /// The games are those for its feedback.
    pub fn grade(&self, hand_in: &HandIn) -> anyhow::Result<(Marks, Vec<(u32, String)>)> {
        let new_marks = || Marks::new(hand_in.identity.clone(), self.topics);
        let (mut marks, mut games) = (new_marks(), Vec::new());
        let graded = hand_in
            .unpack(&self.toolkit.jail)
            .and_then(|own| self.mark(&own, &mut marks, &mut games));
        if let Err(error) = graded {
            marks = new_marks();
            marks.error = Some(printable(&format!("{error:#}")));
        }
        crate::process::check_interrupt()?;
        Ok((marks, games))
    }

    /// Adds to `games` the text of each that a finding tells of, if there is to be feedback.
    fn mark(
        &self,
        submission: &Submission,
        marks: &mut Marks,
        games: &mut Vec<(u32, String)>,
    ) -> anyhow::Result<()> {
        let has = |part| self.topics.iter().any(|topic| topic.part == part);
        let built = build::build(submission, self.toolkit, has(Part::Player) || has(Part::Deck))?;
        if let Made::Nothing(instead) = &built.made {
            marks.deduct(
                Topic::MAKE,
                Topic::MAKE.worth,
                &format!("make: expected a program named gofish; {instead}"),
            );
        }
        if let Some(reliance) = built.borrowing.describe() {
            marks.deduct(Topic::MAKE, 0, &reliance);
        }
        for doubt in &submission.doubts {
            marks.flag(doubt);
        }
        for note in &submission.notes {
            marks.deduct(Topic::MAKE, 0, note);
        }
        let learnt = checks::mark(submission, &built, self.toolkit, marks)?;
        let referee = Referee::new(submission, &built, self.toolkit, learnt.as_ref());
        if has(Part::Gameplay) {
            referee.mark(marks)?;
        }
        if has(Part::Compilation) {
            referee.mark_the_start(marks)?;
        }
        for run in marks.runs().into_iter().filter(|_| self.feedback.is_some()) {
            games.push((run, referee.play(run)?.text()));
        }
        Ok(())
    }
}
