//! Starting and ending a program.

use std::{
    ffi::OsStr,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    str::FromStr,
};

use anyhow::Context;
use clap::{
    Arg, Command, Parser,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
    value_parser,
};
use clap_complete::Shell;
use clap_mangen::{
    Man,
    roff::{Roff, bold, roman},
};
use rand::{TryRng, rngs::SysRng};

/// `make` calls each program with this hidden option.
const WRITE_DOCS: &str = "write-docs";

/// Parses the arguments, runs the program, and reports its error.
pub fn main<Cli: Parser>(run: impl FnOnce(Cli) -> anyhow::Result<ExitCode>) -> ExitCode {
    let write_docs = Arg::new(WRITE_DOCS)
        .long(WRITE_DOCS)
        .value_parser(value_parser!(PathBuf))
        .exclusive(true)
        .hide(true);
    let matches = Cli::command().arg(write_docs).get_matches();
    let outcome = match matches.get_one::<PathBuf>(WRITE_DOCS) {
        Some(folder) => {
            write_manuals_and_completions(Cli::command(), folder).map(|()| ExitCode::SUCCESS)
        }
        None => run(Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())),
    };
    match outcome {
        Err(error) if !is_closed_output(&error) => {
            // With standard error closed too, the exit status is all that is left.
            let _ = writeln!(io::stderr(), "{}: {error:#}", Cli::command().get_name());
            ExitCode::FAILURE
        }
        outcome => outcome.unwrap_or(ExitCode::SUCCESS),
    }
}

/// Parses one of `choices` by its name, and lists them all in help, errors and completions.
pub fn one_of<T>(
    choices: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + FromStr<Err: std::error::Error + Send + Sync>,
{
    let names = PossibleValuesParser::new(choices.iter().map(|&choice| name(choice)));
    Trimmed(names.try_map(|name| name.parse::<T>()))
}

/// Lets a list be typed as `"expert, random"`.
#[derive(Clone)]
struct Trimmed<P>(P);

impl<P: TypedValueParser> TypedValueParser for Trimmed<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.0.parse_ref(command, arg, value.to_string_lossy().trim().as_ref())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}

/// A path for a shell or a Makefile, where Windows's backslashes would be escapes. Windows takes slashes too.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// A seed from the system's entropy.
pub fn random_seed() -> anyhow::Result<u64> {
    SysRng.try_next_u64().context("cannot get a random seed")
}

/// As in `gofish | head -1`, where the reader has had enough.
fn is_closed_output(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// In `help`, a heading is not indented, an item is indented by two spaces, and what is said of it by more.
fn as_manual_sections(help: &str) -> Roff {
    let mut roff = Roff::new();
    for line in help.lines().filter(|line| !line.is_empty()) {
        if line.starts_with("   ") {
            roff.text([roman(line.trim())]);
        } else if line.starts_with(' ') {
            roff.control("TP", []).text([bold(line.trim())]);
        } else {
            roff.control("SH", [line.trim_end_matches(':').to_uppercase().as_str()]);
        }
    }
    roff
}

/// Writes the files as they are to lie under `PREFIX/share`.
fn write_manuals_and_completions(mut command: Command, share: &Path) -> anyhow::Result<()> {
    let name = command.get_name().to_owned();
    let manuals = share.join("man/man1");
    fs::create_dir_all(&manuals)?;
    let mut built = command.clone();
    built.build();
    for page in std::iter::once(&built).chain(built.get_subcommands()) {
        let manual = Man::new(page.clone().after_help(None).after_long_help(None))
            .source(built.render_version().trim());
        let mut file = fs::File::create(manuals.join(manual.get_filename()))?;
        manual.render(&mut file)?;
        let sections = page.get_after_long_help().map(ToString::to_string).unwrap_or_default();
        as_manual_sections(&sections).to_writer(&mut file)?;
    }
    for (shell, folder, file) in [
        (Shell::Bash, "bash-completion/completions", name.clone()),
        (Shell::Zsh, "zsh/site-functions", format!("_{name}")),
        (Shell::Fish, "fish/vendor_completions.d", format!("{name}.fish")),
    ] {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut command, &name, &mut script);
        fs::create_dir_all(share.join(folder))?;
        fs::write(share.join(folder).join(file), script)?;
    }
    Ok(())
}
