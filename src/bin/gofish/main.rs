//! The `gofish` command.

mod classic;
mod program;
mod review;
mod sim;
mod tui;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// The end of `--help`, and of the manual page.
const EXAMPLES: &str = "\
Examples:
  gofish
      Play against the computer.
  gofish --opponent expert --seed 7
      Play against the strongest bot, with the same deal each time.

Exit status:
  0
      You quit, or the input ended.
  1
      A file could not be read or written, or an opponent could not be started.
  2
      An option or its value was not understood.";

/// Go Fish in the terminal. With no arguments, it plays the classic game against the computer. Type a rank that you
/// hold, and press Enter. To quit, press Ctrl-D or Ctrl-C, or answer N after a game. For the full-screen game, run
/// `gofish tui`.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, disable_help_subcommand = true, after_long_help = EXAMPLES)]
struct Cli {
    #[command(flatten)]
    classic: classic::Args,

    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play full-screen: up to six people and bots, house rules, hints and high scores
    #[command(after_long_help = tui::EXAMPLES)]
    Tui(tui::Args),
    /// Play bots against each other, and report who wins
    #[command(after_long_help = sim::EXAMPLES)]
    Sim(sim::Args),
    /// Step through a saved game with advice on each ask, or sum up what a bot's asks cost in many games
    #[command(after_long_help = review::EXAMPLES)]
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
