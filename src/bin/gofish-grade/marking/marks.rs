//! One submission's points and findings.

use std::{collections::BTreeSet, iter::Sum};

use serde::{Serialize, Serializer};

use crate::{
    rubric::{Check, Evidence, Part, Topic},
    submission::class::Identity,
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
    pub points_lost: u32,
    pub points_not_checked: u32,
    pub message: String,
    /// How its points fall on each check.
    #[serde(rename = "checks", serialize_with = "by_name")]
    pub shares: Vec<(Check, u32)>,
    /// The place of the finding of which this is a symptom.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caused_by: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compiler_warning: Option<String>,
    #[serde(flatten)]
    pub evidence: Option<Evidence>,
}

fn by_name<S: Serializer>(shares: &[(Check, u32)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(shares.iter().map(|(check, _)| check.name()))
}

impl Finding {
    pub fn is_about(&self, topic: Topic) -> bool {
        self.shares.iter().any(|(check, _)| check.topic() == topic)
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Score {
    pub points: u32,
    /// The worth of what was checked.
    pub out_of: u32,
    pub worth: u32,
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
    pub identity: Identity,
    /// Those that are being marked.
    pub topics: Vec<Topic>,
    /// Why nothing could be graded.
    pub error: Option<String>,
    /// What is ambiguous about the hand-in itself.
    pub doubts: Vec<String>,
    /// In the order of the parts.
    pub findings: Vec<Finding>,
}

impl Marks {
    pub(super) fn new(identity: Identity, topics: &[Topic], findings: Vec<Finding>) -> Marks {
        Marks { identity, topics: topics.to_vec(), error: None, doubts: Vec::new(), findings }
    }

    pub fn not_graded(identity: Identity, topics: &[Topic], error: &str) -> Marks {
        Marks { error: Some(printable(error)), ..Marks::new(identity, topics, Vec::new()) }
    }

    /// Those that are being marked.
    pub fn checks(&self) -> impl Iterator<Item = Check> {
        self.topics.iter().flat_map(|topic| topic.checks())
    }

    pub fn score(&self, check: Check) -> Score {
        let worth = check.worth();
        if self.error.is_some() {
            return Score { points: 0, out_of: 0, worth };
        }
        let gone = |kind| -> u32 {
            let findings = self.findings.iter().filter(|finding| finding.kind == kind);
            let shares = findings.flat_map(|finding| &finding.shares);
            shares.filter(|(payer, _)| *payer == check).map(|(_, points)| points).sum()
        };
        let out_of = worth - gone(Kind::NotChecked);
        Score { points: out_of - gone(Kind::Failure), out_of, worth }
    }

    pub fn score_in(&self, part: Part) -> Score {
        self.checks().filter(|check| check.part() == part).map(|check| self.score(check)).sum()
    }

    fn whole_score(&self) -> Score {
        self.checks().map(|check| self.score(check)).sum()
    }

    /// `None` if nothing of the part was checked.
    pub fn points(&self, part: Part) -> Option<u32> {
        let score = self.score_in(part);
        (score.out_of > 0).then_some(score.points)
    }

    /// The sum of what was checked.
    pub fn total(&self) -> Option<u32> {
        self.error.is_none().then(|| self.whole_score().points)
    }

    /// What was checked is worth this much.
    pub fn out_of(&self) -> u32 {
        self.whole_score().out_of
    }

    pub fn not_checked(&self) -> u32 {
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
        let mut reasons = Vec::from_iter(self.error.clone());
        let is_unbuilt =
            |finding: &Finding| finding.is_about(Topic::Make) && finding.kind == Kind::Failure;
        if self.findings.iter().any(is_unbuilt) {
            reasons.push("it does not build, or does not start".to_owned());
        }
        let unsure = self.findings.iter().filter(|finding| finding.kind == Kind::NotChecked);
        let unsure = Vec::from_iter(unsure);
        let topics = self
            .topics
            .iter()
            .filter(|&&topic| unsure.iter().any(|finding| finding.is_about(topic)));
        let titles = Vec::from_iter(topics.map(|topic| topic.title())).join(", ");
        match self.not_checked() {
            0 => {}
            1 => reasons.push(format!("1 point is not checked: {titles}")),
            points => reasons.push(format!("{points} points are not checked: {titles}")),
        }
        reasons.extend(self.doubts.iter().map(|doubt| printable(doubt)));
        reasons
    }
}
