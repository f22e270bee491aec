//! The record that is kept beside a course file: which hand-in each decision was made for, and which marks we wrote.

mod cell;

use std::{
    collections::BTreeMap,
    fs::{self, File},
    mem,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
pub use cell::{CellHistory, CellState, cell_text};
use serde::{Deserialize, Serialize};

use super::{Graded, Identity, hand_in::key_of, roll::ClassList};
use crate::{
    files::{check_the_output, read_within, write_whole},
    marking::course::{Decision, DecisionLine},
    rubric::Points,
    text::printable,
};

const VERSION: u32 = 1;
const SIZE_LIMIT: u64 = 64 << 20;
const FIRST_LINES: &str =
    "# gofish-grade writes this file. Keep it with the course file, and do not edit it.\n";

#[derive(Default, Serialize, Deserialize)]
struct Contents {
    version: u32,
    #[serde(default)]
    students: BTreeMap<String, Student>,
    /// By the gradebook's column, and then by the row's id.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    cells: BTreeMap<String, BTreeMap<String, CellHistory>>,
}

/// As the last run saw them.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Student {
    hand_in: String,
    /// `None` while it is still to mark by hand.
    mark: Option<Points>,
    out_of: Option<Points>,
    /// By their keys.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    decisions: BTreeMap<String, Made>,
}

/// When a ruling was first seen.
#[derive(Clone, Serialize, Deserialize)]
struct Made {
    wording: String,
    hand_in: String,
    /// What its points were out of.
    out_of: Option<Points>,
}

/// Without a course file it remembers nothing.
#[derive(Default)]
pub struct Record {
    course: Option<PathBuf>,
    earlier: Contents,
    /// Only what this run has seen, so that it leaves another marker's students alone.
    now: Contents,
}

fn read(path: &Path) -> anyhow::Result<Contents> {
    if !path.exists() {
        return Ok(Contents::default());
    }
    let parse = || {
        let text = String::from_utf8(read_within(path, SIZE_LIMIT)?)?;
        let table: toml::Table = text.parse()?;
        let version = table.get("version").and_then(toml::Value::as_integer);
        ensure!(version <= Some(VERSION.into()), "a newer gofish-grade wrote it");
        Ok(table.try_into()?)
    };
    parse().with_context(|| {
        format!("cannot read {path:?}. Put a good copy back, or delete it: every decision then counts for today's hand-ins")
    })
}

impl Record {
    pub fn path_beside(course: &Path) -> PathBuf {
        course.with_extension("lock")
    }

    pub fn open(course: &Path) -> anyhow::Result<Record> {
        // Such as a pipe.
        if !course.is_file() {
            return Ok(Record::default());
        }
        let path = Record::path_beside(course);
        check_the_output(&path).context("the grader keeps its record beside the course file")?;
        Ok(Record {
            course: Some(course.to_owned()),
            earlier: read(&path)?,
            now: Contents::default(),
        })
    }

    /// Two markers may finish at once, so it is read again under a lock.
    pub fn save(self) -> anyhow::Result<()> {
        let Some(course) = &self.course else { return Ok(()) };
        let (path, lock) = (Record::path_beside(course), File::open(course)?);
        // Some network drives have no such lock.
        let _ = lock.lock();
        let (mut contents, is_new) = (read(&path)?, !path.exists());
        contents.version = VERSION;
        contents.students.extend(self.now.students);
        for (column, cells) in self.now.cells {
            contents.cells.entry(column).or_default().extend(cells);
        }
        write_whole(&path, (FIRST_LINES.to_owned() + &toml::to_string(&contents)?).as_bytes())?;
        if is_new {
            let mode = lock.metadata()?.permissions().mode() & 0o666 | 0o600;
            fs::set_permissions(&path, PermissionsExt::from_mode(mode))?;
        }
        Ok(())
    }

    /// Notes when each ruling was first seen, and gives what that was for. Points get the worth that they had then.
    fn remember(
        &mut self,
        key: &str,
        hand_in: &str,
        decision: &mut Decision,
        made_for: impl Fn(&DecisionLine) -> String,
    ) -> anyhow::Result<Vec<String>> {
        let earlier = self.earlier.students.get(key).map(|student| &student.decisions);
        let (mut decisions, mut all) = (BTreeMap::new(), Vec::new());
        for ruling in &mut decision.rulings {
            let wording = ruling.wording();
            let known = earlier
                .and_then(|all| all.get(ruling.key()))
                .filter(|made| made.wording == wording);
            let mut made = known.cloned().unwrap_or_else(|| Made {
                wording,
                hand_in: made_for(ruling),
                out_of: None,
            });
            if let DecisionLine::Points(given) = ruling {
                given.out_of = *made.out_of.get_or_insert(given.worth);
                let (name, points, most) = (&given.name, given.points, given.out_of);
                let who =
                    if decision.place.is_empty() { printable(key) } else { decision.place.clone() };
                ensure!(points <= most, "{who}: {name} is worth {most}, so it cannot get {points}");
            }
            all.push(made.hand_in.clone());
            decisions.insert(ruling.key().to_owned(), made);
        }
        self.now.students.insert(
            key.to_owned(),
            Student { hand_in: hand_in.to_owned(), decisions, ..Student::default() },
        );
        Ok(all)
    }

