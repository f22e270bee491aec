//! The `player` and `deck` parts: the C checks, linked with the submission's code.

use std::{
    collections::BTreeSet,
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
};

use crate::{
    build::Built,
    marks::{Marks, Part},
    process::{self, Limits},
    sanitizer,
    submission::{Submission, is_named},
    toolkit::Toolkit,
};

/// Headers may lack guards, or lean on each other, so these are tried in turn.
const INCLUDE_ORDERS: [&[&str]; 5] = [
    &["card.h", "player.h", "deck.h"],
    &["deck.h"],
    &["player.h", "deck.h"],
    &["deck.h", "player.h"],
    &["gofish.h"],
];
/// The functions that `stand_ins.c` can replace.
const HELPERS: [&str; 5] = ["add_card", "remove_card", "search", "next_card", "deck_size"];
/// A call that needs one of these conversions would not reach the function as meant.
const STRICT: [&str; 4] = [
    "-std=gnu99",
    "-Werror=implicit-function-declaration",
    "-Werror=int-conversion",
    "-Werror=incompatible-pointer-types",
];

struct Failure {
    part: Part,
    number: String,
    function: String,
    points: u32,
    message: String,
}

struct Bench<'a> {
    submission: &'a Submission,
    built: &'a Built,
    toolkit: &'a Toolkit,
    /// The submission's own.
    objects: Vec<PathBuf>,
}

pub fn check(
    submission: &Submission,
    built: &Built,
    toolkit: &Toolkit,
    marks: &mut Marks,
) -> anyhow::Result<()> {
    let mut bench = Bench { submission, built, toolkit, objects: Vec::new() };
    let uncompiled = bench.compile_sources()?;
    let interface = bench.compile_runner()?;
    let mut failures = Vec::new();
    // The deck goes first, because the cards' spelling is learnt from it.
    for part in [Part::Deck, Part::Player] {
        let own_file = format!("{}.c", part.name());
        if let Some((_, error)) = uncompiled.iter().find(|(file, _)| is_named(file, &[&own_file])) {
            marks.deduct(
                part,
                part.worth(),
                &format!("{own_file}: expected it to compile; {error}"),
            );
            continue;
        }
        let checks = format!("{}_checks", part.name());
        let compiled =
            if interface.is_ok() { bench.compile_ours(&checks, &[])? } else { interface.clone() };
        if let Err(error) = compiled {
            let error = error.split_once("error: ").map_or(&*error, |(_, what)| what);
            marks.leave_unchecked(
                part,
                &format!(
                    "the interface differs from the template's, so it cannot be called: {error}"
                ),
            );
            continue;
        }
        match bench.link(part, false)? {
            Ok(()) => failures.extend(bench.run_part(part)?),
            Err(error) => marks.deduct(
                part,
                part.worth(),
                &format!("{own_file}: expected it to link; {error}"),
            ),
        }
        if !toolkit.has_sanitizer {
            marks.deduct(
                part,
                0,
                "checked without the address sanitizer, so memory faults may have gone unseen",
            );
        }
    }
    for failure in bench.without_knock_on(failures)? {
        marks.deduct(
            failure.part,
            failure.points,
            &format!("{}, {}", failure.function, failure.message),
        );
    }
    Ok(())
}

