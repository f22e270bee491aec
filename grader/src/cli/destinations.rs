//! Where a run may write. A slip of the hand must not write over the download, the gradebook or a hand-in.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};

use super::Cli;
use crate::{
    class::{record::Record, roll::ClassList},
    files::{check_the_output, is_one_file, real_path},
    marking::course::Course,
    observe::submission::root::is_code,
};

fn inputs(cli: &Cli, course: &Course) -> Vec<PathBuf> {
    let named =
        [&cli.class, &cli.gradebook, &cli.course, &course.files.class, &course.files.gradebook];
    let mut inputs = Vec::from_iter(named.into_iter().flatten().chain(&cli.paths).cloned());
    inputs.extend(cli.course.as_deref().map(Record::path_beside));
    inputs.extend(course.sections.iter().filter_map(|section| section.decisions.clone()));
    inputs.extend(course.staff_sheets.iter().map(|(_, path)| path.clone()));
    inputs
}

fn outputs(cli: &Cli) -> Vec<PathBuf> {
    let named = [&cli.upload, &cli.feedback_zip, &cli.excel, &cli.html, &cli.kit, &cli.gradescope];
    named.into_iter().flatten().cloned().collect()
}

pub fn check_that_the_files_differ(cli: &Cli, course: &Course) -> anyhow::Result<()> {
    let mut taken = inputs(cli, course);
    for output in outputs(cli) {
        ensure!(
            !taken.iter().any(|other| is_one_file(other, &output)),
            "{output:?} is named twice, and would be overwritten"
        );
        taken.push(output);
    }
    Ok(())
}

/// What cannot be written is an error before any grading.
pub fn check_the_outputs(cli: &Cli, course: &Course, roll: &ClassList) -> anyhow::Result<()> {
    let mut outputs = outputs(cli);
    outputs.iter().try_for_each(|output| check_the_output(output))?;
    let taken = [inputs(cli, course), outputs.clone()].concat();
    for hand_in in &roll.hand_ins {
        let Some(folder) = &cli.feedback else { break };
        for path in [&hand_in.identity.feedback_file, &hand_in.identity.games_file()]
            .map(|name| folder.join(name))
        {
            ensure!(
                !path.exists() || !taken.iter().any(|other| is_one_file(other, &path)),
                "the feedback would overwrite {path:?}"
            );
            outputs.push(path);
        }
    }
    let mended = course.students.iter().filter_map(|decision| decision.mended());
    let entries = roll.download.iter().flat_map(|download| &download.entries);
    let hand_ins =
        BTreeSet::from_iter(entries.chain(&cli.paths).chain(mended).map(|path| real_path(path)));
    for output in &outputs {
        // A student may want their own report in their own folder, but never in the place of their code.
        let is_a_students =
            |path: &Path| hand_ins.contains(path) && (roll.download.is_some() || is_code(output));
        if let Some(hand_in) = real_path(output).ancestors().find(|path| is_a_students(path)) {
            bail!("{output:?} would change the hand-in {hand_in:?}; write it somewhere else");
        }
    }
    if let Some(folder) = &cli.feedback {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {folder:?}"))?;
    }
    Ok(())
}
