//! `--gradescope`: the autograder that staff upload.

use std::{path::Path, time::UNIX_EPOCH};

use anyhow::ensure;

use super::portable;
use crate::{
    class::record::Record,
    files::{check_the_output, write_whole},
    marking::course::Course,
    packing::{self, Member},
};

/// The zip holds this very program, and the course.
pub fn write(path: &Path, course: &Course, mut record: Record) -> anyhow::Result<()> {
    ensure!(
        cfg!(all(target_arch = "x86_64", target_env = "gnu")),
        "the autograder holds this program, so it must be made on x86-64 Linux, as Gradescope runs"
    );
    ensure!(
        course.worths.staff_parts.is_empty(),
        "Gradescope has its own rubric for what staff mark; use that, and delete [staff_parts] from the course file"
    );
    check_the_output(path)?;
    let (now, mut students) = (UNIX_EPOCH.elapsed()?.as_secs().to_string(), String::new());
    for mut decision in course.students.clone() {
        ensure!(
            decision.mended().is_none(),
            "{} has a mended copy, which Gradescope cannot see; give a mark instead",
            decision.error_prefix()
        );
        decision.hand_in = record.date_the_decision(&mut decision, &now)?;
        students += &format!("\n{}", decision.as_toml());
    }
    let mut members = vec![
        Member::program("setup.sh", include_str!("setup.sh")),
        Member::program("run_autograder", include_str!("run_autograder")),
        Member::file("course.toml", course.without_its_students() + &students),
    ];
    members.extend(
        portable::the_grader_and_its_libraries()?.into_iter().map(|member| member.within("grader")),
    );
    record.save()?;
    write_whole(path, &packing::zip(&members)?)
}
