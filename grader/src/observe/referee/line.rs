//! What a line of a game's output says, however it is indented, spaced or punctuated.

use gofish::{Card, Rank, Seat, Suit};

#[derive(Clone, Debug, PartialEq)]
pub enum Line {
    Shuffling,
    /// Each card, and how its rank was written.
    Hand(Seat, Vec<(Card, String)>),
    Books(Seat, Vec<Rank>),
    /// With the rank, where the computer's follows it.
    Prompt(Seat, Option<Rank>),
    Error,
    HasNo(Seat, Option<Rank>),
    Has(Seat, Vec<Card>),
    /// With who draws, and the card if it is shown.
    GoFish(Option<Seat>, Option<Card>),
    Booked(Seat, Option<Rank>),
    AnotherTurn,
    NextTurn(Seat),
    /// With the score, if there is one.
    Wins(Option<Seat>, Option<(usize, usize)>),
    PlayAgain,
}

impl Line {
    /// It tells what came of an ask.
    pub fn is_an_outcome(&self) -> bool {
        matches!(self, Line::Has(..) | Line::HasNo(..) | Line::GoFish(..))
    }
}

/// Without the escape sequences that colour it or clear the screen.
pub fn uncoloured(text: &str) -> impl Iterator<Item = char> {
    let mut is_in_a_sequence = false;
    text.chars().filter(move |&c| {
        let is_text = !is_in_a_sequence && c != '\x1b';
        is_in_a_sequence = !is_text && !c.is_ascii_alphabetic();
        is_text
    })
}

/// Lower-case words, without colour codes and control characters.
pub fn words(text: &str) -> Vec<String> {
    let mut plain = String::with_capacity(text.len());
    for c in uncoloured(text) {
        match c {
            '\0' => {}
            '♣' | '♦' | '♥' | '♠' => plain.extend(Suit::from_char(c).map(Suit::letter)),
            _ => plain.push(if c.is_ascii_alphanumeric() { c } else { ' ' }),
        }
    }
    plain.make_ascii_lowercase();
    plain.replace("player", " player ").split_whitespace().map(str::to_owned).collect()
}

/// The rank that `text` starts with, and the rest.
fn split_rank(text: &str) -> Option<(Rank, &str)> {
    match ["10", "01", "1", "0", "x"].iter().find_map(|ten| text.strip_prefix(ten)) {
        Some(rest) => Some((Rank::TEN, rest)),
        None => Some((Rank::from_letter(text.chars().next()?)?, &text[1..])),
    }
}

fn rank(word: Option<&&str>) -> Option<Rank> {
    split_rank(word?).filter(|(_, rest)| rest.is_empty()).map(|(rank, _)| rank)
}

/// The cards that make up all of `text`, each with its rank as written.
fn whole_cards(mut text: &str) -> Option<Vec<(Card, String)>> {
    let mut cards = Vec::new();
    while !text.is_empty() {
        let (rank, rest) = split_rank(text)?;
        let suit = Suit::from_char(rest.chars().next()?)?;
        cards.push((Card::new(rank, suit), text[..text.len() - rest.len()].to_uppercase()));
        text = &rest[1..];
    }
    Some(cards)
}

/// The cards at the start of `words`. A rank and its suit may stand apart.
fn cards(mut words: &[&str]) -> Vec<(Card, String)> {
    let mut cards = Vec::new();
    loop {
        let starting = |count: usize| Some((whole_cards(&words.get(..count)?.concat())?, count));
        let apart = || {
            (2..=3)
                .filter(|&count| words.iter().take(count).all(|word| word.len() <= 2))
                .find_map(starting)
        };
        match (words.first(), starting(1).or_else(apart)) {
            (Some(&"and"), _) => words = &words[1..],
            (Some(_), Some((found, count))) => {
                cards.extend(found);
                words = &words[count..];
            }
            _ => return cards,
        }
    }
}

/// Each word of `text` that can only be a card, such as `7D`, whatever stands around it.
pub fn cards_named(text: &str) -> impl Iterator<Item = Card> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '\'');
    let capitals =
        words.filter(|word| word.len() <= 3 && !word.contains(|c: char| c.is_lowercase()));
    capitals.filter_map(|word| Some(whole_cards(&word.to_lowercase())?.pop()?.0))
}

/// Each rank that `text` names, alone, in a word such as `King`, or in a card either way round.
pub fn ranks_named(text: &str) -> Vec<Rank> {
    let words = words(text);
    let is_a_suit =
        |text: &str| text.len() == 1 && text.chars().all(|c| Suit::from_char(c).is_some());
    let in_a_word = |word: &str| match split_rank(word) {
        Some((rank, rest)) if rest.is_empty() || is_a_suit(rest) => Some(rank),
        _ if is_a_suit(&word[..1]) && word.len() <= 3 => rank(Some(&&word[1..])),
        _ => word.parse().ok(),
    };
    let is_a_seat = |place: usize| place > 0 && words[place - 1] == "player";
    (0..words.len())
        .filter(|&place| !is_a_seat(place))
        .filter_map(|place| in_a_word(&words[place]))
        .collect()
}

