//! Canvas.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use anyhow::{Context, bail, ensure};

use super::{
    ALL, Export, FeedbackFile, Label, Lateness, Letter, Role, Roster, RosterRow, Site, Student,
    number_in,
    roster::{id_in, mark_in, points_in},
    sheet::Row,
};
use crate::{
    observe::submission::{
        entry::{Entry, Kind},
        root::is_code,
        versions::{is_a_number, without_a_canvas_version},
    },
    packing::{self, Member},
    text::printable,
};

pub struct Canvas;

impl Site for Canvas {
    fn key(&self) -> &'static str {
        "canvas"
    }

    fn name(&self) -> &'static str {
        "Canvas"
    }

    fn could_have_named(&self, name: &str) -> bool {
        readings(name).is_some_and(|(usual, _)| !usual.is_dated)
    }

    fn support(&self, entries: &[Entry]) -> usize {
        support(entries)
    }

    fn labels(&self, entries: &[Entry], is_certain: bool) -> Vec<Option<Label>> {
        labels(entries, is_certain)
    }

    fn name_before_upload(&self, name: &str) -> String {
        without_a_canvas_version(name)
    }

    fn roster(&self, export: &Export<'_>) -> anyhow::Result<Option<Roster>> {
        let has_names =
            ["Student", "LastName"].iter().any(|name| export.headings.column_of(name).is_some());
        match export.headings.column_of("ID") {
            Some(id_column) if has_names => roster(export, id_column).map(Some),
            _ => Ok(None),
        }
    }

    fn lateness(&self) -> Lateness {
        Lateness::InTheNames
    }

    fn spreads_a_mark_over_a_group(&self) -> bool {
        true
    }

    fn feedback(&self) -> Option<FeedbackFile> {
        Some(feedback)
    }
}

// ---- Entries. Each is `<name>[_LATE]_<user id>` or `[LATE_]anon_<code>`, and then `_<file id>_<file>`,
// `_text.html` or `_link.html`. File ids rise with time.

/// The characters of a code under anonymous marking.
const CODE_LENGTH: usize = 5;
/// The digits of the number in a group's name, such as `team_12`.
const GROUP_DIGITS: usize = 2;

/// One way to read a name.
struct Reading {
    label: Label,
    /// Whether the ids could as well be part of a date.
    is_dated: bool,
}

fn is_late(word: &str) -> bool {
    word.eq_ignore_ascii_case("late")
}

/// The role and the file id, from the words after the user's id.
fn upload(words: &[&str]) -> Option<(Role, Option<u64>)> {
    match words {
        ["text.html"] => Some((Role::NoFile("a text entry"), None)),
        ["link.html"] => Some((Role::NoFile("a link"), None)),
        [id, file @ ..] if is_a_number(id) && !file.concat().is_empty() => {
            Some((Role::Upload(file.join("_")), Some(id.parse().ok()?)))
        }
        _ => None,
    }
}

fn anonymous(words: &[&str]) -> Option<Reading> {
    let late = is_late(words[0]);
    let ["anon", code, rest @ ..] = &words[usize::from(late)..] else { return None };
    if code.len() != CODE_LENGTH || !code.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return None;
    }
    let (role, time) = upload(rest)?;
    let student =
        Student { name: format!("anon_{code}"), id: Some((*code).to_owned()), late: Some(late) };
    Some(Reading { label: Label { time, ..Label::new(student, role) }, is_dated: false })
}

/// The reading in which the word at this place is the user's id.
fn named(words: &[&str], at: usize) -> Option<Reading> {
    let id = words.get(at).filter(|word| is_a_number(word))?;
    let (role, time) = upload(&words[at + 1..])?;
    let late = at > 1 && is_late(words[at - 1]);
    let name = words[..at - usize::from(late)].join("_");
    let student = Student { name, id: Some((*id).to_owned()), late: Some(late) };
    let is_dated = time.is_some() && is_dated(words, at);
    Some(Reading { label: Label { time, ..Label::new(student, role) }, is_dated })
}

/// Whether the two numbers from `at` are part of a date, in any order, or a date and a time.
fn is_dated(words: &[&str], at: usize) -> bool {
    let number = |word: &str| word.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u64>().ok();
    let is_a_year = |number: u64| (1990..2100).contains(&number);
    let is_a_day = |number: u64| (1..=31).contains(&number);
    let is_a_month_and_day =
        |number: u64| (1..=12).contains(&(number / 100)) && is_a_day(number % 100);
    let (Some(first), Some(second)) = (number(words[at]), number(words[at + 1])) else {
        return false;
    };
    let has_a_neighbour = number(words[at - 1]).or(number(words[at + 2])).is_some();

    let is_padded = words[at..at + 2].iter().any(|word| word.len() > 1 && word.starts_with('0'));
    let is_a_pair = |year, month: u64, word: &str| {
        is_a_year(year) && is_a_day(month) && (word.len() == 2 || has_a_neighbour)
    };
    let is_year_and_month = is_a_pair(first, second, words[at + 1])
        || (has_a_neighbour && is_a_pair(second, first, words[at]));
    let is_day_and_month = is_a_day(first) && is_a_day(second) && has_a_neighbour;
    let is_date_and_time = is_a_year(first / 10_000)
        && is_a_month_and_day(first % 10_000)
        && words[at + 1].len() <= "hhmmss".len();
    is_padded || is_year_and_month || is_day_and_month || is_date_and_time
}

