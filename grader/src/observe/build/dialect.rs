//! The C that gcc accepts and that no option makes clang accept.

use std::{fs, io};

use super::diagnostics::Diagnostic;
use crate::observe::submission::Submission;

const NAMES_WITHOUT_TYPES: &str = "a parameter list without types is only allowed";
/// The words of clang's errors, or of their notes, for what gcc only warns of.
const ONLY_GCC_ACCEPTS: [&str; 5] = [
    NAMES_WITHOUT_TYPES,
    "note: previous implicit declaration is here",
    "error: function definition is not allowed here",
    "parameter of 'main' (argument",
    "error: fields must have a constant size",
];

/// Whether the failure may be this compiler's alone.
pub fn may_suit_gcc(output: &str) -> bool {
    ONLY_GCC_ACCEPTS.iter().any(|words| output.contains(words))
}

/// Turns each `void f(x);` that `output` refuses into `void f( );`, which is what gcc takes it for.
/// Says whether any file has changed.
pub fn blank_names_without_types(output: &str, submission: &Submission) -> io::Result<bool> {
    let mut has_changed = false;
    let errors = output.lines().filter_map(|line| Diagnostic::read(line, "error"));
    for error in errors.filter(|error| error.text.starts_with(NAMES_WITHOUT_TYPES)) {
        // The Makefile may have printed the line itself, about a link that leads anywhere.
        let Ok(path) = submission.root.join(&error.file).canonicalize() else { continue };
        if !path.starts_with(&submission.root) || !path.is_file() {
            continue;
        }
        let mut source = fs::read(&path)?;
        let line = source.split_mut(|&byte| byte == b'\n').nth(error.line as usize - 1);
        let rest = line.into_iter().flatten().skip(error.column - 1);
        for byte in rest.take_while(|byte| **byte != b')') {
            has_changed |= *byte != b' ';
            *byte = b' ';
        }
        fs::write(path, source)?;
    }
    Ok(has_changed)
}
