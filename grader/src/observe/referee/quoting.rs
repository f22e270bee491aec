//! Finding the line of a game's output that a finding is about.

use std::mem::discriminant;

use super::line::{Line, parse, uncoloured, words};

/// Characters of a line that a finding quotes.
const LONGEST_QUOTE: usize = 90;

pub fn quote(text: &str) -> String {
    let text = String::from_iter(uncoloured(text));
    let shown: String = text.trim().chars().take(LONGEST_QUOTE).collect();
    format!("\"{shown}{}\"", if shown.len() < text.trim().len() { "..." } else { "" })
}

/// The words of `example` that `line` has too, give or take their endings. `Player 2` is one word.
fn shared_words(example: &str, line: &str) -> usize {
    let stems = |text: &str| {
        let joined = words(text).join(" ").replace("player ", "p");
        Vec::from_iter(
            joined
                .split(' ')
                .filter(|word| word.len() > 1)
                .map(|word| word.trim_end_matches('s').to_owned()),
        )
    };
    let wanted = stems(example);
    stems(line).iter().filter(|stem| wanted.contains(stem)).count()
}

/// Quotes the line of `text` that most likely stands for `example`: one of its kind, or else the one
/// that shares the most words with it.
pub fn instead_of(example: &str, text: &str) -> String {
    let due = parse(example);
    let likeness = |line: &str| {
        let shared = shared_words(example, line);
        match (parse(line), &due) {
            (Some(Line::Prompt(seat, _)), Some(Line::Prompt(wanted, _)))
            | (Some(Line::Hand(seat, _)), Some(Line::Hand(wanted, _)))
            | (Some(Line::Books(seat, _)), Some(Line::Books(wanted, _))) => {
                (seat == *wanted).then_some((true, shared))
            }
            (Some(other), Some(due)) if discriminant(&other) == discriminant(due) => {
                Some((true, shared))
            }
            (Some(_), _) => (shared > 1).then_some((false, shared)),
            (None, _) => (shared > 0).then_some((false, shared)),
        }
    };
    // A line of one word is an answer that was typed.
    let in_other_words =
        Vec::from_iter(text.lines().filter(|line| parse(line).is_none() && words(line).len() > 1));
    let lines = text.lines().rev().filter_map(|line| Some((likeness(line)?, line)));
    match (lines.max_by_key(|(likeness, _)| *likeness), &in_other_words[..]) {
        (Some(((true, _), line)), _) => format!("it prints {}", quote(line)),
        (Some((_, line)), _) | (None, &[line]) => format!("the nearest line is {}", quote(line)),
        (None, _) => "it prints no such line".to_owned(),
    }
}
