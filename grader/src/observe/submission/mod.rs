//! A scratch copy of a submission, without its litter.

pub mod archive;
mod bare;
pub mod copy;
mod digest;
pub mod entry;
pub mod format;
mod inner_archives;
mod links;
pub mod pack;
pub mod root;
pub mod versions;

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
pub use bare::bare;
use copy::Copy;
#[cfg(test)]
pub use digest::digest_of_code;
pub use digest::{digest_of, fingerprint};
pub use inner_archives::UploadTimes;
use root::Solutions;
pub use versions::is_a_number;

use gofish::sandbox::Confinement;

use crate::observe::process::Scratch;

pub struct Submission {
    /// Holds `code`, which graded code may change, and `work`, which it may only read.
    scratch: Scratch,
    work: PathBuf,
    /// Where `make` runs.
    pub root: PathBuf,
    /// The files under `root`, relative to it and sorted.
    pub files: Vec<PathBuf>,
    /// What was ambiguous about the hand-in, so that a person must look.
    pub doubts: Vec<String>,
    /// What was decided for sure and is worth saying, such as an older version that was passed over.
    pub notes: Vec<String>,
    /// Where each solution lies in what was handed in. The first is the one under `root`.
    pub solutions: Vec<String>,
    /// The file in which the compiler's wrapper notes its arguments.
    pub log: PathBuf,
    /// For its Makefile and its programs.
    pub confinement: Confinement,
    /// For the compiler and the binary tools, which the grader runs on it.
    pub tool_jail: Confinement,
}

/// Sentences for [`Submission::doubts`] and [`Submission::notes`].
#[derive(Default)]
pub struct Remarks {
    pub doubts: Vec<String>,
    pub notes: Vec<String>,
}

impl Submission {
    /// `fill` copies in what was handed in, and says when each file of it was uploaded.
    pub fn assemble(
        confinement: &Confinement,
        fill: impl FnOnce(&mut Copy, &mut Remarks) -> anyhow::Result<UploadTimes>,
    ) -> anyhow::Result<Submission> {
        let scratch = Scratch::new()?;
        let [code, work, log] = ["code", "work", "log"].map(|name| scratch.path().join(name));
        fs::create_dir(&work)?;
        File::create(&log)?;
        let mut copy = Copy::into(code.clone());
        let mut remarks = Remarks::default();
        let times = fill(&mut copy, &mut remarks)?;
        let rivals = inner_archives::open(&mut copy, &times, &mut remarks)?;
        copy.follow_the_links()?;
        // What a link leads to is one solution, and not two.
        let originals = Vec::from_iter(copy.files.difference(&copy.linked).cloned());
        let all_files = Vec::from_iter(copy.files);

        if let [only] = &all_files[..]
            && is_named(only, &["partner.txt"])
        {
            bail!("it holds only partner.txt, so the code is in the partner's hand-in");
        }
        let root = root::find(&all_files).with_context(|| {
            let example =
                all_files.first().map(|file| format!(", only other files such as {file:?}"));
            format!("it holds no C code and no Makefile{}", example.unwrap_or_default())
        })?;
        let shown = |folder: &Path| {
            Path::new(".").join(folder).components().collect::<PathBuf>().display().to_string()
        };
        let Solutions { apart: mut solutions, versions } = root::solutions(&originals, root);
        for version in versions {
            // Only a name such as `old` says which is meant.
            let said = if version
                .ancestors()
                .take_while(|folder| !root.starts_with(folder))
                .any(root::is_called_a_copy)
            {
                &mut remarks.notes
            } else {
                &mut remarks.doubts
            };
            said.push(format!("{} holds another version, which was not graded", shown(version)));
        }
        if !solutions.first().is_some_and(|first| first.starts_with(root)) && !rivals.is_empty() {
            solutions.insert(0, root);
        }
        solutions.extend(rivals.iter().map(PathBuf::as_path));
        let solutions = Vec::from_iter(solutions.into_iter().map(shown));
        if let [_, others @ ..] = &solutions[..]
            && !others.is_empty()
        {
            remarks.doubts.push(format!(
                "it holds several solutions; {} was graded, and these were not: {}",
                shown(root),
                others.join(", ")
            ));
        }
        let files = all_files.iter().filter_map(|file| file.strip_prefix(root).ok());
        let files = Vec::from_iter(files.map(Path::to_owned));
        remarks.doubts.extend(files.iter().filter_map(|file| versions::doubt_about(file)));
        let confinement = confinement.clone().reading(scratch.path()).writing(&code);
        Ok(Submission {
            root: code.join(root).components().collect(),
            files,
            doubts: remarks.doubts,
            notes: remarks.notes,
            solutions,
            tool_jail: confinement.clone().writing(&work),
            confinement: confinement.writing(&log),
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
        self.files.iter().filter(move |file| file.extension().is_some_and(|end| end == extension))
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
    file.file_name()
        .is_some_and(|actual| names.iter().any(|name| actual.eq_ignore_ascii_case(name)))
}
