use rand::Rng;

use super::{Card, CardSet, below};

/// All 52 cards in some order, top first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deck([Card; Card::COUNT]);

/// A deck cannot hold a card twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{card} is listed twice")]
pub struct DuplicateCard {
    /// The card.
    pub card: Card,
    /// The place in the list, from 0, where it comes again.
    pub position: usize,
}

impl Deck {
    /// A deck in which every order is as likely as any other.
    #[inline]
    pub fn shuffled<R: Rng + ?Sized>(rng: &mut R) -> Deck {
        let mut deck = Deck::in_order();
        shuffle(&mut deck.0, rng);
        deck
    }

    #[inline]
    pub(crate) fn in_order() -> Deck {
        Deck(std::array::from_fn(|index| Card(index as u8)))
    }

    /// A deck that starts with `top`, with the other cards shuffled underneath.
    pub fn stacked<R: Rng + ?Sized>(top: &[Card], rng: &mut R) -> Result<Deck, DuplicateCard> {
        let mut deck = Deck::starting_with(top)?;
        deck.shuffle_under(top.len(), rng);
        Ok(deck)
    }

    /// Shuffles all but the top `kept` cards.
    pub(super) fn shuffle_under<R: Rng + ?Sized>(&mut self, kept: usize, rng: &mut R) {
        shuffle(&mut self.0[kept..], rng);
    }

    /// A deck that starts with `top`, with the other cards underneath from lowest to highest.
    pub fn starting_with(top: &[Card]) -> Result<Deck, DuplicateCard> {
        let mut rest = CardSet::FULL;
        for (position, &card) in top.iter().enumerate() {
            if !rest.contains(card) {
                return Err(DuplicateCard { card, position });
            }
            rest -= card.into();
        }
        let mut cards = [Card(0); Card::COUNT];
        for (slot, card) in cards.iter_mut().zip(top.iter().copied().chain(rest.iter())) {
            *slot = card;
        }
        Ok(Deck(cards))
    }

    /// The cards, top first.
    #[inline]
    pub const fn cards(&self) -> &[Card; Card::COUNT] {
        &self.0
    }
}

/// Fisher-Yates.
#[inline]
fn shuffle<R: Rng + ?Sized>(cards: &mut [Card], rng: &mut R) {
    for last in (1..cards.len()).rev() {
        cards.swap(last, below(rng, last + 1));
    }
}
