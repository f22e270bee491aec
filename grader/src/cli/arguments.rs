//! The command line.

use std::path::PathBuf;

use clap::{
    ArgGroup, Parser,
    builder::{PossibleValuesParser, StringValueParser, TypedValueParser},
};

use crate::{
    observe::referee::LAST_RUN,
    rubric::Topic,
    sites::{self, Site},
};

/// The end of `--help`, and of the manual page.
const EXAMPLES: &str = "\
Examples:
  gofish-grade assignment2/
      Grade one solution, and say what is wrong with it.
  gofish-grade --only search assignment2/
      Check one function.
  gofish-grade --course course.toml --kit assignment2.tar.gz
      Write the students' kit.
  gofish-grade --course course.toml
      Grade the class that the course file names.

Exit status:
  0
      Everything was graded, whatever the marks.
  1
      A submission could not be graded, a file could not be read or written, or the options did not fit together.
  2
      An option or its value was not understood.
  3
      With --strict, a point was lost.";

/// Marks solutions of the Go Fish assignment: compilation 20, gameplay 30, player 35 and deck 15.
///
/// Grading RUNS EACH SUBMISSION'S MAKEFILE AND CODE. That code is kept away from your files, the network and other
/// processes. If your kernel cannot give one of those protections, the report says so.
#[derive(Parser)]
#[command(
    name = "gofish-grade",
    version,
    group = ArgGroup::new("work").args(["paths", "class", "starter", "kit", "print_course", "gradescope", "gradescope_terms"]),
    group = ArgGroup::new("output").args(["json", "csv", "gradescope_results", "replay", "starter", "kit", "print_course", "gradescope"]),
    group = ArgGroup::new("reports").multiple(true).args(["gradebook", "upload", "feedback_zip", "excel", "html"]).conflicts_with_all(["starter", "kit", "print_course", "gradescope"]),
    group = ArgGroup::new("a_class").multiple(true).args(["class", "course"]),
    group = ArgGroup::new("an_export").multiple(true).args(["gradebook", "course"]),
    after_help = "Grading runs the submission's Makefile and code. They are isolated as far as your kernel allows.",
    after_long_help = EXAMPLES
)]
pub struct Cli {
    /// A submission: a folder, a .tar.gz or a .zip. It is copied, and never changed
    #[arg(value_name = "PATH", required_unless_present_any = ["class", "course", "starter", "kit", "print_course", "gradescope", "gradescope_terms"])]
    pub paths: Vec<PathBuf>,

    /// Write the assignment's starting files into this folder
    #[arg(long, value_name = "DIR", conflicts_with = "course", help_heading = "For students")]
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

    /// Exit with status 3 if any point is lost
    #[arg(long, help_heading = "For students")]
    pub strict: bool,

