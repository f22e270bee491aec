//! From the tables under `[students]` to decisions.

use std::path::Path;

use toml::Spanned;

use super::{
    Adjustment, Change, Decision, DecisionLine, Given, Worths,
    file::{Name, Problem, Student, Table},
};
use crate::{rubric::Points, text::printable};

/// In characters.
const LONGEST_COMMENT: usize = 4000;

/// `place` names the file and the line of a byte, and `folder` is where that file lies.
pub fn decisions(
    students: Table<Student>,
    worths: &Worths,
    folder: &Path,
    place: impl Fn(usize) -> String,
) -> Result<Vec<Decision>, Problem> {
    let decide = |(heading, student): (Spanned<String>, Spanned<Student>)| {
        let student = student.into_inner();
        if student.comment.as_ref().is_some_and(|comment| comment.chars().count() > LONGEST_COMMENT)
        {
            return Err(Problem::at(
                heading.span(),
                format!("a comment may have at most {LONGEST_COMMENT} characters"),
            ));
        }
        Ok(Decision {
            rulings: rulings(&student, worths, folder)?,
            place: place(heading.span().start),
            student: heading.into_inner(),
            is_excused: student.excused,
            partners: student.partners.map(|partners| partners.iter().map(Name::text).collect()),
            name: student.name,
            hand_in: student.hand_in.map(|fingerprint| fingerprint.trim().to_lowercase()),
            ..Decision::default()
        })
    };
    students.into_iter().map(decide).collect()
}

fn rulings(
    student: &Student,
    worths: &Worths,
    folder: &Path,
) -> Result<Vec<DecisionLine>, Problem> {
    let mut rulings =
        Vec::from_iter(student.mended.iter().map(|path| DecisionLine::Mended(folder.join(path))));
    rulings.extend(points(&student.points, worths)?.into_iter().map(DecisionLine::Points));
    if let Some(adjust) = &student.adjust {
        let by = *adjust.get_ref();
        let points = Points::nearest(by.abs())
            .filter(|&points| points <= worths.total())
            .ok_or_else(|| {
                Problem::at(
                    adjust.span(),
                    format!("adjust must be from -{0} to +{0}", worths.total()),
                )
            })?;
        rulings.push(DecisionLine::Adjust(if by < 0.0 {
            Adjustment::Down(points)
        } else {
            Adjustment::Up(points)
        }));
    }
    rulings.extend(student.accept.then_some(DecisionLine::Accept));

    let reason = student.reason.as_ref().filter(|reason| !reason.get_ref().trim().is_empty());
    let mut comments = Vec::from_iter(student.comment.as_deref());
    match (&student.mark, reason) {
        (Some(mark), _) if !rulings.is_empty() => {
            let message = format!(
                "mark is the final mark, so {} would have no effect; delete one of them",
                rulings[0].key()
            );
            return Err(Problem::at(mark.span(), message));
        }
        (Some(mark), _) if *mark.get_ref() > worths.total() => {
            return Err(Problem::at(
                mark.span(),
                format!("a mark is out of {}, so it cannot be {mark}", worths.total()),
            ));
        }
        (Some(mark), Some(reason)) => {
            rulings.push(DecisionLine::Mark(Change {
                mark: *mark.get_ref(),
                reason: printable(reason.get_ref().trim()),
            }));
        }
        (Some(mark), None) => {
            return Err(Problem::at(
                mark.span(),
                "a changed mark needs a reason = \"...\", which the student will read",
            ));
        }
        (None, Some(reason)) if !rulings.is_empty() => comments.insert(0, reason.get_ref()),
        (None, Some(reason)) if !student.excused && student.late.is_none() => {
            return Err(Problem::at(
                reason.span(),
                "a reason explains a decision, but there is none here. Add a mark, or write comment in place of reason",
            ));
        }
        (None, _) => {}
    }
    rulings.extend(student.late.map(DecisionLine::Late));
    let comment = comments.join("\n").trim().to_owned();
    rulings.extend((!comment.is_empty()).then_some(DecisionLine::Comment(comment)));
    Ok(rulings)
}

fn points(table: &Table<Points>, worths: &Worths) -> Result<Vec<Given>, Problem> {
    let mut all: Vec<Given> = Vec::new();
    for (name, points) in table {
        let given = worths.given(name.get_ref(), *points.get_ref());
        let given = given
            .ok_or_else(|| Problem::at(name.span(), format!("the course has no part {name}")))?;
        let overlaps =
            |other: &&Given| other.checks.iter().any(|check| given.checks.contains(check));
        if let Some(other) = all.iter().find(overlaps) {
            return Err(Problem::at(
                name.span(),
                format!("{name} and {} overlap; give points for one of them", other.name),
            ));
        }
        all.push(given);
    }
    Ok(all)
}
