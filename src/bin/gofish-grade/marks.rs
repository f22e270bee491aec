//! One submission's points and findings.

use std::path::Path;

use gofish::frontend::name::is_control;
use serde::Serialize;

/// Characters of a finding, or of one of its lines. It may quote a program's endless line.
const LONGEST_MESSAGE: usize = 400;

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

    pub fn worth(self) -> u32 {
        match self {
            Part::Compilation => 20,
            Part::Gameplay => 30,
            Part::Player => 35,
            Part::Deck => 15,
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
}

pub struct Marks {
    pub path: String,
    /// Why nothing could be graded.
    pub error: Option<String>,
    pub findings: Vec<Finding>,
}

/// Text from a submission, made safe for a terminal.
pub fn printable(text: &str) -> String {
    let mut shown: String =
        text.chars().map(|c| if is_control(c) { ' ' } else { c }).take(LONGEST_MESSAGE).collect();
    if text.chars().nth(LONGEST_MESSAGE).is_some() {
        shown += "...";
    }
    shown
}

impl Marks {
    pub fn new(path: &Path) -> Marks {
        Marks { path: path.to_string_lossy().into_owned(), error: None, findings: Vec::new() }
    }

    /// With no points, it is a warning. Checks that fail in the same words share one finding.
    pub fn deduct(&mut self, part: Part, points: u32, message: &str) {
        self.deduct_with(part, points, message, None);
    }

    /// A part never goes below zero, so what it cannot pay for is a warning too.
    pub fn deduct_with(
        &mut self,
        part: Part,
        points: u32,
        message: &str,
        evidence: Option<Evidence>,
    ) {
        let points = points.min(self.points(part).unwrap_or(0));
        let finding =
            self.finding(part, if points > 0 { Kind::Failure } else { Kind::Warning }, message);
        finding.points_lost += points;
        finding.evidence = finding.evidence.take().or(evidence);
    }

    pub fn leave_unchecked(&mut self, part: Part, points: u32, reason: &str) {
        self.finding(part, Kind::NotChecked, reason).points_not_checked += points;
    }

    fn finding(&mut self, part: Part, kind: Kind, message: &str) -> &mut Finding {
        let message = printable(message);
        let is_it =
            |known: &Finding| (known.part, known.kind, &known.message) == (part, kind, &message);
        let place = self.findings.iter().position(is_it).unwrap_or_else(|| {
            let place = self.findings.partition_point(|known| known.part <= part);
            let finding = Finding {
                part,
                kind,
                points_lost: 0,
                points_not_checked: 0,
                message,
                evidence: None,
            };
            self.findings.insert(place, finding);
            place
        });
        &mut self.findings[place]
    }

    pub fn findings_in(&self, part: Part) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(move |finding| finding.part == part)
    }

    /// What was checked of a part is worth this much.
    pub fn checked(&self, part: Part) -> u32 {
        let unchecked: u32 = self.findings_in(part).map(|finding| finding.points_not_checked).sum();
        if self.error.is_some() { 0 } else { part.worth().saturating_sub(unchecked) }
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
