//! What a waiting program wants to be told.

use super::line::{self, Line, words};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prompt {
    Rank,
    /// Enter, to go on.
    Pause,
    /// A yes, to start or to go on.
    Consent,
    Name,
    /// A choice from a menu, before any game.
    Menu,
    PlayAgain,
}

/// What is known besides the words.
#[derive(Clone, Copy, Debug, Default)]
pub struct Situation {
    /// `None` for a program that reads its ranks elsewhere.
    pub is_in_user_play: Option<bool>,
    pub is_before_the_deal: bool,
    pub has_begun: bool,
    pub has_seven_books: bool,
}

fn says(text: &str, phrases: &[&str]) -> bool {
    let spaced = format!(" {} ", words(text).join(" "));
    phrases.iter().any(|phrase| spaced.contains(&format!(" {phrase} ")))
}

fn offers_another_game(line: &str) -> bool {
    says(
        line,
        &[
            "play again",
            "restart",
            "rematch",
            "replay",
            "another game",
            "another round",
            "new game",
        ],
    )
}

fn wants_yes_or_no(line: &str) -> bool {
    says(line, &["y n", "y or n", "yes no", "yes or no"])
}

/// Whether the text says that the game is over. A tally of books won so far does not.
pub fn tells_of_an_end(text: &str) -> bool {
    let ends = [
        "game over",
        "game is over",
        "game end",
        "game ends",
        "tie",
        "you lose",
        "you lost",
        "play again",
    ];
    text.lines().any(|line| {
        let is_a_tally = says(line, &["number", "books", "book"]) && !says(line, &["wins"]);
        says(line, &ends) || (matches!(line::parse(line), Some(Line::Wins(..))) && !is_a_tally)
    })
}

fn last_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().rev().filter(|line| !words(line).is_empty()).take(3)
}

impl Prompt {
    /// `text` is the output since the last answer.
    pub fn of(text: &str, situation: Situation) -> Prompt {
        let last = last_lines(text).next().unwrap_or_default();
        let is_a_pause = (says(last, &["continue", "any key"])
            || says(last, &["press enter", "hit enter", "press return"]))
            && !says(last, &["rank"])
            && !wants_yes_or_no(last);
        let is_elsewhere = situation.is_in_user_play == Some(false);
        let may_be_elsewhere = situation.is_in_user_play != Some(true);
        let is_over = situation.has_begun
            && (last_lines(text).any(offers_another_game)
                || tells_of_an_end(text)
                || (situation.has_seven_books && (is_elsewhere || wants_yes_or_no(last))));
        if situation.has_begun && offers_another_game(last) {
            Prompt::PlayAgain
        } else if is_a_pause {
            Prompt::Pause
        } else if is_over && may_be_elsewhere && !says(last, &["rank"]) {
            Prompt::PlayAgain
        } else if wants_yes_or_no(last) {
            Prompt::Consent
        } else if !situation.has_begun && says(last, &["name"]) && !says(last, &["rank"]) {
            Prompt::Name
        } else if situation.is_before_the_deal {
            Prompt::Menu
        } else {
            Prompt::Rank
        }
    }
}

/// Yes and no, as the question in `text` spells them.
pub fn yes_and_no(text: &str) -> [&'static str; 2] {
    let question: String = last_lines(text).collect::<Vec<_>>().join(" ");
    let has =
        |word: &str| question.split(|c: char| !c.is_alphanumeric()).any(|other| other == word);
    if has("Y") {
        ["Y", if has("n") && !has("N") { "n" } else { "N" }]
    } else if has("y") {
        ["y", if has("N") && !has("n") { "N" } else { "n" }]
    } else if says(&question, &["1 for yes", "1 yes", "yes 1"]) {
        ["1", if says(&question, &["2 for no", "2 no", "no 2"]) { "2" } else { "0" }]
    } else if has("yes") && has("no") {
        ["yes", "no"]
    } else {
        ["Y", "N"]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prompt_is_known_by_its_words_and_its_place() {
        let playing = Situation { has_begun: true, ..Situation::default() };
        let won = Situation { has_seven_books: true, is_in_user_play: Some(false), ..playing };
        let in_user_play = Situation { is_in_user_play: Some(true), ..won };
        for (text, situation, prompt) in [
            ("Books you have won: 2\nYour go> ", playing, Prompt::Rank),
            ("Player 1 gets another turn\nGo again: ", playing, Prompt::Rank),
            ("Player 1's turn, enter a Rank: ", in_user_play, Prompt::Rank),
            ("Press Enter to continue...", playing, Prompt::Pause),
            ("Keep going? (y/n)", playing, Prompt::Consent),
            ("Do you want to play again [Y/N]: \n", playing, Prompt::PlayAgain),
            ("One more? ", won, Prompt::PlayAgain),
            ("The first to seven books wins.\nYour name: ", Situation::default(), Prompt::Name),
        ] {
            assert_eq!(Prompt::of(text, situation), prompt, "{text}");
        }
    }

    #[test]
    fn yes_is_typed_as_it_is_asked_for() {
        assert_eq!(yes_and_no("Restart? [y/n]: "), ["y", "n"]);
        assert_eq!(yes_and_no("Again? Enter Y/y"), ["Y", "N"]);
        assert_eq!(yes_and_no("Again (1 for yes, 0 for no)?"), ["1", "0"]);
    }
}
