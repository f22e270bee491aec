//! The submission's own `make`, and what it shows about the sources.

use std::{
    collections::BTreeSet,
    ffi::OsString,
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::{
    Refusal,
    compiler::{self, STANDARD},
    dialect,
    toolkit::Toolkit,
};
use crate::observe::{
    process::{self, Finished, Limits},
    submission::{Submission, is_makefile},
};

/// The compiler's wrapper drops these from the link.
const LIBRARY_FILES: [&str; 2] = ["libgofish.a", "libgofish.so"];
const LOG_LIMIT: u64 = 1 << 20;
/// `make` stops at the first file that fails, so each may need a run of its own.
const RUN_LIMIT: usize = 10;

/// How the Makefile builds the game, as far as it got.
#[derive(Default)]
pub struct Recipe {
    /// The C files that it compiled, relative to the root.
    pub sources: BTreeSet<PathBuf>,
    /// What compiling them needs.
    pub flags: Vec<OsString>,
    pub libraries: Vec<String>,
    pub links_libgofish: bool,
}

fn make(submission: &Submission, toolkit: &Toolkit) -> anyhow::Result<Finished> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = [toolkit.path("bin")].into_iter().chain(std::env::split_paths(&path));
    let mut command = process::command("make", &submission.root, Limits::Build);
    command.env("PATH", std::env::join_paths(folders)?).env("GOFISH_GRADE_LOG", &submission.log);
    Ok(process::run(command, &submission.confinement)?)
}

/// Gives the program that it leaves, and how it went about it.
pub fn run(
    submission: &Submission,
    toolkit: &Toolkit,
) -> anyhow::Result<(Result<PathBuf, Refusal>, Recipe)> {
    for makefile in submission.files.iter().filter(|file| is_makefile(file)) {
        name_compilers_plainly(&submission.root.join(makefile))?;
    }
    let mut finished = make(submission, toolkit)?;
    for _ in 1..RUN_LIMIT {
        if !dialect::blank_names_without_types(&finished.output, submission)? {
            break;
        }
        finished = make(submission, toolkit)?;
    }

    let program = submission.root.join("gofish");
    // A Makefile that goes on to run the game may fail at that, having built it.
    let made = match finished.stop.exit_status() {
        _ if program.is_file() => Ok(program),
        Some(0) => Err(Refusal::new("it succeeds, but leaves no program of that name".to_owned())),
        Some(_) if !submission.files.iter().any(|file| is_makefile(file)) => {
            Err(Refusal::new("there is no Makefile".to_owned()))
        }
        Some(_) => Err(Refusal::read(&finished.output, submission)),
        None => Err(Refusal::new(finished.stop.describe())),
    };
    let mut log = Vec::new();
    fs::File::open(&submission.log)?.take(LOG_LIMIT).read_to_end(&mut log)?;
    let mut recipe = Recipe::read(&String::from_utf8_lossy(&log), submission);
    recipe.links_libgofish |= finished.output.contains("Package gofish was not found");
    Ok((made, recipe))
}

/// Rewrites `/usr/bin/gcc` or `gcc-9` as `gcc`, so that the grader's wrapper runs in its place.
fn name_compilers_plainly(makefile: &Path) -> io::Result<()> {
    let is_part_of_a_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"/._-+".contains(byte);
    let content = fs::read(makefile)?;
    let pieces = content.chunk_by(|a, b| is_part_of_a_name(a) == is_part_of_a_name(b));
    let plain = pieces.map(|piece| {
        str::from_utf8(piece).ok().and_then(plain_compiler_name).map_or(piece, str::as_bytes)
    });
    fs::write(makefile, plain.collect::<Vec<_>>().concat())
}

fn plain_compiler_name(word: &str) -> Option<&'static str> {
    let is_version = |c: char| c.is_ascii_digit() || c == '.' || c == '-';
    let file = if word.starts_with('/') { word.rsplit('/').next()? } else { word };
    let name = file.trim_end_matches(is_version);
    let name = name.rsplit_once("-linux-gnu-").map_or(name, |(_, name)| name);
    compiler::NAMES.into_iter().find(|&known| known == name)
}

impl Recipe {
    /// The log has a line for each argument, and before each call's one with `@` and its folder.
    fn read(log: &str, submission: &Submission) -> Recipe {
        let mut recipe = Recipe { flags: include_flags(submission), ..Recipe::default() };
        recipe.flags.push(STANDARD.into());
        let mut folder = submission.root.as_path();
        let mut lines = log.lines();
        while let Some(line) = lines.next() {
            let argument = match line {
                "-D" | "-U" | "-l" => format!("{line}{}", lines.next().unwrap_or_default()),
                // Older compilers know C23 by its working name alone.
                "-std=c23" | "-std=gnu23" => line.replace("23", "2x"),
                _ => line.to_owned(),
            };
            let starts_with = |starts: &[&str]| starts.iter().any(|start| line.starts_with(start));
            if let Some(path) = line.strip_prefix('@') {
                folder = Path::new(path);
            } else if argument == "-lgofish"
                || LIBRARY_FILES.iter().any(|name| argument.contains(name))
            {
                recipe.links_libgofish = true;
            } else if starts_with(&["-D", "-U", "-std=", "-ansi", "-fgnu89-inline"]) {
                if !recipe.flags.iter().any(|known| *known == *argument) {
                    recipe.flags.push(argument.into());
                }
            } else if starts_with(&["-l", "-pthread"]) && !argument.ends_with("san") {
                recipe.libraries.push(argument);
            } else if line.ends_with(".c")
                && let Ok(path) = folder.join(line).canonicalize()
                && let Ok(source) = path.strip_prefix(&submission.root)
            {
                recipe.sources.insert(source.to_owned());
            }
        }
        recipe
    }
}

/// Every folder with a header, the nearest first, and never ahead of the system's for `<...>`.
fn include_flags(submission: &Submission) -> Vec<OsString> {
    let folders: BTreeSet<_> = submission.with_extension("h").filter_map(|h| h.parent()).collect();
    let mut folders: Vec<PathBuf> =
        folders.into_iter().map(|folder| Path::new(".").join(folder)).collect();
    folders.sort_by_key(|folder| folder.components().count());
    let with = |flag: &'static str| folders.iter().flat_map(move |path| [flag.into(), path.into()]);
    with("-iquote").chain(with("-idirafter")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compiler_is_known_by_path_or_version() {
        for name in
            ["/usr/bin/gcc", "gcc-9", "/opt/homebrew/bin/gcc-13", "x86_64-linux-gnu-gcc-4.8"]
        {
            assert_eq!(plain_compiler_name(name), Some("gcc"), "{name}");
        }
        for other in ["main.cc", "-lgcc", "-static-libgcc", "build/cc", "CC", "/usr/bin/g++"] {
            assert_eq!(plain_compiler_name(other), None, "{other}");
        }
    }
}
