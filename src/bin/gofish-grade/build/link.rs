//! One program from the submission's objects, its adapter and the probe.

use std::{
    collections::BTreeSet,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{bail, ensure};

use super::{
    Builder,
    errors::{first_error, undefined_names},
    objects::Object,
};
use crate::{
    adapter::{Adapter, glue},
    build::toolkit::Outcome,
    probe::Image,
    process::{self, Limits},
};

const SANITIZER: [&str; 2] = ["-fsanitize=address", "-fsanitize-recover=address"];
/// Of two definitions the linker takes the first, which lets the adapter's spies take the calls.
const LINKING: &str = "-Wl,--allow-multiple-definition,\
    --wrap=main,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free";

pub struct Linked {
    pub plain: Image,
    pub sanitized: Option<Image>,
    /// What is used and never defined. Each has a stub that says so.
    pub missing: BTreeSet<String>,
}

pub enum Link {
    Done(Linked),
    /// With the linker's error.
    Failed(String),
}

impl Builder<'_> {
    fn scratch(&self, name: &str) -> PathBuf {
        self.submission.scratch().join(name)
    }

    pub fn link(
        &self,
        objects: &[&Object],
        adapter: &Adapter,
        sanitize: bool,
    ) -> anyhow::Result<Link> {
        let mut ours = vec![self.compile_ours("adapter", &glue::adapter(adapter))?];
        ours.push(self.toolkit.path("probe.o"));
        let plain: Vec<PathBuf> = objects.iter().map(|object| object.path.clone()).collect();
        self.name_originals(&plain, adapter)?;

        let mut missing = BTreeSet::new();
        let mut outcome = self.run_linker(&ours, &plain, &[], "gofish")?;
        if let Outcome::Failed(output) = &outcome {
            missing.extend(undefined_names(output).map(str::to_owned));
            ours.push(self.compile_ours("missing", &glue::stubs(&missing, &adapter.declarations))?);
            outcome = self.run_linker(&ours, &plain, &[], "gofish")?;
        }
        if let Outcome::Failed(output) = outcome {
            return Ok(Link::Failed(self.submission.tidy(first_error(&output))));
        }
        missing.extend(adapter.undefined().map(str::to_owned));
        let sanitized = if sanitize { self.link_sanitized(objects, adapter, &ours)? } else { None };
        let plain = Image::open(self.scratch("gofish"), Limits::Program)?;
        Ok(Link::Done(Linked { plain, sanitized, missing }))
    }

    fn link_sanitized(
        &self,
        objects: &[&Object],
        adapter: &Adapter,
        ours: &[PathBuf],
    ) -> anyhow::Result<Option<Image>> {
        let mut paths = Vec::new();
        for object in objects {
            let path = object.path.with_extension("sanitized.o");
            if let Outcome::Failed(_) = self.compile(&object.source, &path, &SANITIZER)? {
                return Ok(None);
            }
            paths.push(path);
        }
        self.name_originals(&paths, adapter)?;
        match self.run_linker(ours, &paths, &SANITIZER, "sanitized")? {
            Outcome::Done => Ok(Some(Image::open(self.scratch("sanitized"), Limits::Sanitized)?)),
            Outcome::Failed(_) => Ok(None),
        }
    }

    fn compile_ours(&self, name: &str, source: &str) -> anyhow::Result<PathBuf> {
        let (file, object) =
            (self.scratch(&format!("{name}.c")), self.scratch(&format!("{name}.o")));
        fs::write(&file, source)?;
        let header = self.toolkit.path("probe.h");
        let options = ["-c", "-w", "-include"].map(Path::new);
        let arguments = [&options[..], &[&header, &file, Path::new("-o"), &object]].concat();
        if let Outcome::Failed(output) = self.toolkit.compile(
            self.submission.scratch(),
            arguments,
            &self.submission.tool_jail,
        )? {
            bail!("the grader's own {name}.c does not compile: {}", first_error(&output));
        }
        Ok(object)
    }

    /// Gives each adapted function a second name, by which it is reached behind its spy.
    fn name_originals(&self, objects: &[PathBuf], adapter: &Adapter) -> anyhow::Result<()> {
        for (place, object) in objects.iter().enumerate() {
            let mut command = process::command("objcopy", self.submission.scratch(), Limits::Build);
            for entry in adapter.entries.iter().filter(|entry| entry.object == Some(place)) {
                let (original, name) = (glue::original(entry), &entry.routine.name);
                command.arg(format!("--add-symbol={original}=.text.{name}:0,global,function"));
            }
            if command.get_args().len() > 0 {
                command.arg(object);
                let finished = process::run(command, &self.submission.tool_jail)?;
                ensure!(finished.stop.succeeded(), "objcopy fails: {}", finished.output);
            }
        }
        Ok(())
    }

    fn run_linker(
        &self,
        ours: &[PathBuf],
        theirs: &[PathBuf],
        options: &[&str],
        program: &str,
    ) -> anyhow::Result<Outcome> {
        let mut arguments: Vec<OsString> = ours.iter().chain(theirs).map(Into::into).collect();
        arguments.extend(options.iter().chain(&[LINKING, "-static-libgcc"]).map(Into::into));
        arguments.extend(self.recipe.libraries.iter().map(Into::into));
        arguments.extend(["-lm".into(), "-o".into(), self.scratch(program).into()]);
        Ok(self.toolkit.compile(&self.submission.root, arguments, &self.submission.tool_jail)?)
    }
}
