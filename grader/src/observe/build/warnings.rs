//! The compiler's warnings, and which of them points at a fault.

use std::path::Path;

use super::{Sources, declarations::Routine, diagnostics::Diagnostic};
use crate::rubric::{Check, Details, Function, Observation, Origin, Site, Slip, Topic, Verdict};

/// The warnings that a report shows one by one.
const MOST_SHOWN: usize = 10;

// Parts of the names of warnings.
const MISSING_RETURN: &[&str] = &["return-type", "return-mismatch"];
const UNINITIALISED: &[&str] = &["uninitialized"];
const ADDRESS_OF_A_LOCAL: &[&str] =
    &["return-local-addr", "return-stack-address", "dangling-pointer"];
/// Each says that its own line misuses memory.
const BAD_ACCESS: &[&str] =
    &["use-after-free", "stringop-overflow", "array-bounds", "free-nonheap"];

struct Warning {
    diagnostic: Diagnostic,
    function: Option<String>,
    /// The assignment's function of that name.
    topic: Option<Function>,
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
            let routine = above.max_by_key(|routine| routine.line);
            let topic = Function::ALL
                .into_iter()
                .find(|&function| routine.is_some_and(|it| it.is_named(function)));
            // A header's warning comes again for each file that includes it.
            if self.0.iter().all(|known| known.diagnostic.to_string() != diagnostic.to_string()) {
                self.0.push(Warning {
                    diagnostic,
                    function: routine.map(|it| it.name.clone()),
                    topic,
                });
            }
        }
    }

    fn find(&self, is_it: impl Fn(&Warning) -> bool) -> Option<String> {
        self.0.iter().find(|warning| is_it(warning)).map(|warning| warning.diagnostic.to_string())
    }

    /// A warning that the very line which crashed misuses memory.
    pub fn at(&self, sites: &[Site]) -> Option<String> {
        let site = sites.first()?;
        self.find(|warning| {
            let Diagnostic { file, line, text, .. } = &warning.diagnostic;
            let takes_a_number_for_a_pointer = text.contains("makes pointer from integer")
                || (text.contains("*', but argument") && text.contains("has type 'int'"))
                || text.contains("*' but the argument has type 'int'")
                || text.contains("*' but the argument has type 'char'");
            *line == site.line
                && is_same_file(file, &site.file)
                && (warning.is_among(&[UNINITIALISED, BAD_ACCESS]) || takes_a_number_for_a_pointer)
        })
    }

    /// A warning that `function` may end without a result.
    pub fn of_a_missing_return(&self, function: &str) -> Option<String> {
        self.find(|warning| {
            warning.function.as_deref() == Some(function)
                && warning.is_among(&[MISSING_RETURN])
                && ["reaches end", "does not return a value"]
                    .iter()
                    .any(|words| warning.diagnostic.text.contains(words))
        })
    }

    /// One in `function` that tells of this very slip.
    pub fn of_the_slip(&self, function: &str, slip: Slip) -> Option<String> {
        let kinds = match slip {
            Slip::MissingReturn => return self.of_a_missing_return(function),
            Slip::Uninitialised => UNINITIALISED,
            Slip::NodeOnTheStack | Slip::ReturnsALocal => ADDRESS_OF_A_LOCAL,
            _ => return None,
        };
        self.find(|warning| {
            warning.function.as_deref() == Some(function) && warning.is_among(&[kinds])
        })
    }

    /// They cost nothing.
    pub fn observations(&self, sources: &Sources) -> Vec<Observation> {
        let remark = |check, message| Observation {
            origin: Origin::CompilerWarning,
            ..Observation::new(check, Verdict::Remark, message)
        };
        let told = |Warning { diagnostic, topic, .. }: &Warning| {
            let check = topic.map_or(Check::Builds, |it| Topic::Function(it).first_check());
            let source = Vec::from_iter(sources.line(&diagnostic.file, diagnostic.line, ""));
            let summary =
                (!source.is_empty()).then(|| format!("the compiler warns: {}", diagnostic.text));
            Observation {
                details: Details { summary, source, ..Details::default() },
                ..remark(check, format!("the compiler warns: {diagnostic}"))
            }
        };
        let mut seen = Vec::from_iter(self.0.iter().take(MOST_SHOWN).map(told));
        if self.0.len() > MOST_SHOWN {
            let message = format!(
                "the compiler has {} warnings in all. Compile with -Wall to see the rest",
                self.0.len()
            );
            seen.push(remark(Check::Builds, message));
        }
        seen
    }
}
