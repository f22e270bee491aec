//! One submission's points: the grader's, and what staff have made of them.

use std::{collections::BTreeSet, iter::Sum};

use serde::Serialize;

use super::{
    Finding, Kind,
    course::{Change, Course, Decision, Given, LatePenalty, Worths},
};
use crate::{
    rubric::{Check, Origin, Part, Points, Topic},
    text::printable,
};

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Score {
    pub points: Points,
    /// The worth of what was checked.
    pub out_of: Points,
    pub worth: Points,
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Score>>(scores: I) -> Score {
        scores.fold(Score::default(), |sum, score| Score {
            points: sum.points + score.points,
            out_of: sum.out_of + score.out_of,
            worth: sum.worth + score.worth,
        })
    }
}

/// The hand-in as it came, where a mended copy was marked.
pub struct Original {
    pub earned: Option<Points>,
    /// Where the copy differs, as in `player.c from line 131`.
    pub changes: Vec<String>,
}

pub struct Marks {
    /// The topics that this run grades.
    pub topics: Vec<Topic>,
    /// Why nothing could be graded.
    pub error: Option<String>,
    /// The error is the grader's or the machine's, and says nothing about the hand-in.
    pub is_our_error: bool,
    /// What is ambiguous about the hand-in itself.
    pub doubts: Vec<String>,
    /// In the order of the parts.
    pub findings: Vec<Finding>,
    pub is_late: bool,
    /// What the course says of this student.
    pub decision: Decision,
    pub original: Option<Original>,
    pub worths: Worths,
    pub late: LatePenalty,
    /// What full marks are in the gradebook, if there is one.
    pub gradebook_points: Option<Points>,
}

impl Marks {
    pub(super) fn new(topics: &[Topic], findings: Vec<Finding>, course: &Course) -> Marks {
        let (mut worths, mut late) = (course.worths.clone(), course.late);
        // These bear on the whole assignment, and not on a part of it.
        if topics.len() < Topic::all().len() {
            (worths.staff_parts, late) = Default::default();
        }
        Marks {
            topics: topics.to_vec(),
            error: None,
            is_our_error: false,
            doubts: Vec::new(),
            findings,
            is_late: false,
            decision: Decision::default(),
            original: None,
            worths,
            late,
            gradebook_points: None,
        }
    }

    pub fn not_graded(topics: &[Topic], error: &str, course: &Course) -> Marks {
        Marks { error: Some(printable(error)), ..Marks::new(topics, Vec::new(), course) }
    }

    /// The checks that this run grades.
    pub fn checks(&self) -> impl Iterator<Item = Check> {
        self.topics.iter().flat_map(|topic| topic.checks())
    }

    /// Before any decision of the staff's.
    pub fn graders_score(&self, check: Check) -> Score {
        let worth = self.worths.of(check);
        if self.error.is_some() {
            return Score { worth, ..Score::default() };
        }
        let gone = |kind| -> Points {
            let findings = self.findings.iter().filter(|finding| finding.kind == kind);
            let shares = findings.flat_map(|finding| &finding.shares);
            shares.filter(|(payer, _)| *payer == check).map(|&(_, points)| points).sum()
        };
        let out_of = worth - gone(Kind::NotChecked);
        Score { points: out_of - gone(Kind::Failure), out_of, worth }
    }

    fn given_for(&self, check: Check) -> Option<&Given> {
        self.decision.given().find(|given| given.checks.contains(&check))
    }

    pub fn score(&self, check: Check) -> Score {
        let score = self.graders_score(check);
        match self.given_for(check) {
            _ if self.error.is_some() => score,
            // Rounding the running sum, and not each share, makes the shares add up.
            Some(given) => {
                let before = self
                    .worths
                    .of_all(given.checks.iter().copied().take_while(|&other| other != check));
                let share = |worth| given.scaled().share(worth, given.worth);
                Score {
                    points: share(before + score.worth) - share(before),
                    out_of: score.worth,
                    ..score
                }
            }
            None if self.decision.accepts() => Score { out_of: score.worth, ..score },
            None => score,
        }
    }

    pub fn score_in(&self, part: Part) -> Score {
        self.checks().filter(|check| check.part() == part).map(|check| self.score(check)).sum()
    }

    /// Each part that only staff mark. One that has no points yet is out of 0.
    pub fn staff_parts(&self) -> impl Iterator<Item = (&str, Score)> {
        self.worths.staff_parts.iter().map(|&(ref name, worth)| {
            let score = match self.decision.given().find(|given| given.name == *name) {
                Some(given) => Score { points: given.scaled(), out_of: worth, worth },
                None => Score { worth, ..Score::default() },
            };
            (name.as_str(), score)
        })
    }

    pub fn whole_score(&self) -> Score {
        self.checks()
            .map(|check| self.score(check))
            .chain(self.staff_parts().map(|(_, score)| score))
            .sum()
    }

