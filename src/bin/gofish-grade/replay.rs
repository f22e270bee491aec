//! `--replay`: one of the referee's runs again, on the screen or under gdb.

use std::{
    io::{self, Write},
    process::{Command, ExitCode},
};

use anyhow::{Context, bail};

use crate::{
    build::toolkit::Toolkit,
    build::{self, Game},
    checks,
    marks::Marks,
    referee::{self, Referee, Script},
    submission::Submission,
    submission::class::Identity,
};

/// The command that shows a run of the hand-in that `arguments` name.
pub fn command_for(arguments: &[String], run: u32) -> String {
    let arguments = shlex::try_join(arguments.iter().map(String::as_str)).unwrap_or_default();
    format!("gofish-grade --replay {run} {arguments}")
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
    let mut marks = Marks::new(Identity::default(), &Vec::from_iter(referee::topics()));
    let learnt = checks::mark(submission, &built, toolkit, &mut marks)?;
    let run = Referee::new(submission, &built, toolkit, learnt.as_ref()).play(number)?;
    if !in_gdb {
        io::stdout().write_all(run.text().as_bytes())?;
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
