//! Findings for a person to read, laid out as a compiler lays out its errors.

use std::collections::BTreeSet;

use super::{
    Replay,
    families::{FindingGroup, in_order},
    label,
};
use crate::{
    marking::{Finding, Kind},
    rubric::{Details, Evidence, Origin, Part, Points, SourceLine, Topic, first_difference},
};

/// Remembers the lines of games that it has printed, so that each appears once in a report.
pub struct Printer<'a> {
    replay: &'a Replay,
    /// Each by its run and its place in that.
    printed: BTreeSet<(u32, usize)>,
}

/// As in `transfer_cards, at player.c:131`.
pub fn first_to_fix(findings: &[Finding]) -> Option<String> {
    let families = in_order(findings);
    let cause = families.iter().find(|family| family.is_an_error())?.cause;
    let at = cause.details.source.first().map(|line| format!("{}:{}", line.file, line.line));
    let what = match (cause.origin, cause.topic()) {
        (Origin::Stub, _) => return None,
        (Origin::CompileError, _) => "the compile error",
        (_, Topic::Make) => "the build",
        (_, Topic::Game(_)) if at.is_some() => return at,
        (_, Topic::Game(_)) => "the game's first error below",
        (_, Topic::Function(function)) => function.name(),
    };
    Some(at.map_or(what.to_owned(), |at| format!("{what}, at {at}")))
}

fn row(name: &str, text: &str) -> String {
    format!("  {name:<9} {text}\n")
}

fn source_lines(lines: &[SourceLine]) -> String {
    let places = Vec::from_iter(lines.iter().map(|line| format!("{}:{}", line.file, line.line)));
    let width = places.iter().map(|place| place.chars().count()).max().unwrap_or(0);
    let shown = |(place, line): (&String, &SourceLine)| {
        let note =
            if line.note.is_empty() { String::new() } else { format!("    <- {}", line.note) };
        format!("  {place:<width$} | {}{note}\n", line.text)
    };
    places.iter().zip(lines).map(shown).collect()
}

fn rows(finding: &Finding) -> String {
    let Details { source, call, before, after, expected, printed, help, .. } = &finding.details;
    let named = [
        ("call:", call),
        ("before:", before),
        ("after:", after),
        ("expected:", expected),
        ("printed:", printed),
    ];
    let mut text = source_lines(source);
    text.extend(named.iter().filter_map(|(name, value)| Some(row(name, value.as_ref()?))));
    if let (Some(expected), Some(printed)) = (expected, printed)
        && let Some(place) = first_difference(expected, printed)
    {
        text += &row("", &format!("{}^", " ".repeat(place)));
    }
    text.extend(finding.compiler_warning.iter().map(|warning| row("compiler:", warning)));
    text.extend(help.iter().map(|help| row("help:", help)));
    text
}

fn cost(points: Points) -> String {
    if points.is_zero() { String::new() } else { format!(" (-{points})") }
}

fn stubs(family: &FindingGroup<'_>) -> String {
    let names = family
        .members()
        .filter_map(|finding| Some(finding.message.split_once(" is not written yet")?.0));
    format!(
        "\nnot written yet{}: {}\n",
        cost(family.points_lost()),
        Vec::from_iter(names).join(", ")
    )
}

impl<'a> Printer<'a> {
    pub fn new(replay: &'a Replay) -> Printer<'a> {
        Printer { replay, printed: BTreeSet::new() }
    }

    pub fn by_cause(&mut self, findings: &[Finding]) -> String {
        let (mut text, mut last_in_full) = (String::new(), None::<&Finding>);
        for family in in_order(findings) {
            let cause = family.cause;
            // More tests of one function that point to the same line need no more than a line each.
            let repeats = |last: &Finding| {
                (last.topic(), last.kind, &last.details.source)
                    == (cause.topic(), cause.kind, &cause.details.source)
                    && cause.details.call.is_some()
                    && cause
                        .details
                        .help
                        .as_ref()
                        .is_none_or(|help| last.details.help.as_ref() == Some(help))
            };
            if cause.origin == Origin::Stub {
                text += &stubs(&family);
                continue;
            } else if last_in_full.is_some_and(repeats) {
                text += &row("also:", &format!("{}{}", cause.message, cost(family.points_lost())));
            } else {
                let heading = match cause.kind {
                    _ if family.is_an_error() => format!("error{}", cost(family.points_lost())),
                    Kind::NotChecked => {
                        format!("not checked ({})", cause.points_not_checked.counted())
                    }
                    _ => "warning".to_owned(),
                };
                text += &format!("\n{heading}: {}\n{}", cause.summary(), self.body(cause));
                last_in_full = Some(cause);
            }
            if cause.origin != Origin::CompileError {
                text += &self.effects(&family);
            }
        }
        text
    }

    /// All the games that a function breaks take one line.
    fn effects(&self, family: &FindingGroup<'_>) -> String {
        let FindingGroup { cause, effects } = family;
        let (games, others): (Vec<&Finding>, Vec<&Finding>) = effects.iter().partition(|effect| {
            effect.part == Part::Gameplay && matches!(cause.topic(), Topic::Function(_))
        });
        let mut text = String::from_iter(others.iter().map(|effect| row("also:", &effect.message)));
        if !games.is_empty() {
            let lost: Points = games.iter().map(|game| game.points_lost).sum();
            let share = if lost.is_zero() {
                String::new()
            } else {
                format!(", which costs {} there", lost.counted())
            };
            let run = games.iter().find_map(|game| Some(game.evidence.as_ref()?.run));
            let replay = run.map_or(String::new(), |run| {
                format!(" To see it: {}", self.replay.shown_command(run))
            });
            text += &row("game:", &format!("This also breaks the game{share}.{replay}"));
        }
        text
    }

    /// The findings about one topic, for a report that shows each topic apart.
    pub fn about(&mut self, topic: Topic, findings: &[Finding]) -> String {
        let mut text = String::new();
        for finding in findings.iter().filter(|finding| finding.is_about(topic)) {
            text += &format!("{}  {}\n", label(finding), finding.summary());
            text += &match finding.caused_by {
                Some(cause) => row("cause:", findings[cause].summary()),
                None => self.body(finding),
            };
        }
        text
    }

    fn body(&mut self, finding: &Finding) -> String {
        let mut text = rows(finding);
        let Some(evidence) = &finding.evidence else { return text };
        // A line that is shown beside the expected one needs no turns around it.
        if finding.details.printed.is_none() {
            text += &self.last_turns(evidence);
        }
        text.extend(self.replay.advice(evidence.run).iter().map(|advice| row("replay:", advice)));
        text
    }

    fn last_turns(
        &mut self,
        Evidence { run, game, last_turns, lines_before }: &Evidence,
    ) -> String {
        let game = format!("game {game} of test run {run}");
        let lines = last_turns.iter().enumerate();
        let new = lines.filter(|(place, _)| self.printed.insert((*run, lines_before + place)));
        let lines = Vec::from_iter(new.map(|(_, line)| format!("    | {line}\n")));
        let heading = match lines.len() {
            _ if last_turns.is_empty() => format!("In {game}, before it prints anything."),
            0 => format!("In {game}, in the lines shown above."),
            new if new == last_turns.len() => format!("In {game}:"),
            _ => format!("In {game}, next to the lines shown above:"),
        };
        format!("  {heading}\n{}", lines.concat())
    }
}
