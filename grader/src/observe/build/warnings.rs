//! The compiler's warnings, and which of them points at a fault.

use std::path::Path;

use super::{declarations::Routine, diagnostics::Diagnostic};
use crate::rubric::{Flaw, Site};

/// Parts of the names of warnings, by the flaw that each points at.
const MISSING_RETURN: &[&str] = &["return-type", "return-mismatch"];
const UNINITIALISED: &[&str] = &["uninitialized"];
const BAD_ACCESS: &[&str] = &[
    "return-local-addr",
    "return-stack-address",
    "use-after-free",
    "overflow",
    "bounds",
    "sizeof",
];
/// A wrong pointer, which crashes where it is used or soon after.
const BAD_POINTER: &[&str] =
    &["implicit-function", "int-conversion", "pointer-types", "format=", "format]"];
/// A test or a statement that does something other than it seems to.
const BAD_LOGIC: &[&str] = &[
    "parentheses",
    "compare",
    "address",
    "multichar",
    "unused-value",
    "unused-comparison",
    "empty-body",
];

struct Warning {
    diagnostic: Diagnostic,
    function: Option<String>,
}

#[derive(Default)]
pub struct Warnings(Vec<Warning>);

fn is_same_file(first: &str, second: &str) -> bool {
    Path::new(first).file_name() == Path::new(second).file_name()
}

impl Warning {
    fn is_among(&self, kinds: &[&[&str]]) -> bool {
        let option = self.diagnostic.text.rsplit_once("[-W").map_or("", |(_, option)| option);
        kinds.concat().iter().any(|kind| option.contains(kind))
    }
}

impl Warnings {
    /// `routines` are those of the file of which the compiler printed `output`.
    pub fn add(&mut self, output: &str, routines: &[Routine]) {
        for diagnostic in output.lines().filter_map(|line| Diagnostic::read(line, "warning")) {
            let above = routines.iter().filter(|routine| {
                routine.is_defined
                    && routine.line <= diagnostic.line
                    && is_same_file(&routine.file, &diagnostic.file)
            });
            let function =
                above.max_by_key(|routine| routine.line).map(|routine| routine.name.clone());
            self.0.push(Warning { diagnostic, function });
        }
    }

    fn find(&self, is_it: impl Fn(&Warning) -> bool) -> Option<String> {
        self.0.iter().find(|warning| is_it(warning)).map(|warning| warning.diagnostic.to_string())
    }

    /// One about the line that crashed, or about a call on the way to it.
    pub fn at(&self, sites: &[Site]) -> Option<String> {
        sites.iter().find_map(|site| {
            self.find(|warning| {
                warning.diagnostic.line == site.line
                    && is_same_file(&warning.diagnostic.file, &site.file)
                    && warning.is_among(&[UNINITIALISED, BAD_ACCESS, BAD_POINTER])
            })
        })
    }

    /// One that says that `function` may end without a result.
    pub fn of_a_missing_return(&self, function: &str) -> Option<String> {
        self.find(|warning| {
            warning.function.as_deref() == Some(function)
                && warning.is_among(&[MISSING_RETURN])
                && ["reaches end", "does not return a value"]
                    .iter()
                    .any(|words| warning.diagnostic.text.contains(words))
        })
    }

    /// One in `function` that would explain the flaw, or else its going wrong.
    pub fn within(&self, function: &str, flaw: Option<Flaw>) -> Option<String> {
        let kinds: &[&[&str]] = match flaw {
            None => &[UNINITIALISED, BAD_ACCESS, BAD_LOGIC],
            Some(Flaw::WrongResult) => &[MISSING_RETURN, UNINITIALISED],
            Some(Flaw::Uninitialised) => &[UNINITIALISED],
            Some(Flaw::BadAccess) => &[BAD_ACCESS],
            Some(_) => &[],
        };
        self.find(|warning| {
            warning.function.as_deref() == Some(function) && warning.is_among(kinds)
        })
    }
}
