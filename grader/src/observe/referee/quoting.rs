//! Finding the line of a game's output that a finding is about.

use std::mem::discriminant;

use super::line::{Line, parse, uncoloured, words};
use crate::rubric::Details;

/// Characters of a line that a finding quotes.
const LONGEST_QUOTE: usize = 90;

/// A line as a person sees it, without its indentation.
pub fn plain(text: &str) -> String {
    String::from_iter(uncoloured(text).filter(|&c| c != '\0')).trim().to_owned()
}

pub fn quote(text: &str) -> String {
    let text = plain(text);
    let shown: String = text.chars().take(LONGEST_QUOTE).collect();
    format!("\"{shown}{}\"", if shown.len() < text.len() { "..." } else { "" })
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

/// How the text falls short.
pub struct TextMismatch {
    /// As in `expected "Shuffling deck..."; it prints "Dealing"`.
    pub message: String,
    /// The two lines, to be shown one above the other.
    pub details: Details,
}

impl TextMismatch {
    /// `example` is the line that was due, if there is one such.
    pub fn new(message: String, example: Option<&str>, printed: Option<&str>) -> TextMismatch {
        let is_indented = printed.is_some_and(|line| plain(line).starts_with('-'));
        let expected = example.map(|line| format!("{}{line}", if is_indented { "- " } else { "" }));
        TextMismatch {
            message,
            details: Details { expected, printed: printed.map(plain), ..Details::default() },
        }
    }
}

/// How well a printed line can stand for the one that was due, from the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    AnotherKind,
    OwnWords,
    SameKind,
}

/// `example` was due in `text`. Among lines that are equally like it, the one that shares the most words stands for it.
pub fn missing(example: &str, text: &str) -> TextMismatch {
    let due = parse(example);
    let likeness = |line: &str| {
        let shared = shared_words(example, line);
        match (parse(line), &due) {
            (Some(Line::Prompt(seat, _)), Some(Line::Prompt(wanted, _)))
            | (Some(Line::Hand(seat, _)), Some(Line::Hand(wanted, _)))
            | (Some(Line::Books(seat, _)), Some(Line::Books(wanted, _))) => {
                (seat == *wanted).then_some((Likeness::SameKind, shared))
            }
            (Some(other), Some(due)) if discriminant(&other) == discriminant(due) => {
                Some((Likeness::SameKind, shared))
            }
            // Every turn has these, so they are not in the place of another line.
            (Some(Line::Prompt(..) | Line::Hand(..) | Line::Books(..)), _) => None,
            (Some(_), _) => (shared > 1).then_some((Likeness::AnotherKind, shared)),
            (None, _) => (shared > 0).then_some((Likeness::OwnWords, shared)),
        }
    };
    // A line of one word is an answer that was typed.
    let in_other_words =
        Vec::from_iter(text.lines().filter(|line| parse(line).is_none() && words(line).len() > 1));
    let lines = text.lines().rev().filter_map(|line| Some((likeness(line)?, line)));
    let (how, printed) = match (lines.max_by_key(|(likeness, _)| *likeness), &in_other_words[..]) {
        (Some(((Likeness::SameKind, _), line)), _) => ("it prints", Some(line)),
        (Some((_, line)), _) | (None, &[line]) => ("the nearest line is", Some(line)),
        (None, _) => ("it prints no such line", None),
    };
    let quoted = printed.map_or(String::new(), |line| format!(" {}", quote(line)));
    TextMismatch::new(format!("expected \"{example}\"; {how}{quoted}"), Some(example), printed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_right_line_does_not_stand_for_one_that_is_reworded_or_left_out() {
        let turn = "Player 1's turn, enter a Rank: A\n- Player 2 has AC\n- Player 1 has AD\n";
        let blamed = |text: &str| missing("Player 1 gets another turn", text).details.printed;
        assert_eq!(
            blamed(&format!("{turn}- Player 1 goes again\n")).unwrap(),
            "- Player 1 goes again"
        );
        assert_eq!(blamed(turn), None);
    }
}
