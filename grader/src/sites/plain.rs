//! No site at all: a folder or an archive for each student, under any name.

use super::{Export, FeedbackFile, Label, Lateness, Role, Roster, Site, Student};
use crate::observe::submission::{
    entry::{Entry, Kind},
    format::without_its_ending,
    versions::without_a_copy_number,
};

pub struct Plain;

impl Plain {
    /// For a folder or an archive that is a hand-in under its own name.
    pub fn label(entry: &Entry) -> Label {
        let unnumbered = without_a_copy_number(&entry.name);
        let stem = without_its_ending(&entry.name).or(without_its_ending(&unnumbered));
        let name = stem.filter(|_| entry.kind == Kind::Archive).unwrap_or(&entry.name).to_owned();
        let student = Student { name, id: None, late: None };
        // No site's owner starts with two slashes.
        Label { owner: format!("//{}", entry.full_name()), ..Label::new(student, Role::Whole) }
    }
}

impl Site for Plain {
    fn key(&self) -> &'static str {
        "plain"
    }

    fn name(&self) -> &'static str {
        "a folder or an archive for each student"
    }

    fn could_have_named(&self, _: &str) -> bool {
        false
    }

    fn support(&self, _: &[Entry]) -> usize {
        0
    }

    fn labels(&self, entries: &[Entry], _: bool) -> Vec<Option<Label>> {
        vec![None; entries.len()]
    }

    fn name_before_upload(&self, name: &str) -> String {
        name.to_owned()
    }

    fn roster(&self, _: &Export<'_>) -> anyhow::Result<Option<Roster>> {
        Ok(None)
    }

    fn lateness(&self) -> Lateness {
        Lateness::Untold
    }

    fn spreads_a_mark_over_a_group(&self) -> bool {
        false
    }

    fn feedback(&self) -> Option<FeedbackFile> {
        None
    }
}