    /// Moves each ruling that was made for another hand-in to `lapsed`.
    pub fn check_the_decisions(&mut self, roll: &mut ClassList) -> anyhow::Result<()> {
        for absent in roll.download.iter_mut().flat_map(|download| &mut download.absent) {
            // Nothing of it is applied before there is a hand-in.
            absent.decision = Decision::default();
            self.check_the_decision(absent)?;
        }
        let identities = roll.hand_ins.iter_mut().map(|hand_in| &mut hand_in.identity);
        identities
            .filter(|it| !it.fingerprint.is_empty())
            .try_for_each(|it| self.check_the_decision(it))
    }

    fn check_the_decision(&mut self, identity: &mut Identity) -> anyhow::Result<()> {
        let Identity { key, fingerprint, decision, rows, .. } = identity;
        // A member who gets a decision of their own later has been seen with this hand-in.
        for row in rows.iter() {
            let seen = Student { hand_in: fingerprint.clone(), ..Student::default() };
            self.now.students.entry(key_of(row)).or_insert(seen);
        }
        // Staff write a decision about what the last run showed them, and may have downloaded the class again since.
        let last_shown = self
            .earlier
            .students
            .get(key)
            .map_or(&*fingerprint, |student| &student.hand_in)
            .clone();
        let made_for = |ruling: &DecisionLine| {
            if matches!(ruling, DecisionLine::Late(_)) {
                fingerprint.clone()
            } else {
                last_shown.clone()
            }
        };
        let made_for = self.remember(key, fingerprint, decision, made_for)?;
        for (ruling, made_for) in mem::take(&mut decision.rulings).into_iter().zip(made_for) {
            let was_made_for_it = made_for == *fingerprint;
            let holds = match &decision.hand_in {
                None => was_made_for_it,
                // A mended copy of an earlier hand-in would be marked in place of the new one.
                Some(stated) if matches!(ruling, DecisionLine::Mended(_)) => {
                    stated == fingerprint && was_made_for_it
                }
                Some(stated) => stated == fingerprint,
            };
            if holds { &mut decision.rulings } else { &mut decision.lapsed }.push(ruling);
        }
        // What `hand_in` has confirmed stays so when that line is deleted.
        let now = self.now.students.entry(key.clone()).or_default();
        for ruling in &decision.rulings {
            now.decisions
                .entry(ruling.key().to_owned())
                .and_modify(|made| made.hand_in.clone_from(fingerprint));
        }
        Ok(())
    }

    /// Gradescope has the hand-ins, so there a decision is for what was submitted before it was first seen. Gives that time.
    pub fn date_the_decision(
        &mut self,
        decision: &mut Decision,
        now: &str,
    ) -> anyhow::Result<Option<String>> {
        let key = format!("Gradescope: {}", decision.student);
        let times = self.remember(&key, now, decision, |_| now.to_owned())?;
        let lapsing = decision
            .rulings
            .iter()
            .zip(times)
            .filter(|(ruling, _)| !matches!(ruling, DecisionLine::Late(_)));
        Ok(lapsing.map(|(_, time)| time).min())
    }

    /// Gives what has changed since the last run, if anything has.
    pub fn note_the_mark(&mut self, Graded { identity, marks, .. }: &Graded) -> Option<String> {
        let mark = marks.settled();
        let (now, out_of) = (self.now.students.get_mut(&identity.key)?, marks.worths.total());
        (now.mark, now.out_of) = (mark, Some(out_of));
        let shown =
            |mark: Option<Points>| mark.map_or("no mark".to_owned(), |mark| mark.to_string());
        let change = match self.earlier.students.get(&identity.key) {
            None if self.earlier.students.is_empty() => return None,
            None => format!("new, with {}", shown(mark)),
            Some(earlier) if earlier.hand_in != identity.fingerprint => {
                let or_a_partner = if identity.members.is_empty() { "" } else { " or partner" };
                format!(
                    "a new hand-in{or_a_partner}; from {} to {}",
                    shown(earlier.mark),
                    shown(mark)
                )
            }
            Some(&Student { mark: Some(earlier), out_of: Some(total), .. })
                if total != out_of && mark.is_some() =>
            {
                format!("from {earlier}/{total} to {}/{out_of}", shown(mark))
            }
            Some(earlier) if earlier.mark != mark => {
                format!("from {} to {}", shown(earlier.mark), shown(mark))
            }
            Some(_) => return None,
        };
        Some(format!("{}: {change}", printable(&identity.title())))
    }

    pub fn knows_a_run(&self) -> bool {
        !self.earlier.students.is_empty()
    }

    pub fn cell(&mut self, column: &str, id: &str) -> &mut CellHistory {
        let earlier = self.earlier.cells.get(column).and_then(|cells| cells.get(id));
        let cells = self.now.cells.entry(column.to_owned()).or_default();
        cells.entry(id.to_owned()).or_insert_with(|| earlier.cloned().unwrap_or_default())
    }
}
