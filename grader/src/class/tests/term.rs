//! A folder in which staff run the grader again and again. A hand-in's text says which checks it fails.

use std::{fs, path::PathBuf};

use tempfile::{TempDir, tempdir};

use crate::{
    class::{
        Graded, HandIn,
        gradebook::Filling,
        record::Record,
        roll::{self, Request},
    },
    marking::{Marks, course::Course, mark_beside_passes},
    rubric::{Check, Observation, Topic, Verdict},
    text::List,
};

pub struct Term(TempDir);

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    pub column: Option<&'a str>,
    pub section: Option<&'a str>,
    pub student: Option<&'a str>,
    pub overwrite: Option<&'a [String]>,
}

pub struct Run {
    pub upload: String,
    pub account: String,
    pub class: Vec<Graded>,
}

impl Run {
    /// The last cell of the upload's row that has this text.
    pub fn mark_of(&self, row: &str) -> Option<&str> {
        self.upload.lines().find(|line| line.contains(row))?.rsplit(',').next()
    }
}

impl Term {
    pub fn new(export: &str, course: &str, hand_ins: &[(&str, &str)]) -> Term {
        let term = Term(tempdir().unwrap());
        term.write("export.csv", export);
        term.write("course.toml", course);
        hand_ins.iter().for_each(|(name, text)| term.write(&format!("class/{name}"), text));
        term
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).with_file_name("")).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub fn run(&self) -> Run {
        self.run_with(Options::default()).unwrap()
    }

    /// `fails` loses 3 points, `unsure` leaves 3 unchecked, and `pdf` cannot be graded.
    pub fn run_with(&self, options: Options<'_>) -> Result<Run, String> {
        let run = || {
            let mut course = Course::read(&self.path("course.toml"))?;
            course.read_the_sections(options.section)?;
            let (download, export) = (&self.path("class"), self.path("export.csv"));
            let Options { column, section, student, overwrite } = options;
            let request = Request {
                download,
                site: None,
                gradebook: Some(&export),
                column,
                feedback: None,
                section,
                student,
            };
            let mut roll = roll::of_a_class(&request, &course)?;
            let mut record = Record::open(&self.path("course.toml"))?;
            record.check_the_decisions(&mut roll)?;
            let download = roll.download.unwrap();
            let gradebook = download.gradebook.unwrap();
            let grade = |hand_in: &HandIn| {
                let text = hand_in
                    .entries()
                    .next()
                    .map_or(b"pdf".to_vec(), |entry| entry.start(99).unwrap());
                let marks = match str::from_utf8(&text).unwrap().split(' ').next().unwrap() {
                    "pdf" => Marks::not_graded(&Topic::all(), "no code", &course),
                    "fails" => mark_beside_passes(
                        &[Observation::new(Check::Replay, Verdict::Failed, "")],
                        &course,
                    ),
                    "unsure" => mark_beside_passes(
                        &[Observation::new(Check::Replay, Verdict::Unsure, "")],
                        &course,
                    ),
                    _ => mark_beside_passes(&[], &course),
                };
                let identity = hand_in.identity.clone();
                let (is_late, decision) =
                    (identity.is_late() == Some(true), identity.decision.clone());
                let marks = Marks {
                    is_late,
                    decision,
                    gradebook_points: Some(gradebook.roster.points),
                    ..marks
                };
                Graded { identity, marks, code: None, source: Vec::new() }
            };
            let class = Vec::from_iter(roll.hand_ins.iter().map(grade));
            let changes = List::new(
                "Changes",
                Vec::from_iter(class.iter().filter_map(|it| record.note_the_mark(it))),
            );
            let (absent, unnamed_groups) = (&download.absent, &download.unnamed_groups);
            let filling = Filling {
                class: &class,
                absent,
                unnamed_groups,
                overwrite,
                writes_the_upload: true,
            };
            let filled = gradebook.fill(&filling, &mut record)?;
            record.save()?;
            let account = List::all(&[filled.account, vec![changes]].concat());
            anyhow::Ok(Run { upload: String::from_utf8(filled.file)?, account, class })
        };
        run().map_err(|error| format!("{error:#}"))
    }

    #[track_caller]
    pub fn assert_refused(&self, options: Options<'_>, cause: &str) {
        let error = self
            .run_with(options)
            .err()
            .unwrap_or_else(|| panic!("it ran, and did not say {cause:?}"));
        assert_has(&error, &[cause]);
    }
}

#[track_caller]
pub fn assert_has(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} in\n{text}");
    }
}
