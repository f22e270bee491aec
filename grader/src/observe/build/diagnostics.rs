//! Reading what a compiler or linker printed.

use std::fmt;

use super::{Sources, dialect};
use crate::{
    observe::submission::Submission,
    rubric::{Check, Details, Function, Observation, Origin, Verdict},
};

const UNDEFINED: &str = "undefined reference to ";

/// Why something was not built.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub reason: String,
    /// gcc, the assignment's compiler, may accept what this one refused.
    may_suit_gcc: bool,
}

impl Refusal {
    pub fn new(reason: String) -> Refusal {
        Refusal { reason, may_suit_gcc: false }
    }

    /// From all that a tool printed.
    pub fn read(output: &str, submission: &Submission) -> Refusal {
        Refusal {
            reason: submission.tidy(first_error(output)),
            may_suit_gcc: dialect::may_suit_gcc(output),
        }
    }

    /// That it fails these checks. `what` says what was not built.
    pub fn observation(
        &self,
        checks: impl IntoIterator<Item = Check>,
        what: &str,
        sources: &Sources,
    ) -> Observation {
        let message = format!("{what}: {}", self.reason);
        let observation = |verdict, message| Observation {
            blocked_by: Some(Check::Builds),
            ..Observation::of_all(checks, verdict, message)
        };
        if self.may_suit_gcc {
            let advice = "gcc may accept what this compiler refuses, so grade it with gcc";
            return observation(Verdict::Unsure, format!("{message}. {advice}"));
        }
        let observation = observation(Verdict::Failed, message);
        match self.where_to_look(sources) {
            Some(details) => Observation { origin: Origin::CompileError, details, ..observation },
            None => observation,
        }
    }

    /// A compiler names the place where it gave up, which may be after the mistake.
    fn where_to_look(&self, sources: &Sources) -> Option<Details> {
        let error =
            ["error", "fatal error"].iter().find_map(|kind| Diagnostic::read(&self.reason, kind));
        let Some(Diagnostic { file, line, column, text }) = error else {
            return misspelt_call(undefined_names(&self.reason).next()?, sources);
        };
        let earlier = if text.contains("at end of input") || text == "expected '}'" {
            sources.unclosed_function(&file, "a { in this function has no }")
        } else if text.starts_with("expected") && text.contains("';'") {
            sources.line_before(&file, line, column, "a ; may be missing here")
        } else {
            None
        };
        Some(Details {
            summary: Some(format!("{file}:{line} does not compile: {text}")),
            source: Vec::from_iter(earlier.into_iter().chain(sources.line(&file, line, ""))),
            ..Details::default()
        })
    }
}

/// A function of the assignment's that is missing has a finding of its own.
fn misspelt_call(name: &str, sources: &Sources) -> Option<Details> {
    if Function::ALL.iter().any(|function| function.name() == name) {
        return None;
    }
    Some(Details {
        summary: Some(format!("{name} is called, but no file that is built defines it")),
        source: vec![sources.calling(name)?],
        help: Some(
            "Check its spelling. If it is in a new .c file, add that file to the list of sources in the Makefile."
                .to_owned(),
        ),
        ..Details::default()
    })
}

/// A line such as `deck.c:15:6: warning: unused variable`.
pub struct Diagnostic {
    pub file: String,
    /// Both count from 1.
    pub line: u32,
    pub column: usize,
    pub text: String,
}

impl Diagnostic {
    pub fn read(line: &str, kind: &str) -> Option<Diagnostic> {
        let (place, text) = line.split_once(&format!(": {kind}: "))?;
        let mut parts = place.rsplitn(3, ':');
        let mut number = || parts.next()?.parse::<u32>().ok().filter(|&number| number > 0);
        let (column, line) = (number()? as usize, number()?);
        Some(Diagnostic { file: parts.next()?.to_owned(), line, column, text: text.to_owned() })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file.trim_start_matches("./"), self.line, self.text)
    }
}

/// The first line that tells what went wrong. Quoted source and warnings may hold any words, so a
/// sign counts only where a tool would put it.
pub fn first_error(output: &str) -> &str {
    let is_source = |line: &str| line.starts_with([' ', '\t']);
    let is_aside = |line: &str| [": warning: ", ": note: "].iter().any(|sign| line.contains(sign));
    let lines = || {
        output
            .lines()
            .filter(|line| !is_source(line) && !is_aside(line) && !line.starts_with("collect2"))
    };
    let first_with =
        |signs: &[&str]| lines().find(|line| signs.iter().any(|sign| line.contains(sign)));
    let line = first_with(&["error: ", UNDEFINED, "multiple definition of ", "ld: cannot find "])
        .or_else(|| first_with(&[": not found", ": No such file or directory", "*** "]))
        .or_else(|| lines().next_back())
        .unwrap_or("no message");
    // The linker starts with its own path, and with objects whose names differ on every run.
    line.split_once("ld: ").map_or(line, |(_, what)| what).trim()
}

/// The symbols that a linker could not find.
pub fn undefined_names(output: &str) -> impl Iterator<Item = &str> {
    let names = output.lines().filter_map(|line| line.split_once(UNDEFINED));
    names.map(|(_, quoted)| quoted.trim_matches(['`', '\'']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_is_quoted_and_not_what_comes_before_it() {
        let output = "echo card not found\n\
            deck.c:15:16: warning: format [-Werror: no]\n   \
            15 |  printf(\"error: card %d not found\", 1L);\n\
            player.c:172:12: error: expected expression\n\
            make: *** [player.o] Error 1\n";
        assert_eq!(first_error(output), "player.c:172:12: error: expected expression");
    }

    #[test]
    fn a_linker_names_what_is_missing() {
        let output = "/usr/bin/ld: /tmp/ccX1.o: in function `main':\n\
            gofish.c:(.text+0x5): undefined reference to `deal'\n\
            collect2: error: ld returned 1 exit status\n";
        assert_eq!(first_error(output), "gofish.c:(.text+0x5): undefined reference to `deal'");
        assert!(undefined_names(output).eq(["deal"]));
    }
}
