//! This machine's compiler, made to accept what the compilers of the assignment's day did.

use std::{
    fs, io,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use anyhow::Context;
use gofish::sandbox::Confinement;

use crate::observe::process::{self, Limits};

/// The names under which a Makefile finds it. gcc comes first, as the assignment's own.
pub const NAMES: [&str; 3] = ["gcc", "cc", "clang"];
/// In C23, `int shuffle();` takes no arguments and `bool` is a keyword.
pub const STANDARD: &str = "-std=gnu17";

/// What clang has made errors. A version that lacks one of these warnings passes over it.
const LENIENT_CLANG: [&str; 8] = [
    "-Wno-unknown-warning-option",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=incompatible-function-pointer-types",
    "-Wno-error=return-type",
    "-Wno-error=return-mismatch",
];
/// From this version gcc refuses old C, unless it is given `-fpermissive`.
const FIRST_STRICT_GCC: u32 = 14;

/// What a Makefile may ask for that this machine may lack, or that another compiler does not know.
/// None of it changes what the program does.
const DROPPED: &str = "-W*|-pedantic-errors|-static|-static-lib*san|-fsanitize=*|-lasan|-lubsan|-llsan|\
    -fanalyzer|-f*-diagnostics|-fdiagnostics-*|-ferror-limit=*|-fmax-errors=*|\
    -lgofish|*libgofish.a|*libgofish.so*";

pub struct Compiler {
    pub path: PathBuf,
    /// The flags that make this compiler accept what gcc 12 does. They come last among its arguments.
    pub leniency: Vec<&'static str>,
    /// What it predefines, which has its version and its target in it.
    pub macros: String,
}

impl Compiler {
    pub fn find() -> anyhow::Result<PathBuf> {
        let path = NAMES.iter().find_map(|name| which::which(name).ok());
        path.context("there is no C compiler (cc, gcc or clang) on the PATH")
    }

    /// Asks it what it is.
    pub fn at(path: PathBuf, folder: &Path, confinement: &Confinement) -> io::Result<Compiler> {
        let mut command = process::command(&path, folder, Limits::Build);
        command.args(["-dM", "-E", "-xc", "/dev/null"]);
        let macros = process::run(command, confinement)?.output;
        let value = |name: &str| {
            let start = format!("#define {name} ");
            macros.lines().find_map(|line| line.strip_prefix(&start)?.parse::<u32>().ok())
        };
        let mut leniency = vec!["-fcommon"];
        if value("__clang__").is_some() {
            leniency.extend(LENIENT_CLANG);
        } else if value("__GNUC__") >= Some(FIRST_STRICT_GCC) {
            leniency.push("-fpermissive");
        }
        Ok(Compiler { path, leniency, macros })
    }

    /// Under each of [`NAMES`], a script that notes its arguments and runs this compiler.
    pub fn write_wrappers(&self, folder: &Path) -> anyhow::Result<()> {
        let script = format!(
            r#"#!/bin/sh
printf '%s\n' "@$PWD" "$@" >> "$GOFISH_GRADE_LOG"
for argument do
    shift
    case $argument in
        -W[alp],*) set -- "$@" "$argument";;
        -std=*23) set -- "$@" "${{argument%3}}x";;
        {DROPPED}) ;;
        *) set -- "$@" "$argument";;
    esac
done
exec {} {STANDARD} "$@" -w {}
"#,
            shlex::try_quote(&self.path.to_string_lossy())?,
            self.leniency.join(" ")
        );
        fs::create_dir(folder)?;
        for name in NAMES {
            fs::write(folder.join(name), &script)?;
            fs::set_permissions(folder.join(name), PermissionsExt::from_mode(0o755))?;
        }
        Ok(())
    }
}
