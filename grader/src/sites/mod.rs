//! The course sites, a file each. All that differs between their downloads is behind [`Site`].
//! Gradescope has no download, since it runs the grader itself.

mod blackboard;
mod canvas;
pub mod gradescope;
mod label;
mod moodle;
mod plain;
mod roster;
pub mod sheet;

use std::fmt;

pub use blackboard::Blackboard;
pub use canvas::Canvas;
pub use label::{Label, Role, Student};
pub use moodle::Moodle;
pub use plain::Plain;
pub use roster::{Export, Roster, RosterRow, number_in};

use crate::{observe::submission::entry::Entry, packing::Member};

/// Where two sites fit a download equally well, the earlier is taken.
pub const ALL: [&dyn Site; 4] = [&Moodle, &Blackboard, &Canvas, &Plain];

/// No method has a default, so that a new site must answer each question.
pub trait Site: Sync {
    /// As `--layout` takes it.
    fn key(&self) -> &'static str;

    fn name(&self) -> &'static str;

    /// Whether an entry of this site's download could have this name.
    fn could_have_named(&self, name: &str) -> bool;

    /// How many of a download's entries speak for this site.
    fn support(&self, entries: &[Entry]) -> usize;

    /// A label for each entry that has this site's kind of name. `is_certain` means that the user chose the site.
    fn labels(&self, entries: &[Entry], is_certain: bool) -> Vec<Option<Label>>;

    /// A file's name without the number that the site adds to a second upload.
    fn name_before_upload(&self, name: &str) -> String;

    /// `None` if the headings are not those of this site's gradebook.
    fn roster(&self, export: &Export<'_>) -> anyhow::Result<Option<Roster>>;

    fn lateness(&self) -> Lateness;

    /// Whether the site gives one member's mark to all of a group, and does not say who is in it.
    fn spreads_a_mark_over_a_group(&self) -> bool;

    /// `None` if the site takes no zip of feedback.
    fn feedback(&self) -> Option<FeedbackFile>;
}

/// Where a site says who was late.
#[derive(Clone, Copy)]
pub enum Lateness {
    InTheNames,
    InTheRoster,
    Untold,
}

/// Makes one student's entry of the feedback zip, or says why there can be none.
pub type FeedbackFile = fn(&Letter<'_>) -> anyhow::Result<Result<Member, &'static str>>;

pub struct Letter<'a> {
    pub student: &'a Student,
    /// The download's entry that holds the student's work.
    pub upload: Option<&'a str>,
    pub text: &'a str,
}

impl Letter<'_> {
    const FILE: &'static str = "feedback.txt";
}

/// One site is chosen for a whole download, since a single name can fit a site by chance.
pub fn choose(entries: &[Entry]) -> &'static dyn Site {
    let supported =
        ALL.map(|site| (site.support(entries), site)).into_iter().filter(|&(count, _)| count > 0);
    supported.rev().max_by_key(|&(count, _)| count).map_or(&Plain, |(_, site)| site)
}

pub fn with_the_key(key: &str) -> Option<&'static dyn Site> {
    ALL.into_iter().find(|site| site.key().eq_ignore_ascii_case(key.trim()))
}

pub fn is_named_by_a_site(name: &str) -> bool {
    ALL.iter().any(|site| site.could_have_named(name))
}

impl PartialEq for dyn Site {
    fn eq(&self, other: &dyn Site) -> bool {
        self.key() == other.key()
    }
}

impl fmt::Display for dyn Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for dyn Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.key())
    }
}
