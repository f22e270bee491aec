//! A scratch copy of a submission, without its litter.

mod archive;
mod copy;

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use copy::Copy;

use crate::process::Scratch;

pub struct Submission {
    scratch: Scratch,
    /// Where `make` runs.
    pub root: PathBuf,
    /// The files under `root`, relative to it and sorted.
    pub files: Vec<PathBuf>,
}

impl Submission {
    pub fn unpack(path: &Path) -> anyhow::Result<Submission> {
        let scratch = Scratch::new()?;
        let mut copy = Copy::into(scratch.path().join("code"));
        let kind = fs::metadata(path).context("cannot open it")?;
        if kind.is_dir() {
            copy.add_folder(path)?;
        } else {
            ensure!(kind.is_file(), "it is neither a folder nor a file");
            archive::unpack(path, &mut copy)?;
        }
        copy.files.sort();
        copy.files.dedup();
        let root = find_root(&copy.files).context("it holds no C code and no Makefile")?;
        let files = copy
            .files
            .iter()
            .filter_map(|file| Some(file.strip_prefix(root).ok()?.to_owned()))
            .collect();
        Ok(Submission { root: copy.folder.join(root).components().collect(), files, scratch })
    }

    /// For what the grader builds.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    pub fn with_extension(&self, extension: &str) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().filter(move |file| file.extension().is_some_and(|own| own == extension))
    }

    /// `text` without the scratch folder's name, which differs on every run.
    pub fn tidy(&self, text: &str) -> String {
        text.replace(&format!("{}/", self.root.to_string_lossy().trim_end_matches('/')), "")
            .replace(&format!("{}/", self.scratch().display()), "")
            .trim_start_matches("./")
            .to_owned()
    }
}

pub fn is_makefile(file: &Path) -> bool {
    is_named(file, &["Makefile", "GNUmakefile"])
}

pub fn is_named(file: &Path, names: &[&str]) -> bool {
    file.file_name().is_some_and(|own| names.iter().any(|name| own.eq_ignore_ascii_case(name)))
}

/// The folder most like the assignment's: a Makefile with the template's files at or below it.
fn find_root(files: &[PathBuf]) -> Option<&Path> {
    let template: Vec<_> = files
        .iter()
        .filter(|file| is_named(file, &["deck.h", "player.h", "deck.c", "player.c"]))
        .collect();
    let code = files.iter().filter(|file| {
        is_makefile(file) || file.extension().is_some_and(|extension| extension == "c")
    });
    let candidates = code.filter_map(|file| Some((file.parent()?, is_makefile(file))));
    let best = candidates.min_by_key(|&(folder, has_makefile)| {
        let has_template = template.iter().any(|file| file.starts_with(folder));
        let beside = template.iter().any(|file| file.parent() == Some(folder));
        (
            Reverse([has_template, has_makefile, is_named(folder, &["assignment2"]), beside]),
            folder.components().count(),
        )
    });
    best.map(|(folder, _)| folder)
}
