//! Gradescope: the course as it bears on one submission, from what Gradescope says of that.

use std::path::Path;

use anyhow::Context;
use chrono::DateTime;
use serde_json::Value;

use crate::{
    files::read_within,
    marking::course::{Course, Decision, DecisionLine},
    text::are_one_name,
};

/// It holds the results of every earlier submission.
const SIZE_LIMIT: u64 = 256 << 20;
/// What `run_autograder` calls the hand-in.
const SUBMISSION: &str = "submission";
const LAPSED: &str = "We marked an earlier submission by hand. That does not count for this one.";

/// Without whom it is about, so that two can be compared.
fn decision_about(user: &Value, course: &Course, submitted: Option<i64>) -> Decision {
    let is_about_them = |decision: &&Decision| {
        ["email", "sid", "name"]
            .iter()
            .filter_map(|field| user[field].as_str())
            .any(|name| are_one_name(name, &decision.student))
    };
    let decision = course.students.iter().find(is_about_them).cloned().unwrap_or_default();
    // In an autograder, `hand_in` is the time of the decision.
    let decided = decision.hand_in.and_then(|seconds| seconds.parse::<i64>().ok());
    let mut rulings = decision.rulings;
    if submitted.zip(decided).is_some_and(|(submitted, decided)| submitted > decided) {
        rulings.retain(|ruling| matches!(ruling, DecisionLine::Late(_)));
        rulings.push(DecisionLine::Comment(LAPSED.to_owned()));
    }
    Decision { rulings, is_excused: decision.is_excused, ..Decision::default() }
}

/// A course file that names nobody, since the graded code may be able to read it.
pub fn terms(course: &Course, metadata: &Path) -> anyhow::Result<String> {
    let read = read_within(metadata, SIZE_LIMIT)
        .and_then(|json| Ok(serde_json::from_slice::<Value>(&json)?));
    let metadata = read.with_context(|| format!("{metadata:?}"))?;
    let users = metadata["users"].as_array().map_or(&[][..], Vec::as_slice);
    let time =
        |value: &Value| Some(DateTime::parse_from_rfc3339(value.as_str()?).ok()?.timestamp());
    let submitted = time(&metadata["created_at"]);
    let theirs = Vec::from_iter(users.iter().map(|user| decision_about(user, course, submitted)));
    // A group has one score, and each member reads the same reason.
    let is_shared = theirs.iter().all(|decision| *decision == theirs[0]);
    if !is_shared {
        eprintln!(
            "The course file treats this group's members differently. That is not applied, so adjust their scores by hand."
        );
    }

    // A user's own due date may be earlier or later. A group has until the last of its members' dates.
    let due_date = |owner: &Value| time(&owner["assignment"]["due_date"]);
    let due = users
        .iter()
        .filter_map(|user| due_date(user).or(due_date(&metadata)))
        .max()
        .or(due_date(&metadata));
    let is_late = submitted.zip(due).is_some_and(|(submitted, due)| submitted > due);

    let mut decision =
        if is_shared { theirs.into_iter().next().unwrap_or_default() } else { Decision::default() };
    decision.student = SUBMISSION.to_owned();
    if decision.late().is_none() {
        decision.rulings.push(DecisionLine::Late(is_late));
    }
    Ok(format!("{}\n{}", course.without_its_students(), decision.as_toml()))
}
