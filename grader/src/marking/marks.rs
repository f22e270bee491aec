//! One submission's points and findings.

use std::{collections::BTreeSet, iter::Sum};

use serde::{Serialize, Serializer, ser::SerializeMap};

use crate::{
    marking::course::{Change, Course, Decision, LatePenalty, Worths},
    rubric::{Check, Details, Evidence, Origin, Part, Points, Topic},
    text::printable,
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Failure,
    Warning,
    NotChecked,
}

#[derive(Debug, Serialize)]
pub struct Finding {
    pub part: Part,
    pub kind: Kind,
    pub points_lost: Points,
    pub points_not_checked: Points,
    pub message: String,
    /// How its points fall on each check.
    #[serde(rename = "checks", serialize_with = "by_name")]
    pub shares: Vec<(Check, Points)>,
    /// The place of the finding of which this is a symptom.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caused_by: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compiler_warning: Option<String>,
    #[serde(flatten)]
    pub details: Details,
    #[serde(skip)]
    pub origin: Origin,
    #[serde(flatten, serialize_with = "for_a_reader")]
    pub evidence: Option<Evidence>,
}

fn by_name<S: Serializer>(shares: &[(Check, Points)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(shares.iter().map(|(check, _)| check.name()))
}

fn for_a_reader<S: Serializer>(
    evidence: &Option<Evidence>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut fields = serializer.serialize_map(None)?;
    if let Some(Evidence { run, game, last_turns, .. }) = evidence {
        fields.serialize_entry("run", run)?;
        fields.serialize_entry("game", game)?;
        fields.serialize_entry("last_turns", last_turns)?;
    }
    fields.end()
}

impl Finding {
    /// The first that it is about. A compiler's warning may have none among those that are being marked.
    pub fn topic(&self) -> Topic {
        self.shares.first().map_or(Topic::Make, |(check, _)| check.topic())
    }

    pub fn is_about(&self, topic: Topic) -> bool {
        self.shares.iter().any(|(check, _)| check.topic() == topic)
    }
}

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

pub struct Marks {
    /// Those that are being marked.
    pub topics: Vec<Topic>,
    /// Why nothing could be graded.
    pub error: Option<String>,
    /// What is ambiguous about the hand-in itself.
    pub doubts: Vec<String>,
    /// In the order of the parts.
    pub findings: Vec<Finding>,
    pub is_late: bool,
    /// What the course says of this student.
    pub decision: Option<Decision>,
    pub worths: Worths,
    pub late: LatePenalty,
    /// What full marks are in the gradebook, if there is one.
    pub gradebook_points: Option<Points>,
}

impl Marks {
    pub(super) fn new(topics: &[Topic], findings: Vec<Finding>, course: &Course) -> Marks {
        Marks {
            topics: topics.to_vec(),
            error: None,
            doubts: Vec::new(),
            findings,
            is_late: false,
            decision: None,
            worths: course.worths.clone(),
            late: course.late,
            gradebook_points: None,
        }
    }

    pub fn not_graded(topics: &[Topic], error: &str, course: &Course) -> Marks {
        Marks { error: Some(printable(error)), ..Marks::new(topics, Vec::new(), course) }
    }

    /// Those that are being marked.
    pub fn checks(&self) -> impl Iterator<Item = Check> {
        self.topics.iter().flat_map(|topic| topic.checks())
    }

    pub fn score(&self, check: Check) -> Score {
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

    pub fn score_in(&self, part: Part) -> Score {
        self.checks().filter(|check| check.part() == part).map(|check| self.score(check)).sum()
    }

    pub fn whole_score(&self) -> Score {
        self.checks().map(|check| self.score(check)).sum()
    }

    /// `None` if nothing of the part was checked.
    pub fn points(&self, part: Part) -> Option<Points> {
        let score = self.score_in(part);
        (!score.out_of.is_zero()).then_some(score.points)
    }

    /// The sum of the checks.
    pub fn earned(&self) -> Option<Points> {
        self.error.is_none().then(|| self.whole_score().points)
    }

    /// Lateness and a changed mark bear on the whole assignment, and not on a part of it.
    fn is_whole(&self) -> bool {
        self.topics.len() == Topic::all().len()
    }

    pub fn change(&self) -> Option<&Change> {
        self.decision.as_ref()?.change.as_ref().filter(|_| self.is_whole())
    }

    pub fn is_excused(&self) -> bool {
        self.decision.as_ref().is_some_and(|decision| decision.is_excused)
    }

    pub fn late_penalty(&self) -> Points {
        let pays = self.is_whole() && self.is_late && !self.is_excused() && self.change().is_none();
        self.earned().filter(|_| pays).map_or(Points::ZERO, |earned| self.late.on(earned))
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

    /// `None` while it needs a person.
    pub fn in_the_gradebook(&self) -> Option<Points> {
        let total = self.total().filter(|_| self.reasons_to_mark_by_hand().is_empty())?;
        Some(self.gradebook_points?.share(total, self.worths.total()))
    }

    pub fn not_checked(&self) -> Points {
        self.findings.iter().map(|finding| finding.points_not_checked).sum()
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
        if self.change().is_some() {
            return Vec::new();
        }
        let mut reasons = Vec::from_iter(self.error.clone());
        let is_unbuilt =
            |finding: &Finding| finding.is_about(Topic::Make) && finding.kind == Kind::Failure;
        if self.findings.iter().any(is_unbuilt) {
            reasons.push("it does not build, or does not start".to_owned());
        }
        let unsure = self.findings.iter().filter(|finding| !finding.points_not_checked.is_zero());
        let unsure = Vec::from_iter(unsure);
        let topics = self
            .topics
            .iter()
            .filter(|&&topic| unsure.iter().any(|finding| finding.is_about(topic)));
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
