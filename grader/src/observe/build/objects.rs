//! The submission's C files, compiled one by one, and which of them belong together.

use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
};

use object::{
    Object as _, ObjectSection, ObjectSymbol, RelocationKind, RelocationTarget, SymbolKind,
};

use super::{Builder, Refusal, Warnings, declarations::Declarations, dialect, toolkit::Outcome};
use crate::observe::{process::side_by_side, submission::is_named};

pub const SANITIZER: [&str; 2] = ["-fsanitize=address", "-fsanitize-recover=address"];
const SOURCE_LIMIT: usize = 40;

#[derive(Clone)]
pub struct Object {
    /// Relative to the submission's root.
    pub source: PathBuf,
    pub path: PathBuf,
    /// The object that was built with the address sanitizer, if that build works.
    pub sanitized: Option<PathBuf>,
    pub declarations: Declarations,
    pub symbols: Symbols,
}

#[derive(Clone, Default)]
pub struct Symbols {
    defines: BTreeSet<String>,
    pub needs: BTreeSet<String>,
    /// The globals with no initial value, which another file may define too.
    pub common: BTreeSet<String>,
    /// What each function calls. None of that is a variable.
    pub calls: BTreeMap<String, BTreeSet<String>>,
    /// The section and the offset of each, static or not.
    pub functions: BTreeMap<String, (String, u64)>,
}

/// A file that does not compile.
pub struct Uncompiled {
    pub source: PathBuf,
    pub refusal: Refusal,
    /// The Makefile compiles it too.
    pub was_made: bool,
}

#[derive(Default)]
pub struct Objects {
    /// Of two that define the same thing, the likelier comes first.
    pub compiled: Vec<Object>,
    pub uncompiled: Vec<Uncompiled>,
    pub warnings: Warnings,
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
        // A second file of one name is another copy's, unless `make` uses both.
        let mut names = BTreeSet::new();
        sources.retain(|file| names.insert(file.file_name()) || is_used(file));
        sources.truncate(SOURCE_LIMIT);
        sources
    }

    /// Unoptimised, as the template's Makefile compiles, and with each function in its own section.
    fn compile(&self, source: &Path, object: &Path, extra: &[&str]) -> io::Result<Outcome> {
        let options = ["-c", "-gdwarf-4", "-O0", "-ffunction-sections", "-Wall"].iter();
        let options = options.chain(&self.toolkit.compiler.leniency).chain(extra);
        let mut arguments = self.recipe.flags.clone();
        arguments.extend(options.map(OsString::from));
        arguments.extend([source_argument(source).into(), "-o".into(), object.into()]);
        self.toolkit.compile(&self.submission.root, arguments, &self.submission.tool_jail)
    }

    /// Also says whether the sanitized object was made.
    fn compile_both(
        &self,
        source: &Path,
        plain: &Path,
        sanitized: &Path,
    ) -> io::Result<(Outcome, bool)> {
        // The sanitizer does not guard a common symbol, which is any global with no initial value.
        let options = [&SANITIZER[..], &["-fno-common"]].concat();
        let (plain, sanitized) = side_by_side(
            || self.compile(source, plain, &[]),
            || {
                self.toolkit
                    .has_sanitizer
                    .then(|| self.compile(source, sanitized, &options))
                    .transpose()
            },
        )?;
        Ok((plain?, matches!(sanitized?, Some(Outcome::Done(_)))))
    }

    pub fn compile_all(&self, was_made: bool) -> anyhow::Result<Objects> {
        let mut objects = Objects::default();
        for (number, source) in self.sources(was_made).into_iter().enumerate() {
            let path = self.submission.scratch().join(format!("{number}.o"));
            let sanitized = path.with_extension("sanitized.o");
            let (mut outcome, mut is_sanitized) = self.compile_both(source, &path, &sanitized)?;
            if let Outcome::Failed(output) = &outcome
                && dialect::blank_names_without_types(output, self.submission)?
            {
                (outcome, is_sanitized) = self.compile_both(source, &path, &sanitized)?;
            }
            match outcome {
                Outcome::Done(output) => {
                    let mut object = Object::read(source.clone(), path)?;
                    object.sanitized = is_sanitized.then_some(sanitized);
                    let is_a_stub = |name: &String| name != "main" && self.stubs.has(source, name);
                    objects.warnings.add(&output, &object.declarations.routines);
                    object.declarations.routines.retain(|routine| !is_a_stub(&routine.name));
                    objects.compiled.push(object);
                }
                Outcome::Failed(output) => {
                    let refusal = Refusal::read(&output, self.submission);
                    let was_made =
                        self.recipe.sources.contains(source) || self.recipe.sources.is_empty();
                    objects.uncompiled.push(Uncompiled {
                        source: source.clone(),
                        refusal,
                        was_made,
                    });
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

impl Symbols {
    pub fn is_called(&self, name: &str) -> bool {
        self.calls.values().any(|called| called.contains(name))
    }

    pub fn read(file: &object::File<'_>) -> object::Result<Symbols> {
        let mut symbols = Symbols::default();
        for symbol in file.symbols() {
            let name = symbol.name()?.to_owned();
            if let (SymbolKind::Text, Some(section)) = (symbol.kind(), symbol.section_index()) {
                let section = file.section_by_index(section)?.name()?.to_owned();
                symbols.functions.insert(name.clone(), (section, symbol.address()));
            }
            if symbol.is_common() {
                symbols.common.insert(name.clone());
            }
            if symbol.is_undefined() {
                symbols.needs.insert(name);
            } else if symbol.is_global() {
                symbols.defines.insert(name);
            }
        }
        for (caller, (section, _)) in &symbols.functions {
            let called = symbols.calls.entry(caller.clone()).or_default();
            for (_, relocation) in
                file.section_by_name(section).iter().flat_map(ObjectSection::relocations)
            {
                let RelocationTarget::Symbol(target) = relocation.target() else { continue };
                let target = file.symbol_by_index(target)?;
                // A static function is called by its section.
                let section = target
                    .section_index()
                    .map(|index| file.section_by_index(index)?.name())
                    .transpose()?;
                if let Some((name, _)) =
                    symbols.functions.iter().find(|(_, (its, _))| Some(its.as_str()) == section)
                {
                    called.insert(name.clone());
                } else if relocation.kind() == RelocationKind::PltRelative {
                    called.insert(target.name()?.to_owned());
                }
            }
        }
        Ok(symbols)
    }
}

impl Object {
    fn read(source: PathBuf, path: PathBuf) -> anyhow::Result<Object> {
        let bytes = fs::read(&path)?;
        let file = object::File::parse(&*bytes)?;
        let (mut declarations, symbols) = (Declarations::read(&file)?, Symbols::read(&file)?);
        for routine in &mut declarations.routines {
            routine.is_defined &= symbols.functions.contains_key(&routine.name);
        }
        Ok(Object { source, path, sanitized: None, declarations, symbols })
    }

    fn defines(&self, name: &str) -> bool {
        self.symbols.defines.contains(name)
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
            for name in &self.compiled[place].symbols.needs {
                if !chosen.iter().any(|&known| self.compiled[known].defines(name)) {
                    chosen.extend(self.compiled.iter().position(|object| object.defines(name)));
                }
            }
            next += 1;
        }
    }
}
