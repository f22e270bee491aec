//! What a course's staff decide: the worths, the late penalty, the files, and single students' marks.

mod decision;
mod file;
mod reading;
mod students;
#[cfg(test)]
mod tests;
mod worths;
mod writing;

use std::path::PathBuf;

pub use decision::{Adjustment, Change, Decision, DecisionLine, Given};
pub use file::Files;
pub use worths::Worths;

use crate::rubric::Points;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Course {
    pub worths: Worths,
    pub late: LatePenalty,
    pub students: Vec<Decision>,
    pub files: Files,
    pub sections: Vec<Section>,
    /// Each part that staff mark in a CSV file, and that file.
    pub staff_sheets: Vec<(String, PathBuf)>,
    /// Whether a file gave it.
    pub is_stated: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LatePenalty {
    /// The percentage of the earned points that is lost.
    pub percent: Points,
    pub points: Points,
}

/// One marker's share of the class.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Section {
    pub name: String,
    /// The file of its marker's decisions.
    pub decisions: Option<PathBuf>,
    /// If there are none, the gradebook says who is in it.
    pub students: Vec<String>,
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
