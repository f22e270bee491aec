//! Marks as text, as tables, as a page, and as feedback.

mod families;
pub mod feedback;
pub mod findings;
pub mod gradescope;
pub mod json;
pub mod page;
mod paste;
mod published;
pub mod summary;
pub mod table;
pub mod text;
pub mod upload;

use crate::{
    marking::{Finding, Kind},
    text::printable,
};

/// The grader, as a student calls it in the kit's folder.
pub const IN_THE_KIT: &str = ".kit/grade";

/// How a report's reader sees a run of the hand-in again.
pub struct Replay {
    pub grader: String,
    arguments: String,
    /// The reader may have the grader only in a kit.
    is_for_a_student: bool,
}

impl Replay {
    /// `arguments` are those by which the reader's grader finds it.
    pub fn of_a_hand_in(arguments: &[String]) -> Replay {
        let arguments = shlex::try_join(arguments.iter().map(String::as_str)).unwrap_or_default();
        Replay { grader: "gofish-grade".to_owned(), arguments, is_for_a_student: false }
    }

    pub fn for_a_student() -> Replay {
        Replay { is_for_a_student: true, ..Replay::of_a_hand_in(&["assignment2".to_owned()]) }
    }

    /// For a report.
    fn advice(&self, run: u32) -> Vec<String> {
        let mut lines = vec![format!("{}    # add --gdb to debug it", self.shown_command(run))];
        if self.is_for_a_student {
            lines.push(format!("{IN_THE_KIT} --replay {run} .    # the same, in the kit's folder"));
        }
        lines
    }

    fn shown_command(&self, run: u32) -> String {
        printable(&self.command(run))
    }

    fn command(&self, run: u32) -> String {
        format!("{} --replay {run} {}", self.grader, self.arguments)
    }
}

fn label(finding: &Finding) -> String {
    match finding.kind {
        Kind::Failure if !finding.points_lost.is_zero() => format!("-{}", finding.points_lost),
        Kind::Failure if finding.caused_by.is_some() => "(no further cost)".to_owned(),
        Kind::Failure => "(no cost)".to_owned(),
        Kind::Warning => "warning".to_owned(),
        Kind::NotChecked => format!("{} not checked", finding.points_not_checked),
    }
}
