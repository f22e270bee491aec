//! A scratch copy of a submission, without its litter.

pub mod archive;
pub mod class;
mod copy;
mod root;

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
pub use copy::{Copy, is_litter};

use gofish::sandbox::Jail;

use crate::process::Scratch;

pub struct Submission {
    /// Holds `code`, which graded code may change, and `work`, which it may only read.
    scratch: Scratch,
    work: PathBuf,
    /// Where `make` runs.
    pub root: PathBuf,
    /// The files under `root`, relative to it and sorted.
    pub files: Vec<PathBuf>,
    /// Where the solution lies in what was handed in.
    pub name: String,
    /// Where other solutions lie in it.
    pub others: Vec<String>,
    /// The file in which the compiler's wrapper notes its arguments.
    pub log: PathBuf,
    /// For its Makefile and its programs.
    pub jail: Jail,
    /// For the compiler and the binary tools, which the grader runs on it.
    pub tool_jail: Jail,
}

impl Submission {
    /// `fill` copies in what was handed in.
    pub fn assemble(
        jail: &Jail,
        fill: impl FnOnce(&mut Copy) -> anyhow::Result<()>,
    ) -> anyhow::Result<Submission> {
        let scratch = Scratch::new()?;
        let [code, work, log] = ["code", "work", "log"].map(|name| scratch.path().join(name));
        fs::create_dir(&work)?;
        File::create(&log)?;
        let mut copy = Copy::into(code.clone());
        fill(&mut copy)?;
        copy.open_inner_archives()?;
        copy.files.sort();
        copy.files.dedup();

        if let [only] = &copy.files[..]
            && is_named(only, &["partner.txt"])
        {
            bail!("it holds only partner.txt, so the code is in the partner's hand-in");
        }
        let root = root::find(&copy.files).context("it holds no C code and no Makefile")?;
        let shown = |folder: &Path| {
            Path::new(".").join(folder).components().collect::<PathBuf>().display().to_string()
        };
        let mut solutions = root::solutions(&copy.files, root).into_iter().map(shown);
        let files =
            copy.files.iter().filter_map(|file| Some(file.strip_prefix(root).ok()?.to_owned()));
        let jail = jail.clone().reading(scratch.path()).writing(&code);
        Ok(Submission {
            root: code.join(root).components().collect(),
            files: files.collect(),
            name: solutions.next().unwrap_or_else(|| shown(root)),
            others: solutions.collect(),
            tool_jail: jail.clone().writing(&work),
            jail: jail.writing(&log),
            scratch,
            work,
            log,
        })
    }

    /// For what the grader builds.
    pub fn scratch(&self) -> &Path {
        &self.work
    }

    pub fn with_extension(&self, extension: &str) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().filter(move |file| file.extension().is_some_and(|own| own == extension))
    }

    /// `text` without the scratch folder's name, which differs on every run.
    pub fn tidy(&self, text: &str) -> String {
        let folders = [&self.root, &self.work, self.scratch.path()];
        let text = folders.iter().fold(text.to_owned(), |text, folder| {
            text.replace(&format!("{}/", folder.display()), "")
        });
        text.trim_start_matches("./").to_owned()
    }
}

pub fn is_makefile(file: &Path) -> bool {
    is_named(file, &["Makefile", "GNUmakefile"])
}

pub fn is_named(file: &Path, names: &[&str]) -> bool {
    file.file_name().is_some_and(|own| names.iter().any(|name| own.eq_ignore_ascii_case(name)))
}
