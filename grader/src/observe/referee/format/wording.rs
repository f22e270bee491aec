//! Lines that can be read and are not quite the sample's. They cost nothing, and each kind gets a warning.

use std::mem::{Discriminant, discriminant};

use gofish::{Card, Rank, Seat};

use crate::{
    observe::referee::{
        line::{self, Line},
        quoting::plain,
    },
    rubric::{Check, Details, Observation, Verdict, first_difference},
};

const MOST_WARNINGS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Stray,
    Ten,
    Of(Discriminant<Line>),
}

#[derive(Default)]
pub struct Wording {
    warnings: Vec<(Kind, Observation)>,
}

fn list<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(separator)
}

/// The line as the sample would have it, and the check that it belongs to.
fn in_the_sample(line: &Line, printed: &str) -> Option<(Check, String)> {
    let rank = |rank: &Option<Rank>| rank.map_or(String::new(), |rank| rank.to_string());
    let card = |card: &Option<Card>| card.map_or("a card".to_owned(), |card| card.to_string());
    let outcome = |text: String| (Check::OutcomeText, format!("- {text}"));
    Some(match line {
        Line::Shuffling => (Check::OpeningText, "Shuffling deck...".to_owned()),
        Line::Hand(seat, cards) => (
            Check::TableText,
            format!("{seat}'s Hand - {}", list(cards.iter().map(|card| card.0), " ")),
        ),
        Line::Books(seat, ranks) => {
            (Check::TableText, format!("{seat}'s Book - {}", list(ranks, " ")))
        }
        Line::Prompt(seat, asked) => {
            (Check::PromptText, format!("{seat}'s turn, enter a Rank: {}", rank(asked)))
        }
        Line::Error => (Check::ErrorText, super::super::answers::ERROR.to_owned()),
        Line::HasNo(seat, asked) => outcome(format!("{seat} has no {}'s", rank(asked))),
        Line::Has(seat, cards) => outcome(format!("{seat} has {}", list(cards, ", "))),
        Line::GoFish(seat, drawn) => {
            outcome(format!("Go Fish, {} draws {}", (*seat)?, card(drawn)))
        }
        Line::Booked(seat, laid) => outcome(format!("{seat} books {}", rank(laid))),
        Line::AnotherTurn => {
            let seat = if printed.contains('2') { Seat::SECOND } else { Seat::FIRST };
            outcome(format!("{seat} gets another turn"))
        }
        Line::NextTurn(seat) => outcome(format!("{seat}'s turn")),
        Line::Wins(seat, score) => {
            let (first, second) = (*score)?;
            (Check::EndingText, format!("{} Wins! {first}-{second}", (*seat)?))
        }
        Line::PlayAgain => (Check::EndingText, "Do you want to play again [Y/N]:".to_owned()),
    })
}

/// The sample does not say what is printed about an empty hand or deck. A short line is an answer, or a rule.
fn is_stray(printed: &str) -> bool {
    let words = line::words(printed);
    let has = |word: &str| words.iter().any(|other| other == word);
    let is_about_running_out = has("empty") || (has("cards") && ["no", "out"].into_iter().any(has));
    let is_a_hand = !words.is_empty() && line::cards_named(printed).count() == words.len();
    !words.is_empty() && !is_about_running_out && !is_a_hand
}

impl Wording {
    /// `text` is of turns that kept the rules. `answers` are all that was typed in them.
    pub fn check(&mut self, text: &str, answers: &[String]) {
        for printed in text.lines().map(plain) {
            if self.warnings.len() == MOST_WARNINGS {
                return;
            }
            match line::parse(&printed) {
                // The typed answer follows the prompt on its line.
                Some(line @ (Line::Prompt(Seat::FIRST, _) | Line::PlayAgain)) => {
                    let line = if line == Line::PlayAgain {
                        line
                    } else {
                        Line::Prompt(Seat::FIRST, None)
                    };
                    let is_typed = |(_, last): &(&str, &str)| {
                        answers.iter().any(|answer| answer == last.trim())
                    };
                    let prompt = printed
                        .rsplit_once(':')
                        .filter(is_typed)
                        .map(|(prompt, _)| format!("{prompt}:"));
                    prompt.inspect(|prompt| self.compare(&line, prompt));
                }
                // A prompt in other words starts as this line does, and has an error of its own.
                Some(Line::NextTurn(_)) if line::words(&printed).len() > 4 => {}
                Some(line) => self.compare(&line, &printed),
                None if is_stray(&printed) && !answers.contains(&printed) => self.stray(printed),
                None => {}
            }
        }
    }

