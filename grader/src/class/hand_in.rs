//! One student's hand-in: whose it is, and where its files are.

use std::path::{Path, PathBuf};

use anyhow::bail;
use gofish::sandbox::Confinement;

use super::uploads;
use crate::{
    marking::course::Decision,
    observe::submission::{Submission, UploadTimes, entry::Entry, fingerprint, root::is_code},
    sites::{Label, Role, RosterRow, Site, Student},
};

#[derive(Clone, Debug, Default)]
pub struct Identity {
    pub path: String,
    /// `None` outside a class.
    pub student: Option<Student>,
    /// The arguments by which the grader finds this hand-in again.
    pub arguments: Vec<String>,
    /// The name of its report in a feedback folder, which is given once all hand-ins are known.
    pub feedback_file: String,
    /// What the course says of this student.
    pub decision: Decision,
    /// What the course file and `--student` can call it, and no other.
    pub heading: String,
    /// What the record calls it.
    pub key: String,
    /// A digest of the hand-in's files. It is taken only in a run that remembers decisions.
    pub fingerprint: String,
    /// The gradebook's rows that get its mark.
    pub rows: Vec<RosterRow>,
    /// The others who get its mark.
    pub members: Vec<Student>,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Standing {
    #[default]
    HandedIn,
    /// The gradebook has another name for its id.
    Misnamed,
    /// A member of a group, about whom something was decided alone.
    Member,
    HandedInNothing,
}

impl Identity {
    pub fn id(&self) -> Option<&String> {
        self.student.as_ref()?.id.as_ref()
    }

    /// The name of its whole games in a feedback folder. No report's name has `+games` in it.
    pub fn games_file(&self) -> String {
        format!(
            "{}+games.txt",
            self.feedback_file.strip_suffix(".txt").unwrap_or(&self.feedback_file)
        )
    }

    /// What the course says, or else the site. `None` if neither says.
    pub fn is_late(&self) -> Option<bool> {
        self.decision.late().or_else(|| self.student.as_ref()?.late)
    }

    /// With the members of its group.
    pub fn full_title(&self) -> String {
        match Vec::from_iter(self.members.iter().map(Student::title)).join(", ") {
            nobody if nobody.is_empty() => self.title(),
            members => format!("{} with {members}", self.title()),
        }
    }

    /// The student, or else the path.
    pub fn title(&self) -> String {
        self.student.as_ref().map_or_else(|| self.path.clone(), Student::title)
    }
}

#[derive(Clone)]
pub(super) enum Source {
    Path(PathBuf),
    /// The student is on the roster alone.
    Nothing,
    Class {
        site: &'static dyn Site,
        parts: Vec<(Entry, Label)>,
        doubts: Vec<String>,
    },
}

#[derive(Clone)]
pub struct HandIn {
    pub identity: Identity,
    pub(super) source: Source,
    /// What those whom the course file calls its partners handed in, if anything.
    pub partners: Vec<HandIn>,
}

/// A group's id may be some participant's too.
pub(super) fn key_of(row: &RosterRow) -> String {
    if row.group.is_some() { format!("participant {}", row.id) } else { row.id.clone() }
}

/// A path that would not be taken for an option.
pub fn as_argument(path: &Path) -> String {
    let path = path.to_string_lossy();
    if path.starts_with('-') { format!("./{path}") } else { path.into_owned() }
}

impl HandIn {
    pub fn at(path: &Path) -> HandIn {
        let identity = Identity {
            path: path.to_string_lossy().into_owned(),
            arguments: vec![as_argument(path)],
            heading: path.to_string_lossy().trim_end_matches('/').to_owned(),
            key: path.to_string_lossy().trim_end_matches('/').to_owned(),
            ..Identity::default()
        };
        HandIn { identity, source: Source::Path(path.to_owned()), partners: Vec::new() }
    }

    /// For a student who is in the gradebook and not in the download.
    pub fn nothing_from(row: &RosterRow) -> HandIn {
        let identity = Identity {
            student: Some(row.student()),
            heading: row.id.clone(),
            key: key_of(row),
            rows: vec![row.clone()],
            standing: Standing::HandedInNothing,
            ..Identity::default()
        };
        HandIn { identity, source: Source::Nothing, partners: Vec::new() }
    }

    pub fn take_its_fingerprint(&mut self) {
        let entries =
            [&*self].into_iter().chain(&self.partners).flat_map(|hand_in| match &hand_in.source {
                Source::Path(path) => vec![Entry::at(path)],
                _ => hand_in.entries().cloned().collect(),
            });
        self.identity.fingerprint = fingerprint(entries);
    }

    /// Sends it to a person.
    pub fn doubt(&mut self, doubt: String) {
        if let Source::Class { doubts, .. } = &mut self.source
            && !doubts.contains(&doubt)
        {
            doubts.push(doubt);
        }
    }

    /// The entry of its newest upload, preferring code or an archive to such as a PDF.
    pub fn upload_to_answer(&self) -> Option<&str> {
        let Source::Class { parts, .. } = &self.source else { return None };
        let uploads = parts.iter().filter(|(_, label)| matches!(label.role, Role::Upload(_)));
        let is_work = |entry: &Entry| entry.holds_files() || is_code(Path::new(&entry.name));
        Some(&uploads.max_by_key(|(entry, label)| (is_work(entry), label.time))?.0.name)
    }

    pub fn unpack(&self, confinement: &Confinement) -> anyhow::Result<Submission> {
        match &self.source {
            Source::Path(path) => {
                let submission = Submission::assemble(confinement, |copy, _| {
                    copy.add_path(path)?;
                    Ok(UploadTimes::new())
                })?;
                if let [first, second, ..] = &submission.solutions[..] {
                    bail!(
                        "it holds several solutions, such as {first} and {second}; name one, or grade them all with --class"
                    );
                }
                Ok(submission)
            }
            Source::Nothing => bail!("nothing was handed in"),
            Source::Class { site, parts, doubts } => {
                Submission::assemble(confinement, |copy, remarks| {
                    remarks.doubts.clone_from(doubts);
                    uploads::copy(parts, *site, copy, remarks)
                })
            }
        }
    }

    /// The download's entries that it is made of.
    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> {
        let parts = match &self.source {
            Source::Path(_) | Source::Nothing => &[][..],
            Source::Class { parts, .. } => parts,
        };
        parts.iter().map(|(entry, _)| entry)
    }
}
