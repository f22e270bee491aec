//! What a course's staff decide: the worths, the late penalty, and single students' marks.

mod file;
mod reading;
#[cfg(test)]
mod tests;
mod worths;
mod writing;

pub use worths::Worths;

use crate::{rubric::Points, text::printable};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Course {
    pub worths: Worths,
    pub late: LatePenalty,
    pub students: Vec<Decision>,
    /// Whether a file gave it.
    pub is_stated: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LatePenalty {
    /// Of the points earned.
    pub percent: Points,
    pub points: Points,
}

/// About one student.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decision {
    /// An id, a name or an entry of the download.
    pub student: String,
    /// The file and the line, for an error.
    pub place: String,
    /// In place of what the download or the worksheet says.
    pub late: Option<bool>,
    pub is_excused: bool,
    pub change: Option<Change>,
}

/// A final mark, in place of the grader's and of any late penalty.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub mark: Points,
    pub reason: String,
}

impl LatePenalty {
    pub fn exists(self) -> bool {
        self != LatePenalty::default()
    }

    pub fn on(self, earned: Points) -> Points {
        earned.min(earned.share(self.percent, Points::whole(100)) + self.points)
    }

    /// As in "10% of the points earned".
    pub fn describe(self) -> String {
        let percent = format!("{}% of the points earned", self.percent);
        match (self.percent.is_zero(), self.points.is_zero()) {
            (false, false) => format!("{percent}, and {}", self.points.counted()),
            (false, true) => percent,
            (true, _) => self.points.counted(),
        }
    }
}

impl Decision {
    /// The start of an error about it.
    pub fn error_prefix(&self) -> String {
        format!("{}: {:?}", self.place, printable(&self.student))
    }
}
