//! `<name>[_LATE]_<user id>` or `[LATE_]anon_<code>`, and then `_<file id>_<file>`, `_text.html` or
//! `_link.html`. File ids rise with time.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use super::{Label, Role, blackboard, moodle};
use crate::submission::{
    class::{
        Student,
        entry::{Entry, Kind},
    },
    root::is_code,
    versions::is_a_number,
};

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

pub fn fits(name: &str) -> bool {
    readings(name).is_some_and(|(usual, _)| !usual.is_dated)
}

pub fn labels(entries: &[Entry], is_certain: bool) -> Vec<Option<Label>> {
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
        if let Some(other) = other.filter(|_| !students.contains(&usual.label.owner)) {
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

/// How many entries speak for Canvas; none if more speak for a folder or an archive each.
pub fn support(entries: &[Entry]) -> usize {
    let labels = labels(entries, false);
    let mut by_id: BTreeMap<_, Vec<(&Entry, &Label)>> = BTreeMap::new();
    let mut against = 0;
    for (entry, label) in entries.iter().zip(&labels) {
        match label {
            _ if moodle::fits(&entry.name) || blackboard::fits(&entry.name) => {}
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
