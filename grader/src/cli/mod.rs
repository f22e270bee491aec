//! What each command line asks for.

mod arguments;
mod outputs;
mod replay;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use self::{
    arguments::Cli,
    outputs::{Outputs, check_that_the_files_differ},
};
use crate::{
    class::{
        Graded, Grader, HandIn,
        cache::Cache,
        proof,
        roll::{self, Request, Roll},
    },
    handouts::{autograder, fit, kit, starter},
    marking::{Marks, course::Course},
    observe::{
        build::toolkit::{self, Toolkit},
        process,
    },
    rubric::{Part, Points, Topic},
    sites::gradescope,
    text::printable,
};

/// Under `--strict`. 1 is for errors, and 2 for a wrong command line.
const POINTS_WERE_LOST: u8 = 3;

/// Does what the command line asks.
pub fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    check_that_the_files_differ(&cli)?;
    let course = cli.course.as_deref().map(Course::read).transpose()?.unwrap_or_default();
    let mut out = io::stdout();
    if cli.print_course {
        out.write_all(Course::blank_file().as_bytes())?;
    } else if let Some(folder) = &cli.starter {
        starter::write(folder)?;
    } else if let Some(borrowed) = &cli.fit {
        fit::check(&cli.paths, borrowed)?;
    } else if let Some(path) = &cli.kit {
        kit::write(path, &course)?;
        writeln!(
            out,
            "Give {path:?} to the students. Its programs are for {} Linux.",
            std::env::consts::ARCH
        )?;
    } else if let Some(path) = &cli.gradescope {
        autograder::write(path, &course)?;
        let worth = course.worths.total().counted();
        writeln!(out, "Upload {path:?} as the autograder of an assignment that is worth {worth}.")?;
        if !course.students.is_empty() {
            writeln!(
                out,
                "It knows a student by their email, student ID or name on Gradescope, and cannot check those here."
            )?;
        }
    } else if let Some(metadata) = &cli.gradescope_terms {
        out.write_all(gradescope::terms(&course, metadata)?.as_bytes())?;
    } else {
        return grade_or_replay(&cli, &course);
    }
    Ok(ExitCode::SUCCESS)
}

fn take_the_roll(cli: &Cli, course: &Course) -> anyhow::Result<Roll> {
    let Some(download) = &cli.class else { return Ok(roll::of_paths(&cli.paths, course)) };
    let request = Request {
        download,
        site: cli.layout,
        gradebook: cli.gradebook.as_deref(),
        column: cli.column.as_deref(),
        feedback: cli.feedback.as_deref(),
        student: cli.student.as_deref(),
    };
    // A replay is the same under any course.
    let usual = Course::default();
    roll::of_a_class(&request, if cli.replay.is_some() { &usual } else { course })
}

fn grade_or_replay(cli: &Cli, course: &Course) -> anyhow::Result<ExitCode> {
    let roll = take_the_roll(cli, course)?;
    let takes_one = cli.replay.is_some() || cli.gradescope_results;
    ensure!(
        !takes_one || roll.hand_ins.len() == 1,
        "--replay and --gradescope-results take one submission"
    );
    toolkit::check_the_system()?;
    process::catch_interrupts()?;
    let toolkit =
        Toolkit::new(!cli.no_sanitizer, !cli.no_isolation).context("cannot prepare the checks")?;
    let missing = Vec::from_iter(toolkit.jail.missing().iter().map(|protection| protection.name()))
        .join(", ");
    ensure!(
        !cli.require_isolation || missing.is_empty(),
        "this kernel gives no isolation for: {missing}"
    );
    let Some(run) = cli.replay else { return grade(cli, course, &roll, &toolkit) };
    let hand_in = &roll.hand_ins[0];
    let submission =
        hand_in.unpack(&toolkit.jail).with_context(|| printable(&hand_in.identity.path))?;
    replay::replay(&submission, &toolkit, run, cli.gdb)
}

fn grade(cli: &Cli, course: &Course, roll: &Roll, toolkit: &Toolkit) -> anyhow::Result<ExitCode> {
    let (topics, download) = (&Topic::chosen(&cli.only), roll.download.as_ref());
    let outputs = Outputs::open(cli, course, download)?;
    let cache = (download.is_some() && !cli.no_cache).then(|| Cache::open(toolkit, topics));
    let progress = progress_bar(roll.hand_ins.len())?;
    let show = |doing: &str| progress.set_message(doing.to_owned());
    let grader = Grader {
        toolkit,
        topics,
        course,
        gradebook_points: download.and_then(|it| Some(it.gradebook.as_ref()?.roster.points)),
        cache: cache.as_ref().and_then(|cache| cache.as_ref().ok()),
        needs_the_games: cli.feedback.is_some(),
        progress: &show,
    };
    let is_proved_first = download.is_some() || roll.hand_ins.len() > 1;
    if is_proved_first {
        proof::prove(toolkit)?;
    }
    let (class, mut undone) = grade_all(&grader, &roll.hand_ins, &outputs, &progress)?;
    // Points in every part are their own proof, which saves a student the wait.
    let has_an_empty_part =
        |marks: &Marks| Part::ALL.iter().any(|&part| marks.points(part) == Some(Points::ZERO));
    let all_marks = || class.iter().map(|graded| &graded.marks);
    if !is_proved_first && all_marks().any(has_an_empty_part) {
        proof::prove(toolkit)?;
    }
    if !class.is_empty() {
        outputs.finish(&class, &toolkit.jail, &mut undone)?;
    }
    let remark = cache.and_then(|cache| match cache {
        Ok(cache) => cache.remark(class.len()),
        Err(error) => Some(format!("a second run will mark everything again: {error:#}")),
    });
    for sentence in remark.iter().chain(&undone) {
        writeln!(io::stderr(), "gofish-grade: {}", printable(sentence))?;
    }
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

/// The marks of each hand-in that was finished, and a sentence for each thing that was not done.
fn grade_all(
    grader: &Grader<'_>,
    hand_ins: &[HandIn],
    outputs: &Outputs<'_>,
    progress: &ProgressBar,
) -> anyhow::Result<(Vec<Graded>, Vec<String>)> {
    progress.tick();
    let grade = |hand_in: &HandIn| {
        process::check_interrupt()?;
        let (graded, games) = grader.grade(hand_in)?;
        let written = outputs.write_the_feedback(hand_in, &graded, &games);
        progress.inc(1);
        anyhow::Ok((graded, written))
    };
    let outcomes: Vec<_> = hand_ins.par_iter().with_max_len(1).map(grade).collect();
    progress.finish_and_clear();

    let (mut finished, mut undone) = (Vec::new(), Vec::new());
    for (hand_in, outcome) in hand_ins.iter().zip(outcomes) {
        let who = hand_in.identity.title();
        match outcome {
            Ok((graded, written)) => {
                finished.push(graded);
                if let Err(error) = written {
                    undone.push(format!("{who} has no feedback: {error:#}"));
                }
            }
            Err(error) => undone.push(format!("{who} was not graded: {error:#}")),
        }
    }
    Ok((finished, undone))
}
