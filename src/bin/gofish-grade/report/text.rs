//! Marks for a person to read.

use gofish::sandbox::{Jail, Protection};

use super::{findings::Printer, summary::summary};
use crate::{marking::Marks, rubric::Part, text::printable};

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
pub fn section(marks: &Marks, arguments: &[String]) -> String {
    let mut section = headline(marks);
    if marks.error.is_some() {
        return section;
    }
    for part in Part::ALL {
        let score = marks.score_in(part);
        if score.out_of > 0 {
            section += &format!("  {:<12} {:>2}/{}\n", part.name(), score.points, score.out_of);
        } else if score.worth > 0 {
            section += &format!("  {:<12} not checked\n", part.name());
        }
    }
    for doubt in &marks.doubts {
        section += &format!("\n  A person should look at this hand-in: {}\n", printable(doubt));
    }
    section + &Printer::new(arguments).by_cause(&marks.findings)
}

pub fn isolation(jail: &Jail) -> String {
    let list = |protections: &[Protection]| {
        Vec::from_iter(protections.iter().map(|protection| protection.name())).join(", ")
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
        let [build, game, player, deck] = Part::ALL
            .map(|part| marks.points(part).map_or("-".to_owned(), |points| points.to_string()));
        let total =
            marks.total().map_or("-".to_owned(), |total| format!("{total}/{}", marks.out_of()));
        text += &format!(
            "{build:>5}  {game:>4}  {player:>6}  {deck:>4}  {total:>7}  {}\n",
            title(marks)
        );
    }
    format!("{text}\n{}", summary(class))
}