/// The usual reading, and the one in which a first small number ends a group's name: Canvas gives
/// `team_1_52_700_a.zip` for a.zip from `team_1`, and for 700_a.zip from `team`.
fn readings(name: &str) -> Option<(Reading, Option<Reading>)> {
    let words = Vec::from_iter(name.split('_'));
    if let Some(reading) = anonymous(&words) {
        return Some((reading, None));
    }
    let (at, usual) = (1..words.len()).find_map(|at| Some((at, named(&words, at)?)))?;
    let may_end_a_name = words[at].len() <= GROUP_DIGITS && usual.label.student.late == Some(false);
    let other = if may_end_a_name { named(&words, at + 1) } else { None };
    // A file's name may start with a date.
    let starts_with_a_date = words.len() > at + 4 && is_dated(&words, at + 2);
    Some((usual, other.filter(|other| !other.is_dated && !starts_with_a_date)))
}

fn labels(entries: &[Entry], is_certain: bool) -> Vec<Option<Label>> {
    let readings = Vec::from_iter(entries.iter().map(|entry| readings(&entry.name)));
    let (mut students, mut numbers) = (BTreeSet::new(), BTreeMap::<_, BTreeSet<_>>::new());
    for (Reading { label, .. }, other) in readings.iter().flatten() {
        if let Some(other) = other {
            let three = (label.student.id.clone(), label.time, other.label.time);
            numbers.entry(label.student.name.clone()).or_default().insert(three);
        } else {
            students.insert(label.owner.clone());
        }
    }
    // `team` starts groups' names if the usual reading gives it two ids, or one file id twice.
    numbers.retain(|_, threes| {
        let mut pairs = threes.iter().zip(threes.iter().skip(1));
        pairs.any(|(a, b)| a.0 != b.0 || a.1 == b.1)
    });
    let choose = |(mut usual, other): (Reading, Option<Reading>)| {
        if let Some(other) = other
            && !students.contains(&usual.label.owner)
        {
            let has_no_file = matches!(other.label.role, Role::NoFile(_));
            if has_no_file || numbers.contains_key(&usual.label.student.name) {
                return Some(other.label);
            }
            let Student { name, id, .. } = other.label.student;
            usual.label.doubt =
                id.map(|id| format!("it may also be from the group {name}, with the id {id}"));
        }
        (is_certain || !usual.is_dated).then_some(usual.label)
    };
    readings.into_iter().map(|reading| reading.and_then(choose)).collect()
}

/// Canvas's names are only two numbers, so none counts if more entries speak for a folder or an archive each.
fn support(entries: &[Entry]) -> usize {
    let labels = labels(entries, false);
    let mut by_id: BTreeMap<_, Vec<(&Entry, &Label)>> = BTreeMap::new();
    let is_another_sites =
        |name| ALL.iter().any(|site| site.key() != Canvas.key() && site.could_have_named(name));
    let mut against = 0;
    for (entry, label) in entries.iter().zip(&labels) {
        match label {
            _ if is_another_sites(&entry.name) => {}
            Some(label) => by_id.entry(&label.student.id).or_default().push((entry, label)),
            None => against += usize::from(entry.holds_files()),
        }
    }
    let (mut named, mut handed_in) = (0, 0);
    for group in by_id.values() {
        let is_contradicted = is_contradicted(group);
        for (entry, label) in group {
            if is_contradicted && entry.holds_files() {
                against += 1;
                continue;
            }
            named += 1;
            let is_a_stray = matches!(&label.role, Role::Upload(file) if !is_code(Path::new(file)));
            handed_in += usize::from(entry.holds_files() || !is_a_stray);
        }
    }
    if handed_in >= against { named } else { 0 }
}

/// Whether Canvas cannot have given these entries to one user: they have several names, or several
/// folders, or two archives have one file id.
fn is_contradicted(group: &[(&Entry, &Label)]) -> bool {
    let of_kind = |kind: Kind| group.iter().filter(move |(entry, _)| entry.kind == kind);
    let file_ids = BTreeSet::from_iter(of_kind(Kind::Archive).map(|(_, label)| label.time));
    group.iter().any(|(_, label)| label.owner != group[0].1.owner)
        || of_kind(Kind::Folder).count() > 1
        || of_kind(Kind::Archive).count() > file_ids.len()
}

// ---- The gradebook. It has `Student` or `LastName, FirstName`, then `ID`, and each assignment as
// `Title (its id)`. A row of `Points Possible` follows the headings.

