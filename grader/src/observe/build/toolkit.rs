//! The system's tools, and the C that the grader carries, compiled once for the whole class.

use std::{
    ffi::OsStr,
    fs, io,
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, bail, ensure};
use gofish::sandbox::Confinement;

use super::{compiler::Compiler, diagnostics::first_error};
use crate::observe::process::{self, Limits, Scratch, side_by_side};

const SOURCES: [(&str, &str); 5] = [
    ("probe.h", include_str!("../c/probe.h")),
    ("heap.h", include_str!("../c/heap.h")),
    ("probe.c", include_str!("../c/probe.c")),
    ("world.c", include_str!("../c/world.c")),
    ("nothing.c", "int main(void) { return 0; }\n"),
];
/// Where addresses cannot be fixed, an older sanitizer dies at its start in about one launch of four.
pub const SANITIZER_STARTS: usize = 12;
const ISOLATION_HINT: &str = "a compiler in an unusual place may need --no-isolation";
const WORLD: &str = "gofish-grade-world.so";

/// Only its reports count, so it goes on after one and leaves new memory as it is. Leaks are
/// found by the probe, which also works where ptrace is forbidden.
const SANITIZER_OPTIONS: &str = "halt_on_error=0:symbolize=0:detect_leaks=0:max_malloc_fill_size=0:\
    hard_rss_limit_mb=512:max_allocation_size_mb=512:allocator_may_return_null=1:handle_abort=1:\
    detect_stack_use_after_return=1:detect_odr_violation=0:verify_asan_link_order=0:\
    print_legend=0:color=never";

/// Whether a tool did its work, with all that it printed.
#[derive(Debug)]
pub enum Outcome {
    Done(String),
    Failed(String),
}

pub struct Toolkit {
    scratch: Scratch,
    pub(super) compiler: Compiler,
    pub has_sanitizer: bool,
    /// What every submission's jail starts from.
    pub confinement: Confinement,
}

pub fn check_the_system() -> anyhow::Result<()> {
    let is_supported = cfg!(all(target_pointer_width = "64", target_endian = "little"));
    ensure!(is_supported, "this system is not supported: grading needs 64-bit Linux");
    ensure!(
        Path::new("/proc/self/stat").exists(),
        "this system is not supported: grading needs /proc"
    );
    Ok(())
}

impl Toolkit {
    pub fn new(want_sanitizer: bool, want_isolation: bool) -> anyhow::Result<Toolkit> {
        let compiler = Compiler::find()?;
        let mut tools = vec![compiler.clone()];
        for tool in ["make", "objcopy"] {
            tools.push(
                which::which(tool)
                    .ok()
                    .with_context(|| format!("there is no {tool} on the PATH"))?,
            );
        }
        let scratch = Scratch::new().context("cannot make a temporary folder")?;
        let folder = scratch.path().to_owned();
        ensure!(
            !folder.to_string_lossy().contains([':', ';']),
            "the temporary folder {folder:?} cannot be used in a search path; set TMPDIR to another"
        );
        for (name, source) in SOURCES {
            fs::write(folder.join(name), source)?;
        }

        let confinement = if want_isolation {
            Confinement::strictest(&tools).reading(&folder)
        } else {
            Confinement::default()
        };
        // The grader's own code is built in the jail too, so that tools which cannot work there cost no marks.
        let own_jail = confinement.clone().writing(&folder);
        let compiler = Compiler::at(compiler, &folder, &own_jail)?;
        compiler.write_wrappers(&folder.join("bin"))?;
        let mut toolkit = Toolkit { scratch, compiler, has_sanitizer: false, confinement };
        let world = ["-shared", "-fPIC", "-o", WORLD, "world.c", "-ldl"];
        let (probe, has_sanitizer) = side_by_side(
            || toolkit.compile_our_own(&["-c", "-fPIC", "probe.c"], &own_jail),
            || {
                toolkit.compile_our_own(&world, &own_jail)?;
                anyhow::Ok(want_sanitizer && toolkit.sanitizer_works(&own_jail)?)
            },
        )?;
        probe?;
        toolkit.has_sanitizer = has_sanitizer?;
        Ok(toolkit)
    }

    fn compile_our_own(&self, arguments: &[&str], confinement: &Confinement) -> anyhow::Result<()> {
        if let Outcome::Failed(output) =
            self.compile(self.scratch.path(), arguments, confinement)?
        {
            let error = first_error(&output);
            bail!(
                "this system is not supported: grading needs a working compiler and glibc's headers; {error}; {ISOLATION_HINT}"
            );
        }
        Ok(())
    }

    fn sanitizer_works(&self, confinement: &Confinement) -> io::Result<bool> {
        let folder = self.scratch.path();
        let built = self.compile(
            folder,
            ["-fsanitize=address", "-o", "nothing", "nothing.c"],
            confinement,
        )?;
        if let Outcome::Failed(_) = built {
            return Ok(false);
        }
        for _ in 0..SANITIZER_STARTS {
            let program = self.program(&self.path("nothing"), folder, Limits::Sanitized);
            if process::run(program, confinement)?.stop.succeeded() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// All of it that may change what is seen of a submission.
    pub fn description(&self) -> String {
        let Compiler { path, macros, .. } = &self.compiler;
        let real = path.canonicalize().ok();
        let installed = path.metadata().and_then(|file| file.modified()).ok();
        format!(
            "{real:?} {installed:?} {macros} {} {:?}",
            self.has_sanitizer, self.confinement.protections
        )
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn compile<A: AsRef<OsStr>>(
        &self,
        folder: &Path,
        arguments: impl IntoIterator<Item = A>,
        confinement: &Confinement,
    ) -> io::Result<Outcome> {
        let mut command = process::command(&self.compiler.path, folder, Limits::Build);
        command.args(arguments);
        let finished = process::run(command, confinement)?;
        Ok(match finished.stop.exit_status() {
            Some(0) => Outcome::Done(finished.output),
            Some(_) => Outcome::Failed(finished.output),
            None => {
                Outcome::Failed(format!("error: the compiler stops: {}", finished.stop.describe()))
            }
        })
    }

    /// What a program needs in its environment to live in the world of `world.c`. The library goes
    /// by its name alone, because a space would split `LD_PRELOAD`.
    pub fn world(&self) -> [(&'static str, &OsStr); 2] {
        [("LD_PRELOAD", WORLD.as_ref()), ("LD_LIBRARY_PATH", self.scratch.path().as_ref())]
    }

    /// A command for a graded program.
    pub fn program(&self, path: &Path, folder: &Path, limits: Limits) -> Command {
        let mut command = process::command(path, folder, limits);
        command.arg0("./gofish").envs(self.world()).env("ASAN_OPTIONS", SANITIZER_OPTIONS);
        command
    }
}
