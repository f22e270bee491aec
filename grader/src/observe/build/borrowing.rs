//! What a hand-in takes from libgofish, which its marker will not have.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use super::Sources;
use crate::observe::submission::bare;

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

/// The functions that are still the starter's stubs, in each file.
pub struct Stubs(BTreeMap<PathBuf, BTreeSet<String>>);

impl Stubs {
    pub fn find(sources: &Sources) -> Stubs {
        let stubs_in =
            |(file, text): (&Path, &str)| (file.to_owned(), stubs_in_code(text.as_bytes()));
        Stubs(sources.files().map(stubs_in).collect())
    }

    pub fn has(&self, file: &Path, function: &str) -> bool {
        self.0.get(file).is_some_and(|names| names.contains(function))
    }

    /// The stubs in the files that `make` used, or in any file if that is unknown. Stubs in a backup copy do not count.
    pub fn among(&self, used: &BTreeSet<PathBuf>) -> BTreeSet<String> {
        let files = self.0.iter().filter(|(file, _)| used.is_empty() || used.contains(*file));
        files.flat_map(|(_, names)| names).cloned().collect()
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
