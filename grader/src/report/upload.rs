//! The feedback as the zip that a site takes for a whole class.

use std::collections::BTreeSet;

use super::feedback;
use crate::{
    class::{Graded, HandIn, Standing},
    packing,
    sites::{FeedbackFile, Letter},
    text::{List, printable},
};

/// Why a hand-in's report may not go to its student.
fn objection(
    Graded { identity, marks, .. }: &Graded,
    withheld: &BTreeSet<String>,
) -> Option<&'static str> {
    let is_in_the_download = matches!(identity.standing, Standing::HandedIn | Standing::Misnamed);
    if marks.settled().is_none() {
        Some("still to mark by hand")
    } else if withheld.contains(&identity.key) {
        Some("the site will not show this mark; see \"Changed on the site\" or \"Not filled in\"")
    } else if !is_in_the_download && identity.rows.iter().any(|row| row.group.is_some()) {
        // The site would take their id for a group's.
        Some("the site takes feedback only for a whole group")
    } else {
        None
    }
}

/// The zip, and those who are not in it. `withheld` are the keys of the hand-ins that the gradebook keeps back.
pub fn feedback_zip<'a>(
    file_for: FeedbackFile,
    class: impl Iterator<Item = (&'a HandIn, &'a Graded)>,
    withheld: &BTreeSet<String>,
) -> anyhow::Result<(Vec<u8>, List)> {
    let (mut members, mut left_out) = (Vec::new(), Vec::new());
    for (hand_in, graded) in class {
        let text = &feedback::letter(graded);
        for reader in [hand_in].into_iter().chain(&hand_in.partners) {
            let Some(student) = &reader.identity.student else { continue };
            let member = match objection(graded, withheld) {
                Some(reason) => Err(reason),
                None => file_for(&Letter { student, upload: reader.upload_to_answer(), text })?,
            };
            match member {
                Ok(member) => members.push(member),
                Err(reason) => left_out.push(format!("{}: {reason}", printable(&student.title()))),
            }
        }
    }
    Ok((packing::zip(&members)?, List::new("Not in the feedback zip", left_out)))
}
