//! The command on systems other than Linux, where it writes starters and nothing more.

#[path = "handouts/starter/mod.rs"]
mod starter;

use std::{ffi::OsString, path::PathBuf, process::ExitCode};

use anyhow::bail;
use clap::Parser;

/// Writes the starting files of the Go Fish assignment. Grading needs Linux, or WSL on Windows.
#[derive(Parser)]
#[command(name = "gofish-grade", version)]
pub struct Cli {
    /// Write the assignment's starting files into this folder
    #[arg(long, value_name = "DIR")]
    starter: Option<PathBuf>,

    /// `make play` asks whether its borrowed functions fit, which only Linux's grader can tell.
    #[arg(long, hide = true)]
    fit: Option<String>,

    /// What Linux's grader would take.
    #[arg(hide = true, allow_hyphen_values = true, conflicts_with = "starter")]
    grading: Vec<OsString>,
}

pub fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    match cli.starter {
        Some(folder) => starter::write(&folder).map(|()| ExitCode::SUCCESS),
        None if cli.fit.is_some() => Ok(ExitCode::SUCCESS),
        None => bail!("grading needs Linux, or WSL on Windows. Here, only --starter works"),
    }
}
