//! A class as one HTML page, with no script and nothing to fetch.

use std::path::Path;

use gofish::table::{name::is_control, wording::counted};

use super::{
    Replay, paste,
    summary::{Spread, commonest_faults, for_the_marker, reasons},
    text,
};
use crate::{
    class::{Graded, Identity, SourceFile, Standing},
    marking::{Finding, Kind},
    text::{List, printable},
};

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// `items` go inside `element`.
fn section(heading: &str, element: &str, items: &str) -> String {
    let body = match items {
        "" => "<p>None.</p>".to_owned(),
        _ => format!("<{element}>\n{items}</{element}>"),
    };
    format!("<section><h2>{}</h2>\n{body}</section>\n", escaped(heading))
}

fn bars<'a>(heading: &str, rows: impl Iterator<Item = (&'a str, usize)>, most: usize) -> String {
    let row = |(name, count): (&str, usize)| {
        let width = 100 * count / most.max(1);
        format!(
            "<tr><th scope=\"row\">{}</th><td>{count}</td><td><div style=\"width:{width}%\"></div></td></tr>\n",
            escaped(name)
        )
    };
    section(heading, "table", &String::from_iter(rows.map(row)))
}

fn list(list: &List) -> String {
    let items = list.lines.iter().map(|line| format!("<li>{}</li>\n", escaped(line)));
    section(&list.heading, "ul", &String::from_iter(items))
}

/// What the findings say of one line.
fn notes_at<'a>(
    file: &SourceFile,
    line: usize,
    findings: &'a [Finding],
) -> Vec<(&'a Finding, &'a str)> {
    let mut notes: Vec<(&Finding, &str)> = Vec::new();
    for finding in findings {
        for place in finding
            .details
            .source
            .iter()
            .filter(|it| it.line as usize == line && Path::new(&file.name).ends_with(&it.file))
        {
            let note = if place.note.is_empty() { finding.summary() } else { &place.note };
            if notes.iter().all(|(_, known)| *known != note) {
                notes.push((finding, note));
            }
        }
    }
    notes
}

fn source(file: &SourceFile, findings: &[Finding]) -> String {
    let (mut lines, mut marked) = (String::new(), 0);
    for (number, line) in (1..).zip(file.text.lines()) {
        let line = escaped(&line.replace(|c| c != '\t' && is_control(c), " "));
        let notes = notes_at(file, number, findings);
        if notes.is_empty() {
            lines += &format!("<li>{line}</li>");
            continue;
        }
        marked += 1;
        let kind = if notes.iter().any(|(finding, _)| finding.kind == Kind::Failure) {
            "error"
        } else {
            "warning"
        };
        let notes = String::from_iter(
            notes.iter().map(|(_, note)| format!("<small>{}</small>", escaped(note))),
        );
        lines += &format!("<li class=\"{kind}\"><mark>{line}</mark>{notes}</li>");
    }
    let count =
        if marked == 0 { String::new() } else { format!(", {} marked", counted(marked, "line")) };
    format!(
        "<details><summary>{}{count}</summary><ol>{lines}</ol></details>\n",
        escaped(&printable(&file.name))
    )
}

/// By the gradebook's names, where it has them.
fn names(identity: &Identity) -> String {
    let rows = Vec::from_iter(identity.rows.iter().map(|row| row.student().title())).join("; ");
    let title = text::title(identity);
    match identity.rows.len() {
        0 => title,
        1 if identity.standing != Standing::Misnamed && identity.members.is_empty() => {
            printable(&(rows + if identity.is_late() == Some(true) { ", late" } else { "" }))
        }
        _ => printable(&format!("{rows}, handed in as {}", identity.title())),
    }
}

fn student(graded: &Graded) -> String {
    let Graded { identity, marks, source: files, .. } = graded;
    let mark =
        marks.total().map_or("no mark".to_owned(), |total| format!("{total}/{}", marks.out_of()));
    let reasons = reasons(graded);
    let flag = if reasons.is_empty() { "" } else { " <em>to mark by hand</em>" };
    let reasons = String::from_iter(
        reasons.iter().map(|reason| format!("<p class=\"why\">{}</p>", escaped(reason))),
    );
    let report = text::section(graded, &Replay::of_a_hand_in(&identity.arguments));
    let files = String::from_iter(files.iter().map(|file| source(file, &marks.findings)));
    let how = match &*identity.decision.place {
        "" => "To decide, paste this into the course file, and remove the # before each line that you want.".to_owned(),
        place => format!("Your decision is at {place}. To change it, take the lines that you want from here."),
    };
    format!(
        "<details class=\"student\"><summary><b>{mark}</b> <bdi>{}</bdi>{flag}</summary>{reasons}<pre>{}</pre>\n{files}<p>{}</p><pre class=\"paste\">{}</pre></details>\n",
        escaped(&names(identity)),
        escaped(&report),
        escaped(&how),
        escaped(&paste::decision(graded))
    )
}

/// `account` says how the download and the gradebook were read.
pub fn page(class: &[Graded], account: &[List]) -> String {
    let (spread, faults) = (Spread::of(class), commonest_faults(class));
    let bands = spread.bands.iter().map(|(band, count)| (band.as_str(), *count));
    let charts = bars(&spread.heading, bands, spread.largest_count())
        + &bars(
            "Commonest faults",
            faults.iter().map(|&(count, name)| (name, count)),
            faults.first().map_or(0, |fault| fault.0),
        );
    let lists: String = for_the_marker(class).iter().map(list).collect();
    let account: String = account.iter().filter(|it| !it.lines.is_empty()).map(list).collect();
    let students: String = class.iter().map(student).collect();
    let body = format!(
        "<div class=\"charts\">\n{charts}</div>\n{lists}{account}<section><h2>Each student's report and code</h2>\n{students}</section>\n"
    );
    include_str!("page.html").replacen("{body}", &body, 1)
}
