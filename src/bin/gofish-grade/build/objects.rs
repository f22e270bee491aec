//! The submission's C files, compiled one by one, and which of them belong together.

use std::{
    collections::BTreeSet,
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
};

use object::{Object as _, ObjectSymbol as _};

use super::{Builder, errors::first_error};
use crate::{build::declarations::Declarations, build::toolkit::Outcome, submission::is_named};

const SOURCE_LIMIT: usize = 40;

pub struct Object {
    /// Relative to the submission's root.
    pub source: PathBuf,
    pub path: PathBuf,
    pub declarations: Declarations,
    defines: BTreeSet<String>,
    pub needs: BTreeSet<String>,
}

/// A file that does not compile.
pub struct Uncompiled {
    pub source: PathBuf,
    pub error: String,
    /// The Makefile compiles it too.
    pub was_made: bool,
}

#[derive(Default)]
pub struct Objects {
    /// Of two that define the same thing, the likelier comes first.
    pub compiled: Vec<Object>,
    pub uncompiled: Vec<Uncompiled>,
}

impl Builder<'_> {
    /// The Makefile's sources if it made the game, and otherwise all; the template's in any case.
    fn sources(&self, was_made: bool) -> Vec<&PathBuf> {
        let is_template = |file: &Path| is_named(file, &["deck.c", "player.c"]);
        let is_used = |file: &Path| self.recipe.sources.contains(file);
        let is_known = was_made && !self.recipe.sources.is_empty();
        let files = self.submission.with_extension("c");
        let mut sources: Vec<_> =
            files.filter(|file| !is_known || is_used(file) || is_template(file)).collect();
        sources.sort_by_key(|file| {
            let is_main = is_named(file, &["gofish.c", "main.c"]);
            (!is_used(file), file.components().count(), !is_template(file), !is_main)
        });
        sources.truncate(SOURCE_LIMIT);
        sources
    }

    /// Unoptimised, as the template's Makefile compiles, and with each function in its own section.
    pub fn compile(&self, source: &Path, object: &Path, extra: &[&str]) -> io::Result<Outcome> {
        // Some versions of addr2line misname the files of DWARF 5.
        let options = ["-c", "-gdwarf-4", "-O0", "-ffunction-sections"].iter().chain(extra);
        let mut arguments = self.recipe.flags.clone();
        arguments.extend(options.map(OsString::from));
        arguments.extend([source_argument(source).into(), "-o".into(), object.into()]);
        self.toolkit.compile(&self.submission.root, arguments, &self.submission.tool_jail)
    }

    pub fn compile_all(&self, was_made: bool) -> anyhow::Result<Objects> {
        let mut objects = Objects::default();
        for (number, source) in self.sources(was_made).into_iter().enumerate() {
            let path = self.submission.scratch().join(format!("{number}.o"));
            match self.compile(source, &path, &[])? {
                Outcome::Done => {
                    let mut object = Object::read(source.clone(), path)?;
                    let is_a_stub = |name: &String| name != "main" && self.stubs.has(source, name);
                    object.declarations.routines.retain(|routine| !is_a_stub(&routine.name));
                    objects.compiled.push(object);
                }
                Outcome::Failed(output) => {
                    let error = self.submission.tidy(first_error(&output));
                    let was_made =
                        self.recipe.sources.contains(source) || self.recipe.sources.is_empty();
                    objects.uncompiled.push(Uncompiled { source: source.clone(), error, was_made });
                }
            }
        }
        Ok(objects)
    }
}

/// A name that starts with a dash or an `@` would be taken for an option.
fn source_argument(source: &Path) -> PathBuf {
    if source.to_string_lossy().starts_with(['-', '@']) {
        Path::new(".").join(source)
    } else {
        source.to_owned()
    }
}

impl Object {
    fn read(source: PathBuf, path: PathBuf) -> anyhow::Result<Object> {
        let bytes = fs::read(&path)?;
        let file = object::File::parse(&*bytes)?;
        let (mut defines, mut needs) = (BTreeSet::new(), BTreeSet::new());
        for symbol in file.symbols().filter(|symbol| symbol.is_global()) {
            let names = if symbol.is_undefined() { &mut needs } else { &mut defines };
            names.insert(symbol.name()?.to_owned());
        }
        Ok(Object { source, path, declarations: Declarations::read(&file)?, defines, needs })
    }

    pub fn defines(&self, name: &str) -> bool {
        self.defines.contains(name)
    }
}

impl Objects {
    /// The file with the game's `main`. A test program's or a server's is not it, if `gofish.c` has
    /// one or does not compile.
    pub fn main(&self) -> Option<usize> {
        let is_the_game = |source: &Path| is_named(source, &["gofish.c", "main.c"]);
        let with_main = || {
            let places = 0..self.compiled.len();
            places.filter(|&place| self.compiled[place].defines("main"))
        };
        let is_broken = self.uncompiled.iter().any(|file| is_the_game(&file.source));
        with_main()
            .find(|&place| is_the_game(&self.compiled[place].source))
            .or_else(|| with_main().find(|_| !is_broken))
    }

    /// Adds to `chosen` the objects that those in it need, as a linker does from an archive.
    pub fn complete(&self, chosen: &mut Vec<usize>) {
        let mut next = 0;
        while let Some(&place) = chosen.get(next) {
            for name in &self.compiled[place].needs {
                if !chosen.iter().any(|&known| self.compiled[known].defines(name)) {
                    chosen.extend(self.compiled.iter().position(|object| object.defines(name)));
                }
            }
            next += 1;
        }
    }
}
