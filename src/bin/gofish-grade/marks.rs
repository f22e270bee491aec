//! One submission's points and findings.

use std::path::Path;

use gofish::frontend::name::is_control;
use serde::Serialize;

/// Characters of a finding. It may quote a program's endless line.
const LONGEST_MESSAGE: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Compilation,
    Gameplay,
    Player,
    Deck,
}

impl Part {
    pub const ALL: [Part; 4] = [Part::Compilation, Part::Gameplay, Part::Player, Part::Deck];

    pub fn name(self) -> &'static str {
        ["compilation", "gameplay", "player", "deck"][self as usize]
    }

    pub fn worth(self) -> u32 {
        [20, 30, 35, 15][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Failure,
    Warning,
    NotChecked,
}

#[derive(Debug, Serialize)]
pub struct Finding {
    pub part: &'static str,
    pub kind: Kind,
    pub points_lost: u32,
    pub message: String,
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
        self.add(part, if points > 0 { Kind::Failure } else { Kind::Warning }, points, message);
    }

    pub fn leave_unchecked(&mut self, part: Part, reason: &str) {
        self.add(part, Kind::NotChecked, 0, reason);
    }

    fn add(&mut self, part: Part, kind: Kind, points_lost: u32, message: &str) {
        let (part, message) = (part.name(), printable(message));
        match self
            .findings
            .iter_mut()
            .find(|known| (known.part, known.kind, &known.message) == (part, kind, &message))
        {
            Some(known) => known.points_lost += points_lost,
            None => self.findings.push(Finding { part, kind, points_lost, message }),
        }
    }

    pub fn findings_in(&self, part: Part) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(move |finding| finding.part == part.name())
    }

    /// `None` if the part was not checked.
    pub fn points(&self, part: Part) -> Option<u32> {
        let checked = self.error.is_none()
            && self.findings_in(part).all(|finding| finding.kind != Kind::NotChecked);
        checked.then(|| {
            part.worth()
                .saturating_sub(self.findings_in(part).map(|finding| finding.points_lost).sum())
        })
    }

    /// The sum of the parts that were checked.
    pub fn total(&self) -> Option<u32> {
        self.error
            .is_none()
            .then(|| Part::ALL.into_iter().filter_map(|part| self.points(part)).sum())
    }

    /// What the parts that were checked are worth.
    pub fn out_of(&self) -> u32 {
        Part::ALL.into_iter().filter(|&part| self.points(part).is_some()).map(Part::worth).sum()
    }
}
