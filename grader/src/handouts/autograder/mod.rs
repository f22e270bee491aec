//! `--gradescope`: the autograder that staff upload.

use std::path::Path;

use anyhow::ensure;

use super::portable;
use crate::{
    files::Draft,
    marking::course::Course,
    packing::{self, Member},
};

/// The zip holds this very program, and the course.
pub fn write(path: &Path, course: &Course) -> anyhow::Result<()> {
    ensure!(
        cfg!(all(target_arch = "x86_64", target_env = "gnu")),
        "the autograder holds this program, so it must be made on x86-64 Linux, as Gradescope runs"
    );
    let draft = Draft::of(path)?;
    let students: String =
        course.students.iter().map(|decision| format!("\n{}", decision.as_toml())).collect();
    let mut members = vec![
        Member::program("setup.sh", include_str!("setup.sh")),
        Member::program("run_autograder", include_str!("run_autograder")),
        Member::file("course.toml", course.without_its_students() + &students),
    ];
    members.extend(
        portable::the_grader_and_its_libraries()?.into_iter().map(|member| member.within("grader")),
    );
    draft.finish(&packing::zip(&members)?)
}