    /// `None` if nothing of the part was checked.
    pub fn points(&self, part: Part) -> Option<Points> {
        let score = self.score_in(part);
        (!score.out_of.is_zero()).then_some(score.points)
    }

    /// Before the late penalty.
    pub fn earned(&self) -> Option<Points> {
        let sum = self.whole_score().points;
        self.error.is_none().then(|| self.decision.adjustment().map_or(sum, |by| by.on(sum)))
    }

    pub fn change(&self) -> Option<&Change> {
        self.decision.change()
    }

    pub fn late_penalty(&self) -> Points {
        match self.earned() {
            Some(earned)
                if self.is_late && !self.decision.is_excused && self.change().is_none() =>
            {
                self.late.on(earned)
            }
            _ => Points::ZERO,
        }
    }

    /// The mark. Every report takes it from here.
    pub fn total(&self) -> Option<Points> {
        match self.change() {
            Some(change) => Some(change.mark),
            None => Some(self.earned()? - self.late_penalty()),
        }
    }

    /// The worth of what was checked, by the grader or by a person.
    pub fn out_of(&self) -> Points {
        if self.change().is_some() { self.worths.total() } else { self.whole_score().out_of }
    }

    /// The total, once it needs no person.
    pub fn settled(&self) -> Option<Points> {
        if self.reasons_to_mark_by_hand().is_empty() { self.total() } else { None }
    }

    pub fn in_the_gradebook(&self) -> Option<Points> {
        Some(self.gradebook_points?.share(self.settled()?, self.worths.total()))
    }

    /// The points of a topic that neither the grader nor a person has judged.
    pub fn not_checked_in(&self, topic: Topic) -> Points {
        let score: Score = topic.checks().map(|check| self.score(check)).sum();
        if self.error.is_some() { Points::ZERO } else { score.worth - score.out_of }
    }

    pub fn not_checked(&self) -> Points {
        self.topics.iter().map(|&topic| self.not_checked_in(topic)).sum()
    }

    /// Whether the topic has a failure of its own, which is no symptom and no failed build.
    pub fn has_a_fault_in(&self, topic: Topic) -> bool {
        self.findings.iter().any(|finding| {
            finding.kind == Kind::Failure
                && finding.caused_by.is_none()
                && finding.shares.iter().all(|(check, _)| check.topic() == topic)
        })
    }

    /// The runs that findings tell of.
    pub fn runs(&self) -> BTreeSet<u32> {
        self.findings.iter().filter_map(|finding| Some(finding.evidence.as_ref()?.run)).collect()
    }

    /// Why a person must look at it, if one must.
    pub fn reasons_to_mark_by_hand(&self) -> Vec<String> {
        let mut reasons = Vec::new();
        if !self.decision.lapsed.is_empty() {
            let lines = Vec::from_iter(self.decision.lapsed.iter().map(ToString::to_string));
            reasons.push(printable(&format!(
                "the hand-in has changed since you decided {}",
                lines.join(", ")
            )));
        }
        if self.change().is_some() {
            return reasons;
        }
        reasons.extend(self.error.clone());
        if !self.decision.accepts() {
            reasons.extend(self.uncertainties());
        }
        for (name, score) in self.staff_parts() {
            let has_lapsed = self.decision.lapsed.iter().any(|ruling| ruling.key() == name);
            if score.out_of < score.worth && self.error.is_none() && !has_lapsed {
                reasons.push(format!("{name} has no points yet"));
            }
        }
        reasons
    }

    /// What `accept = true` settles.
    pub fn uncertainties(&self) -> Vec<String> {
        let mut reasons = Vec::new();
        let is_unbuilt =
            |finding: &&Finding| finding.is_about(Topic::Make) && finding.kind == Kind::Failure;
        if self.given_for(Check::Builds).is_none()
            && let Some(unbuilt) = self.findings.iter().find(is_unbuilt)
        {
            reasons.push(unbuilt.summary().to_owned());
            // Without a Makefile, for example, the code may have an error of its own.
            if unbuilt.origin != Origin::CompileError {
                let mut findings = self.findings.iter();
                let error = findings.find(|finding| finding.origin == Origin::CompileError);
                reasons.extend(error.map(|finding| finding.summary().to_owned()));
            }
        }
        let topics = self.topics.iter().filter(|&&topic| !self.not_checked_in(topic).is_zero());
        let titles = Vec::from_iter(topics.map(|topic| topic.title())).join(", ");
        match self.not_checked() {
            Points::ZERO => {}
            one if one == Points::whole(1) => {
                reasons.push(format!("1 point is not checked: {titles}"))
            }
            points => reasons.push(format!("{points} points are not checked: {titles}")),
        }
        reasons.extend(self.doubts.iter().map(|doubt| printable(doubt)));
        reasons
    }
}
