use serde::{Deserialize, Serialize};

use crate::{CardSet, Seat, Suit};

/// A sentence. Its names and cards stand apart, so that a front end can shorten, colour or speak them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Line {
    /// Its parts, with their own spaces.
    pub phrases: Vec<Phrase>,
    /// How much it matters.
    pub tone: Tone,
}

/// Part of a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Phrase {
    /// Words of our own.
    Text(String),
    /// The name of whoever sits here.
    Name(Seat),
    /// Cards, face up.
    Cards(CardSet),
}

/// The kind of news that a line brings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Tone {
    /// An ask or a draw.
    #[default]
    Plain,
    /// A book, or the end.
    Book,
    /// A feat.
    Milestone,
}

impl Line {
    /// As plain text, with the names that `name` gives.
    pub fn text(&self, name: impl Fn(Seat) -> String) -> String {
        self.spelt(name, Suit::pip)
    }

    /// As [`text`](Self::text), but with a letter for each suit, as in `10H`.
    pub fn text_with_letters(&self, name: impl Fn(Seat) -> String) -> String {
        self.spelt(name, Suit::letter)
    }

    fn spelt(&self, name: impl Fn(Seat) -> String, suit: fn(Suit) -> char) -> String {
        let text = |phrase: &Phrase| match phrase {
            Phrase::Text(text) => text.clone(),
            Phrase::Name(seat) => name(*seat),
            Phrase::Cards(cards) => {
                let faces =
                    cards.iter().map(|card| format!("{}{}", card.rank(), suit(card.suit())));
                faces.collect::<Vec<_>>().join(" ")
            }
        };
        self.phrases.iter().map(text).collect()
    }

    pub(super) fn then(mut self, rest: Line) -> Line {
        self.phrases.extend(rest.phrases);
        self
    }

    pub(super) fn in_tone(self, tone: Tone) -> Line {
        Line { tone, ..self }
    }
}

/// A plain [`Line`] of texts, seats and cards.
macro_rules! sentence {
    ($($phrase:expr),+ $(,)?) => {
        $crate::table::Line {
            phrases: vec![$($crate::table::Phrase::from($phrase)),+],
            tone: $crate::table::Tone::Plain,
        }
    };
}
pub(super) use sentence;

impl From<&str> for Phrase {
    fn from(text: &str) -> Phrase {
        Phrase::Text(text.to_owned())
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Phrase {
        Phrase::Text(text)
    }
}

impl From<Seat> for Phrase {
    fn from(seat: Seat) -> Phrase {
        Phrase::Name(seat)
    }
}

impl From<CardSet> for Phrase {
    fn from(cards: CardSet) -> Phrase {
        Phrase::Cards(cards)
    }
}
