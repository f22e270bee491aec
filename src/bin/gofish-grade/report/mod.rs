//! Marks as text, as tables for other programs, and as feedback.

pub mod download;
pub mod feedback;
pub mod summary;
pub mod tables;
pub mod text;

use crate::marks::{Finding, Kind};

fn label(finding: &Finding) -> String {
    match finding.kind {
        Kind::Failure => format!("-{}", finding.points_lost),
        Kind::Warning => "warning".to_owned(),
        Kind::NotChecked => format!("{} not checked", finding.points_not_checked),
    }
}
