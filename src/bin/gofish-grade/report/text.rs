//! Marks for a person to read.

use super::{label, summary::summary};
use gofish::sandbox::{Jail, Protection};

use crate::{
    marks::{Finding, Marks, Part},
    replay::command_for,
    text::printable,
};

/// The student, or else the path.
pub fn title(marks: &Marks) -> String {
    let Some(student) = &marks.identity.student else { return printable(&marks.identity.path) };
    let id = student.id.as_ref().map(|id| format!(" ({id})")).unwrap_or_default();
    printable(&format!(
        "{}{id}{}",
        student.name,
        if student.late == Some(true) { ", late" } else { "" }
    ))
}

fn headline(marks: &Marks) -> String {
    let verdict = match (marks.total(), marks.not_checked()) {
        (None, _) => format!("not graded: {}", marks.error.as_deref().unwrap_or_default()),
        (Some(total), 0) => format!("{total}/{}", marks.out_of()),
        (Some(total), points) => {
            format!("{total}/{}, with {points} points not checked", marks.out_of())
        }
    };
    format!("{}: {verdict}\n", title(marks))
}

/// `arguments` are those by which the reader's grader finds the hand-in.
pub fn finding(finding: &Finding, arguments: &[String]) -> String {
    const INDENT: &str = "               ";
    let mut text = format!("    {:>7}  {}\n", label(finding), finding.message);
    if let Some(evidence) = &finding.evidence {
        for line in &evidence.last_turns {
            text += &format!("{INDENT}| {line}\n");
        }
        let command = printable(&command_for(arguments, evidence.run));
        text += &format!("{INDENT}{command}    # add --gdb to debug it\n");
    }
    text
}

pub fn section(marks: &Marks, arguments: &[String]) -> String {
    let mut section = headline(marks);
    for part in Part::ALL.into_iter().filter(|&part| marks.error.is_none() && marks.worth(part) > 0)
    {
        let points = marks.points(part).map_or("not checked".to_owned(), |points| {
            format!("{points:>2}/{}", marks.checked(part))
        });
        section += &format!("  {:<12} {points}\n", part.name());
        section.extend(marks.findings_in(part).map(|own| finding(own, arguments)));
    }
    section
}

pub fn isolation(jail: &Jail) -> String {
    let list = |protections: &[Protection]| {
        Vec::from_iter(protections.iter().map(|own| own.name())).join(", ")
    };
    match (&jail.protections[..], &jail.missing()[..]) {
        ([], _) => "Isolation: none. The graded code ran with all of your rights.\n".to_owned(),
        (given, []) => format!("Isolation: {}.\n", list(given)),
        (given, missing) => {
            format!("Isolation: {}. This kernel gave none for: {}.\n", list(given), list(missing))
        }
    }
}

/// Each hand-in in full, and then a line for each if there are several.
pub fn in_full(class: &[Marks]) -> String {
    let mut sections =
        Vec::from_iter(class.iter().map(|marks| section(marks, &marks.identity.arguments)));
    if class.len() > 1 {
        sections.push(
            class
                .iter()
                .fold("Summary\n".to_owned(), |summary, marks| summary + "  " + &headline(marks)),
        );
    }
    sections.join("\n")
}

/// A row for each student, and the summary.
pub fn of_a_class(class: &[Marks]) -> String {
    let mut text = "build  game  player  deck    total  student\n".to_owned();
    for marks in class {
        let [build, game, player, deck] =
            Part::ALL.map(|part| marks.points(part).map_or("-".to_owned(), |own| own.to_string()));
        let total =
            marks.total().map_or("-".to_owned(), |total| format!("{total}/{}", marks.out_of()));
        text += &format!(
            "{build:>5}  {game:>4}  {player:>6}  {deck:>4}  {total:>7}  {}\n",
            title(marks)
        );
    }
    format!("{text}\n{}", summary(class))
}
