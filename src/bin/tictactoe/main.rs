//! The `tictactoe` command.

mod board;
mod computer;
mod contest;
mod picture;
mod plain;
mod screen;

use std::{
    io::{self, IsTerminal, Write},
    process::ExitCode,
};

use clap::Parser;
use contest::Contest;
use gofish::{
    classic::Streams,
    frontend::{canvas::Look, command, terminal},
    seeded_rng,
};

/// The end of `--help`, and of the manual page.
const EXAMPLES: &str = "\
Examples:
  tictactoe
      Play against a friend, or press Tab at the second name to play against the computer.
  tictactoe --computer perfect --forgiving
      Play against a computer that never loses, with no penalty for a taken box.

Exit status:
  0
      You quit, or the input ended.
  1
      The terminal, the input or the output failed.
  2
      An option or its value was not understood.";

/// Tic-tac-toe for two. Choosing a box that is taken passes your turn.
#[derive(Parser)]
#[command(name = "tictactoe", version, after_long_help = EXAMPLES)]
struct Cli {
    /// Ask again after a taken box, instead of passing the turn
    #[arg(long)]
    forgiving: bool,

    /// Let the computer take the second seat
    #[arg(long, value_name = "SKILL", ignore_case = true)]
    computer: Option<computer::Skill>,

    /// Play by lines, as without a terminal: the names, a box number a line, then Y or N
    #[arg(long)]
    plain: bool,

    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
}

fn main() -> ExitCode {
    command::main(|cli: Cli| {
        let mut contest =
            Contest::new(cli.forgiving, cli.computer, seeded_rng(command::random_seed()?));
        let look = Look::from_environment(cli.ascii);
        if cli.plain || !terminal::is_available() {
            let echo = !io::stdin().is_terminal();
            let console = Streams::new(io::stdin().lock(), io::stdout(), echo);
            plain::Lines { console, look }.play(&mut contest)?;
        } else {
            let mut screen = screen::Screen::new(contest);
            terminal::run(&mut screen, look)?;
            contest = screen.contest;
        }
        writeln!(io::stdout(), "{}", contest.farewell())?;
        Ok(ExitCode::SUCCESS)
    })
}
