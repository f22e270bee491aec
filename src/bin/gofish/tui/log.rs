//! A game's events as sentences, for one viewer.

use gofish::{Card, CardSet, EndReason, Event, Seat, frontend::name::fit};

use super::{party::Party, score::feats};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Plain,
    Book,
    Milestone,
}

pub struct Entry {
    pub text: String,
    pub tone: Tone,
    /// The number of asks made by then, this one included.
    pub ask: usize,
}

fn card_text(card: Card) -> String {
    format!("{}{}", card.rank(), card.suit().pip())
}

fn cards_text(cards: CardSet) -> String {
    cards.iter().map(card_text).collect::<Vec<_>>().join(" ")
}

pub fn ending(reason: EndReason) -> &'static str {
    match reason {
        EndReason::AllBooks => "Every book is made.",
        EndReason::LeaderUncatchable => "Nobody can catch the leader.",
        EndReason::PoolEmpty => "The pool is empty.",
        EndReason::EmptyHand => "A player has run out of cards.",
        _ => "Nobody is finding any cards.",
    }
}

/// With no `viewer`, only what everyone saw. Names are cut to `name_width` columns.
pub fn entries(party: &Party, viewer: Option<Seat>, name_width: usize) -> Vec<Entry> {
    let name = |seat| fit(&party.player(seat).name, name_width);
    let drawn = |card: Option<Card>| card.map_or("a card".to_owned(), card_text);
    let dealt = format!("The cards are dealt, {} each.", party.record.game().rules().hand_size);
    let mut entries = vec![Entry { text: dealt, tone: Tone::Plain, ask: 0 }];
    let (feats, mut ask) = (feats(party), 0);
    for (number, event) in party.record.events().iter().enumerate() {
        let event = viewer.map_or(event.seen_by_all(), |seat| event.seen_by(seat));
        ask += usize::from(matches!(event, Event::Hit { .. } | Event::Missed { .. }));
        let asks = |seat, target, rank: gofish::Rank| {
            format!("{} asks {} for {}", name(seat), name(target), rank.plural())
        };
        let told = match event {
            Event::Hit { seat, target, rank, cards } => Some((
                format!("{} and gets {}.", asks(seat, target, rank), cards_text(cards)),
                Tone::Plain,
            )),
            Event::Missed { seat, target, rank } => {
                Some((format!("{}. Go fish!", asks(seat, target, rank)), Tone::Plain))
            }
            Event::Fished { card, .. } => {
                entries
                    .last_mut()
                    .into_iter()
                    .for_each(|miss| miss.text += &format!(" Draws {}.", drawn(card)));
                None
            }
            Event::Refilled { seat, card } => Some((
                format!("{} has no cards, and draws {}.", name(seat), drawn(card)),
                Tone::Plain,
            )),
            Event::Booked { seat, rank, cards } => Some((
                format!("{} lays down the {}: {}", name(seat), rank.plural(), cards_text(cards)),
                Tone::Book,
            )),
            Event::Ended { reason } => Some((format!("Game over. {}", ending(reason)), Tone::Book)),
            _ => None,
        };
        entries.extend(told.map(|(text, tone)| Entry { text, tone, ask }));
        for feat in feats.iter().filter(|feat| feat.event == number) {
            let points = if party.player(feat.seat).bot.is_none() {
                format!(" +{}", feat.milestone.points())
            } else {
                String::new()
            };
            entries.push(Entry {
                text: format!("★ {} for {}!{points}", feat.milestone.name(), name(feat.seat)),
                tone: Tone::Milestone,
                ask,
            });
        }
    }
    entries
}
