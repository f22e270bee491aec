//! The submission's own `make`, and what it shows about the sources.

use std::{
    collections::BTreeSet,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use crate::{
    marks::{Marks, Part},
    process::{self, Limits},
    submission::{Submission, is_named},
    toolkit::{LENIENT, Toolkit, first_error},
};

const SOURCE_LIMIT: usize = 40;

pub struct Built {
    /// The game: from `make`, or else compiled directly, so that a bad Makefile costs only its own part.
    pub game: Result<PathBuf, String>,
    pub made: bool,
    /// The C files that make up the game, the template's first.
    pub sources: Vec<PathBuf>,
    /// What compiling them needs: include folders, and the Makefile's `-D`s.
    pub flags: Vec<OsString>,
    /// The Makefile's `-std`, if it has one.
    pub standard: Option<String>,
}

pub fn make(
    submission: &Submission,
    toolkit: &Toolkit,
    marks: &mut Marks,
) -> anyhow::Result<Built> {
    let log = submission.scratch().join("compiler-arguments");
    let path = format!(
        "PATH={}:{}",
        toolkit.path("bin").display(),
        std::env::var("PATH").unwrap_or_default()
    );
    let env = [path, format!("GOFISH_GRADE_LOG={}", log.display())];
    let (output, stop) = process::run(
        process::command("make", &submission.root, Limits::BUILD, &env),
        Limits::BUILD,
    )?;
    let program = submission.root.join("gofish");
    // A Makefile that goes on to run the game may fail at that, having built it.
    let made = program.is_file();
    if !made {
        let what = match stop {
            _ if stop.succeeded() => "it succeeds, but leaves no program of that name".to_owned(),
            process::Stop::Ended(_) => submission.tidy(first_error(&output)),
            _ => stop.describe(),
        };
        marks.deduct(
            Part::Compilation,
            Part::Compilation.worth(),
            &format!("make: expected a program named gofish; {what}"),
        );
    }

    let arguments = String::from_utf8_lossy(&fs::read(log).unwrap_or_default()).into_owned();
    let was_compiled = |file: &Path| {
        arguments.lines().any(|argument| Path::new(argument).file_name() == file.file_name())
    };
    let is_template = |file: &Path| is_named(file, &["deck.c", "player.c"]);
    let all = || submission.with_extension("c").cloned();
    let knows_sources = made && all().any(|file| was_compiled(&file));
    let mut sources: Vec<_> = all().filter(|file| !knows_sources || was_compiled(file)).collect();
    // Of two definitions the linker takes the first, so an old copy must come later.
    sources.sort_by_key(|file| {
        (file.components().count(), !is_template(file), !is_named(file, &["gofish.c", "main.c"]))
    });
    sources.truncate(SOURCE_LIMIT);

    let mut folders: Vec<_> = submission
        .with_extension("h")
        .filter_map(|header| header.parent())
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();
    folders.sort_by_key(|folder| folder.components().count());
    let mut flags: Vec<OsString> = folders
        .iter()
        .flat_map(|folder| ["-iquote".into(), Path::new(".").join(folder).into()])
        .collect();
    flags.extend(
        folders.iter().flat_map(|folder| ["-idirafter".into(), Path::new(".").join(folder).into()]),
    );
    flags.extend(
        arguments
            .lines()
            .filter(|argument| argument.starts_with("-D") && argument.len() > 2)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .map(Into::into),
    );
    flags.extend(LENIENT.map(Into::into));
    let standard =
        arguments.lines().find(|argument| argument.starts_with("-std=")).map(str::to_owned);

    let mut built = Built { game: Ok(program), made, sources, flags, standard };
    if !made {
        let program = submission.scratch().join("gofish");
        let mut arguments = built.flags.clone();
        arguments.extend(built.sources.iter().map(|source| Path::new(".").join(source).into()));
        arguments.extend([
            "-Wl,--allow-multiple-definition".into(),
            "-lm".into(),
            "-o".into(),
            program.clone().into(),
        ]);
        built.game = toolkit
            .compile(&submission.root, arguments)?
            .map(|()| program)
            .map_err(|error| submission.tidy(&error));
    }
    Ok(built)
}
