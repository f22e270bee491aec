//! The course as it bears on one submission, from what Gradescope says of it.

use std::path::Path;

use anyhow::Context;
use chrono::DateTime;
use serde_json::Value;

use crate::{
    course::{Course, Decision},
    files::read_within,
    submission::class::folded,
};

/// It holds the results of every earlier submission.
const SIZE_LIMIT: u64 = 256 << 20;
/// What `run_autograder` calls the hand-in.
const SUBMISSION: &str = "submission";

/// A course file that names nobody, since the graded code may be able to read it.
pub fn terms(course: &Course, metadata: &Path) -> anyhow::Result<String> {
    let read = read_within(metadata, SIZE_LIMIT)
        .and_then(|json| Ok(serde_json::from_slice::<Value>(&json)?));
    let metadata = read.with_context(|| format!("{metadata:?}"))?;
    let users = metadata["users"].as_array().map_or(&[][..], Vec::as_slice);
    let names = users
        .iter()
        .flat_map(|user| ["email", "sid", "name"].map(|field| user[field].as_str()))
        .flatten();
    let names = Vec::from_iter(names.map(folded));
    let theirs = course.students.iter().find(|decision| names.contains(&folded(&decision.student)));

    let time = |value: &Value| DateTime::parse_from_rfc3339(value.as_str()?).ok();
    // An extension is a user's own due date.
    let due_dates =
        users.iter().chain([&metadata]).filter_map(|owner| time(&owner["assignment"]["due_date"]));
    let is_late = time(&metadata["created_at"])
        .zip(due_dates.max())
        .is_some_and(|(handed_in, due)| handed_in > due);

    let theirs = theirs.cloned().unwrap_or_default();
    let decision =
        Decision { student: SUBMISSION.to_owned(), late: theirs.late.or(Some(is_late)), ..theirs };
    Ok(format!("{}\n{}", course.without_its_students(), decision.as_toml()))
}
