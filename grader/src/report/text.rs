//! Marks for a person to read.

use gofish::sandbox::{Jail, Protection};

use super::{
    Replay,
    findings::{Printer, first_to_fix},
    summary::summary,
};
use crate::{
    class::{Graded, Identity},
    marking::Marks,
    rubric::{Part, Points},
    text::printable,
};

/// The student, or else the path.
pub fn title(identity: &Identity) -> String {
    let is_late = identity.student.is_some() && identity.is_late() == Some(true);
    printable(&(identity.title() + if is_late { ", late" } else { "" }))
}

fn headline(Graded { identity, marks, .. }: &Graded) -> String {
    let verdict = match (marks.total(), marks.not_checked()) {
        (None, _) => format!("not graded: {}", marks.error.as_deref().unwrap_or_default()),
        (Some(total), points) if points.is_zero() || marks.change().is_some() => {
            format!("{total}/{}", marks.out_of())
        }
        (Some(total), points) => {
            format!("{total}/{}, with {points} points not checked", marks.out_of())
        }
    };
    // In the kit, a student grades the folder that they are in.
    let title = Some(title(identity)).filter(|title| title != ".");
    format!("{}: {verdict}\n", title.as_deref().unwrap_or("Score"))
}

/// What lies between the sum of the checks and the mark, in sentences.
pub fn adjustments(marks: &Marks) -> Vec<String> {
    let mut sentences = Vec::new();
    let earned = marks.earned().map(|earned| format!("{earned}/{}", marks.whole_score().out_of));
    if let Some(change) = marks.change() {
        let before =
            earned.map_or(String::new(), |earned| format!(", in place of the grader's {earned}"));
        sentences.push(format!("The staff have given {}{before}: {}", change.mark, change.reason));
    } else if let Some(earned) = earned.filter(|_| !marks.late_penalty().is_zero()) {
        let (penalty, rule) = (marks.late_penalty(), marks.late.describe());
        sentences.push(format!("It earned {earned}, and loses {penalty} for being late: {rule}."));
    } else if marks.is_late && marks.late.exists() && marks.is_excused() {
        sentences.push("It was late, and that is excused.".to_owned());
    }
    let scaled = marks.in_the_gradebook().zip(marks.gradebook_points);
    if let Some((mark, points)) = scaled.filter(|&(_, points)| points != marks.worths.total()) {
        sentences.push(format!("On the gradebook's scale that is {mark}/{points}."));
    }
    sentences
}

pub fn section(graded: &Graded, replay: &Replay) -> String {
    let (mut section, marks) = (headline(graded), &graded.marks);
    for part in Part::ALL.into_iter().filter(|_| marks.error.is_none()) {
        let score = marks.score_in(part);
        if !score.out_of.is_zero() {
            section += &format!("  {:<12} {:>2}/{}\n", part.name(), score.points, score.out_of);
        } else if !score.worth.is_zero() {
            section += &format!("  {:<12} not checked\n", part.name());
        }
    }
    section.extend(adjustments(marks).iter().map(|sentence| format!("  {sentence}\n")));
    section.extend(first_to_fix(&marks.findings).map(|first| format!("  Fix first: {first}\n")));
    // A doubt may name another student, and is over once a person has given the mark.
    for doubt in marks.doubts.iter().filter(|_| marks.change().is_none()) {
        section += &format!("\n  A person should look at this hand-in: {}\n", printable(doubt));
    }
    section + &Printer::new(replay).by_cause(&marks.findings)
}

/// For one hand-in, isolation is worth a word only where some is missing.
pub fn isolation_if_lacking(jail: &Jail) -> String {
    if jail.missing().is_empty() { String::new() } else { format!("\n{}", isolation(jail)) }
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
/// `grader` is the command by which the reader runs the grader, if that is not its name.
pub fn in_full(class: &[Graded], grader: Option<&str>) -> String {
    let section = |graded: &Graded| {
        let mut replay = Replay::of_a_hand_in(&graded.identity.arguments);
        replay.grader = grader.map_or(replay.grader, str::to_owned);
        section(graded, &replay)
    };
    let mut sections = Vec::from_iter(class.iter().map(section));
    if class.len() > 1 {
        sections.push(
            class
                .iter()
                .fold("Summary\n".to_owned(), |summary, graded| summary + "  " + &headline(graded)),
        );
    }
    sections.join("\n")
}

/// A row for each student, and the summary.
pub fn of_a_class(class: &[Graded]) -> String {
    let shown = |points: Option<Points>| points.map_or("-".to_owned(), |points| points.to_string());
    let mut rows =
        vec![["build", "game", "player", "deck", "  total", "student"].map(str::to_owned)];
    for Graded { identity, marks, .. } in class {
        let [build, game, player, deck] = Part::ALL.map(|part| shown(marks.points(part)));
        let total =
            marks.total().map_or("-".to_owned(), |total| format!("{total}/{}", marks.out_of()));
        rows.push([build, game, player, deck, total, title(identity)]);
    }
    let widths =
        [0, 1, 2, 3, 4].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let mut text = String::new();
    for [numbers @ .., student] in &rows {
        text.extend(
            numbers.iter().zip(widths).map(|(number, width)| format!("{number:>width$}  ")),
        );
        text += &format!("{student}\n");
    }
    format!("{text}\n{}", summary(class))
}
