//! How a rank is written in an argument, a result or a book, which need not be as in a card.

use gofish::Rank;

use super::{
    alphabet::{Alphabet, TENS},
    value::{Slot, Value},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Numbering {
    first: i64,
    starts_at_the_ace: bool,
}

impl Numbering {
    pub const ALL: [Numbering; 5] = [
        Numbering { first: 2, starts_at_the_ace: false },
        Numbering { first: 1, starts_at_the_ace: true },
        Numbering { first: 1, starts_at_the_ace: false },
        Numbering { first: 0, starts_at_the_ace: false },
        Numbering { first: 0, starts_at_the_ace: true },
    ];

    pub fn number(self, rank: Rank) -> i64 {
        self.first + ((rank.index() + usize::from(self.starts_at_the_ace)) % Rank::COUNT) as i64
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notation {
    AsInCards,
    Letters,
    Numbers(Numbering),
}

impl Notation {
    pub fn all() -> impl Iterator<Item = Notation> {
        [Notation::AsInCards, Notation::Letters]
            .into_iter()
            .chain(Numbering::ALL.map(Notation::Numbers))
    }

    /// The notations that a function with ranks in `slot` may use. Where cards and slot both hold letters,
    /// numbers are too far-fetched.
    pub fn candidates(slot: &Slot, cards: &Alphabet) -> Vec<Notation> {
        let cards_hold_numbers = matches!(cards.value(0), Value::Number(0..=14));
        let may_be_numbers =
            matches!(slot, Slot::Number(_)) && (cards_hold_numbers || !slot.is_lettered());
        let sample = |notation: Notation| {
            [Rank::FIVE, Rank::KING, Rank::ACE].map(|rank| notation.write(rank, slot, cards))
        };
        let mut candidates: Vec<Notation> = Vec::new();
        for notation in Notation::all() {
            let is_possible = may_be_numbers || !matches!(notation, Notation::Numbers(_));
            if is_possible && candidates.iter().all(|&known| sample(known) != sample(notation)) {
                candidates.push(notation);
            }
        }
        candidates
    }

    /// The values that may stand for `rank`, the likeliest first. Only ten has more than one.
    pub fn write(self, rank: Rank, slot: &Slot, cards: &Alphabet) -> Vec<Value> {
        let mut values = match self {
            Notation::Numbers(numbering) => return vec![Value::Number(numbering.number(rank))],
            Notation::AsInCards => vec![cards.value(rank.index()).converted(slot)],
            Notation::Letters => vec![Value::text(rank.symbol()).converted(slot)],
        };
        if rank == Rank::TEN {
            for ten in TENS.iter().chain(&["t", "x", ":", "\n"]) {
                let value = Value::text(ten).converted(slot);
                if !values.contains(&value) {
                    values.push(value);
                }
            }
        }
        values
    }

    pub fn read(self, value: &Value, slot: &Slot, cards: &Alphabet) -> Option<Rank> {
        let spellings = |rank| self.write(rank, slot, cards);
        // A text may be the start of a card's field, with anything after it.
        let starts_alike = |own: &Value| match (own, value) {
            (Value::Text(own), Value::Text(text)) => !own.is_empty() && own.first() == text.first(),
            _ => false,
        };
        Rank::all()
            .find(|&rank| spellings(rank)[0] == *value)
            .or_else(|| spellings(Rank::TEN).contains(value).then_some(Rank::TEN))
            .or_else(|| Rank::all().find(|&rank| starts_alike(&spellings(rank)[0])))
    }

    /// Whether `value` is `rank` in some notation.
    pub fn may_name(value: &Value, rank: Rank, slot: &Slot, cards: &Alphabet) -> bool {
        // A text may go on after the rank, as a list of the book's four cards does.
        let starts_with_a_ten = matches!(value, Value::Text(text) if TENS.iter().any(|ten| text.starts_with(ten.as_bytes())));
        (rank == Rank::TEN && starts_with_a_ten)
            || Notation::all().any(|notation| notation.read(value, slot, cards) == Some(rank))
    }
}
