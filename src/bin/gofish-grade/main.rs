//! The `gofish-grade` command.

mod adapter;
mod build;
mod checks;
mod declarations;
mod marks;
mod probe;
mod process;
mod referee;
mod replay;
mod report;
mod submission;
mod toolkit;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, bail};
use build::Made;
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use marks::{Marks, Part, printable};
use rayon::prelude::*;
use referee::Referee;
use submission::Submission;
use toolkit::Toolkit;

/// Marks solutions of the Go Fish assignment: compilation 20, gameplay 30, player 35 and deck 15.
///
/// Grading RUNS EACH SUBMISSION'S MAKEFILE AND CODE with your own rights. It limits time, memory and
/// output, but it is no sandbox: grade code that you do not trust in a container or a throwaway account.
#[derive(Parser)]
#[command(
    name = "gofish-grade",
    version,
    after_help = "Grading runs the submission's code. It is no sandbox."
)]
struct Cli {
    /// A submission: a folder or a .tar.gz file. It is copied, and never changed
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Print a JSON list, in the order of the arguments
    #[arg(long, conflicts_with = "csv")]
    json: bool,

    /// Print CSV, a row for each submission
    #[arg(long)]
    csv: bool,

    /// Do without the compiler's address sanitizer, as where it is missing
    #[arg(long)]
    no_sanitizer: bool,

    /// Show one of the referee's games again, by the number that a finding gives
    #[arg(
        long,
        value_name = "RUN",
        value_parser = clap::value_parser!(u32).range(1..=i64::from(*referee::SPARE_RUNS.end())),
        conflicts_with_all = ["json", "csv"]
    )]
    replay: Option<u32>,

    /// Open that game in gdb, with the referee's answers typed for you
    #[arg(long, requires = "replay")]
    gdb: bool,
}

fn grade(path: &Path, toolkit: &Toolkit) -> Marks {
    let mut marks = Marks::new(path);
    let graded = Submission::unpack(path).and_then(|submission| {
        let built = build::build(&submission, toolkit, true)?;
        if let Made::Nothing(instead) = &built.made {
            let message = format!("make: expected a program named gofish; {instead}");
            marks.deduct(Part::Compilation, Part::Compilation.worth(), &message);
        }
        let learnt = checks::mark(&submission, &built, toolkit, &mut marks)?;
        Ok(Referee::new(&submission, &built, toolkit, learnt.as_ref()).mark(&mut marks)?)
    });
    if let Err(error) = graded {
        marks = Marks::new(path);
        marks.error = Some(printable(&format!("{error:#}")));
    }
    marks
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    process::catch_interrupts()?;
    let toolkit = Toolkit::new(!cli.no_sanitizer).context("cannot prepare the checks")?;
    if let Some(run) = cli.replay {
        let [path] = &cli.paths[..] else { bail!("--replay takes one submission") };
        let submission =
            Submission::unpack(path).with_context(|| printable(&path.to_string_lossy()))?;
        return replay::replay(&submission, &toolkit, run, cli.gdb);
    }
    let progress = ProgressBar::new(cli.paths.len() as u64)
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} graded")?);
    progress.tick();
    let class: Vec<Marks> = cli
        .paths
        .par_iter()
        .with_max_len(1)
        .map(|path| grade(path, &toolkit))
        .inspect(|_| progress.inc(1))
        .collect();
    progress.finish_and_clear();
    process::check_interrupt()?;
    let text = match (cli.json, cli.csv) {
        (true, _) => report::json(&class)?,
        (_, true) => report::csv(&class)?,
        _ => report::text(&class),
    };
    io::stdout().write_all(text.as_bytes())?;
    Ok(if class.iter().all(|marks| marks.error.is_none()) {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn main() -> ExitCode {
    gofish::frontend::command::main(run)
}
