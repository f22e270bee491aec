//! Gradescope: the course as it bears on one submission, from what Gradescope says of that.

use std::path::Path;

use anyhow::Context;
use chrono::DateTime;
use serde_json::Value;

use crate::{
    files::read_within,
    marking::course::{Course, Decision},
    text::are_one_name,
};

/// It holds the results of every earlier submission.
const SIZE_LIMIT: u64 = 256 << 20;
/// What `run_autograder` calls the hand-in.
const SUBMISSION: &str = "submission";

/// Without whom it is about, so that two can be compared.
fn decision_about(user: &Value, course: &Course) -> Decision {
    let is_about_them = |decision: &&Decision| {
        ["email", "sid", "name"]
            .iter()
            .filter_map(|field| user[field].as_str())
            .any(|name| are_one_name(name, &decision.student))
    };
    let decision = course.students.iter().find(is_about_them).cloned().unwrap_or_default();
    Decision { student: String::new(), place: String::new(), ..decision }
}

/// A course file that names nobody, since the graded code may be able to read it.
pub fn terms(course: &Course, metadata: &Path) -> anyhow::Result<String> {
    let read = read_within(metadata, SIZE_LIMIT)
        .and_then(|json| Ok(serde_json::from_slice::<Value>(&json)?));
    let metadata = read.with_context(|| format!("{metadata:?}"))?;
    let users = metadata["users"].as_array().map_or(&[][..], Vec::as_slice);
    let theirs = Vec::from_iter(users.iter().map(|user| decision_about(user, course)));
    // A group has one score, and each member reads the same reason.
    let is_shared = theirs.iter().all(|decision| *decision == theirs[0]);
    if !is_shared {
        eprintln!(
            "The course file treats this group's members differently. That is not applied, so adjust their scores by hand."
        );
    }

    let time = |value: &Value| DateTime::parse_from_rfc3339(value.as_str()?).ok();
    // An extension is a user's own due date.
    let due_dates =
        users.iter().chain([&metadata]).filter_map(|owner| time(&owner["assignment"]["due_date"]));
    let is_late = time(&metadata["created_at"])
        .zip(due_dates.max())
        .is_some_and(|(handed_in, due)| handed_in > due);

    let theirs = theirs.into_iter().next().filter(|_| is_shared).unwrap_or_default();
    let decision =
        Decision { student: SUBMISSION.to_owned(), late: theirs.late.or(Some(is_late)), ..theirs };
    Ok(format!("{}\n{}", course.without_its_students(), decision.as_toml()))
}
