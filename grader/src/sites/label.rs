//! What the name of a download's entry tells.

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

/// What the file names tell of a student.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Student {
    pub name: String,
    pub id: Option<String>,
    /// `None` where the names do not tell.
    pub late: Option<bool>,
}

impl Student {
    pub fn title(&self) -> String {
        match &self.id {
            Some(id) => format!("{} ({id})", self.name),
            None => self.name.clone(),
        }
    }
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
    /// The site's record of an attempt.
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
    /// The entries with one `time` are one attempt, which may replace all that came before it.
    pub is_an_attempt: bool,
    pub doubt: Option<String>,
}

impl Label {
    pub(super) fn new(student: Student, role: Role) -> Label {
        let id = student.id.as_deref().unwrap_or_default();
        let owner = format!("{id}/{}", student.name.nfc());
        Label { student, owner, role, time: None, is_an_attempt: false, doubt: None }
    }
}
