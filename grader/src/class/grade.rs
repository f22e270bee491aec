//! One hand-in, from its files to its marks.

use std::fs;

use super::{HandIn, Identity, Standing, cache::Cache, hand_in::as_argument};
use crate::{
    marking::{self, Marks, Original, course::Course},
    observe::{
        Games, Seen,
        build::toolkit::Toolkit,
        observe,
        process::{Shortage, check_interrupt},
        submission::{Submission, is_makefile},
    },
    rubric::{Check, Observation, Points, Topic, Verdict},
};

/// The bytes of one hand-in's source that are kept to be shown.
const SOURCE_LIMIT: u64 = 256 << 10;

/// A hand-in that has been marked.
pub struct Graded {
    pub identity: Identity,
    pub marks: Marks,
    /// The digest of its code without comments and spacing.
    pub code: Option<String>,
    /// The code that was graded, if a report is to show it.
    pub source: Vec<SourceFile>,
}

pub struct SourceFile {
    pub name: String,
    pub text: String,
}

pub struct Grader<'a> {
    pub toolkit: &'a Toolkit,
    pub topics: &'a [Topic],
    pub course: &'a Course,
    pub gradebook_points: Option<Points>,
    pub cache: Option<&'a Cache>,
    /// For feedback.
    pub needs_the_games: bool,
    /// For the class's page.
    pub needs_the_source: bool,
    /// Is told what the grader is doing.
    pub progress: &'a (dyn Fn(&str) + Sync),
}

fn source_of(submission: &Submission) -> Vec<SourceFile> {
    let makefiles = submission.files.iter().filter(|file| is_makefile(file));
    let (mut source, mut room) = (Vec::new(), SOURCE_LIMIT);
    for file in
        submission.with_extension("c").chain(submission.with_extension("h")).chain(makefiles)
    {
        if let Ok(bytes) = fs::read(submission.root.join(file))
            && let Some(left) = room.checked_sub(bytes.len() as u64)
        {
            room = left;
            source.push(SourceFile {
                name: file.display().to_string(),
                text: String::from_utf8_lossy(&bytes).into_owned(),
            });
        }
    }
    source
}

fn changes(original: &[SourceFile], mended: &[SourceFile]) -> Vec<String> {
    let change = |file: &SourceFile| {
        let Some(before) = original.iter().find(|before| before.name == file.name) else {
            return Some(format!("{} is new", file.name));
        };
        let same = before
            .text
            .lines()
            .zip(file.text.lines())
            .take_while(|(before, after)| before == after)
            .count();
        (!before.text.lines().eq(file.text.lines()))
            .then(|| format!("{} from line {}", file.name, same + 1))
    };
    mended.iter().filter_map(change).collect()
}

impl Grader<'_> {
    /// What goes wrong with the hand-in is in its marks. An error is an interruption.
    pub fn grade(&self, hand_in: &HandIn) -> anyhow::Result<(Graded, Games)> {
        let mut identity = hand_in.identity.clone();
        let (mut graded, mut games) = self.grade_the_files(hand_in);
        for partner in &hand_in.partners {
            let code = partner
                .unpack(&self.toolkit.confinement)
                .ok()
                .and_then(|it| it.digest_of_its_code().ok()?);
            if code.is_some() && code != graded.code {
                let partner = partner.identity.title();
                graded.marks.doubts.push(format!(
                    "the partner {partner} handed in other code, which was not graded"
                ));
            }
        }
        if let Some(path) = hand_in.identity.decision.mended() {
            let (copy, its_games) = self.grade_the_files(&HandIn::at(path));
            let original = Original {
                earned: graded.marks.earned(),
                changes: changes(&graded.source, &copy.source),
            };
            let error =
                copy.marks.error.as_ref().map(|error| format!("the mended copy {path:?}: {error}"));
            graded.marks = Marks {
                original: Some(original),
                error,
                doubts: graded.marks.doubts,
                ..copy.marks
            };
            (graded.source, games, identity.arguments) =
                (copy.source, its_games, vec![as_argument(path)]);
        }
        check_interrupt()?;
        let marks = Marks {
            is_late: identity.is_late() == Some(true),
            decision: identity.decision.clone(),
            gradebook_points: self.gradebook_points,
            ..graded.marks
        };
        // A member's code is their group's, and no copy of it.
        let code = if identity.standing == Standing::Member { None } else { graded.code };
        let source = if self.needs_the_source { graded.source } else { Vec::new() };
        Ok((Graded { identity, marks, code, source }, games))
    }

    /// With no regard to whose they are.
    fn grade_the_files(&self, hand_in: &HandIn) -> (Graded, Games) {
        let failed = |error: anyhow::Error, is_our_error| {
            (
                Marks {
                    is_our_error,
                    ..Marks::not_graded(self.topics, &format!("{error:#}"), self.course)
                },
                Games::new(),
            )
        };
        let (code, source, (marks, games)) = match hand_in.unpack(&self.toolkit.confinement) {
            // Its Makefile may change its files, so they are read first.
            Ok(submission) => (
                submission.digest_of_its_code().ok().flatten(),
                source_of(&submission),
                self.mark(&submission).unwrap_or_else(|error| failed(error, true)),
            ),
            Err(error) => {
                let is_ours = Shortage::is_behind(&error);
                (None, Vec::new(), failed(error, is_ours))
            }
        };
        (Graded { identity: Identity::default(), marks, code, source }, games)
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
