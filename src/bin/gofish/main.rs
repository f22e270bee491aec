//! The `gofish` command.

mod classic;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::Parser;

/// Go Fish in the terminal. With no arguments, the classic game against the computer.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(flatten)]
    classic: classic::Args,
}

fn main() -> ExitCode {
    let Err(error) = classic::run(Cli::parse().classic) else {
        return ExitCode::SUCCESS;
    };
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    // With standard error closed too, the exit status is all that is left.
    let _ = writeln!(io::stderr(), "gofish: {error:#}");
    ExitCode::FAILURE
}
