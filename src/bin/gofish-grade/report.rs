//! Marks as text, JSON and CSV.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{
    marks::{Finding, Kind, Marks, Part, printable},
    replay::command_for,
};

fn label(finding: &Finding) -> String {
    match finding.kind {
        Kind::Failure => format!("-{}", finding.points_lost),
        Kind::Warning => "warning".to_owned(),
        Kind::NotChecked => format!("{} not checked", finding.points_not_checked),
    }
}

fn headline(marks: &Marks) -> String {
    let verdict = match (marks.total(), marks.out_of()) {
        (None, _) => format!("not graded: {}", marks.error.as_deref().unwrap_or_default()),
        (Some(total), 100) => format!("{total}/100"),
        (Some(total), out_of) => {
            format!("{total}/{out_of}, with {} points not checked", 100 - out_of)
        }
    };
    format!("{}: {verdict}\n", printable(&marks.path))
}

fn finding_text(marks: &Marks, finding: &Finding) -> String {
    const INDENT: &str = "               ";
    let mut text = format!("    {:>7}  {}\n", label(finding), finding.message);
    if let Some(evidence) = &finding.evidence {
        for line in &evidence.last_turns {
            text += &format!("{INDENT}| {line}\n");
        }
        let command = printable(&command_for(&marks.path, evidence.run));
        text += &format!("{INDENT}{command}    # add --gdb to debug it\n");
    }
    text
}

pub fn text(class: &[Marks]) -> String {
    let mut sections = Vec::new();
    for marks in class {
        let mut section = headline(marks);
        for part in Part::ALL.into_iter().filter(|_| marks.error.is_none()) {
            let points = marks.points(part).map_or("not checked".to_owned(), |points| {
                format!("{points:>2}/{}", marks.checked(part))
            });
            section += &format!("  {:<12} {points}\n", part.name());
            section.extend(marks.findings_in(part).map(|finding| finding_text(marks, finding)));
        }
        sections.push(section);
    }
    if class.len() > 1 {
        sections.push(
            class
                .iter()
                .fold("Summary\n".to_owned(), |summary, marks| summary + "  " + &headline(marks)),
        );
    }
    sections.join("\n")
}

#[derive(Serialize)]
struct Row<'a, Findings> {
    path: &'a str,
    compilation: Option<u32>,
    gameplay: Option<u32>,
    player: Option<u32>,
    deck: Option<u32>,
    total: Option<u32>,
    out_of: u32,
    error: Option<&'a str>,
    findings: Findings,
}

fn row<Findings>(marks: &Marks, findings: Findings) -> Row<'_, Findings> {
    let [compilation, gameplay, player, deck] = Part::ALL.map(|part| marks.points(part));
    let (total, out_of, error) = (marks.total(), marks.out_of(), marks.error.as_deref());
    Row { path: &marks.path, compilation, gameplay, player, deck, total, out_of, error, findings }
}

pub fn json(class: &[Marks]) -> anyhow::Result<String> {
    #[derive(Serialize)]
    struct WithReplays<'a> {
        #[serde(flatten)]
        row: Row<'a, &'a [Finding]>,
        replays: BTreeMap<u32, String>,
    }
    let rows = class.iter().map(|marks| {
        let runs = marks.findings.iter().filter_map(|finding| Some(finding.evidence.as_ref()?.run));
        let replays = runs.map(|run| (run, command_for(&marks.path, run))).collect();
        WithReplays { row: row(marks, &marks.findings[..]), replays }
    });
    let rows: Vec<_> = rows.collect();
    Ok(serde_json::to_string_pretty(&rows)? + "\n")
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
    for marks in class {
        let findings: Vec<_> = marks
            .findings
            .iter()
            .map(|finding| {
                let replay =
                    finding.evidence.as_ref().map(|own| format!(" (--replay {})", own.run));
                let (part, replay) = (finding.part.name(), replay.unwrap_or_default());
                format!("{part} ({}): {}{replay}", label(finding), finding.message)
            })
            .collect();
        let (path, error) = (inert(&printable(&marks.path)), marks.error.as_deref().map(inert));
        writer.serialize(Row {
            path: &path,
            error: error.as_deref(),
            ..row(marks, inert(&findings.join(" | ")))
        })?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
