//! Findings for a person to read: each cause, with its symptoms under it.

use std::{cmp::Reverse, collections::BTreeSet};

use super::{Replay, label};
use crate::{
    marking::{Finding, Kind},
    rubric::{Evidence, Points, Topic},
};

/// Remembers the lines of games that it has printed, so that each appears once in a report.
pub struct Printer<'a> {
    replay: &'a Replay,
    /// Each by its run and its place in that.
    printed: BTreeSet<(u32, usize)>,
    /// The runs whose command has been given.
    commands: BTreeSet<u32>,
}

/// The finding at `place` and then all that it causes, each with how far down it stands.
fn family(findings: &[Finding], place: usize, depth: usize) -> Vec<(&Finding, usize)> {
    let symptoms = (0..findings.len()).filter(|&other| findings[other].caused_by == Some(place));
    let below = symptoms.flat_map(|symptom| family(findings, symptom, depth + 1));
    [(&findings[place], depth)].into_iter().chain(below).collect()
}

impl<'a> Printer<'a> {
    pub fn new(replay: &'a Replay) -> Printer<'a> {
        Printer { replay, printed: BTreeSet::new(), commands: BTreeSet::new() }
    }

    /// The dearest cause comes first, then what was not checked, and then the warnings.
    pub fn by_cause(&mut self, findings: &[Finding]) -> String {
        let causes = (0..findings.len()).filter(|&place| findings[place].caused_by.is_none());
        let mut families = Vec::from_iter(causes.map(|cause| family(findings, cause, 0)));
        families.sort_by_key(|family| {
            let lost: Points = family.iter().map(|(finding, _)| finding.points_lost).sum();
            (Reverse(lost), family[0].0.kind == Kind::Warning)
        });
        let mut text = String::new();
        for (finding, depth) in families.into_iter().flatten() {
            let lead = if depth == 0 {
                "\n  ".to_owned()
            } else {
                format!("  {}and so, in ", "    ".repeat(depth))
            };
            text += &format!("{lead}{} {}  ", finding.part.name(), label(finding));
            text += &self.finding(finding, &"    ".repeat(depth + 2));
        }
        text
    }

    /// Those about one topic, for where each topic is shown apart.
    pub fn about(&mut self, topic: Topic, findings: &[Finding]) -> String {
        let mut text = String::new();
        for finding in findings.iter().filter(|finding| finding.is_about(topic)) {
            text += &format!("{}  {}", label(finding), self.finding(finding, "    "));
            if let Some(cause) = finding.caused_by {
                text += &format!("    The cause: {}\n", findings[cause].message);
            }
        }
        text
    }

    fn finding(&mut self, finding: &Finding, indent: &str) -> String {
        let mut lines = Vec::from_iter(
            finding.compiler_warning.iter().map(|warning| format!("The compiler warns: {warning}")),
        );
        lines.extend(finding.evidence.iter().flat_map(|evidence| self.evidence(evidence)));
        lines
            .iter()
            .fold(format!("{}\n", finding.message), |text, line| format!("{text}{indent}{line}\n"))
    }

    fn evidence(&mut self, evidence: &Evidence) -> Vec<String> {
        let Evidence { run, game, last_turns, lines_before } = evidence;
        let game =
            format!("In the {} game of run {run}", if *game == 1 { "first" } else { "second" });
        let lines = last_turns.iter().enumerate();
        let new = lines.filter(|(place, _)| self.printed.insert((*run, lines_before + place)));
        let mut lines = Vec::from_iter(new.map(|(_, line)| format!("| {line}")));
        let heading = match lines.len() {
            _ if last_turns.is_empty() => format!("{game}, before it prints anything."),
            0 => format!("{game}, in the lines shown above."),
            new if new == last_turns.len() => format!("{game}:"),
            _ => format!("{game}, next to the lines shown above:"),
        };
        lines.insert(0, heading);
        if self.commands.insert(*run) {
            lines.extend(self.replay.advice(*run));
        }
        lines
    }
}
