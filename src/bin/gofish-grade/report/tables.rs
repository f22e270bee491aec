//! Marks as JSON and CSV.

use std::collections::BTreeMap;

use gofish::sandbox::{Jail, Protection};
use serde::Serialize;

use super::{label, replay_command};
use crate::{
    marking::{Finding, Marks, Score},
    rubric::Part,
    submission::class::Student,
    text::printable,
};

#[derive(Serialize)]
struct Row<'a, Findings, Reasons> {
    path: &'a str,
    compilation: Option<u32>,
    gameplay: Option<u32>,
    player: Option<u32>,
    deck: Option<u32>,
    total: Option<u32>,
    out_of: u32,
    error: Option<&'a str>,
    findings: Findings,
    by_hand: Reasons,
}

fn row<Findings, Reasons>(
    marks: &Marks,
    findings: Findings,
    by_hand: Reasons,
) -> Row<'_, Findings, Reasons> {
    let [compilation, gameplay, player, deck] = Part::ALL.map(|part| marks.points(part));
    let (total, out_of, error) = (marks.total(), marks.out_of(), marks.error.as_deref());
    Row {
        path: &marks.identity.path,
        compilation,
        gameplay,
        player,
        deck,
        total,
        out_of,
        error,
        findings,
        by_hand,
    }
}

#[derive(Serialize)]
struct CheckRow {
    name: String,
    part: Part,
    #[serde(flatten)]
    score: Score,
}

#[derive(Serialize)]
struct JsonRow<'a> {
    #[serde(flatten)]
    student: Option<&'a Student>,
    #[serde(flatten)]
    row: Row<'a, &'a [Finding], Vec<String>>,
    checks: Vec<CheckRow>,
    replays: BTreeMap<u32, String>,
    isolation: &'a [Protection],
}

pub fn json(class: &[Marks], jail: &Jail) -> anyhow::Result<String> {
    let rows = class.iter().map(|marks| JsonRow {
        student: marks.identity.student.as_ref(),
        row: row(marks, &marks.findings[..], marks.reasons_to_mark_by_hand()),
        checks: marks
            .checks()
            .map(|check| CheckRow {
                name: check.name(),
                part: check.part(),
                score: marks.score(check),
            })
            .collect(),
        replays: marks
            .runs()
            .into_iter()
            .map(|run| (run, replay_command(&marks.identity.arguments, run)))
            .collect(),
        isolation: &jail.protections,
    });
    Ok(serde_json::to_string_pretty(&Vec::from_iter(rows))? + "\n")
}

/// A spreadsheet runs a cell that starts with one of these signs, and in some countries starts a new
/// cell at each semicolon.
fn inert(cell: &str) -> String {
    let piece = |piece: &str| {
        let runs = piece
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{piece}", if runs { "'" } else { "" })
    };
    cell.split(';').map(piece).collect::<Vec<_>>().join(";")
}

pub fn csv(class: &[Marks]) -> anyhow::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let describe = |finding: &Finding| {
        let replay =
            finding.evidence.as_ref().map(|evidence| format!(" (--replay {})", evidence.run));
        format!(
            "{} ({}): {}{}",
            finding.part.name(),
            label(finding).trim_matches(['(', ')']),
            finding.message,
            replay.unwrap_or_default()
        )
    };
    for marks in class {
        let findings = Vec::from_iter(marks.findings.iter().map(describe)).join(" | ");
        let (path, error) =
            (inert(&printable(&marks.identity.path)), marks.error.as_deref().map(inert));
        let row = Row {
            path: &path,
            error: error.as_deref(),
            ..row(marks, inert(&findings), inert(&marks.reasons_to_mark_by_hand().join(" | ")))
        };
        match &marks.identity.student {
            Some(student) => writer.serialize((
                Student { name: inert(&printable(&student.name)), ..student.clone() },
                row,
            ))?,
            None => writer.serialize(row)?,
        }
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
