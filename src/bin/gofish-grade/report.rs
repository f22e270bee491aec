//! Marks as text, JSON and CSV.

use serde::Serialize;

use crate::marks::{Finding, Kind, Marks, Part, printable};

fn label(finding: &Finding) -> String {
    match finding.kind {
        Kind::Failure => format!("-{}", finding.points_lost),
        Kind::Warning => "warning".to_owned(),
        Kind::NotChecked => "reason".to_owned(),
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

pub fn text(class: &[Marks]) -> String {
    let mut sections = Vec::new();
    for marks in class {
        let mut section = headline(marks);
        for part in Part::ALL.into_iter().filter(|_| marks.error.is_none()) {
            let points = marks
                .points(part)
                .map_or("not checked".to_owned(), |points| format!("{points:>2}/{}", part.worth()));
            section += &format!("  {:<12} {points}\n", part.name());
            section.extend(
                marks
                    .findings_in(part)
                    .map(|finding| format!("    {:>7}  {}\n", label(finding), finding.message)),
            );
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
    let rows: Vec<_> = class.iter().map(|marks| row(marks, &marks.findings)).collect();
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
            .map(|finding| format!("{} ({}): {}", finding.part, label(finding), finding.message))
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