/// A `0` on its own is an unused slot.
fn books(words: &[&str]) -> Vec<Rank> {
    let mut ranks = Vec::new();
    for mut text in words.iter().copied().filter(|word| !["empty", "none"].contains(word)) {
        while let Some((rank, rest)) = split_rank(text) {
            ranks.extend((&text[..text.len() - rest.len()] != "0").then_some(rank));
            text = rest;
        }
    }
    ranks
}

/// A hand's cards may stand on a line of their own, below its heading.
pub fn parse_all(text: &str) -> Vec<Line> {
    let mut lines = Vec::new();
    for text in text.lines() {
        match (parse(text), lines.last_mut()) {
            (Some(line), _) => lines.push(line),
            (None, Some(Line::Hand(_, held))) if held.is_empty() => {
                *held = cards(&Vec::from_iter(words(text).iter().map(String::as_str)));
            }
            (None, _) => {}
        }
    }
    lines
}

pub fn parse(text: &str) -> Option<Line> {
    let words = words(text);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let has = |word| words.contains(&word);
    let after =
        |word| words.iter().position(|&other| other == word).map(|place| &words[place + 1..]);
    let (seat, rest) = match after("player") {
        Some(["1", rest @ ..]) => (Some(Seat::FIRST), rest),
        Some(["2", rest @ ..]) => (Some(Seat::SECOND), rest),
        _ => (None, &words[..]),
    };
    let plain =
        |cards: Vec<(Card, String)>| cards.into_iter().map(|(card, _)| card).collect::<Vec<_>>();
    Some(match (seat, rest.strip_prefix(&["s"]).unwrap_or(rest)) {
        _ if has("error") => Line::Error,
        _ if has("shuffling") => Line::Shuffling,
        _ if after("play").is_some_and(|rest| rest.starts_with(&["again"])) => Line::PlayAgain,
        (_, ["hand", "is" | "empty", ..]) => return None,
        (Some(seat), ["hand", rest @ ..]) if rest.is_empty() || !cards(rest).is_empty() => {
            Line::Hand(seat, cards(rest))
        }
        (Some(seat), ["hand", ..]) if has("none") || has("no") || has("empty") => {
            Line::Hand(seat, Vec::new())
        }
        (Some(seat), ["books", rest @ ..])
            if !text.contains(['\'', '’']) || words.get(2) != Some(&"s") =>
        {
            Line::Booked(seat, rank(rest.first()))
        }
        (Some(seat), ["book" | "books", rest @ ..]) => Line::Books(seat, books(rest)),
        (Some(seat), ["turn", ..]) if has("rank") => {
            Line::Prompt(seat, rank(after("rank")?.first()))
        }
        (Some(seat), ["turn", ..]) => Line::NextTurn(seat),
        (Some(seat), ["has", "no", rest @ ..])
            if rest.first().is_none_or(|word| !["cards", "more", "card"].contains(word)) =>
        {
            Line::HasNo(seat, rank(rest.first().map(|word| word.trim_end_matches('s')).as_ref()))
        }
        (Some(seat), ["has", rest @ ..]) if !cards(rest).is_empty() => {
            Line::Has(seat, plain(cards(rest)))
        }
        _ if (has("fish") || has("gofish")) && has("draws") => {
            Line::GoFish(seat, plain(cards(after("draws")?)).pop())
        }
        _ if has("another") && has("turn") => Line::AnotherTurn,
        _ if has("wins") || has("win") || has("won") => {
            let numbers: Vec<usize> = rest.iter().filter_map(|word| word.parse().ok()).collect();
            Line::Wins(seat, numbers.first().copied().zip(numbers.get(1).copied()))
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spacing_commas_colour_and_spelling_make_no_difference() {
        for text in [
            "    - Player 2 has 10D, 9H",
            "\t-Player2 has TD 9H",
            "player 2 has 1\0D,9\0H",
            "\x1b[1mPlayer 2 has 01♦ and 9 H",
        ] {
            assert_eq!(
                parse(text),
                Some(Line::Has(Seat::SECOND, vec!["TD".parse().unwrap(), "9H".parse().unwrap()])),
                "{text:?}"
            );
        }
        assert_eq!(
            parse("Player 1's Book - 10 3 0 0"),
            Some(Line::Books(Seat::FIRST, vec![Rank::TEN, Rank::THREE]))
        );
        assert_eq!(
            parse("Player 1's Books: KX"),
            Some(Line::Books(Seat::FIRST, vec![Rank::KING, Rank::TEN]))
        );
        assert_eq!(parse("- Player 1 books X"), Some(Line::Booked(Seat::FIRST, Some(Rank::TEN))));
        assert_eq!(
            parse("- Go Fish, Player 2 draws a card"),
            Some(Line::GoFish(Some(Seat::SECOND), None))
        );
        assert_eq!(parse("- Player 1 has no cards, draws 7D"), None);
    }

    #[test]
    fn words_are_not_taken_for_cards() {
        for text in ["Go Fish, Player 2 draws the card", "Go Fish, Player 2 draws a deck card"] {
            assert_eq!(parse(text), Some(Line::GoFish(Some(Seat::SECOND), None)), "{text}");
        }
        let named: Vec<Card> = cards_named("as 7D has no 10s, no 5's and 10H!").collect();
        assert_eq!(named, ["7D".parse().unwrap(), "10H".parse().unwrap()]);
    }
}
