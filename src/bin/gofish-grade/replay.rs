//! `--replay`: one of the referee's runs again, on the screen or under gdb.

use std::{
    io::{self, Write},
    process::{Command, ExitCode},
};

use anyhow::{Context, bail};
use gofish::frontend::name::is_control;

use crate::{
    build::{self, Game},
    checks,
    marks::Marks,
    referee::{Referee, Run, Script},
    submission::Submission,
    toolkit::Toolkit,
};

/// The command that shows a run again.
pub fn command_for(path: &str, run: u32) -> String {
    let path = if path.starts_with('-') { format!("./{path}") } else { path.to_owned() };
    format!("gofish-grade --replay {run} {}", shlex::try_quote(&path).unwrap_or_default())
}

pub fn replay(
    submission: &Submission,
    toolkit: &Toolkit,
    number: u32,
    in_gdb: bool,
) -> anyhow::Result<ExitCode> {
    let built = build::build(submission, toolkit, false)?;
    let program = match (&built.game, &built.probed) {
        (Game::Foreign(program), _) => program,
        (Game::Probed, Some(probed)) => &probed.plain.path,
        (Game::Unbuilt(reason), _) => bail!("the game does not build: {reason}"),
        (Game::Probed, None) => bail!("the game does not build"),
    };
    // The referee's answers depend on what the checks learn, such as how a ten is typed.
    let learnt = checks::mark(submission, &built, toolkit, &mut Marks::new(&submission.root))?;
    let run = Referee::new(submission, &built, toolkit, learnt.as_ref()).play(number)?;
    if !in_gdb {
        show(&run)?;
        return Ok(ExitCode::SUCCESS);
    }

    let mut environment = vec!["env".to_owned()];
    environment.extend(toolkit.world().map(|(name, value)| format!("{name}={}", value.display())));
    environment
        .extend(Script::environment(number).iter().map(|(name, value)| format!("{name}={value}")));
    let wrapper = shlex::try_join(environment.iter().map(String::as_str))?;
    // Ctrl-D comes last, for a program that wants more than the referee typed.
    let answers: String =
        run.answers.iter().map(|answer| format!("{answer}\n")).collect::<String>() + "\x04";
    eprintln!("Set any breakpoints, and type `run`. The referee's answers are typed for you.");
    let status = Command::new("gdb")
        .current_dir(&submission.root)
        .env("GOFISH_GRADE_ANSWERS", answers)
        .args(["-quiet", "-ex", &format!("set exec-wrapper {wrapper}")])
        .arg(program)
        .status()
        .context("cannot start gdb")?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn show(run: &Run) -> io::Result<()> {
    let is_shown = |&c: &char| c == '\n' || c == '\t' || !is_control(c);
    let mut text: String = run.transcript.chars().filter(is_shown).collect();
    if !text.ends_with('\n') {
        text.push('\n');
    }
    if let Some(breakdown) = run.games.iter().find_map(|game| game.breakdown.as_ref()) {
        text += &format!("[{}]\n", crate::marks::printable(&breakdown.account));
    }
    io::stdout().write_all(text.as_bytes())
}
