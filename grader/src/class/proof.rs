//! Proving that this machine marks right, on a hand-in whose mark is known.

use std::fs;

use anyhow::{Context, bail};

use crate::{
    class::{Grader, HandIn},
    marking::{Kind, course::Course},
    observe::{build::toolkit::Toolkit, process::Scratch},
    rubric::{Function, Topic},
};

/// One function is enough to need `make`, the compiler, its debug information, and the probe.
const HAND_IN: [(&str, &str); 2] = [
    ("Makefile", "gofish: deck.c\n\tgcc -Wall -o gofish deck.c\n"),
    (
        "deck.c",
        r#"#include <stdio.h>
struct card { char suit; char rank[2]; };
struct deck { struct card list[52]; int top_card; } deck_instance;
size_t deck_size(void) { return 52 - deck_instance.top_card; }
int main(void) { puts("Ready"); return 0; }
"#,
    ),
];

pub fn prove(toolkit: &Toolkit) -> anyhow::Result<()> {
    mark_the_hand_in(toolkit).context(
        "no marks are given, because this machine fails to mark code that is known to be right",
    )
}

fn mark_the_hand_in(toolkit: &Toolkit) -> anyhow::Result<()> {
    let folder = Scratch::new()?;
    for (name, content) in HAND_IN {
        fs::write(folder.path().join(name), content)?;
    }
    let topics = [Topic::Make, Topic::Function(Function::DeckSize)];
    let course = &Course::default();
    let grader = Grader {
        toolkit,
        topics: &topics,
        course,
        gradebook_points: None,
        cache: None,
        needs_the_games: false,
        needs_the_source: false,
        progress: &|_| {},
    };
    let marks = grader.grade(&HandIn::at(folder.path()))?.0.marks;
    let failures = marks.findings.iter().filter(|finding| finding.kind != Kind::Warning);
    match marks.error.iter().chain(failures.map(|finding| &finding.message)).next() {
        Some(problem) => bail!("{problem}"),
        None => Ok(()),
    }
}
