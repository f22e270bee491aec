//! The `gofish` command.

mod classic;
mod program;
mod review;
mod sim;
mod tui;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Go Fish in the terminal. With no arguments, the classic game against the computer; for the
/// full-screen game, run `gofish tui`.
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
    /// Play full-screen: up to six people and bots, house rules, hints and high scores
    Tui(tui::Args),
    /// Play bots against each other, and report who wins
    Sim(sim::Args),
    /// Step through a saved game with advice on each ask, or sum up what a bot's asks cost in many games
    Review(review::Args),
}

fn main() -> ExitCode {
    gofish::frontend::command::main(|cli: Cli| match cli.command {
        None => classic::run(cli.classic).map(|()| ExitCode::SUCCESS),
        Some(Command::Tui(args)) => tui::run(args).map(|()| ExitCode::SUCCESS),
        Some(Command::Sim(args)) => sim::run(args),
        Some(Command::Review(args)) => review::run(args).map(|()| ExitCode::SUCCESS),
    })
}
