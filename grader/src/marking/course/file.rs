//! The course file's format.

use std::{collections::BTreeMap, ops::Range};

use serde::{Deserialize, de::IntoDeserializer};
use toml::{
    Spanned,
    de::{DeString, DeTable, DeValue},
};

use crate::rubric::Points;

/// Each key and value knows where it stands, so that an error can give its line.
pub type Table<T> = BTreeMap<Spanned<String>, Spanned<T>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CourseFile {
    pub parts: Table<Points>,
    pub functions: Table<Points>,
    pub checks: Table<Points>,
    pub late: Late,
    pub students: Table<Student>,
}

#[derive(Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a heading [late], with percent or points under it"
)]
pub struct Late {
    pub percent: Option<Spanned<Points>>,
    pub points: Points,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a heading such as [students.1234]")]
pub struct Student {
    pub late: Option<bool>,
    pub excused: bool,
    pub mark: Option<Spanned<Points>>,
    pub reason: Option<Spanned<String>>,
}

/// What is wrong with a course file, and at which byte.
pub struct Problem {
    pub offset: usize,
    pub message: String,
}

impl Problem {
    pub fn at(span: Range<usize>, message: impl Into<String>) -> Problem {
        Problem { offset: span.start, message: message.into() }
    }
}

impl From<toml::de::Error> for Problem {
    fn from(error: toml::de::Error) -> Problem {
        Problem::at(error.span().unwrap_or_default(), error.message())
    }
}

impl CourseFile {
    /// Names may be in any case, and one with dots needs no quotes.
    pub fn parse(text: &str) -> Result<CourseFile, Problem> {
        let written = DeTable::parse(text).map_err(|error| {
            let hint = "A name or a reason goes in straight quotes, and a number has a point and no other sign, as in 7.5";
            Problem::at(error.span().unwrap_or_default(), format!("{}. {hint}", error.message()))
        })?;
        let mut tidy = DeTable::new();
        for (keys, value) in settings(written.into_inner(), &[]) {
            insert(&mut tidy, &tidy_keys(&keys), value)?;
        }
        Ok(CourseFile::deserialize(Spanned::new(0..0, tidy).into_deserializer())?)
    }
}

type Key<'a> = Spanned<DeString<'a>>;
type Value<'a> = Spanned<DeValue<'a>>;

/// Each value, with all the keys that lead to it.
fn settings<'a>(table: DeTable<'a>, above: &[Key<'a>]) -> Vec<(Vec<Key<'a>>, Value<'a>)> {
    let mut all = Vec::new();
    for (key, value) in table {
        let (keys, span) = ([above, &[key]].concat(), value.span());
        match value.into_inner() {
            DeValue::Table(inner) if !inner.is_empty() => all.extend(settings(inner, &keys)),
            other => all.push((keys, Spanned::new(span, other))),
        }
    }
    all
}

/// The table, the student if it is theirs, and the setting's name.
fn tidy_keys(keys: &[Key<'_>]) -> Vec<Key<'static>> {
    let joined = |keys: &[Key<'_>]| {
        let name = Vec::from_iter(keys.iter().map(|key| key.get_ref().trim())).join(".");
        Some(Spanned::new(keys.last()?.span(), DeString::from(name)))
    };
    let lower = |keys| {
        joined(keys).map(|key| Spanned::new(key.span(), key.get_ref().to_lowercase().into()))
    };
    let (table, rest) = keys.split_at(1);
    let is_a_students = table[0].get_ref().eq_ignore_ascii_case("students") && rest.len() > 1;
    let (student, name) = rest.split_at(if is_a_students { rest.len() - 1 } else { 0 });
    [lower(table), joined(student), lower(name)].into_iter().flatten().collect()
}

fn insert<'a>(table: &mut DeTable<'a>, keys: &[Key<'a>], value: Value<'a>) -> Result<(), Problem> {
    let [key, inner @ ..] = keys else { return Ok(()) };
    let twice = || Problem::at(key.span(), format!("{} is set twice", key.get_ref()));
    if inner.is_empty() {
        return table.insert(key.clone(), value).map_or(Ok(()), |_| Err(twice()));
    }
    let empty = Spanned::new(key.span(), DeValue::Table(DeTable::new()));
    match table.entry(key.clone()).or_insert(empty).get_mut() {
        DeValue::Table(table) => insert(table, inner, value),
        _ => Err(twice()),
    }
}
