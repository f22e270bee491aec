//! What each command line asks for.

mod arguments;
mod course_files;
mod destinations;
mod grading;
mod outputs;
mod replay;

use std::{
    fs,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use anyhow::{Context, ensure};
use gofish::sandbox::Confinement;

use self::{arguments::Cli, destinations::check_that_the_files_differ};
use crate::{
    class::{
        HandIn,
        record::Record,
        roll::{self, ClassList, Request},
    },
    handouts::{autograder, fit, kit, starter},
    marking::course::Course,
    observe::{
        build::toolkit::{self, Toolkit},
        process,
    },
    sites::gradescope,
    text::{printable, toml_string},
};

/// What the manual calls the course file.
const USUAL_COURSE_FILE: &str = "course.toml";

/// Does what the command line asks.
pub fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    let mut course = cli.course.as_deref().map(Course::read).transpose()?.unwrap_or_default();
    check_that_the_files_differ(&cli, &course)?;
    let mut out = io::stdout();
    if cli.print_course {
        out.write_all(Course::blank_file().as_bytes())?;
    } else if let Some(folder) = &cli.starter {
        starter::write(folder)?;
    } else if let Some(borrowed) = &cli.fit {
        fit::check(&cli.paths, borrowed)?;
    } else if let Some(path) = &cli.kit {
        kit::write(path, &course)?;
        writeln!(
            out,
            "Give {path:?} to the students. Its programs are for {} Linux.",
            std::env::consts::ARCH
        )?;
    } else if let Some(path) = &cli.gradescope {
        course.read_the_sections(None)?;
        let record = cli
            .course
            .as_deref()
            .filter(|_| !course.students.is_empty())
            .map(Record::open)
            .transpose()?;
        autograder::write(path, &course, record.unwrap_or_default())?;
        let worth = course.worths.total().counted();
        writeln!(out, "Upload {path:?} as the autograder of an assignment that is worth {worth}.")?;
        if !course.students.is_empty() {
            writeln!(
                out,
                "It knows a student by their email, student ID or name on Gradescope, and cannot check those here."
            )?;
        }
    } else if let Some(metadata) = &cli.gradescope_terms {
        out.write_all(gradescope::terms(&course, metadata)?.as_bytes())?;
    } else {
        return grade_or_replay(cli, course);
    }
    Ok(ExitCode::SUCCESS)
}

fn take_the_roll(cli: &Cli, course: &Course) -> anyhow::Result<ClassList> {
    let Some(download) = &cli.class else { return Ok(roll::of_paths(&cli.paths, course)) };
    let request = Request {
        download,
        site: cli.layout,
        gradebook: cli.gradebook.as_deref(),
        column: cli.column.as_deref(),
        feedback: cli.feedback.as_deref(),
        section: cli.section.as_deref(),
        student: cli.student.as_deref(),
    };
    // A replay is the same under any decisions.
    let usual = Course { sections: course.sections.clone(), ..Course::default() };
    roll::of_a_class(&request, if cli.replay.is_some() { &usual } else { course })
}

fn warn(sentence: &str) -> io::Result<()> {
    writeln!(io::stderr(), "gofish-grade: {}", printable(sentence))
}

/// `is_for_others` means that the code is not the user's own.
fn check_the_isolation(
    cli: &Cli,
    confinement: &Confinement,
    is_for_others: bool,
) -> anyhow::Result<()> {
    let missing =
        Vec::from_iter(confinement.missing().iter().map(|protection| protection.name())).join(", ");
    ensure!(
        !cli.require_isolation || missing.is_empty(),
        "this kernel gives no isolation for: {missing}"
    );
    if is_for_others && !cli.no_isolation && !missing.is_empty() {
        ensure!(
            confinement.guards_other_files(),
            "this machine cannot keep the students' code from your files, because its kernel has no Landlock. Grade on another machine, or give --no-isolation if you accept the risk"
        );
        warn(&format!(
            "the students' code cannot read or write your files, but this kernel gives less than full isolation for: {missing}"
        ))?;
    }
    Ok(())
}

fn unpack(hand_in: &HandIn, folder: &Path) -> anyhow::Result<ExitCode> {
    let submission = hand_in
        .unpack(&Confinement::default())
        .with_context(|| printable(&hand_in.identity.title()))?;
    ensure!(
        !folder.exists(),
        "{folder:?} is already there, and may hold your changes; name a new folder"
    );
    for file in &submission.files {
        let place = folder.join(file);
        let copied = fs::create_dir_all(place.with_file_name(""))
            .and_then(|()| fs::copy(submission.root.join(file), &place));
        copied.with_context(|| format!("cannot write {place:?}"))?;
    }
    let (heading, path) =
        (toml_string(&hand_in.identity.heading), toml_string(&folder.to_string_lossy()));
    writeln!(
        io::stdout(),
        "To grade this copy once you have fixed it, add to the course file:\n\n[students.{}]\nmended = {path}",
        printable(&heading)
    )?;
    Ok(ExitCode::SUCCESS)
}

fn grade_or_replay(mut cli: Cli, mut course: Course) -> anyhow::Result<ExitCode> {
    cli.fill_in_from(&course.files)?;
    check_that_the_files_differ(&cli, &course)?;
    if cli.class.is_some() {
        course.read_the_sections(cli.section.as_deref())?;
        if cli.course.is_none() && cli.student.is_none() && Path::new(USUAL_COURSE_FILE).exists() {
            warn(&format!(
                "{USUAL_COURSE_FILE} is not used, so no late penalty or decision counts. To use it, add --course {USUAL_COURSE_FILE}"
            ))?;
        }
    }
    let roll = take_the_roll(&cli, &course)?;
    if let Some(folder) = &cli.unpack {
        return unpack(&roll.hand_ins[0], folder);
    }
    let takes_one = cli.replay.is_some() || cli.gradescope_results;
    ensure!(
        !takes_one || roll.hand_ins.len() == 1,
        "--replay and --gradescope-results take one submission"
    );
    toolkit::check_the_system()?;
    process::catch_interrupts()?;
    let toolkit =
        Toolkit::new(!cli.no_sanitizer, !cli.no_isolation).context("cannot prepare the checks")?;
    check_the_isolation(
        &cli,
        &toolkit.confinement,
        roll.download.is_some() || roll.hand_ins.len() > 1,
    )?;
    let Some(run) = cli.replay else { return grading::grade(&cli, &course, roll, &toolkit) };
    let hand_in = &roll.hand_ins[0];
    let submission =
        hand_in.unpack(&toolkit.confinement).with_context(|| printable(&hand_in.identity.path))?;
    replay::replay(&submission, &toolkit, run, cli.gdb)
}
