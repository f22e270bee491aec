//! How a download's entries are named. One layout is chosen for all of them, since a single name
//! can fit a layout by chance.

mod blackboard;
mod canvas;
mod moodle;

use std::fmt;

use unicode_normalization::UnicodeNormalization;

use super::{
    Student,
    entry::{Entry, Kind},
};
use crate::submission::{format::without_its_ending, versions::without_a_copy_number};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Layout {
    Canvas,
    Moodle,
    Blackboard,
    /// A folder or an archive for each student
    Plain,
}

/// What an entry is to its hand-in.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// All of it, as the student arranged it.
    Whole,
    /// One upload, by the name that it had.
    Upload(String),
    /// A folder of uploads.
    Uploads,
    /// What was handed in without being a file, such as "a text entry".
    NoFile(&'static str),
    /// The platform's record of an attempt.
    Receipt,
}

/// What an entry's name tells.
#[derive(Clone, Debug)]
pub struct Label {
    pub student: Student,
    /// Entries make one hand-in only if this is the same. It holds all that the name says of whose
    /// the entry is, so that entries which disagree on any of it stay apart.
    pub owner: String,
    pub role: Role,
    /// Greater for a later upload, where the name tells.
    pub time: Option<u64>,
    pub doubt: Option<String>,
}

impl Label {
    fn new(student: Student, role: Role) -> Label {
        let id = student.id.as_deref().unwrap_or_default();
        let owner = format!("{id}/{}", student.name.nfc());
        Label { student, owner, role, time: None, doubt: None }
    }

    /// For a folder or an archive that is a hand-in under its own name.
    pub fn plain(entry: &Entry) -> Label {
        let unnumbered = without_a_copy_number(&entry.name);
        let stem = without_its_ending(&entry.name).or(without_its_ending(&unnumbered));
        let name = stem.filter(|_| entry.kind == Kind::Archive).unwrap_or(&entry.name).to_owned();
        let student = Student { name, id: None, late: None };
        // No platform's owner starts with two slashes.
        Label { owner: format!("//{}", entry.full_name()), ..Label::new(student, Role::Whole) }
    }
}

impl Layout {
    /// Moodle's and Blackboard's names cannot arise by chance. Canvas's are only two numbers, and
    /// have to be borne out by the rest of the download.
    pub fn choose(entries: &[Entry]) -> Layout {
        let count =
            |fits: fn(&str) -> bool| entries.iter().filter(|entry| fits(&entry.name)).count();
        let (moodle, blackboard) = (count(moodle::fits), count(blackboard::fits));
        let canvas = canvas::support(entries);
        let candidates =
            [(canvas, Layout::Canvas), (blackboard, Layout::Blackboard), (moodle, Layout::Moodle)];
        let best =
            candidates.into_iter().filter(|&(count, _)| count > 0).max_by_key(|&(count, _)| count);
        best.map_or(Layout::Plain, |(_, layout)| layout)
    }

    /// A label for each entry that has this platform's kind of name. `is_certain` means that the
    /// user chose the layout.
    pub fn labels(self, entries: &[Entry], is_certain: bool) -> Vec<Option<Label>> {
        match self {
            Layout::Canvas => canvas::labels(entries, is_certain),
            Layout::Moodle => entries.iter().map(|entry| moodle::label(&entry.name)).collect(),
            Layout::Blackboard => blackboard::labels(entries),
            Layout::Plain => vec![None; entries.len()],
        }
    }
}

/// Whether any platform could have given this name.
pub fn is_a_platforms(name: &str) -> bool {
    moodle::fits(name) || blackboard::fits(name) || canvas::fits(name)
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Layout::Canvas => "Canvas",
            Layout::Moodle => "Moodle",
            Layout::Blackboard => "Blackboard",
            Layout::Plain => "a folder or an archive for each student",
        })
    }
}
