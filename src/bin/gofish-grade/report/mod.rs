//! Marks as text, as tables for other programs, and as feedback.

pub mod download;
pub mod feedback;
pub mod findings;
pub mod summary;
pub mod tables;
pub mod text;

use crate::marking::{Finding, Kind};

/// The command that shows a run of the hand-in that `arguments` name.
fn replay_command(arguments: &[String], run: u32) -> String {
    let arguments = shlex::try_join(arguments.iter().map(String::as_str)).unwrap_or_default();
    format!("gofish-grade --replay {run} {arguments}")
}

fn label(finding: &Finding) -> String {
    match finding.kind {
        Kind::Failure if finding.points_lost == 0 => "(no further cost)".to_owned(),
        Kind::Failure => format!("-{}", finding.points_lost),
        Kind::Warning => "warning".to_owned(),
        Kind::NotChecked => format!("{} not checked", finding.points_not_checked),
    }
}
