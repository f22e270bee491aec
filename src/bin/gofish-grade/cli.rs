//! The command line.

use std::path::PathBuf;

use clap::{ArgGroup, Parser, builder::PossibleValuesParser};

use crate::{referee::LAST_RUN, rubric::Topic, submission::class::Layout};

/// Marks solutions of the Go Fish assignment: compilation 20, gameplay 30, player 35 and deck 15.
///
/// Grading RUNS EACH SUBMISSION'S MAKEFILE AND CODE. Where the kernel allows, that code is kept from
/// your files, the network and other processes, and the report says so. Otherwise there is no sandbox.
#[derive(Parser)]
#[command(
    name = "gofish-grade",
    version,
    group = ArgGroup::new("work").args(["paths", "class", "starter", "gradescope"]),
    group = ArgGroup::new("output").args(["json", "csv", "gradescope_results", "replay", "starter", "gradescope"]),
    after_help = "Grading runs the submission's code. Beyond the isolation that the report names, there is no sandbox."
)]
pub struct Cli {
    /// A submission: a folder, a .tar.gz or a .zip. It is copied, and never changed
    #[arg(value_name = "PATH", required_unless_present_any = ["class", "starter", "gradescope"])]
    pub paths: Vec<PathBuf>,

    /// Write the assignment's starting files into this folder
    #[arg(long, value_name = "DIR", help_heading = "For students")]
    pub starter: Option<PathBuf>,

    /// Check only this function or part
    #[arg(
        long,
        value_name = "NAME",
        value_delimiter = ',',
        ignore_case = true,
        value_parser = PossibleValuesParser::new(Topic::choices()),
        help_heading = "For students"
    )]
    pub only: Vec<String>,

    /// Show one of the referee's games again, by the number that a finding gives
    #[arg(
        long,
        value_name = "RUN",
        value_parser = clap::value_parser!(u32).range(1..=i64::from(LAST_RUN)),
        help_heading = "For students"
    )]
    pub replay: Option<u32>,

    /// Open that game in gdb, without isolation, with the referee's answers typed for you
    #[arg(
        long,
        requires = "replay",
        conflicts_with = "require_isolation",
        help_heading = "For students"
    )]
    pub gdb: bool,

    /// Grade a class: a folder, a zip or a tarball of hand-ins, as from Canvas, Moodle or Blackboard
    #[arg(long, value_name = "PATH", help_heading = "For staff")]
    pub class: Option<PathBuf>,

    /// How the class's entries are named, if the grader chooses wrongly
    #[arg(long, requires = "class", ignore_case = true, help_heading = "For staff")]
    pub layout: Option<Layout>,

    /// Of the class, take only the student with this id or name
    #[arg(
        long,
        value_name = "ID",
        requires = "class",
        allow_hyphen_values = true,
        help_heading = "For staff"
    )]
    pub student: Option<String>,

    /// Write each student's report, with its failing games, into this folder
    #[arg(long, value_name = "DIR", help_heading = "For staff")]
    pub feedback: Option<PathBuf>,

    /// Write an autograder to upload to Gradescope
    #[arg(long, value_name = "ZIP", help_heading = "For staff")]
    pub gradescope: Option<PathBuf>,

    /// Print one submission's marks as Gradescope's results.json
    #[arg(long, conflicts_with = "class", help_heading = "For staff")]
    pub gradescope_results: bool,

    /// Print a JSON list, in the order of the arguments
    #[arg(long)]
    pub json: bool,

    /// Print CSV, a row for each submission
    #[arg(long)]
    pub csv: bool,

    /// Refuse to run unless the kernel gives every protection
    #[arg(long, conflicts_with = "no_isolation")]
    pub require_isolation: bool,

    /// Run the graded code with all of your rights
    #[arg(long)]
    pub no_isolation: bool,

    /// Do without the compiler's address sanitizer, as where it is missing
    #[arg(long)]
    pub no_sanitizer: bool,
}
