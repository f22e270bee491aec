//! What each command line asks for.

use std::{
    fs,
    io::{self, Write},
    process::ExitCode,
};

use anyhow::{Context, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::{
    build::toolkit::{self, Toolkit},
    cli::Cli,
    grade::Grader,
    gradescope,
    marking::Marks,
    process, proof, replay,
    report::{self, feedback, summary::summary, tables},
    rubric::{Part, Topic},
    starter,
    submission::class::{Class, HandIn},
    text::printable,
};

/// The hand-ins to grade, and for a whole class, how its download was read.
fn hand_ins(cli: &Cli) -> anyhow::Result<(Vec<HandIn>, Option<String>)> {
    let Some(path) = &cli.class else {
        let mut hand_ins = Vec::from_iter(cli.paths.iter().map(|path| HandIn::at(path)));
        feedback::name_the_files(&mut hand_ins);
        return Ok((hand_ins, None));
    };
    let shown = printable(&path.to_string_lossy());
    let mut class = Class::read(path, cli.layout, cli.feedback.as_deref())
        .map_err(|error| anyhow!("{shown}: {}", printable(&format!("{error:#}"))))?;
    let account = report::download::account(&class);
    ensure!(!class.hand_ins.is_empty(), "{shown}: it holds no hand-ins\n{}", account.trim_end());
    feedback::name_the_files(&mut class.hand_ins);
    Ok(match &cli.student {
        Some(wanted) => (vec![class.into_student(wanted)?], None),
        None => (class.hand_ins, Some(account)),
    })
}

/// The marks of each hand-in that was finished, and a sentence for each thing that was not done.
fn grade_all(
    grader: &Grader<'_>,
    hand_ins: &[HandIn],
) -> anyhow::Result<(Vec<Marks>, Vec<String>)> {
    if let Some(folder) = grader.feedback {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {folder:?}"))?;
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} graded")?;
    let progress = ProgressBar::new(hand_ins.len() as u64).with_style(style);
    progress.tick();
    let grade = |hand_in: &HandIn| {
        process::check_interrupt()?;
        let (marks, games) = grader.grade(hand_in)?;
        let written = match grader.feedback {
            Some(folder) => feedback::write(folder, &marks, &games),
            None => Ok(()),
        };
        progress.inc(1);
        anyhow::Ok((marks, written))
    };
    let outcomes: Vec<_> = hand_ins.par_iter().with_max_len(1).map(grade).collect();
    progress.finish_and_clear();

    let (mut finished, mut undone) = (Vec::new(), Vec::new());
    for (hand_in, outcome) in hand_ins.iter().zip(outcomes) {
        let who = hand_in.identity.title();
        match outcome {
            Ok((marks, written)) => {
                finished.push(marks);
                if let Err(error) = written {
                    undone.push(format!("{who} has no feedback: {error:#}"));
                }
            }
            Err(error) => undone.push(format!("{who} was not graded: {error:#}")),
        }
    }
    Ok((finished, undone))
}

/// What is meant for a person goes to standard error when standard output has a table.
fn print(
    cli: &Cli,
    class: &[Marks],
    account: Option<&str>,
    toolkit: &Toolkit,
) -> anyhow::Result<()> {
    let isolation = report::text::isolation(&toolkit.jail);
    let report = if cli.gradescope_results {
        gradescope::results(&class[0], &toolkit.jail)?
    } else if cli.json {
        tables::json(class, &toolkit.jail)?
    } else if cli.csv {
        tables::csv(class)?
    } else if let Some(account) = account {
        format!("{}\n{account}\n{isolation}", report::text::of_a_class(class))
    } else {
        format!("{}\n{isolation}", report::text::in_full(class))
    };
    io::stdout().write_all(report.as_bytes())?;
    if let Some(account) = account
        && (cli.json || cli.csv)
    {
        writeln!(io::stderr(), "{}\n{account}", summary(class))?;
    }
    if cli.csv {
        io::stderr().write_all(isolation.as_bytes())?;
    }
    Ok(())
}

pub fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    if let Some(folder) = &cli.starter {
        return starter::write(folder).map(|()| ExitCode::SUCCESS);
    }
    if let Some(path) = &cli.gradescope {
        gradescope::write_the_autograder(path)?;
        writeln!(
            io::stdout(),
            "Upload {path:?} as the autograder of an assignment that is worth 100 points."
        )?;
        return Ok(ExitCode::SUCCESS);
    }

    let (hand_ins, account) = hand_ins(&cli)?;
    let takes_one = cli.replay.is_some() || cli.gradescope_results;
    ensure!(
        !takes_one || hand_ins.len() == 1,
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
    if let Some(run) = cli.replay {
        let submission = hand_ins[0]
            .unpack(&toolkit.jail)
            .with_context(|| printable(&hand_ins[0].identity.path))?;
        return replay::replay(&submission, &toolkit, run, cli.gdb);
    }

    let grader = Grader {
        toolkit: &toolkit,
        topics: &Topic::chosen(&cli.only),
        feedback: cli.feedback.as_deref(),
    };
    let is_a_class = hand_ins.len() > 1;
    if is_a_class {
        proof::prove(&toolkit)?;
    }
    let (class, undone) = grade_all(&grader, &hand_ins)?;
    // Points in every part are their own proof, which saves a student the wait.
    let has_an_empty_part =
        |marks: &Marks| Part::ALL.iter().any(|&part| marks.points(part) == Some(0));
    if !is_a_class && class.iter().any(has_an_empty_part) {
        proof::prove(&toolkit)?;
    }
    if !class.is_empty() {
        print(&cli, &class, account.as_deref(), &toolkit)?;
    }
    for sentence in &undone {
        writeln!(io::stderr(), "gofish-grade: {}", printable(sentence))?;
    }
    let is_complete = undone.is_empty() && class.iter().all(|marks| marks.error.is_none());
    Ok(if is_complete { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
