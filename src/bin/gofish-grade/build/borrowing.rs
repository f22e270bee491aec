//! What a hand-in takes from libgofish, which its marker will not have.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use crate::submission::Submission;

/// What the starter's stubs start with.
const STUB: &str = "NOT_WRITTEN(";

#[derive(Default)]
pub struct Borrowing {
    /// The functions that are still the starter's stubs.
    pub stubs: BTreeSet<String>,
    /// The Makefile links the library.
    pub links_the_library: bool,
}

/// The functions that are still the starter's stubs, in each C file.
pub struct Stubs(BTreeMap<PathBuf, BTreeSet<String>>);

impl Stubs {
    /// To be called before any of the submission's code has run.
    pub fn find(submission: &Submission) -> Stubs {
        let stubs_in = |file: &PathBuf| {
            let source = fs::read(submission.root.join(file)).unwrap_or_default();
            let source = String::from_utf8_lossy(&source);
            let calls = source.lines().filter_map(|line| line.trim_start().strip_prefix(STUB));
            let names = calls.filter_map(|call| Some(call.split_once(')')?.0.to_owned()));
            (file.clone(), names.collect())
        };
        Stubs(submission.with_extension("c").map(stubs_in).collect())
    }

    pub fn has(&self, file: &Path, function: &str) -> bool {
        self.0.get(file).is_some_and(|names| names.contains(function))
    }

    /// Those in the files that `make` used, or in any if that is unknown. A backup's do not count.
    pub fn among(&self, used: &BTreeSet<PathBuf>) -> BTreeSet<String> {
        let files = self.0.iter().filter(|(file, _)| used.is_empty() || used.contains(*file));
        files.flat_map(|(_, names)| names).cloned().collect()
    }
}

impl Borrowing {
    pub fn describe(&self) -> Option<String> {
        let stubs = Vec::from_iter(self.stubs.iter().map(String::as_str)).join(", ");
        let how = if self.links_the_library {
            "its Makefile links it, so it is built here without".to_owned()
        } else if !stubs.is_empty() {
            format!("only `make play` has these: {stubs}")
        } else {
            return None;
        };
        Some(format!(
            "it depends on libgofish, which the marker will not have, and what is borrowed earns nothing; {how}"
        ))
    }
}