    /// Show one of the referee's games again, by the number that a finding gives
    #[arg(
        long,
        value_name = "RUN",
        value_parser = clap::value_parser!(u32).range(1..=i64::from(LAST_RUN)),
        help_heading = "For students"
    )]
    pub replay: Option<u32>,

    /// Open that game in gdb, without isolation, with the game's input typed for you
    #[arg(
        long,
        requires = "replay",
        conflicts_with = "require_isolation",
        help_heading = "For students"
    )]
    pub gdb: bool,

    /// Use the points, late penalty and decisions in this file. If it names a class, grade that class
    #[arg(long, value_name = "FILE", help_heading = "For staff")]
    pub course: Option<PathBuf>,

    /// Print a course file to fill in, with every default
    #[arg(long, conflicts_with = "course", help_heading = "For staff")]
    pub print_course: bool,

    /// Write the students' download, such as assignment2.tar.gz. It needs no Rust
    #[arg(long, value_name = "FILE", help_heading = "For staff")]
    pub kit: Option<PathBuf>,

    /// Grade a class: a folder, a zip or a tarball of hand-ins, as from Canvas, Moodle or Blackboard
    #[arg(long, value_name = "PATH", help_heading = "For staff")]
    pub class: Option<PathBuf>,

    /// How the class's entries are named, if the grader chooses wrongly
    #[arg(long, requires = "a_class", ignore_case = true, value_parser = site_parser(), help_heading = "For staff")]
    pub layout: Option<&'static dyn Site>,

    /// Grade only the student with this id or name
    #[arg(
        long,
        value_name = "ID",
        requires = "a_class",
        allow_hyphen_values = true,
        help_heading = "For staff"
    )]
    pub student: Option<String>,

    /// Grade only this section of the class
    #[arg(long, value_name = "NAME", requires = "a_class", help_heading = "For staff")]
    pub section: Option<String>,

    /// Unpack one student's hand-in into this new folder, to read or to mend it
    #[arg(long, value_name = "DIR", requires = "student", conflicts_with_all = ["output", "reports", "feedback"], help_heading = "For staff")]
    pub unpack: Option<PathBuf>,

    /// Print the marks to upload, for this export: Canvas's gradebook, or Moodle's grading worksheet
    #[arg(long, value_name = "CSV", requires = "a_class", conflicts_with_all = ["only", "paths"], help_heading = "For staff")]
    pub gradebook: Option<PathBuf>,

    /// The assignment's column, if Canvas's gradebook has several
    #[arg(long, value_name = "NAME", requires = "an_export", help_heading = "For staff")]
    pub column: Option<String>,

    /// Write the marks to upload to this file, and do not print them
    #[arg(
        long,
        value_name = "CSV",
        requires = "an_export",
        conflicts_with = "only",
        help_heading = "For staff"
    )]
    pub upload: Option<PathBuf>,

    /// Also replace the marks that somebody has changed on the site: all of them, or those of these ids
    #[arg(long, value_name = "ID", num_args = 0.., value_delimiter = ',', value_parser = StringValueParser::new().map(|id| id.trim().to_owned()), requires = "an_export", help_heading = "For staff")]
    pub overwrite: Option<Vec<String>>,

    /// Write each student's report into this folder, and their failing games beside it
    #[arg(long, value_name = "DIR", help_heading = "For staff")]
    pub feedback: Option<PathBuf>,

    /// Write those reports as the zip that Canvas or Moodle takes
    #[arg(
        long,
        value_name = "ZIP",
        requires = "a_class",
        conflicts_with = "paths",
        help_heading = "For staff"
    )]
    pub feedback_zip: Option<PathBuf>,

    /// Write the table of marks as a workbook, such as marks.xlsx
    #[arg(long, value_name = "XLSX", help_heading = "For staff")]
    pub excel: Option<PathBuf>,

    /// Write a page with the summary and every report, such as class.html
    #[arg(long, value_name = "FILE", help_heading = "For staff")]
    pub html: Option<PathBuf>,

    /// Run every hand-in of the class again, and remember nothing
    #[arg(long, help_heading = "For staff")]
    pub no_cache: bool,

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

    /// For `make play`: fail unless these borrowed functions fit the objects that the paths name
    #[arg(long, value_name = "NAMES", hide = true)]
    pub fit: Option<String>,

    /// For the kit: the command by which the reader runs this grader
    #[arg(long, value_name = "COMMAND", hide = true)]
    pub called: Option<String>,

    /// For the autograder: print the course as it bears on the submission that this metadata describes
    #[arg(long, value_name = "JSON", hide = true)]
    pub gradescope_terms: Option<PathBuf>,

    /// Standard output gets the marks to upload.
    #[arg(skip)]
    pub prints_the_upload: bool,
}

fn site_parser() -> impl TypedValueParser<Value = &'static dyn Site> {
    PossibleValuesParser::new(sites::ALL.map(Site::key))
        .try_map(|key| sites::with_the_key(&key).ok_or("there is no such layout"))
}
