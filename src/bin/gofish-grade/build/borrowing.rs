//! What a hand-in takes from libgofish, which its marker will not have.

use std::{collections::BTreeSet, fs};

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

impl Borrowing {
    /// To be called before any of the submission's code has run.
    pub fn stubs_in(submission: &Submission) -> BTreeSet<String> {
        let mut stubs = BTreeSet::new();
        for file in submission.with_extension("c") {
            let source = fs::read(submission.root.join(file)).unwrap_or_default();
            let source = String::from_utf8_lossy(&source);
            let names = source
                .lines()
                .filter_map(|line| line.trim_start().strip_prefix(STUB)?.split_once(')'));
            stubs.extend(names.map(|(name, _)| name.to_owned()));
        }
        stubs
    }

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
