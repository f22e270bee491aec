//! How to play, step by step, so that a front end can put a picture beside each step.

use serde::Serialize;

use super::{
    ScorePart, Voice,
    score::what_earns_points,
    wording::{book_noun, rule_choice},
};
use crate::{BookSize, EmptyHand, Rule, Rules};

/// The rules in words. Each step is one sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Help {
    /// What to ask for.
    pub ask: String,
    /// What follows a hit.
    pub hit: String,
    /// What follows a miss.
    pub miss: String,
    /// What is laid down.
    pub book: String,
    /// The number of cards in that.
    pub book_size: usize,
    /// What earns another turn, if anything does.
    pub again: Option<String>,
    /// When the game ends, and who wins.
    pub end: String,
    /// How to play well.
    pub tip: String,
    /// What each thing is worth in a score.
    pub points: Vec<ScorePart>,
}

impl Help {
    /// For these rules.
    pub fn new(rules: Rules, voice: Voice) -> Help {
        let (book, rank) = (book_noun(rules), voice.rank_noun());
        let reasons = [
            (rules.again_after_hit, "getting cards".to_owned()),
            (rules.again_after_lucky_draw, format!("drawing the {rank} you asked for")),
            (rules.again_after_book, format!("laying a {book}")),
        ];
        let reasons = Vec::from_iter(reasons.into_iter().filter_map(|(on, why)| on.then_some(why)));
        let size = match rules.book {
            BookSize::Four => "Four",
            BookSize::Pair => "Two",
        };
        let ending = rule_choice(rules, Rule::Ending);
        let or_empty = match rules.empty_hand {
            EmptyHand::DrawsOne => "",
            EmptyHand::EndsGame => ", or when a hand is empty",
        };
        Help {
            ask: format!("Ask another player for a {rank} that you hold."),
            hit: "If they have any, you get them all.".to_owned(),
            miss: "If not, \"Go fish\": you draw from the pool.".to_owned(),
            book: format!("{size} {} are a {book}.", voice.alike()),
            book_size: rules.book.cards(),
            again: (!reasons.is_empty())
                .then(|| format!("You go again after {}.", reasons.join(", or "))),
            end: format!("The game ends when {ending}{or_empty}, and the most {book}s win."),
            tip: format!("Listen well: every ask shows a {rank} that the asker holds."),
            points: what_earns_points(rules),
        }
    }
}
