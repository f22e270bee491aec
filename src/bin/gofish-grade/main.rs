//! The `gofish-grade` command.

mod adapter;
mod build;
mod checks;
mod cli;
mod grade;
mod gradescope;
mod marks;
mod probe;
mod process;
mod referee;
mod replay;
mod report;
mod starter;
mod submission;
mod text;
mod topic;

use std::{
    fs,
    io::{self, Write},
    process::ExitCode,
};

use anyhow::{Context, ensure};
use build::toolkit::{self, Toolkit};
use cli::Cli;
use grade::Grader;
use indicatif::{ProgressBar, ProgressStyle};
use marks::Marks;
use rayon::prelude::*;
use report::{summary::summary, tables};
use submission::class::{self, HandIn};
use text::printable;
use topic::Topic;

fn hand_ins(cli: &Cli) -> anyhow::Result<Vec<HandIn>> {
    let Some(path) = &cli.class else {
        return Ok(cli.paths.iter().map(|path| HandIn::at(path)).collect());
    };
    let mut class = class::read(path).with_context(|| printable(&path.to_string_lossy()))?;
    if let Some(wanted) = &cli.student {
        class.retain(|hand_in| hand_in.is_called(wanted));
        ensure!(!class.is_empty(), "the class has no student {:?}", printable(wanted));
    }
    Ok(class)
}

fn grade_all(grader: &Grader<'_>, hand_ins: &[HandIn]) -> anyhow::Result<Vec<Marks>> {
    if let Some(folder) = grader.feedback {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {folder:?}"))?;
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} graded")?;
    let progress = ProgressBar::new(hand_ins.len() as u64).with_style(style);
    progress.tick();
    let graded = hand_ins.par_iter().with_max_len(1).map(|hand_in| grader.grade(hand_in));
    let class = graded.inspect(|_| progress.inc(1)).collect();
    progress.finish_and_clear();
    class
}

/// What is meant for a person goes to standard error when standard output has a table.
fn print(cli: &Cli, class: &[Marks], toolkit: &Toolkit) -> anyhow::Result<()> {
    let isolation = report::text::isolation(&toolkit.jail);
    let is_a_class = cli.class.is_some() && cli.student.is_none();
    let report = if cli.gradescope_results {
        gradescope::results(&class[0], &toolkit.jail)?
    } else if cli.json {
        tables::json(class, &toolkit.jail)?
    } else if cli.csv {
        tables::csv(class)?
    } else {
        format!(
            "{}\n{isolation}",
            if is_a_class { report::text::of_a_class(class) } else { report::text::in_full(class) }
        )
    };
    io::stdout().write_all(report.as_bytes())?;
    if is_a_class && (cli.json || cli.csv) {
        writeln!(io::stderr(), "{}", summary(class))?;
    }
    if cli.csv {
        io::stderr().write_all(isolation.as_bytes())?;
    }
    Ok(())
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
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

    let hand_ins = hand_ins(&cli)?;
    let takes_one = cli.replay.is_some() || cli.gradescope_results;
    ensure!(
        !takes_one || hand_ins.len() == 1,
        "--replay and --gradescope-results take one submission"
    );
    toolkit::check_the_system()?;
    process::catch_interrupts()?;
    let toolkit =
        Toolkit::new(!cli.no_sanitizer, !cli.no_isolation).context("cannot prepare the checks")?;
    let missing = Vec::from_iter(toolkit.jail.missing().iter().map(|own| own.name())).join(", ");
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
    let class = grade_all(&grader, &hand_ins)?;
    print(&cli, &class, &toolkit)?;
    Ok(if class.iter().all(|marks| marks.error.is_none()) {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn main() -> ExitCode {
    gofish::frontend::command::main(run)
}
