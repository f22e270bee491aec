//! The submission's objects as one program, and as programs with the grader's code in them.

use std::{
    cell::OnceCell,
    collections::BTreeSet,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{bail, ensure};

use super::{
    Builder, Refusal,
    declarations::{Declarations, Routine},
    diagnostics::{first_error, undefined_names},
    objects::{Object, SANITIZER, Symbols},
    toolkit::Outcome,
};
use crate::{
    observe::process::{self, Limits},
    rubric::Function,
};

const PROBE_WRAPS: &str = "-Wl,--wrap=main,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free";

pub struct Program<'a> {
    builder: Builder<'a>,
    objects: Vec<Object>,
    /// The objects built again with the address sanitizer, if that build works.
    sanitized: OnceCell<Option<Vec<PathBuf>>>,
    /// What is used and never defined.
    missing: BTreeSet<String>,
    /// The object with a stub for each of those.
    stubs: Option<PathBuf>,
    /// What all the objects declare. A defined routine is known by its index there.
    pub declarations: Declarations,
    /// It has nothing of the grader's in it.
    pub plain: PathBuf,
}

impl<'a> Program<'a> {
    pub(super) fn link(
        builder: Builder<'a>,
        objects: Vec<Object>,
    ) -> anyhow::Result<Result<Program<'a>, Refusal>> {
        let mut program = Program {
            declarations: Declarations::merge(objects.iter().map(|object| &object.declarations)),
            plain: builder.submission.scratch().join("gofish"),
            sanitized: OnceCell::new(),
            missing: BTreeSet::new(),
            stubs: None,
            builder,
            objects,
        };
        let paths = program.paths();
        let mut outcome = program.run_linker(&paths, &[], &program.plain)?;
        if let Outcome::Failed(output) = &outcome {
            program.missing.extend(undefined_names(output).map(str::to_owned));
            program.stubs = Some(program.compile_ours("missing", &program.stubs_source())?);
            outcome = program.run_linker(&paths, &[], &program.plain)?;
        }
        if let Outcome::Failed(output) = outcome {
            return Ok(Err(Refusal::read(&output, program.builder.submission)));
        }
        for (place, object) in program.objects.iter().enumerate() {
            program.edit_symbols(&object.path, program.original_names(place, &object.symbols))?;
        }
        Ok(Ok(program))
    }

    /// The second name of a routine, by which it is reached even if it is static or has a spy.
    pub fn original(routine: usize) -> String {
        format!("gofish_original_{routine}")
    }

    pub fn lacks(&self, symbol: &str) -> bool {
        self.missing.contains(symbol)
    }

    pub fn uses(&self, function: &str) -> bool {
        let mut symbols = self.objects.iter().map(|object| &object.symbols);
        symbols.any(|symbols| symbols.is_called(function) || symbols.needs.contains(function))
    }

    /// How many functions this one may come to call, itself included.
    pub fn reach(&self, function: &str) -> usize {
        let (mut reached, mut next) = (BTreeSet::new(), vec![function]);
        while let Some(caller) = next.pop() {
            if reached.insert(caller) {
                let called =
                    self.objects.iter().filter_map(|object| object.symbols.calls.get(caller));
                next.extend(called.flatten().map(String::as_str));
            }
        }
        reached.len()
    }

    pub fn routine(&self, routine: usize) -> &Routine {
        &self.declarations.routines[routine]
    }

    /// Compiles C that the grader has written for this submission.
    pub fn compile_ours(&self, name: &str, source: &str) -> anyhow::Result<PathBuf> {
        let Builder { submission, toolkit, .. } = self.builder;
        let [file, object] =
            ["c", "o"].map(|end| submission.scratch().join(format!("{name}.{end}")));
        fs::write(&file, source)?;
        let header = toolkit.path("probe.h");
        let options = ["-c", "-w", "-include"].map(Path::new);
        let arguments = [&options[..], &[&header, &file, Path::new("-o"), &object]].concat();
        match toolkit.compile(submission.scratch(), arguments, &submission.tool_jail)? {
            Outcome::Done(_) => Ok(object),
            Outcome::Failed(output) => {
                bail!("the grader's own {name}.c does not compile: {}", first_error(&output))
            }
        }
    }

    /// Links it with the probe and `ours`, whose definitions take the place of its own.
    pub fn link_probed(&self, ours: &[PathBuf], name: &str) -> anyhow::Result<PathBuf> {
        let path = self.builder.submission.scratch().join(name);
        let objects = [ours, &[self.builder.toolkit.path("probe.o")], &self.paths()].concat();
        match self.run_linker(&objects, &[PROBE_WRAPS], &path)? {
            Outcome::Done(_) => Ok(path),
            Outcome::Failed(output) => {
                bail!("the grader cannot link its probe: {}", first_error(&output))
            }
        }
    }

    /// Links the program with the address sanitizer. `None` if there is no sanitizer.
    pub fn link_sanitized(&self, ours: &[PathBuf], name: &str) -> anyhow::Result<Option<PathBuf>> {
        if self.sanitized.get().is_none() {
            let objects = self.prepare_the_sanitized()?;
            self.sanitized.get_or_init(|| objects);
        }
        let Some(Some(theirs)) = self.sanitized.get() else { return Ok(None) };
        let path = self.builder.submission.scratch().join(name);
        let objects = [ours, &[self.builder.toolkit.path("probe.o")], theirs].concat();
        let outcome =
            self.run_linker(&objects, &[&SANITIZER[..], &[PROBE_WRAPS]].concat(), &path)?;
        Ok(matches!(outcome, Outcome::Done(_)).then_some(path))
    }

    fn paths(&self) -> Vec<PathBuf> {
        self.objects.iter().map(|object| object.path.clone()).collect()
    }

    fn prepare_the_sanitized(&self) -> anyhow::Result<Option<Vec<PathBuf>>> {
        let mut paths = Vec::new();
        for (place, object) in self.objects.iter().enumerate() {
            let Some(path) = object.sanitized.clone() else { return Ok(None) };
            let symbols = Symbols::read(&object::File::parse(&*fs::read(&path)?)?)?;
            let mut edits = self.original_names(place, &symbols);
            // As in the plain program, a definition with an initial value then wins.
            edits
                .extend(object.symbols.common.iter().map(|name| format!("--weaken-symbol={name}")));
            self.edit_symbols(&path, edits)?;
            paths.push(path);
        }
        Ok(Some(paths))
    }

    /// objcopy's options that give each routine its second name. `place` is the object's index.
    fn original_names(&self, place: usize, symbols: &Symbols) -> Vec<String> {
        let routines = self.declarations.defined().filter(|(_, routine)| routine.object == place);
        let option = |(number, routine): (usize, &Routine)| {
            let (section, offset) = symbols.functions.get(&routine.name)?;
            let original = Program::original(number);
            Some(format!("--add-symbol={original}={section}:{offset},global,function"))
        };
        routines.filter_map(option).collect()
    }

    fn edit_symbols(&self, object: &Path, options: Vec<String>) -> anyhow::Result<()> {
        if options.is_empty() {
            return Ok(());
        }
        let submission = self.builder.submission;
        let mut command = process::command("objcopy", submission.scratch(), Limits::Build);
        command.args(options).arg(object);
        let finished = process::run(command, &submission.tool_jail)?;
        ensure!(finished.stop.succeeded(), "objcopy fails: {}", finished.output);
        Ok(())
    }

    /// Room for each variable that is missing, and for each function a stub that says so.
    fn stubs_source(&self) -> String {
        let is_a_function = |name: &str| {
            name == "main"
                || Function::ALL.iter().any(|function| function.name() == name)
                || self.objects.iter().any(|object| object.symbols.is_called(name))
        };
        let stub = |(number, name): (usize, &String)| {
            if !is_a_function(name) {
                return format!("long missing_{number}[1 << 13] __asm__(\"{name}\");\n");
            }
            format!(
                "void missing_{number}(void) __asm__(\"{name}\");\n\
                 void missing_{number}(void) {{ gofish_probe_missing(\"{name}\"); }}\n"
            )
        };
        let is_a_name = |name: &&String| name.chars().all(|c| c.is_alphanumeric() || c == '_');
        let stubs: String = self.missing.iter().filter(is_a_name).enumerate().map(stub).collect();
        format!(
            "__attribute__((weak)) void gofish_probe_missing(const char *name) {{ __builtin_trap(); }}\n{stubs}"
        )
    }

    /// Of two definitions the linker takes the first.
    fn run_linker(
        &self,
        objects: &[PathBuf],
        options: &[&str],
        program: &Path,
    ) -> anyhow::Result<Outcome> {
        let Builder { submission, toolkit, recipe, .. } = &self.builder;
        let mut arguments: Vec<OsString> =
            objects.iter().chain(&self.stubs).map(Into::into).collect();
        let always = ["-Wl,--allow-multiple-definition", "-static-libgcc"];
        arguments.extend(options.iter().chain(&always).map(Into::into));
        arguments.extend(recipe.libraries.iter().map(Into::into));
        arguments.extend(["-lm".into(), "-o".into(), program.into()]);
        Ok(toolkit.compile(&submission.root, arguments, &submission.tool_jail)?)
    }
}
