//! Marks as JSON.

use std::collections::BTreeMap;

use gofish::sandbox::{Confinement, Protection};
use serde::Serialize;

use super::{Replay, summary::decisions};
use crate::{
    class::Graded,
    marking::{Finding, Score, course::Course},
    rubric::{Check, Part, Points},
    sites::Student,
};

#[derive(Serialize)]
struct CheckRow {
    name: String,
    part: Part,
    #[serde(flatten)]
    score: Score,
}

/// How the course makes a total of the checks.
#[derive(Serialize)]
struct Adjustment<'a> {
    earned: Option<Points>,
    late_penalty: Points,
    changed_because: Option<&'a str>,
    decisions: String,
    staff_parts: BTreeMap<&'a str, Score>,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    student: Option<Student>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    members: &'a [Student],
    path: &'a str,
    compilation: Option<Points>,
    gameplay: Option<Points>,
    player: Option<Points>,
    deck: Option<Points>,
    total: Option<Points>,
    out_of: Points,
    error: Option<&'a str>,
    findings: &'a [Finding],
    by_hand: Vec<String>,
    #[serde(flatten)]
    adjustment: Option<Adjustment<'a>>,
    checks: Vec<CheckRow>,
    replays: BTreeMap<u32, String>,
    isolation: &'a [Protection],
}

fn row<'a>(
    Graded { identity, marks, .. }: &'a Graded,
    course: &Course,
    confinement: &'a Confinement,
) -> Row<'a> {
    let [compilation, gameplay, player, deck] = Part::ALL.map(|part| marks.points(part));
    let check_row = |check: Check| CheckRow {
        name: check.name(),
        part: check.part(),
        score: marks.score(check),
    };
    let replay = Replay::of_a_hand_in(&identity.arguments);
    Row {
        student: identity
            .student
            .clone()
            .map(|student| Student { late: identity.is_late(), ..student }),
        members: &identity.members,
        path: &identity.path,
        compilation,
        gameplay,
        player,
        deck,
        total: marks.total(),
        out_of: marks.out_of(),
        error: marks.error.as_deref(),
        findings: &marks.findings,
        by_hand: marks.reasons_to_mark_by_hand(),
        adjustment: course.is_stated.then(|| Adjustment {
            earned: marks.earned(),
            late_penalty: marks.late_penalty(),
            changed_because: marks.change().map(|change| change.reason.as_str()),
            decisions: decisions(marks),
            staff_parts: marks.staff_parts().collect(),
        }),
        checks: marks.checks().map(check_row).collect(),
        replays: marks.runs().into_iter().map(|run| (run, replay.command(run))).collect(),
        isolation: &confinement.protections,
    }
}

pub fn json(
    class: &[Graded],
    course: &Course,
    confinement: &Confinement,
) -> anyhow::Result<String> {
    let rows = Vec::from_iter(class.iter().map(|graded| row(graded, course, confinement)));
    Ok(serde_json::to_string_pretty(&rows)? + "\n")
}
