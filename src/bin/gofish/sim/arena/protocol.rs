//! The lines that a program is sent and answers with. `docs/arena.md` is their manual.

use gofish::{Ask, Card, CardSet, Event, Rule, Rules, Seat, View};

pub const GREETING: &str = "gofish 1\n";
pub const READY: &str = "ready";

/// Version 1's names for the first rules of [`Rule::ALL`].
const RULE_NAMES: [&str; 9] = [
    "players",
    "hand_size",
    "book_size",
    "again_after_hit",
    "again_after_lucky_draw",
    "again_after_book",
    "pass_to",
    "empty_hand",
    "ending",
];

pub fn game(rules: &Rules, seat: Seat, seed: u32) -> String {
    let setting = |(name, &rule)| format!(" {name}={}", rules.get(rule));
    let settings: String = RULE_NAMES.iter().zip(Rule::ALL).map(setting).collect();
    format!("game {} {seed}{settings}\n", seat.index())
}

/// `None` for an event that version 1 does not have.
pub fn event(event: Event) -> Option<String> {
    let one = |card: Option<Card>| card.map_or("?".to_owned(), |card| card.to_string());
    let all = |cards: CardSet| cards.iter().map(|card| format!(" {card}")).collect::<String>();
    let line = match event {
        Event::Dealt { seat, card } => format!("dealt {} {}", seat.index(), one(card)),
        Event::Turn { seat, .. } => format!("turn {}", seat.index()),
        Event::Refilled { seat, card } => format!("refilled {} {}", seat.index(), one(card)),
        Event::Hit { seat, target, rank, cards } => {
            format!("hit {} {} {rank}{}", seat.index(), target.index(), all(cards))
        }
        Event::Missed { seat, target, rank } => {
            format!("missed {} {} {rank}", seat.index(), target.index())
        }
        Event::Fished { seat, card, .. } => format!("fished {} {}", seat.index(), one(card)),
        Event::Booked { seat, rank, cards } => {
            format!("booked {} {rank}{}", seat.index(), all(cards))
        }
        Event::Ended { .. } => "ended".to_owned(),
        _ => return None,
    };
    Some(line + "\n")
}

pub fn ask(view: View<'_>) -> String {
    let choice = |ask: Ask| format!(" {}:{}", ask.target.index(), ask.rank);
    format!("ask{}\n", view.legal_asks().map(choice).collect::<String>())
}

/// The ask that a line names, as `1:K` or `1 k`.
pub fn answer(line: &str) -> Option<Ask> {
    let (target, rank) = line.split_once([':', ' ', '\t'])?;
    let rank = rank.trim_start_matches([':', ' ', '\t']);
    Some(Ask { target: Seat::from_index(target.parse().ok()?)?, rank: rank.parse().ok()? })
}
