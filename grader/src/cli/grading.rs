//! Grading all who are on the roll.

use std::{fs, path::Path, process::ExitCode};

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::{
    Cli,
    destinations::check_the_outputs,
    outputs::{Finished, Outputs},
    warn,
};
use crate::{
    class::{Grader, HandIn, cache::Cache, proof, record::Record, roll::ClassList},
    marking::{
        Marks,
        course::{Course, Decision},
    },
    observe::{
        build::toolkit::Toolkit,
        process::{self, Scratch},
    },
    report::feedback,
    rubric::{Part, Points, Topic},
};

/// Under `--strict`. 1 is for errors, and 2 for a wrong command line.
const POINTS_WERE_LOST: u8 = 3;

/// Leaves each hand-in the decisions that were made for it.
fn check_the_decisions(cli: &Cli, roll: &mut ClassList) -> anyhow::Result<Record> {
    // Decisions are about the whole assignment.
    if !cli.only.is_empty() {
        roll.hand_ins.iter_mut().for_each(|it| it.identity.decision = Decision::default());
        return Ok(Record::default());
    }
    let has_something_to_remember =
        roll.hand_ins.iter().any(|it| !it.identity.fingerprint.is_empty());
    let mut record = match &cli.course {
        Some(course) if has_something_to_remember && !cli.gradescope_results => {
            Record::open(course)?
        }
        _ => Record::default(),
    };
    record.check_the_decisions(roll)?;
    for decision in roll.hand_ins.iter().map(|hand_in| &hand_in.identity.decision) {
        if let Some(path) = decision.mended() {
            ensure!(path.exists(), "{}: there is no mended copy at {path:?}", decision.place);
        }
    }
    Ok(record)
}

pub fn grade(
    cli: &Cli,
    course: &Course,
    mut roll: ClassList,
    toolkit: &Toolkit,
) -> anyhow::Result<ExitCode> {
    let record = check_the_decisions(cli, &mut roll)?;
    let (topics, download) = (&Topic::chosen(&cli.only), roll.download.as_ref());
    let mut outputs = Outputs::new(cli, course, download)?;
    check_the_outputs(cli, course, &roll)?;
    let cache = (download.is_some() && !cli.no_cache).then(|| Cache::open(toolkit, topics));
    let progress = progress_bar(roll.hand_ins.len())?;
    let show = |doing: &str| progress.set_message(doing.to_owned());
    let gradebook = download.and_then(|download| download.gradebook.as_ref());
    let grader = Grader {
        toolkit,
        topics,
        course,
        gradebook_points: if cli.only.is_empty() {
            gradebook.map(|it| it.roster.points)
        } else {
            None
        },
        cache: cache.as_ref().and_then(|cache| cache.as_ref().ok()),
        needs_the_games: cli.feedback.is_some(),
        needs_the_source: cli.html.is_some(),
        progress: &show,
    };
    let is_proved_first = download.is_some() || roll.hand_ins.len() > 1;
    if is_proved_first {
        proof::prove(toolkit)?;
    }
    let scratch = cli.feedback.is_some().then(Scratch::new).transpose()?;
    let (finished, mut undone) =
        grade_all(&grader, &roll.hand_ins, scratch.as_ref().map(Scratch::path), &progress);
    // Points in every part are their own proof, which saves a student the wait.
    let has_an_empty_part =
        |marks: &Marks| Part::ALL.iter().any(|&part| marks.points(part) == Some(Points::ZERO));
    let all_marks = || finished.class.iter().map(|graded| &graded.marks);
    if !is_proved_first && all_marks().any(has_an_empty_part) {
        proof::prove(toolkit)?;
    }
    if undone.is_empty() {
        undone = outputs.write_the_files(&finished, record)?;
    } else if download.is_some() {
        undone.push("no file was written or changed. Run it again to go on from here".to_owned());
    }
    if !finished.class.is_empty() || undone.is_empty() {
        outputs.print(&finished.class, &toolkit.confinement)?;
    }
    let remark = cache.and_then(|cache| match cache {
        Ok(cache) => cache.remark(finished.class.len()),
        Err(error) => Some(format!("a second run will mark everything again: {error:#}")),
    });
    remark.iter().chain(&undone).try_for_each(|sentence| warn(sentence))?;
    Ok(if !undone.is_empty() || all_marks().any(|marks| marks.total().is_none()) {
        ExitCode::FAILURE
    } else if cli.strict && all_marks().any(|marks| marks.total() < Some(marks.out_of())) {
        ExitCode::from(POINTS_WERE_LOST)
    } else {
        ExitCode::SUCCESS
    })
}

/// It is drawn only on a terminal. For one hand-in it says what is being done.
fn progress_bar(hand_ins: usize) -> anyhow::Result<ProgressBar> {
    let template =
        if hand_ins == 1 { "Checking: {wide_msg}" } else { "{wide_bar} {pos}/{len} graded" };
    Ok(ProgressBar::new(hand_ins as u64).with_style(ProgressStyle::with_template(template)?))
}

/// Also gives a sentence for each hand-in that was not finished. Their whole games go into `games`, if that is given.
fn grade_all<'a>(
    grader: &Grader<'_>,
    hand_ins: &'a [HandIn],
    games: Option<&Path>,
    progress: &ProgressBar,
) -> (Finished<'a>, Vec<String>) {
    progress.tick();
    let grade = |(place, hand_in): (usize, &HandIn)| {
        process::check_interrupt()?;
        let (graded, played) = grader.grade(hand_in)?;
        let mut file = None;
        if let (Some(folder), Some(text)) = (games, feedback::whole_games(&graded, &played)) {
            fs::write(file.insert(folder.join(place.to_string())), text)?;
        }
        progress.inc(1);
        anyhow::Ok((graded, file))
    };
    let outcomes: Vec<_> = hand_ins.par_iter().enumerate().with_max_len(1).map(grade).collect();
    progress.finish_and_clear();

    let mut finished = Finished { hand_ins: Vec::new(), class: Vec::new(), games: Vec::new() };
    let mut undone = Vec::new();
    for (hand_in, outcome) in hand_ins.iter().zip(outcomes) {
        match outcome {
            Ok((graded, games)) => {
                finished.hand_ins.push(hand_in);
                finished.class.push(graded);
                finished.games.push(games);
            }
            Err(error) => {
                undone.push(format!("{} was not graded: {error:#}", hand_in.identity.title()))
            }
        }
    }
    (finished, undone)
}
