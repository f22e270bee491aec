//! From a course file to a [`Course`].

use std::path::Path;

use anyhow::{Context, anyhow};
use toml::Spanned;

use super::{
    Course, Decision, LatePenalty, Section,
    file::{self, CourseFile, DecisionsFile, Name, Problem, Student},
    students::decisions,
    worths::{Item, StatedWorths, Worths},
};
use crate::{
    files::read_within,
    rubric::{Check, Function, Part, Points},
    text::{are_one_name, printable},
};

const SIZE_LIMIT: u64 = 1 << 20;

fn line_at(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}

/// `read` gets the text, and what names the place of a byte. Each error starts with its line's number, and ends with that line.
fn interpret<T>(
    bytes: &[u8],
    path: &Path,
    read: impl FnOnce(&str, &dyn Fn(usize) -> String) -> Result<T, Problem>,
) -> anyhow::Result<T> {
    let place =
        |offset| format!("{}, line {}", printable(&path.to_string_lossy()), line_at(bytes, offset));
    let text = str::from_utf8(bytes).map_err(|error| {
        anyhow!("{}: this file is not UTF-8; save it as UTF-8", place(error.valid_up_to()))
    })?;
    read(text, &place).map_err(|Problem { offset, message }| {
        let line = line_at(bytes, offset);
        let shown = printable(text.lines().nth(line - 1).unwrap_or_default().trim());
        anyhow!("{}: {}\n  {line} | {shown}", place(offset), printable(&message))
    })
}

fn bytes_of(path: &Path) -> anyhow::Result<Vec<u8>> {
    read_within(path, SIZE_LIMIT).with_context(|| printable(&path.to_string_lossy()))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

impl Course {
    pub fn read(path: &Path) -> anyhow::Result<Course> {
        Course::parse(&bytes_of(path)?, path)
    }

    pub fn parse(bytes: &[u8], path: impl AsRef<Path>) -> anyhow::Result<Course> {
        let path = path.as_ref();
        interpret(bytes, path, |text, place| {
            course(file::parse(text, |name| Item::named(name).is_some())?, folder_of(path), place)
        })
    }

    /// Adds the decisions in each section's file. A marker who has such a file needs no other.
    pub fn read_the_sections(&mut self, only: Option<&str>) -> anyhow::Result<()> {
        let has_a_file = |only: &&str| {
            self.sections.iter().any(|it| are_one_name(only, &it.name) && it.decisions.is_some())
        };
        let only = only.filter(has_a_file);
        for Section { name, decisions: path, .. } in &self.sections {
            let Some(path) = path else { continue };
            if only.is_some_and(|only| !are_one_name(only, name)) {
                continue;
            }
            let is_known = |name: &str| self.worths.given(name, Points::ZERO).is_some();
            let found = interpret(&bytes_of(path)?, path, |text, place| {
                let DecisionsFile { students } = file::parse(text, is_known)?;
                decisions(students, &self.worths, folder_of(path), place)
            })?;
            self.students
                .extend(found.into_iter().map(|it| Decision { section: Some(name.clone()), ..it }));
        }
        Ok(())
    }
}

fn course(
    file: CourseFile,
    folder: &Path,
    place: impl Fn(usize) -> String,
) -> Result<Course, Problem> {
    let mut stated = StatedWorths::new();
    for (heading, table, items) in [
        ("parts", &file.parts, Part::ALL.map(Item::Part).to_vec()),
        ("functions", &file.functions, Function::ALL.map(Item::Function).to_vec()),
        ("checks", &file.checks, Check::all().map(Item::Check).collect()),
    ] {
        for (name, worth) in table {
            stated.insert(item_named(name, heading, &items)?, worth.clone());
        }
    }
    let (mut worths, mut staff_sheets) = (Worths::from_stated(&stated)?, Vec::new());
    for (heading, part) in file.staff_parts {
        let (name, part) = (heading.get_ref().to_lowercase(), part.into_inner());
        let is_a_word = name.starts_with(char::is_alphabetic)
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_a_word
            || Student::KEYS.contains(&&*name)
            || worths.given(&name, Points::ZERO).is_some()
        {
            return Err(Problem::at(
                heading.span(),
                "a part that staff mark needs a new name of one word, such as style",
            ));
        }
        staff_sheets.extend(part.csv.map(|path| (name.clone(), folder.join(path))));
        let no_worth = || {
            Problem::at(
                heading.span(),
                format!("[staff_parts.{name}] needs a line such as worth = 10"),
            )
        };
        worths.staff_parts.push((name.clone(), part.worth.ok_or_else(no_worth)?));
    }
    if let Some(percent) = &file.late.percent
        && *percent.get_ref() > Points::whole(100)
    {
        return Err(Problem::at(percent.span(), "percent may be at most 100"));
    }
    let percent = file.late.percent.map_or(Points::ZERO, Spanned::into_inner);
    let section = |(name, section): (Spanned<String>, Spanned<file::Section>)| Section {
        name: name.into_inner(),
        decisions: section.get_ref().decisions.as_ref().map(|path| folder.join(path)),
        students: section.get_ref().students.iter().map(Name::text).collect(),
    };
    Ok(Course {
        students: decisions(file.students, &worths, folder, place)?,
        worths,
        late: LatePenalty { percent, points: file.late.points },
        files: file.files.within(folder),
        sections: file.sections.into_iter().map(section).collect(),
        staff_sheets,
        is_stated: true,
    })
}

fn item_named(name: &Spanned<String>, heading: &str, items: &[Item]) -> Result<Item, Problem> {
    let key = name.get_ref();
    items.iter().copied().find(|item| item.name() == *key).ok_or_else(|| {
        let group = |name: &str| name.split_once('.').map(|(group, _)| group.to_owned());
        let names = items.iter().map(|item| item.name());
        let choices = match Vec::from_iter(names.filter(|name| group(name) == group(key))) {
            names if names.is_empty() => "--print-course lists them".to_owned(),
            names => format!("it has {}", names.join(", ")),
        };
        Problem::at(name.span(), format!("[{heading}] has no {key:?}; {choices}"))
    })
}
