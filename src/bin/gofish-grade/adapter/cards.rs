//! The submission's `struct card`.

use gofish::{Card, Rank, Suit};

use super::{alphabet::Alphabet, value::Field};
use crate::{
    build::declarations::{Declarations, Named},
    probe::{Memory, Probe, Trouble},
};

#[derive(Clone, Debug)]
pub struct CardLayout {
    pub key: String,
    pub size: usize,
    pub rank: Field,
    pub suit: Field,
}

/// What the values in a card mean.
#[derive(Clone, Debug, PartialEq)]
pub struct Spelling {
    pub ranks: Alphabet,
    pub suits: Alphabet,
}

impl CardLayout {
    pub fn find(declarations: &Declarations) -> Option<CardLayout> {
        let has_a_suit =
            |members: &[Named]| members.iter().any(|member| member.mentions(&["suit"]));
        let key = declarations.struct_named("card").or_else(|| {
            let mut structs = declarations.structs.iter();
            structs
                .find(|(_, definition)| has_a_suit(&definition.members))
                .map(|(key, _)| key.as_str())
        })?;
        let definition = &declarations.structs[key];
        let fields = || definition.members.iter().filter(|member| Field::of(member).is_some());
        let named = |words: &[&str]| fields().find(|member| member.mentions(words));
        let other_than = |known: &Named| fields().find(|member| member.name != known.name);

        let rank = named(&["rank"]).or_else(|| named(&["face", "val", "num"]));
        let suit = named(&["suit"]).or_else(|| other_than(rank?))?;
        let rank = rank.or_else(|| other_than(suit))?;
        Some(CardLayout {
            key: key.to_owned(),
            size: definition.size,
            rank: Field::of(rank)?,
            suit: Field::of(suit)?,
        })
    }

    /// The spellings that fit the cards at these addresses; none unless they are most of a deck.
    pub fn learn(&self, memory: &Memory, deck: &[u64]) -> Vec<Spelling> {
        let values =
            |field: &Field| Vec::from_iter(deck.iter().filter_map(|&at| field.read(memory, at)));
        let Some(suits) = Alphabet::learn_suits(&values(&self.suit), &self.suit.slot) else {
            return Vec::new();
        };
        let ranks = Alphabet::learn_ranks(&values(&self.rank), &self.rank.slot);
        ranks.into_iter().map(|ranks| Spelling { ranks, suits: suits.clone() }).collect()
    }

    pub fn guess(&self) -> Vec<Spelling> {
        let suits = Alphabet::guess_suits(&self.suit.slot);
        let ranks = Alphabet::guess_ranks(&self.rank.slot);
        ranks.into_iter().map(|ranks| Spelling { ranks, suits: suits.clone() }).collect()
    }

    /// `None` if what lies there is no card.
    pub fn read(&self, memory: &Memory, address: u64, spelling: &Spelling) -> Option<Card> {
        let rank = spelling.ranks.index_of(&self.rank.read(memory, address)?)?;
        let suit = spelling.suits.index_of(&self.suit.read(memory, address)?)?;
        Some(Card::new(Rank::from_index(rank)?, Suit::ALL[suit]))
    }

    /// The bytes of a card that has nothing but its rank and suit.
    pub fn encode(
        &self,
        probe: &mut Probe<'_>,
        card: Card,
        spelling: &Spelling,
    ) -> Result<Vec<u8>, Trouble> {
        let mut bytes = vec![0; self.size];
        let rank = (&self.rank, spelling.ranks.value(card.rank().index()));
        let suit = (&self.suit, spelling.suits.value(card.suit() as usize));
        for (field, value) in [rank, suit] {
            let encoded = field.slot.encode(probe, value)?;
            bytes[field.offset as usize..][..encoded.len()].copy_from_slice(&encoded);
        }
        Ok(bytes)
    }
}
