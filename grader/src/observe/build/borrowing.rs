//! What a hand-in takes from libgofish, which its marker will not have.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use crate::observe::submission::{Submission, bare};

/// What a stub's body starts with. Anywhere else it may be dead code, and running the function tells.
const STUB: &str = "NOT_WRITTEN(";

fn stubs_in_code(source: &[u8]) -> BTreeSet<String> {
    let code = String::from_utf8_lossy(&bare(source)).into_owned();
    let (mut depth, mut names) = (0, BTreeSet::new());
    for (at, brace) in code.match_indices(['{', '}']) {
        depth += if brace == "{" { 1 } else { -1 };
        let call = code[at + 1..].strip_prefix(STUB).filter(|_| brace == "{" && depth == 1);
        names.extend(call.and_then(|call| Some(call.split_once(')')?.0.to_owned())));
    }
    names
}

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
            (file.clone(), stubs_in_code(&source))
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

#[cfg(test)]
mod tests {
    #[test]
    fn a_stub_is_a_function_that_starts_as_one() {
        for (body, is_a_stub) in [
            ("\n    NOT_WRITTEN(f);\n", true),
            (" /* later */ NOT_WRITTEN ( f ); return 1; ", true),
            ("/*\nNOT_WRITTEN(f);\n*/ return 1;", false),
            ("\n#if 0\nNOT_WRITTEN(f);\n#endif\nreturn 1;", false),
            ("return 1;\nNOT_WRITTEN(f);", false),
            ("if (x) {\nNOT_WRITTEN(f);\n} NOT_WRITTEN(f);", false),
        ] {
            let stubs = super::stubs_in_code(
                format!("struct a {{ int b; }};\nint\nf(void)\n{{{body}}}").as_bytes(),
            );
            assert_eq!(stubs.contains("f"), is_a_stub, "{body}");
        }
    }
}
