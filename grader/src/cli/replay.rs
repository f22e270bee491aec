//! `--replay`: one of the referee's runs again, on the screen or under gdb.

use std::{
    io::{self, Write},
    path::Path,
    process::{Command, ExitCode},
};

use anyhow::Context;

use crate::{
    observe::{
        build::toolkit::Toolkit,
        referee::{Run, Script},
        submission::Submission,
        with_a_referee,
    },
    rubric::Function,
};

pub fn replay(
    submission: &Submission,
    toolkit: &Toolkit,
    number: u32,
    in_gdb: bool,
) -> anyhow::Result<ExitCode> {
    // The referee's answers depend on what the checks learn, such as how a ten is typed.
    with_a_referee(submission, toolkit, &Function::ALL, &|_| {}, |_, referee| {
        let run = referee.play(number)?;
        if in_gdb {
            return debug(referee.plain_program()?, &run, submission, toolkit);
        }
        io::stdout().write_all(run.text().as_bytes())?;
        Ok(ExitCode::SUCCESS)
    })
}

fn debug(
    program: &Path,
    run: &Run,
    submission: &Submission,
    toolkit: &Toolkit,
) -> anyhow::Result<ExitCode> {
    let mut environment = vec!["env".to_owned()];
    environment.extend(toolkit.world().map(|(name, value)| format!("{name}={}", value.display())));
    environment.extend(
        Script::environment(run.number).iter().map(|(name, value)| format!("{name}={value}")),
    );
    let wrapper = shlex::try_join(environment.iter().map(String::as_str))?;
    // Ctrl-D comes last, for a program that wants more than the referee typed.
    let answers: String =
        run.answers.iter().map(|answer| format!("{answer}\n")).collect::<String>() + "\x04";
    eprintln!("Set any breakpoints, and type `run`. The game's input is typed for you.");
    let status = Command::new("gdb")
        .current_dir(&submission.root)
        .env("GOFISH_GRADE_ANSWERS", answers)
        .args(["-quiet", "-ex", &format!("set exec-wrapper {wrapper}")])
        .arg(program)
        .status()
        .context("cannot start gdb")?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
