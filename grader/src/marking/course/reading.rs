//! From a course file to a [`Course`].

use std::path::Path;

use anyhow::{Context, anyhow};
use toml::Spanned;

use super::{
    Change, Course, Decision, LatePenalty,
    file::{CourseFile, Problem, Student},
    worths::{Item, Stated, Worths},
};
use crate::{
    files::read_within,
    rubric::{Check, Function, Part, Points},
    text::printable,
};

const SIZE_LIMIT: u64 = 1 << 20;

fn line_at(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}

impl Course {
    pub fn read(path: &Path) -> anyhow::Result<Course> {
        let file = printable(&path.to_string_lossy());
        let bytes = read_within(path, SIZE_LIMIT).with_context(|| file.clone())?;
        Course::parse(&bytes, &file).map_err(|error| anyhow!("{file}, {error}"))
    }

    /// Each error starts with its line's number, and ends with that line.
    pub fn parse(bytes: &[u8], file: &str) -> anyhow::Result<Course> {
        let text = str::from_utf8(bytes).map_err(|error| {
            anyhow!(
                "line {}: this is not UTF-8; save it as that",
                line_at(bytes, error.valid_up_to())
            )
        })?;
        let place = |offset| format!("{file}, line {}", line_at(bytes, offset));
        CourseFile::parse(text).and_then(|file| course(file, place)).map_err(
            |Problem { offset, message }| {
                let line = line_at(bytes, offset);
                let shown = printable(text.lines().nth(line - 1).unwrap_or_default().trim());
                anyhow!("line {line}: {}\n  {line} | {shown}", printable(&message))
            },
        )
    }
}

/// `place` names the file and the line of a byte.
fn course(file: CourseFile, place: impl Fn(usize) -> String) -> Result<Course, Problem> {
    let mut stated = Stated::new();
    for (heading, table, items) in [
        ("parts", &file.parts, Part::ALL.map(Item::Part).to_vec()),
        ("functions", &file.functions, Function::ALL.map(Item::Function).to_vec()),
        ("checks", &file.checks, Check::all().map(Item::Check).collect()),
    ] {
        for (name, worth) in table {
            stated.insert(item_named(name, heading, &items)?, worth.clone());
        }
    }
    let worths = Worths::from_stated(&stated)?;
    if let Some(percent) = &file.late.percent
        && *percent.get_ref() > Points::whole(100)
    {
        return Err(Problem::at(percent.span(), "percent may be at most 100"));
    }
    let percent = file.late.percent.map_or(Points::ZERO, Spanned::into_inner);
    let mut students = Vec::new();
    for (name, student) in file.students {
        let decision = decision(student, worths.total())?;
        students.push(Decision {
            place: place(name.span().start),
            student: name.into_inner(),
            ..decision
        });
    }
    Ok(Course {
        worths,
        late: LatePenalty { percent, points: file.late.points },
        students,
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

fn decision(student: Spanned<Student>, total: Points) -> Result<Decision, Problem> {
    let Student { late, excused, mark, reason } = student.into_inner();
    let reason = reason.filter(|reason| !reason.get_ref().trim().is_empty());
    let has_another_use = excused || late.is_some();
    let change = match (mark, reason) {
        (Some(mark), _) if *mark.get_ref() > total => {
            return Err(Problem::at(
                mark.span(),
                format!("a mark is out of {total}, so it cannot be {mark}"),
            ));
        }
        (Some(mark), Some(reason)) => {
            Some(Change { mark: mark.into_inner(), reason: printable(reason.get_ref().trim()) })
        }
        (Some(mark), None) => {
            return Err(Problem::at(
                mark.span(),
                "a changed mark needs a reason = \"...\", which the student will read",
            ));
        }
        (None, Some(reason)) if !has_another_use => {
            return Err(Problem::at(
                reason.span(),
                "this is a reason for nothing; add a mark, or excused = true",
            ));
        }
        (None, _) => None,
    };
    Ok(Decision { late, is_excused: excused, change, ..Decision::default() })
}
