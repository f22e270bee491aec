//! Marks for a person to read.

use gofish::{
    sandbox::{Confinement, Protection},
    table::name::is_control,
};

use super::{
    Replay,
    findings::{Printer, first_to_fix},
    summary::summary,
};
use crate::{
    class::{Graded, Identity},
    marking::{
        Marks, Original, Score,
        course::{Adjustment, DecisionLine},
    },
    rubric::{Part, Points},
    text::printable,
};

/// The student, or else the path.
pub fn title(identity: &Identity) -> String {
    let is_late = identity.student.is_some() && identity.is_late() == Some(true);
    printable(&(identity.full_title() + if is_late { ", late" } else { "" }))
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

fn mending(original: &Original) -> String {
    let changes = match original.changes.join(", ") {
        none if none.is_empty() => none,
        changes => format!(" ({changes})"),
    };
    let before = original
        .earned
        .map_or("it could not be graded".to_owned(), |earned| format!("it earned {earned}"));
    printable(&format!(
        "The staff have fixed your code{changes}, and this report is about their copy. As you handed it in, {before}."
    ))
}

/// For the student.
fn sentences_about(ruling: &DecisionLine, marks: &Marks) -> Vec<String> {
    let graders: Score = marks.checks().map(|check| marks.graders_score(check)).sum();
    let sentence = match ruling {
        DecisionLine::Mark(change) if marks.error.is_some() => {
            format!("The staff have given {}: {}", change.mark, change.reason)
        }
        DecisionLine::Mark(change) => format!(
            "The staff have given {}, in place of the grader's {}/{}: {}",
            change.mark, graders.points, graders.out_of, change.reason
        ),
        DecisionLine::Points(given) if given.checks.is_empty() => {
            return Vec::from_iter(
                given
                    .comment
                    .iter()
                    .map(|comment| format!("On {}, the staff say: {comment}", given.name)),
            );
        }
        DecisionLine::Points(given) => {
            let before: Score = given.checks.iter().map(|&check| marks.graders_score(check)).sum();
            let before = if before.out_of.is_zero() {
                String::new()
            } else {
                format!(", in place of the grader's {}", before.points)
            };
            format!(
                "The staff have given {} {}/{}{before}.",
                given.name,
                given.scaled(),
                given.worth
            )
        }
        DecisionLine::Adjust(Adjustment::Up(points)) => {
            format!("The staff have added {}.", points.counted())
        }
        DecisionLine::Adjust(Adjustment::Down(points)) => {
            format!("The staff have taken off {}.", points.counted())
        }
        DecisionLine::Accept => "The staff have checked this mark.".to_owned(),
        DecisionLine::Mended(_) => return Vec::from_iter(marks.original.iter().map(mending)),
        DecisionLine::Comment(comment) => {
            return format!("The staff say: {comment}")
                .lines()
                .map(|line| line.replace(is_control, " "))
                .collect();
        }
        DecisionLine::Late(_) => return Vec::new(),
    };
    vec![sentence]
}

/// What lies between the grader's findings and the mark, in sentences.
pub fn adjustments(marks: &Marks) -> Vec<String> {
    let mut sentences = Vec::from_iter(
        marks.decision.rulings.iter().flat_map(|ruling| sentences_about(ruling, marks)),
    );
    let penalty = marks.late_penalty();
    if let Some(earned) = marks.earned()
        && !penalty.is_zero()
    {
        let (out_of, rule) = (marks.out_of(), marks.late.describe());
        sentences.push(format!(
            "Before the late penalty the mark is {earned}/{out_of}. Being late costs {penalty}: {rule}."
        ));
    } else if marks.is_late
        && marks.late.exists()
        && marks.decision.is_excused
        && marks.change().is_none()
    {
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
    let parts = Part::ALL.map(|part| (part.name(), marks.score_in(part)));
    for (name, score) in
        parts.into_iter().chain(marks.staff_parts()).filter(|_| marks.error.is_none())
    {
        if !score.out_of.is_zero() {
            section += &format!("  {name:<12} {:>2}/{}\n", score.points, score.out_of);
        } else if !score.worth.is_zero() {
            section += &format!("  {name:<12} not checked\n");
        }
    }
    section.extend(adjustments(marks).iter().map(|sentence| format!("  {sentence}\n")));
    section.extend(first_to_fix(&marks.findings).map(|first| format!("  Fix first: {first}\n")));
    // A doubt may name another student, and is over once a person has given the mark.
    for doubt in
        marks.doubts.iter().filter(|_| marks.change().is_none() && !marks.decision.accepts())
    {
        section += &format!("\n  A person should look at this hand-in: {}\n", printable(doubt));
    }
    section + &Printer::new(replay).by_cause(&marks.findings)
}

/// For one hand-in, isolation is worth a word only where some is missing.
pub fn isolation_if_lacking(confinement: &Confinement) -> String {
    if confinement.missing().is_empty() {
        String::new()
    } else {
        format!("\n{}", isolation(confinement))
    }
}

pub fn isolation(confinement: &Confinement) -> String {
    let list = |protections: &[Protection]| {
        Vec::from_iter(protections.iter().map(|protection| protection.name())).join(", ")
    };
    match (&confinement.protections[..], &confinement.missing()[..]) {
        ([], _) => "Isolation: none. The graded code ran with all of your rights.\n".to_owned(),
        (given, []) => format!("Isolation: {}.\n", list(given)),
        (given, missing) => {
            format!(
                "Isolation: {}. This kernel could not isolate: {}.\n",
                list(given),
                list(missing)
            )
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
