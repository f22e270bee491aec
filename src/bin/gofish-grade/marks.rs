//! One submission's points and findings.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::{submission::class::Identity, text::printable, topic::Topic};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Compilation,
    Gameplay,
    Player,
    Deck,
}

impl Part {
    pub const ALL: [Part; 4] = [Part::Compilation, Part::Gameplay, Part::Player, Part::Deck];

    pub fn name(self) -> &'static str {
        match self {
            Part::Compilation => "compilation",
            Part::Gameplay => "gameplay",
            Part::Player => "player",
            Part::Deck => "deck",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Failure,
    Warning,
    NotChecked,
}

/// The game in which something was seen.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Evidence {
    /// The number that `--replay` takes.
    pub run: u32,
    pub last_turns: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Finding {
    pub part: Part,
    pub kind: Kind,
    pub points_lost: u32,
    pub points_not_checked: u32,
    pub message: String,
    #[serde(flatten)]
    pub evidence: Option<Evidence>,
    /// How its points fall on each topic.
    #[serde(skip)]
    shares: Vec<(Topic, u32)>,
}

pub struct Marks {
    pub identity: Identity,
    /// Those that are being marked.
    pub topics: Vec<Topic>,
    /// Why a person should look at it, whatever its marks.
    pub flagged: Option<String>,
    /// Why nothing could be graded.
    pub error: Option<String>,
    pub findings: Vec<Finding>,
}

impl Marks {
    pub fn new(identity: Identity, topics: &[Topic]) -> Marks {
        Marks {
            identity,
            topics: topics.to_vec(),
            error: None,
            flagged: None,
            findings: Vec::new(),
        }
    }

    /// With no points, it is a warning. Checks that fail in the same words share one finding.
    pub fn deduct(&mut self, topic: Topic, points: u32, message: &str) {
        self.deduct_with(topic, points, message, None);
    }

    /// A topic never goes below zero, so what it cannot pay for is a warning too.
    pub fn deduct_with(
        &mut self,
        topic: Topic,
        points: u32,
        message: &str,
        evidence: Option<Evidence>,
    ) {
        let points = points.min(self.points_in(topic));
        if let Some(finding) = self.finding(
            topic,
            if points > 0 { Kind::Failure } else { Kind::Warning },
            points,
            message,
        ) {
            finding.points_lost += points;
            finding.evidence = finding.evidence.take().or(evidence);
        }
    }

    pub fn leave_unchecked(&mut self, topic: Topic, points: u32, reason: &str) {
        if let Some(finding) = self.finding(topic, Kind::NotChecked, points, reason) {
            finding.points_not_checked += points;
        }
    }

    /// A warning that a person should look at, whatever the marks.
    pub fn flag(&mut self, warning: &str) {
        self.deduct(Topic::MAKE, 0, warning);
        self.flagged = Some(printable(warning));
    }

    /// `None` for a topic that is not being marked.
    fn finding(
        &mut self,
        topic: Topic,
        kind: Kind,
        points: u32,
        message: &str,
    ) -> Option<&mut Finding> {
        if !self.topics.contains(&topic) {
            return None;
        }
        let (part, message) = (topic.part, printable(message));
        let is_it =
            |known: &Finding| (known.part, known.kind, &known.message) == (part, kind, &message);
        let place = self.findings.iter().position(is_it).unwrap_or_else(|| {
            let place = self.findings.partition_point(|known| known.part <= part);
            let (shares, evidence) = (Vec::new(), None);
            self.findings.insert(
                place,
                Finding {
                    part,
                    kind,
                    points_lost: 0,
                    points_not_checked: 0,
                    message,
                    evidence,
                    shares,
                },
            );
            place
        });
        self.findings[place].shares.push((topic, points));
        Some(&mut self.findings[place])
    }

    pub fn findings_in(&self, part: Part) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(move |finding| finding.part == part)
    }

    pub fn findings_on(&self, topic: Topic) -> impl Iterator<Item = &Finding> {
        self.findings
            .iter()
            .filter(move |finding| finding.shares.iter().any(|(own, _)| *own == topic))
    }

    /// Whether the topic has a failure of its own, and not one that it shares, such as a failed build.
    pub fn has_a_fault_in(&self, topic: Topic) -> bool {
        let is_its_own = |finding: &Finding| finding.shares.iter().all(|(own, _)| *own == topic);
        self.findings_on(topic).any(|finding| finding.kind == Kind::Failure && is_its_own(finding))
    }

    /// The runs that findings tell of.
    pub fn runs(&self) -> BTreeSet<u32> {
        self.findings.iter().filter_map(|finding| Some(finding.evidence.as_ref()?.run)).collect()
    }

    /// What is neither lost nor unchecked.
    pub fn points_in(&self, topic: Topic) -> u32 {
        let shares = self.findings.iter().flat_map(|finding| &finding.shares);
        let gone = shares.filter(|(own, _)| *own == topic).map(|(_, points)| points).sum();
        if self.error.is_some() { 0 } else { topic.worth.saturating_sub(gone) }
    }

    /// Of the part's topics that are being marked.
    pub fn worth(&self, part: Part) -> u32 {
        self.topics.iter().filter(|topic| topic.part == part).map(|topic| topic.worth).sum()
    }

    /// What was checked of a part is worth this much.
    pub fn checked(&self, part: Part) -> u32 {
        let unchecked: u32 = self.findings_in(part).map(|finding| finding.points_not_checked).sum();
        if self.error.is_some() { 0 } else { self.worth(part).saturating_sub(unchecked) }
    }

    pub fn not_checked(&self) -> u32 {
        self.findings.iter().map(|finding| finding.points_not_checked).sum()
    }

    /// `None` if nothing of the part was checked.
    pub fn points(&self, part: Part) -> Option<u32> {
        let lost = self.findings_in(part).map(|finding| finding.points_lost).sum();
        Some(self.checked(part)).filter(|&worth| worth > 0).map(|worth| worth.saturating_sub(lost))
    }

    /// The sum of what was checked.
    pub fn total(&self) -> Option<u32> {
        self.error
            .is_none()
            .then(|| Part::ALL.into_iter().filter_map(|part| self.points(part)).sum())
    }

    /// What was checked is worth this much.
    pub fn out_of(&self) -> u32 {
        Part::ALL.into_iter().map(|part| self.checked(part)).sum()
    }
}
