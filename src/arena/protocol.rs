//! The lines that a program is sent and answers with. `docs/arena.md` is their manual.

use crate::{Ask, Card, CardSet, Event, Rank, Rule, Rules, Seat, View};

/// The first line.
pub const GREETING: &str = "gofish 1\n";
/// The answer to [`game`].
pub const READY: &str = "ready";

/// The line that begins a game.
pub fn game(rules: &Rules, seat: Seat, seed: u32) -> String {
    let setting = |&rule: &Rule| format!(" {}={}", rule.name(), rules.get(rule));
    let settings: String = Rule::ALL.iter().map(setting).collect();
    format!("game {} {seed}{settings}\n", seat.index())
}

/// The line that tells of an event.
pub fn event(event: Event) -> String {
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
    };
    line + "\n"
}

/// The line that wants an ask.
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

/// A program's side: one game, as the lines so far have told it.
#[derive(Clone, Debug)]
pub struct ParsedGame {
    /// The game's.
    pub rules: Rules,
    /// The program's.
    pub seat: Seat,
    /// For its random choices.
    pub seed: u32,
    /// As the seat saw them, but for the end.
    pub events: Vec<Event>,
}

impl ParsedGame {
    /// From the words after `game`.
    pub fn of_a_new_game(words: &[&str]) -> Option<ParsedGame> {
        let [seat, seed, settings @ ..] = words else { return None };
        let mut rules = Rules::CLASSIC;
        for (name, value) in settings.iter().filter_map(|setting| setting.split_once('=')) {
            if let Some(rule) = Rule::named(name) {
                rules = rules.with(rule, value.parse().ok()?)?;
            }
        }
        rules.check().ok()?;
        let seat = rules.seats().nth(seat.parse().ok()?)?;
        Some(ParsedGame { rules, seat, seed: seed.parse().ok()?, events: Vec::new() })
    }

    /// Adds the event that the words of a line tell of, if any.
    pub fn hear(&mut self, words: &[&str]) {
        self.events.extend(self.event_in(words));
    }

    /// The lines do not say whether a turn was earned or a draw lucky. That follows from the last ask.
    fn event_in(&self, words: &[&str]) -> Option<Event> {
        let seat_at = |place: usize| self.rules.seats().nth(words.get(place)?.parse().ok()?);
        let rank_at = |place: usize| words.get(place)?.parse::<Rank>().ok();
        let cards_from =
            |place| words.iter().skip(place).map_while(|word| word.parse::<Card>().ok());
        let (seat, card) = (seat_at(1)?, cards_from(2).next());
        let last_ask = self.events.iter().rev().find_map(|event| match *event {
            Event::Hit { seat, rank, .. } | Event::Missed { seat, rank, .. } => Some((seat, rank)),
            _ => None,
        });
        Some(match words[0] {
            "dealt" => Event::Dealt { seat, card },
            "turn" => Event::Turn { seat, again: last_ask.is_some_and(|(asker, _)| asker == seat) },
            "refilled" => Event::Refilled { seat, card },
            "hit" => Event::Hit {
                seat,
                target: seat_at(2)?,
                rank: rank_at(3)?,
                cards: cards_from(4).collect(),
            },
            "missed" => Event::Missed { seat, target: seat_at(2)?, rank: rank_at(3)? },
            "fished" => {
                let is_the_rank = card.is_some_and(|card| last_ask == Some((seat, card.rank())));
                Event::Fished {
                    seat,
                    card,
                    lucky: is_the_rank && self.rules.again_after_lucky_draw,
                }
            }
            "booked" => Event::Booked { seat, rank: rank_at(2)?, cards: cards_from(3).collect() },
            _ => return None,
        })
    }
}