impl Bench<'_> {
    fn scratch(&self, name: &str) -> PathBuf {
        self.submission.scratch().join(name)
    }

    fn compile(
        &self,
        arguments: impl IntoIterator<Item = OsString>,
    ) -> io::Result<Result<(), String>> {
        let mut all = self.built.flags.clone();
        all.extend(self.toolkit.has_sanitizer.then(|| "-fsanitize=address".into()));
        all.extend(arguments);
        Ok(self
            .toolkit
            .compile(&self.submission.root, all)?
            .map_err(|error| self.submission.tidy(&error)))
    }

    /// Gives the files that do not compile, each with its error.
    fn compile_sources(&mut self) -> io::Result<Vec<(PathBuf, String)>> {
        let mut uncompiled = Vec::new();
        for (number, source) in self.built.sources.iter().enumerate() {
            let object = self.scratch(&format!("{number}.o"));
            let options = [
                "-c",
                "-g",
                "-w",
                "-ffunction-sections",
                &format!("-Dmain=ck_main_{number}"),
                "-o",
            ]
            .map(OsString::from);
            let standard = self.built.standard.iter().map(OsString::from);
            match self.compile(
                standard
                    .chain(options)
                    .chain([object.clone().into(), Path::new(".").join(source).into()]),
            )? {
                Ok(()) => self.objects.push(object),
                Err(error) => uncompiled.push((source.clone(), error)),
            }
        }
        Ok(uncompiled)
    }

    fn compile_runner(&self) -> io::Result<Result<(), String>> {
        let mut first_error = None;
        for headers in INCLUDE_ORDERS {
            let includes: String =
                headers.iter().map(|header| format!("#include \"{header}\"\n")).collect();
            let header = format!(
                "#include <stdio.h>\n#include <stdlib.h>\n{includes}enum {{ ck_has_deck = sizeof(struct deck) }};\n"
            );
            fs::write(self.scratch("submission.h"), header)?;
            match self.compile_ours("rubric", &[])? {
                Ok(()) => return Ok(Ok(())),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Ok(Err(first_error.unwrap_or_default()))
    }

    /// Compiles one of the toolkit's files against the submission's headers.
    fn compile_ours(&self, name: &str, options: &[String]) -> io::Result<Result<(), String>> {
        let files = [
            "-include".into(),
            self.scratch("submission.h"),
            "-c".into(),
            self.toolkit.path(&format!("{name}.c")),
            "-o".into(),
            self.scratch(&format!("{name}.o")),
        ];
        self.compile(
            STRICT
                .map(OsString::from)
                .into_iter()
                .chain(options.iter().map(Into::into))
                .chain(files.map(Into::into)),
        )
    }

    fn link(&self, part: Part, with_stand_ins: bool) -> io::Result<Result<(), String>> {
        let mut files: Vec<PathBuf> =
            with_stand_ins.then(|| self.scratch("stand_ins.o")).into_iter().collect();
        files
            .extend([self.scratch("rubric.o"), self.scratch(&format!("{}_checks.o", part.name()))]);
        files.extend(
            self.objects
                .iter()
                .cloned()
                .chain(["chance.o", "missing.o"].map(|name| self.toolkit.path(name))),
        );
        files.extend([
            "-Wl,--allow-multiple-definition,--gc-sections".into(),
            "-lm".into(),
            "-o".into(),
            self.scratch(part.name()),
        ]);
        self.compile(files.into_iter().map(Into::into))
    }

    fn run(&self, part: Part, arguments: &[&str]) -> io::Result<(String, process::Stop)> {
        let limits = if self.toolkit.has_sanitizer { Limits::SANITIZED } else { Limits::RUN };
        let mut command = process::command(
            format!("./{}", part.name()),
            self.submission.scratch(),
            limits,
            &[sanitizer::OPTIONS.to_owned()],
        );
        command.args(arguments);
        process::run(command, limits)
    }

    fn run_part(&self, part: Part) -> io::Result<Vec<Failure>> {
        let (list, stop) = self.run(part, &["list"])?;
        if !stop.succeeded() || !list.contains("@@check") {
            let message =
                format!("before any check: expected the program to start; {}", stop.describe());
            return Ok(vec![Failure {
                part,
                number: "0".to_owned(),
                function: "main".to_owned(),
                points: part.worth(),
                message,
            }]);
        }
        let mut failures = Vec::new();
        for line in list.lines() {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["@@learn", number] => drop(self.run(part, &["learn", number, "conventions"])?),
                ["@@check", number, function, points] => {
                    failures.extend(self.run_check(part, number)?.map(|message| Failure {
                        part,
                        number: number.to_owned(),
                        function: function.to_owned(),
                        points: points.parse().unwrap_or(0),
                        message,
                    }))
                }
                _ => {}
            }
        }
        Ok(failures)
    }

    /// What went wrong, unless the check passes in one of its ways of setting up.
    fn run_check(&self, part: Part, number: &str) -> io::Result<Option<String>> {
        let (mut way, mut ways, mut message) = (0, 1, None);
        while way < ways {
            let (output, stop) =
                self.run(part, &["check", number, "conventions", &way.to_string()])?;
            let last = |tag: &str| output.lines().rev().find_map(|line| line.strip_prefix(tag));
            if stop.succeeded() && last("@@pass").is_some() {
                return Ok(None);
            }
            let happened = last("@@got ")
                .map(str::to_owned)
                .or_else(|| sanitizer::explain(&output, &self.submission.files));
            let case = last("@@case ").unwrap_or("while setting up: expected no fault");
            message = message
                .or(Some(format!("{case}; {}", happened.unwrap_or_else(|| stop.describe()))));
            (way, ways) =
                (way + 1, last("@@ways ").and_then(|ways| ways.parse().ok()).unwrap_or(1).min(4));
        }
        Ok(message)
    }

    /// Drops the failures that go away once the broken functions which they call are replaced.
    fn without_knock_on(&self, failures: Vec<Failure>) -> io::Result<Vec<Failure>> {
        let scored = failures.iter().filter(|failure| failure.points > 0);
        let broken: BTreeSet<&str> = HELPERS
            .into_iter()
            .filter(|helper| scored.clone().any(|failure| failure.function == *helper))
            .collect();
        let (mut kept, mut linked) = (Vec::new(), None);
        for failure in failures {
            let replaced: Vec<_> = broken
                .iter()
                .filter(|&&helper| helper != failure.function)
                .map(|helper| format!("-DCK_REPLACE_{helper}"))
                .collect();
            let wanted = Some((failure.part, replaced.clone()));
            if !replaced.is_empty() && linked != wanted {
                let ready = self.compile_ours("stand_ins", &replaced)?.is_ok()
                    && self.link(failure.part, true)?.is_ok();
                linked = wanted.clone().filter(|_| ready);
            }
            if linked != wanted || self.run_check(failure.part, &failure.number)?.is_some() {
                kept.push(failure);
            }
        }
        Ok(kept)
    }
}
