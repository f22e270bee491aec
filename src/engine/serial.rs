//! The serde forms of the types that cannot derive theirs. Reading checks every value.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{
    Card, CardSet, Deck, EndReason, Knowledge, Preset, Rank, RankSet, RecordedGame, Rules, Seat,
};

/// Sends a type as the text that it prints and parses.
macro_rules! as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use as_text;

as_text!(Card);
as_text!(Rank);
as_text!(Preset);

/// Sends a set as a list, lowest first.
macro_rules! as_list {
    ($set:ty, $member:ty) => {
        impl Serialize for $set {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                // Some formats must know the length beforehand.
                self.iter().collect::<Vec<_>>().serialize(out)
            }
        }

        impl<'de> Deserialize<'de> for $set {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                Ok(Vec::<$member>::deserialize(input)?.into_iter().collect())
            }
        }
    };
}

as_list!(CardSet, Card);
as_list!(RankSet, Rank);

impl Serialize for Seat {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(out)
    }
}

impl<'de> Deserialize<'de> for Seat {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Seat, D::Error> {
        Seat::from_index(u8::deserialize(input)?.into())
            .ok_or_else(|| D::Error::custom("a seat is a number from 0 to 5"))
    }
}

impl Serialize for Deck {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.cards()[..].serialize(out)
    }
}

impl<'de> Deserialize<'de> for Deck {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Deck, D::Error> {
        let cards = Vec::<Card>::deserialize(input)?;
        if cards.len() != Card::COUNT {
            return Err(D::Error::invalid_length(cards.len(), &"52 cards"));
        }
        Deck::starting_with(&cards).map_err(D::Error::custom)
    }
}

impl Serialize for RecordedGame {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.to_bytes().serialize(out)
    }
}

impl<'de> Deserialize<'de> for RecordedGame {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<RecordedGame, D::Error> {
        RecordedGame::from_bytes(&Vec::<u8>::deserialize(input)?).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct SentKnowledge {
    rules: Rules,
    seat: Seat,
    hand: CardSet,
    hand_sizes: [usize; Seat::MAX],
    books: [CardSet; Seat::MAX],
    pool: usize,
    mover: Seat,
    end: Option<EndReason>,
}

impl Serialize for Knowledge {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let sent = SentKnowledge {
            rules: *self.table.rules(),
            seat: self.seat,
            hand: self.view().hand(),
            hand_sizes: self.table.hands.map(CardSet::len),
            books: self.table.books,
            pool: self.table.pool().len(),
            mover: self.table.mover,
            end: self.table.end,
        };
        sent.serialize(out)
    }
}

impl<'de> Deserialize<'de> for Knowledge {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Knowledge, D::Error> {
        let sent = SentKnowledge::deserialize(input)?;
        sent.rules.check().map_err(D::Error::custom)?;
        let places = sent.hand_sizes.into_iter().chain(sent.books.map(CardSet::len));
        if places.fold(sent.pool, usize::saturating_add) != Card::COUNT
            || sent.hand.len() != sent.hand_sizes[sent.seat.index()]
        {
            return Err(D::Error::custom("the hands, the books and the pool are not one deck"));
        }
        let mut knowledge = Knowledge::new(sent.rules, sent.seat);
        let table = &mut knowledge.table;
        table.hands = sent.hand_sizes.map(CardSet::lowest);
        table.hands[sent.seat.index()] = sent.hand;
        table.books = sent.books;
        table.book_counts = sent.books.map(|laid| (laid.len() / sent.rules.book.cards()) as u8);
        table.set_pool_size(sent.pool);
        table.mover = sent.mover;
        table.end = sent.end;
        Ok(knowledge)
    }
}
