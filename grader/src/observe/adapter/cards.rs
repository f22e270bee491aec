//! The submission's `struct card`, and what the values in it mean.

use gofish::{Card, CardSet, Rank, Suit};

use super::{
    alphabet::Alphabet,
    value::{Field, Slot},
};
use crate::observe::{
    build::declarations::Declarations,
    probe::{Error, Memory, Probe},
};

#[derive(Clone, Debug)]
pub struct CardLayout {
    pub key: String,
    pub size: usize,
    /// Each member that could be the rank or the suit.
    fields: Vec<Field>,
    pub rank: Field,
    pub suit: Field,
    pub ranks: Alphabet,
    pub suits: Alphabet,
}

/// Each choice of a rank and a suit, the likeliest by their types first. The template has a letter
/// for the suit, and after it room for two for the rank.
fn pairs(fields: &[Field]) -> Vec<(&Field, &Field)> {
    let enumerators = |field: &Field| match &field.slot {
        Slot::Number(integer) => integer.enumerators.len(),
        Slot::Letters(_) | Slot::Text => 0,
    };
    let all = fields.iter().flat_map(|rank| fields.iter().map(move |suit| (rank, suit)));
    let mut pairs = Vec::from_iter(all.filter(|(rank, suit)| rank.offset != suit.offset));
    pairs.sort_by_key(|(rank, suit)| {
        let are_enumerated =
            enumerators(rank) >= Rank::COUNT || (4..=6).contains(&enumerators(suit));
        (
            !are_enumerated,
            !matches!(rank.slot, Slot::Letters(2 | 3)),
            !suit.slot.is_lettered(),
            !rank.slot.is_lettered(),
            suit.offset,
        )
    });
    pairs
}

impl CardLayout {
    /// What a card may be like where there is no deck to learn from, the likeliest first.
    pub fn guesses(declarations: &Declarations, key: &str) -> Vec<CardLayout> {
        let definition = &declarations.structs[key];
        let fields = Vec::from_iter(definition.members.iter().filter_map(Field::of));
        let mut guesses = Vec::new();
        for (rank, suit) in pairs(&fields).into_iter().take(2) {
            guesses.extend(Alphabet::guess_ranks(&rank.slot).into_iter().map(|ranks| CardLayout {
                key: key.to_owned(),
                size: definition.size,
                fields: fields.clone(),
                rank: rank.clone(),
                suit: suit.clone(),
                ranks,
                suits: Alphabet::guess_suits(&suit.slot),
            }));
        }
        guesses
    }

    /// The layouts that find the most cards at these addresses; none unless they are most of a deck.
    pub fn learn(&self, memory: &Memory, deck: &[u64]) -> Vec<CardLayout> {
        let values =
            |field: &Field| Vec::from_iter(deck.iter().filter_map(|&at| field.read(memory, at)));
        let mut layouts = Vec::new();
        for (rank, suit) in pairs(&self.fields) {
            let Some(suits) = Alphabet::learn_suits(&values(suit), &suit.slot) else { continue };
            layouts.extend(Alphabet::learn_ranks(&values(rank), &rank.slot).into_iter().map(
                |ranks| CardLayout {
                    rank: rank.clone(),
                    suit: suit.clone(),
                    ranks,
                    suits: suits.clone(),
                    ..self.clone()
                },
            ));
        }
        let most = layouts.iter().map(|layout| layout.cards_among(memory, deck).len()).max();
        layouts.retain(|layout| Some(layout.cards_among(memory, deck).len()) == most);
        layouts
    }

    pub fn cards_among(&self, memory: &Memory, addresses: &[u64]) -> CardSet {
        addresses.iter().filter_map(|&address| self.read(memory, address)).collect()
    }

    /// `None` if what lies there is no card.
    pub fn read(&self, memory: &Memory, address: u64) -> Option<Card> {
        let rank = self.ranks.index_of(&self.rank.read(memory, address)?)?;
        let suit = self.suits.index_of(&self.suit.read(memory, address)?)?;
        Some(Card::new(Rank::from_index(rank)?, Suit::ALL[suit]))
    }

    /// The bytes of a card that has nothing but its rank and suit.
    pub fn encode(&self, probe: &mut Probe, card: Card) -> Result<Vec<u8>, Error> {
        let mut bytes = vec![0; self.size];
        let rank = (&self.rank, self.ranks.value(card.rank().index()));
        let suit = (&self.suit, self.suits.value(card.suit() as usize));
        for (field, value) in [rank, suit] {
            let encoded = field.slot.encode(probe, value)?;
            bytes[field.offset as usize..][..encoded.len()].copy_from_slice(&encoded);
        }
        Ok(bytes)
    }

    /// Whether the suits in memory say which they are, as bare numbers do not.
    pub fn names_its_suits(&self) -> bool {
        self.suits.names_its_suits(&self.suit.slot)
    }
}
