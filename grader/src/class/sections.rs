//! Who is in a section, so that each marker can take one.

use std::collections::BTreeSet;

use anyhow::{anyhow, ensure};

use super::groups::Students;
use crate::{
    marking::course::Course,
    text::{are_one_name, printable},
};

/// The owners of its hand-ins. A group is in the section of its first member, and so has one marker.
pub fn owners_in(
    name: &str,
    students: &Students,
    course: &Course,
) -> anyhow::Result<BTreeSet<usize>> {
    let shown = printable(name);
    let listed = course
        .sections
        .iter()
        .filter(|section| are_one_name(&section.name, name))
        .flat_map(|section| &section.students);
    let mut members = BTreeSet::new();
    for student in listed {
        members.insert(
            students
                .directory
                .find(student)
                .map_err(|error| anyhow!("the section {shown:?}: {error}"))?,
        );
    }
    let rows_of = |place: usize| &students.all[place].identity.rows;
    if members.is_empty() {
        members.extend(
            (0..students.all.len())
                .filter(|&place| rows_of(place).iter().any(|row| row.is_in_the_section(name))),
        );
    }
    let known = BTreeSet::from_iter(
        (0..students.all.len()).flat_map(rows_of).filter_map(|row| row.sections.as_deref()),
    );
    let known = printable(&Vec::from_iter(known.iter().map(|name| format!("{name:?}"))).join(", "));
    ensure!(
        !members.is_empty() || !known.is_empty(),
        "nothing says who is in the section {shown:?}; give Canvas's gradebook, or write students = [...] under [sections.{shown:?}]"
    );
    ensure!(!members.is_empty(), "the gradebook has no section {shown:?}; it has {known}");
    let is_first = |&place: &usize| {
        let group = students.group_of(place);
        // A team of Moodle's has no row of its own.
        let first = group.iter().find(|&&member| !rows_of(member).is_empty());
        place == group[0] || first == Some(&place)
    };
    Ok(members.into_iter().filter(is_first).map(|place| students.owner(place)).collect())
}