/// What Canvas writes for a student who is excused, and for one who was not set the assignment.
const NO_MARK_IS_DUE: [&str; 2] = ["EX", "N/A"];
const OTHER_IDS: [&str; 4] = ["SIS User ID", "SIS Login ID", "Integration ID", "Root Account"];
const NAMES: [&str; 5] = ["Student", "LastName", "FirstName", "ID", "Section"];
/// The import takes a column whose heading has one of these for a total, and drops it.
const TOTALS: [&str; 9] = [
    "Current Score",
    "Current Points",
    "Current Grade",
    "Final Score",
    "Final Points",
    "Final Grade",
    "Override Score",
    "Override Grade",
    "Override Status",
];

/// The title and the id, if the heading is an assignment's.
fn assignment(heading: &str) -> Option<(&str, &str)> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().is_ok().then_some((title.trim(), id))
}

fn choose_the_column(headings: &Row, points: &Row, wanted: Option<&str>) -> anyhow::Result<usize> {
    let is_an_assignment = |&column: &usize| {
        // A total for a grading period such as "(2026)" has "(read only)" for its points.
        assignment(headings.text(column)).is_some() && !points.text(column).starts_with('(')
    };
    let all = Vec::from_iter((0..headings.cells().count()).filter(is_an_assignment));
    let is_wanted = |&column: &usize| {
        let heading = headings.text(column);
        let (title, id) = assignment(heading).unwrap_or_default();
        let is_its_name =
            |wanted: &str| [heading, title, id].iter().any(|name| name.to_lowercase() == wanted);
        wanted.is_none_or(|wanted| is_its_name(&wanted.trim().to_lowercase()))
    };
    let listed = |columns: &[usize]| {
        Vec::from_iter(
            columns.iter().map(|&column| format!("{:?}", printable(headings.text(column)))),
        )
        .join(", ")
    };
    match Vec::from_iter(all.iter().copied().filter(is_wanted))[..] {
        [column] => Ok(column),
        _ if all.is_empty() => {
            bail!("it has no assignment's column; make the assignment in Canvas, and export again")
        }
        [] => bail!(
            "no assignment is called {:?}; give --column one of {}",
            wanted.unwrap_or_default(),
            listed(&all)
        ),
        ref several => {
            bail!("it has several assignments; give --column one of {}", listed(several))
        }
    }
}

fn roster(export: &Export<'_>, id_column: usize) -> anyhow::Result<Roster> {
    let Export { headings, rows, separator, column: wanted } = *export;
    let points = rows.iter().find(|row| row.column_of("Points Possible").is_some());
    let points = points.context("it has no row of Points Possible; export it again")?;
    let column = choose_the_column(headings, points, wanted)?;
    let heading = headings.text(column);
    let reserved = TOTALS.into_iter().find(|words| heading.contains(words));
    ensure!(
        reserved.is_none(),
        "Canvas would not import the column {:?}, because its name has {:?} in it; rename the assignment, and export again",
        printable(heading),
        reserved.unwrap_or_default()
    );
    // The import would set every other assignment back to what the export had.
    let upload_cells = |row| export.cells_under(&[&NAMES[..], &OTHER_IDS].concat(), row);
    let mut lines = Vec::new();
    for row in rows.iter().filter(|row| !row.text(id_column).is_empty()) {
        let names = (0..id_column).map(|column| row.text(column)).filter(|name| !name.is_empty());
        let id = id_in(row, row.text(id_column))?;
        let mark = mark_in(row, column)?;
        let is_closed = NO_MARK_IS_DUE.iter().any(|word| mark.eq_ignore_ascii_case(word));
        lines.push(RosterRow {
            closed: is_closed.then(|| format!("its cell says {mark}")),
            id,
            name: Vec::from_iter(names).join(", "),
            other_ids: export.cells_under(&OTHER_IDS[..3], row),
            sections: export.cells_under(&["Section"], row).pop(),
            mark,
            upload_cells: upload_cells(row),
            ..RosterRow::default()
        });
    }
    let is_written_with_a_comma =
        |text: &str| text.rfind(',') > text.rfind('.') && number_in(text).is_some();
    let mut cells = rows.iter().flat_map(|row| row.cells().skip(column));
    Ok(Roster {
        column: heading.to_owned(),
        points: points_in(points, column)?,
        has_decimal_commas: cells.any(is_written_with_a_comma),
        lines,
        upload_headings: Vec::from(
            [headings, points]
                .map(|row| [upload_cells(row), vec![row.text(column).to_owned()]].concat()),
        ),
        separator: if separator == b'\t' { b',' } else { separator },
        advice: Vec::new(),
    })
}

/// Canvas matches the two ids in a name of its own, and shows the file to the student under the name that their
/// upload had. So the answer to an archive must be an archive of that kind, or it would not open.
fn feedback(letter: &Letter<'_>) -> anyhow::Result<Result<Member, &'static str>> {
    let Some(name) = letter.upload else {
        return Ok(Err("Canvas takes feedback only for a student who handed in a file"));
    };
    let inside = [Member::file(Letter::FILE, letter.text)];
    let content = match name.to_lowercase().rsplit('.').next() {
        Some("zip") => packing::zip(&inside)?,
        Some("gz" | "tgz") => packing::tar_gz(&inside)?,
        Some("tar") => packing::tar(&inside)?,
        _ => letter.text.into(),
    };
    Ok(Ok(Member::file(name, content)))
}
