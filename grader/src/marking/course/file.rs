//! The course file's format.

use std::{
    collections::BTreeMap,
    ops::Range,
    path::{Path, PathBuf},
};

use serde::{
    Deserialize,
    de::{DeserializeOwned, IntoDeserializer},
};
use toml::{
    Spanned,
    de::{DeString, DeTable, DeValue},
};

use crate::rubric::{Function, Part, Points};

/// Each key and value knows where it stands, so that an error can give its line.
pub type Table<T> = BTreeMap<Spanned<String>, Spanned<T>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CourseFile {
    pub parts: Table<Points>,
    pub functions: Table<Points>,
    pub checks: Table<Points>,
    pub late: Late,
    pub staff_parts: Table<StaffPart>,
    pub files: Files,
    pub sections: Table<Section>,
    pub students: Table<Student>,
}

/// A section's file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DecisionsFile {
    pub students: Table<Student>,
}

/// A name, or an id that may have no quotes.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged, expecting = "this must be a student's id, or their name in quotes")]
pub enum Name {
    Number(u64),
    Text(String),
}

impl Name {
    pub fn text(&self) -> String {
        match self {
            Name::Number(number) => number.to_string(),
            Name::Text(text) => text.trim().to_owned(),
        }
    }
}

/// Each stands for the option of its name.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a heading [files]")]
pub struct Files {
    pub class: Option<PathBuf>,
    pub layout: Option<String>,
    pub gradebook: Option<PathBuf>,
    pub column: Option<Name>,
    pub upload: Option<PathBuf>,
    pub feedback: Option<PathBuf>,
    #[serde(alias = "feedback-zip")]
    pub feedback_zip: Option<PathBuf>,
    pub excel: Option<PathBuf>,
    pub html: Option<PathBuf>,
}

impl Files {
    pub(super) fn within(mut self, folder: &Path) -> Files {
        let Files {
            class,
            gradebook,
            upload,
            feedback,
            feedback_zip,
            excel,
            html,
            layout: _,
            column: _,
        } = &mut self;
        for path in
            [class, gradebook, upload, feedback, feedback_zip, excel, html].into_iter().flatten()
        {
            *path = folder.join(&path);
        }
        self
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a heading such as [staff_parts.style]")]
pub struct StaffPart {
    pub worth: Option<Points>,
    pub csv: Option<PathBuf>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a heading such as [sections.A]")]
pub struct Section {
    pub decisions: Option<PathBuf>,
    pub students: Vec<Name>,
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
    pub accept: bool,
    pub adjust: Option<Spanned<f64>>,
    pub comment: Option<String>,
    pub mended: Option<PathBuf>,
    pub partners: Option<Vec<Name>>,
    pub name: Option<String>,
    pub hand_in: Option<String>,
    /// Every other key is gathered here.
    pub points: Table<Points>,
}

impl Student {
    pub const KEYS: [&str; 11] = [
        "mark", "reason", "accept", "adjust", "comment", "mended", "hand_in", "late", "excused",
        "partners", "name",
    ];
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

/// Names may be in any case, and one with dots needs no quotes. `is_known` says which names take a student's points.
pub fn parse<T: DeserializeOwned>(
    text: &str,
    is_known: impl Fn(&str) -> bool,
) -> Result<T, Problem> {
    let written = DeTable::parse(text).map_err(|error| {
        let hint = if error.message() == "duplicate key" {
            "This heading or key is already higher up in the file. Keep one, and put all of its lines there"
        } else {
            "Write text in straight quotes, as in \"Ann\". Write a number like 7.5, with no comma and no %"
        };
        Problem::at(error.span().unwrap_or_default(), format!("{}. {hint}", error.message()))
    })?;
    let settings = settings(written.into_inner(), &[]);
    let settings =
        Vec::from_iter(settings.into_iter().map(|(keys, value)| (tidy_keys(&keys), value)));
    let is_a_staff_part = |name: &str| {
        settings.iter().any(|(keys, _)| {
            keys[0].get_ref() == "staff_parts"
                && keys.get(1).is_some_and(|part| part.get_ref().eq_ignore_ascii_case(name))
        })
    };
    let mut tidy = DeTable::new();
    for (keys, value) in &settings {
        let mut keys = keys.clone();
        if let [table, _, key] = &keys[..]
            && table.get_ref() == "students"
        {
            let (name, span) = (&**key.get_ref(), key.span());
            let takes_points = !Student::KEYS.contains(&name);
            if takes_points && !is_known(name) && !is_a_staff_part(name) {
                let keys = Student::KEYS.join(", ");
                return Err(Problem::at(
                    span,
                    format!(
                        "{name:?} is not a key of a decision. Write the name of a part, a function or a check, or one of {keys}"
                    ),
                ));
            }
            if (takes_points || name == "mark") && text[value.span()].starts_with(['+', '-']) {
                let number = &text[value.span()];
                return Err(Problem::at(
                    span,
                    format!(
                        "{name} takes no sign, because it sets the points. To add or take off points, write adjust = {number}"
                    ),
                ));
            }
            if takes_points {
                keys.insert(2, Spanned::new(span, "points".into()));
            }
        }
        insert(&mut tidy, &keys, value.clone())?;
    }
    Ok(T::deserialize(Spanned::new(0..0, tidy).into_deserializer())?)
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

/// The table; the student, section or part if the table has several; and the setting's name.
fn tidy_keys(keys: &[Key<'_>]) -> Vec<Key<'static>> {
    let joined = |keys: &[Key<'_>]| {
        let name = Vec::from_iter(keys.iter().map(|key| key.get_ref().trim())).join(".");
        Some(Spanned::new(keys.last()?.span(), DeString::from(name)))
    };
    let lower = |keys| {
        joined(keys).map(|key| Spanned::new(key.span(), key.get_ref().to_lowercase().into()))
    };
    let (table, rest) = keys.split_at(1);
    let is = |key: &Key<'_>, name: &str| key.get_ref().eq_ignore_ascii_case(name);
    let mut groups = Function::ALL.map(Function::name).into_iter().chain(Part::ALL.map(Part::name));
    let name_length = match rest {
        _ if !["students", "sections", "staff_parts"].iter().any(|name| is(&table[0], name)) => {
            rest.len()
        }
        // A check's name has two words.
        [_, .., group, _] if groups.any(|name| is(group, name)) => 2,
        [_, _, ..] => 1,
        _ => 0,
    };
    let (owner, name) = rest.split_at(rest.len() - name_length);
    [lower(table), joined(owner), lower(name)].into_iter().flatten().collect()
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
