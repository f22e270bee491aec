//! What staff have decided about one student.

use std::{fmt, mem, path::PathBuf};

use crate::{
    rubric::{Check, Points},
    text::{printable, toml_string},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decision {
    /// An id, a name or an entry of the download.
    pub student: String,
    /// The file and the line, for an error.
    pub place: String,
    /// The section whose file it is in.
    pub section: Option<String>,
    pub is_excused: bool,
    /// `Some` if the hand-in is a group's.
    pub partners: Option<Vec<String>>,
    /// The gradebook's name for the student, where the download has another.
    pub name: Option<String>,
    /// The fingerprint of the hand-in that the rulings are for, if the file states it.
    pub hand_in: Option<String>,
    pub rulings: Vec<DecisionLine>,
    /// The rulings that were made for another hand-in. They are not applied.
    pub lapsed: Vec<DecisionLine>,
}

/// One line of a decision that is about a hand-in, and not about its student.
#[derive(Clone, Debug, PartialEq)]
pub enum DecisionLine {
    /// In place of what the download or the worksheet says.
    Late(bool),
    Mark(Change),
    Accept,
    Points(Given),
    Adjust(Adjustment),
    /// A copy that staff have mended, which is marked in the hand-in's place.
    Mended(PathBuf),
    Comment(String),
}

/// A final mark, in place of the grader's and of any late penalty.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub mark: Points,
    pub reason: String,
}

/// The points that staff give for a part, a function or a check.
#[derive(Clone, Debug, PartialEq)]
pub struct Given {
    pub name: String,
    /// None for a part that only staff mark.
    pub checks: Vec<Check>,
    pub points: Points,
    /// What it was worth when the points were given.
    pub out_of: Points,
    /// What it is worth now.
    pub worth: Points,
    /// For the student.
    pub comment: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Adjustment {
    Up(Points),
    Down(Points),
}

impl Given {
    /// The points, scaled to keep their share if the worth has changed since.
    pub fn scaled(&self) -> Points {
        self.worth.share(self.points, self.out_of)
    }
}

impl Adjustment {
    pub fn on(self, points: Points) -> Points {
        match self {
            Adjustment::Up(more) => points + more,
            Adjustment::Down(fewer) => points - fewer,
        }
    }
}

impl DecisionLine {
    /// As the course file has it.
    pub fn key(&self) -> &str {
        match self {
            DecisionLine::Late(_) => "late",
            DecisionLine::Mark(_) => "mark",
            DecisionLine::Accept => "accept",
            DecisionLine::Points(given) => &given.name,
            DecisionLine::Adjust(_) => "adjust",
            DecisionLine::Mended(_) => "mended",
            DecisionLine::Comment(_) => "comment",
        }
    }

    /// Whether a person has chosen this student's mark by it. A column of marks for style is no such choice.
    pub fn chooses_the_mark(&self) -> bool {
        match self {
            DecisionLine::Mark(_)
            | DecisionLine::Accept
            | DecisionLine::Adjust(_)
            | DecisionLine::Mended(_) => true,
            DecisionLine::Points(given) => !given.checks.is_empty(),
            DecisionLine::Late(_) | DecisionLine::Comment(_) => false,
        }
    }

    /// What was written. A ruling with other words is a new one, wherever the course file lies.
    pub fn wording(&self) -> String {
        match self {
            DecisionLine::Mark(change) => format!("{self} ({})", change.reason),
            DecisionLine::Mended(path) => {
                format!("mended = {}", path.file_name().unwrap_or_default().display())
            }
            _ => self.to_string(),
        }
    }
}

/// As a line of the course file.
impl fmt::Display for DecisionLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = ", self.key())?;
        match self {
            DecisionLine::Late(is_late) => is_late.fmt(f),
            DecisionLine::Mark(change) => change.mark.fmt(f),
            DecisionLine::Accept => true.fmt(f),
            DecisionLine::Points(given) => given.points.fmt(f),
            DecisionLine::Adjust(Adjustment::Up(points)) => write!(f, "+{points}"),
            DecisionLine::Adjust(Adjustment::Down(points)) => write!(f, "-{points}"),
            DecisionLine::Mended(path) => toml_string(&path.to_string_lossy()).fmt(f),
            DecisionLine::Comment(comment) => toml_string(comment).fmt(f),
        }
    }
}

impl Decision {
    /// The start of an error about it.
    pub fn error_prefix(&self) -> String {
        format!("{}: {:?}", self.place, printable(&self.student))
    }

    pub fn is_empty(&self) -> bool {
        self.rulings.is_empty() && !self.is_excused
    }

    pub fn late(&self) -> Option<bool> {
        self.rulings
            .iter()
            .find_map(|it| if let DecisionLine::Late(is_late) = it { Some(*is_late) } else { None })
    }

    pub fn change(&self) -> Option<&Change> {
        self.rulings
            .iter()
            .find_map(|it| if let DecisionLine::Mark(change) = it { Some(change) } else { None })
    }

    pub fn accepts(&self) -> bool {
        self.rulings.contains(&DecisionLine::Accept)
    }

    pub fn given(&self) -> impl Iterator<Item = &Given> {
        self.rulings
            .iter()
            .filter_map(|it| if let DecisionLine::Points(given) = it { Some(given) } else { None })
    }

    pub fn adjustment(&self) -> Option<Adjustment> {
        self.rulings
            .iter()
            .find_map(|it| if let DecisionLine::Adjust(by) = it { Some(*by) } else { None })
    }

    pub fn mended(&self) -> Option<&PathBuf> {
        self.rulings
            .iter()
            .find_map(|it| if let DecisionLine::Mended(path) = it { Some(path) } else { None })
    }

    /// For a member of a group: adds what was decided for the group, where this does not say otherwise.
    pub fn inherit(&mut self, group: &Decision) {
        let own = mem::take(&mut self.rulings);
        let is_overruled = |ruling: &&DecisionLine| {
            own.iter().any(|own| match (own, ruling) {
                (DecisionLine::Points(own), DecisionLine::Points(given))
                    if !own.checks.is_empty() =>
                {
                    own.checks.iter().any(|check| given.checks.contains(check))
                }
                _ => own.key() == ruling.key(),
            })
        };
        self.rulings = group.rulings.iter().filter(|it| !is_overruled(it)).cloned().collect();
        self.rulings.extend(own);
        self.is_excused |= group.is_excused;
        self.hand_in = self.hand_in.take().or_else(|| group.hand_in.clone());
    }
}
