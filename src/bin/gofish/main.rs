//! The `gofish` command.

mod classic;
mod sim;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Go Fish in the terminal. With no arguments, the classic game against the computer.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
struct Cli {
    #[command(flatten)]
    classic: classic::Args,

    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play bots against each other, and report who wins
    Sim(sim::Args),
}

fn main() -> ExitCode {
    gofish::frontend::command::main(|cli: Cli| match cli.command {
        None => classic::run(cli.classic).map(|()| ExitCode::SUCCESS),
        Some(Command::Sim(args)) => sim::run(args),
    })
}
