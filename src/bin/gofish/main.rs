//! The `gofish` command.

mod classic;

use std::process::ExitCode;

use clap::Parser;

/// Go Fish in the terminal. With no arguments, the classic game against the computer.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(flatten)]
    classic: classic::Args,
}

fn main() -> ExitCode {
    gofish::frontend::command::main(|cli: Cli| classic::run(cli.classic))
}