    fn stray(&mut self, printed: String) {
        let summary = "the game prints text that the sample does not have";
        let message = format!("{summary}: \"{printed}\"");
        let details = Details {
            summary: Some(summary.to_owned()),
            printed: Some(printed),
            help: Some("If it is for debugging, take it out before you hand in.".to_owned()),
            ..Details::default()
        };
        self.warn(Kind::Stray, Check::OutcomeText, message, details);
    }

    fn compare(&mut self, line: &Line, printed: &str) {
        let Some((check, expected)) = in_the_sample(line, printed) else { return };
        if first_difference(&expected, printed).is_none() {
            return;
        }
        // Text that is printed without a newline runs into the next line, which is not at fault.
        let splits = printed.char_indices().map(|(place, _)| printed.split_at(place));
        let mut before_the_line =
            splits.filter(|(_, rest)| first_difference(&expected, rest).is_none());
        if let Some((stray, _)) =
            before_the_line.next().filter(|(text, _)| !line::words(text).is_empty())
        {
            return self.stray(stray.trim().to_owned());
        }
        let is_a_ten =
            |ten: &&str| first_difference(&expected.replace("10", ten), printed).is_none();
        let (kind, summary) = match ["T", "X", "1", "0", "01"].into_iter().find(is_a_ten) {
            Some(ten) => {
                (Kind::Ten, format!("the game shows a ten as {ten}, and the sample shows it as 10"))
            }
            None => (
                Kind::Of(discriminant(line)),
                "a line of the game differs from the sample".to_owned(),
            ),
        };
        let expected = expected.trim_end().to_owned();
        let message = format!("{summary}: it prints \"{printed}\" in place of \"{expected}\"");
        let (summary, expected, printed) =
            (Some(summary), Some(expected), Some(printed.to_owned()));
        self.warn(
            kind,
            check,
            message,
            Details { summary, expected, printed, ..Details::default() },
        );
    }

    fn warn(&mut self, kind: Kind, check: Check, message: String, details: Details) {
        if self.warnings.iter().all(|(known, _)| *known != kind) {
            self.warnings.push((
                kind,
                Observation { details, ..Observation::new(check, Verdict::Remark, message) },
            ));
        }
    }

    /// Less those that `seen` has already told of: a check that has failed needs no warning too.
    pub fn observations(self, seen: &[Observation]) -> Vec<Observation> {
        let failures = || seen.iter().filter(|it| it.verdict == Verdict::Failed);
        let has_other_words = failures().any(|it| it.checks[0] >= Check::OpeningText);
        let is_news = |(kind, warning): &(Kind, Observation)| match kind {
            Kind::Stray => !has_other_words,
            Kind::Ten => true,
            Kind::Of(_) => failures().all(|it| it.checks != warning.checks),
        };
        self.warnings.into_iter().filter(is_news).map(|(_, warning)| warning).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn warnings(text: &str) -> Vec<String> {
        let mut wording = Wording::default();
        wording.check(text, &["5", "4", "3", "N"].map(str::to_owned));
        wording.observations(&[]).into_iter().filter_map(|it| it.details.printed).collect()
    }

    #[test]
    fn the_sample_gets_no_warning_and_each_departure_gets_one() {
        assert_eq!(
            warnings(include_str!("../../../../../tests/fixtures/sample-turns.txt")),
            [""; 0]
        );
        let departures = [
            "- Go fish, Player 1 draws 7D",
            "Player 1's Hand - 2C TD",
            "here 2",
            "Player 1's turn, enter a rank:",
        ];
        assert_eq!(
            warnings(&format!("{} 5\n- Player 2 has TC\nhere 3", departures.join("\n"))),
            departures
        );
    }

    #[test]
    fn a_right_line_is_not_blamed_for_what_runs_into_it_or_looks_like_it() {
        assert_eq!(warnings("here    - Player 1 gets another turn"), ["here"]);
        assert_eq!(warnings("DEBUG 38Player 1's turn, enter a Rank: 5"), ["DEBUG 38"]);
        assert_eq!(warnings("Player 1's turn, enter a card: 5"), [""; 0]);
    }
}
