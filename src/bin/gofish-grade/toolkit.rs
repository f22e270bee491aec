//! The C that the grader carries, unpacked and compiled once for the whole class.

use std::{
    ffi::OsStr,
    fs, io,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use tempfile::TempDir;

use crate::process::{self, Limits};

const SOURCES: [(&str, &str); 8] = [
    ("rubric.h", include_str!("../../../c-harness/rubric/rubric.h")),
    ("rubric.c", include_str!("../../../c-harness/rubric/rubric.c")),
    ("deck_checks.c", include_str!("../../../c-harness/rubric/deck_checks.c")),
    ("player_checks.c", include_str!("../../../c-harness/rubric/player_checks.c")),
    ("stand_ins.c", include_str!("c/stand_ins.c")),
    ("missing.c", include_str!("c/missing.c")),
    ("chance.c", include_str!("c/chance.c")),
    ("listen.c", include_str!("c/listen.c")),
];

/// What the compilers of the assignment's day allowed.
pub const LENIENT: [&str; 6] = [
    "-fcommon",
    "-Wno-error",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
];

pub struct Toolkit {
    folder: TempDir,
    compiler: PathBuf,
    pub has_sanitizer: bool,
    /// Why the referee cannot listen to a game on this system, if it cannot.
    pub deaf_because: Option<String>,
}

fn find_program(names: &[&str]) -> Option<PathBuf> {
    let path = std::env::var_os("PATH")?;
    let mut candidates = names
        .iter()
        .flat_map(|name| std::env::split_paths(&path).map(move |folder| folder.join(name)));
    std::path::absolute(candidates.find(|program| program.is_file())?).ok()
}

/// The first line of a tool's output that tells what went wrong.
pub fn first_error(output: &str) -> &str {
    let signs = ["error:", "undefined reference", "multiple definition", "not found", "***"];
    let lines = || output.lines().filter(|line| !line.starts_with("collect2"));
    lines()
        .find(|line| signs.iter().any(|sign| line.contains(sign)))
        .or(lines().next_back())
        .unwrap_or("no message")
        .trim()
}

impl Toolkit {
    pub fn new(want_sanitizer: bool) -> anyhow::Result<Toolkit> {
        let compiler = find_program(&["cc", "gcc", "clang"])
            .context("there is no C compiler (cc, gcc or clang) on the PATH")?;
        find_program(&["make"]).context("there is no make on the PATH")?;
        let folder = process::scratch_folder()?;
        let mut toolkit = Toolkit { folder, compiler, has_sanitizer: false, deaf_because: None };
        let here = toolkit.folder.path().to_owned();
        SOURCES.iter().try_for_each(|(name, source)| fs::write(here.join(name), source))?;
        toolkit.write_compiler_wrappers()?;

        let failure = toolkit.compile(&here, ["-c", "chance.c", "missing.c"])?.err();
        ensure!(failure.is_none(), "the C compiler does not work: {}", failure.unwrap_or_default());
        toolkit.deaf_because = toolkit
            .compile(&here, ["-shared", "-fPIC", "-o", "listen.so", "listen.c", "chance.c"])?
            .err();
        fs::write(here.join("probe.c"), "int main(void) { return 0; }\n")?;
        toolkit.has_sanitizer = want_sanitizer
            && toolkit.compile(&here, ["-fsanitize=address", "-o", "probe", "probe.c"])?.is_ok()
            && process::run(
                process::command(
                    "./probe",
                    &here,
                    Limits::SANITIZED,
                    &[crate::sanitizer::OPTIONS.to_owned()],
                ),
                Limits::SANITIZED,
            )?
            .1
            .succeeded();
        Ok(toolkit)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs the compiler in `folder`. The inner error is its first complaint.
    pub fn compile<A: AsRef<OsStr>>(
        &self,
        folder: &Path,
        arguments: impl IntoIterator<Item = A>,
    ) -> io::Result<Result<(), String>> {
        let mut command = process::command(&self.compiler, folder, Limits::BUILD, &[]);
        command.args(arguments);
        let (output, stop) = process::run(command, Limits::BUILD)?;
        Ok(if stop.succeeded() { Ok(()) } else { Err(first_error(&output).to_owned()) })
    }

    /// Whatever a Makefile calls its compiler, this notes the arguments and runs ours leniently.
    /// It drops `-static` and sanitizers, with which the referee could not listen to the game.
    fn write_compiler_wrappers(&self) -> io::Result<()> {
        let script = format!(
            "#!/bin/sh\nprintf '%s\\n' \"$@\" >> \"$GOFISH_GRADE_LOG\"\n\
             for argument do shift; case $argument in -static|-fsanitize=*) ;; *) set -- \"$@\" \"$argument\";; esac; done\n\
             exec '{}' \"$@\" {}\n",
            self.compiler.to_string_lossy().replace('\'', "'\\''"),
            LENIENT.join(" ")
        );
        fs::create_dir(self.path("bin"))?;
        for name in ["cc", "gcc", "clang"] {
            fs::write(self.path("bin").join(name), &script)?;
            fs::set_permissions(self.path("bin").join(name), PermissionsExt::from_mode(0o700))?;
        }
        Ok(())
    }
}
