//! One deck that meets the evidence, found by augmenting paths as in a bipartite matching.
//!
//! Each "at least one" is met by holding its highest card to its places. That loses no solution: the
//! cards of a quota differ only in that a higher one may lie where a lower may not.

use super::evidence::{Bound, Evidence, Places};
use crate::{Card, CardSet, Rank, engine::set_bits};

/// The card in each place, or `None` if no deck meets the evidence.
pub(super) fn find(evidence: &Evidence) -> Option<[Card; Card::COUNT]> {
    let mut matching = Matching::new(evidence)?;
    // Held cards go first, so that the others find the limits on a hand partly used.
    let held = matching.held;
    for card in held.iter().chain((CardSet::FULL - held).iter()) {
        if !matching.place(card, &mut 0) {
            return None;
        }
    }
    let mut deck = [Card::from_index(0)?; Card::COUNT];
    for (place, card) in matching.card_at.into_iter().enumerate() {
        deck[place] = card?;
    }
    put_suits_in_order(evidence, &mut deck)?;
    Some(deck)
}

struct Matching<'a> {
    evidence: &'a Evidence,
    places_for: [Places; Card::COUNT],
    held: CardSet,
    card_at: [Option<Card>; Card::COUNT],
    taken: Places,
    /// By rank: where its spare cards lie, which are those that are neither seen nor held.
    spares_at: [Places; Rank::COUNT],
}

impl<'a> Matching<'a> {
    fn new(evidence: &'a Evidence) -> Option<Matching<'a>> {
        let mut places_for = evidence.places_for;
        // Unseen cards are matched by rank alone, and take their suits afterwards.
        for card in evidence.never_seen.iter() {
            let highest = evidence.never_seen.of_rank(card.rank()).iter().last()?;
            places_for[card.index()] = evidence.places_for[highest.index()];
        }
        let mut held = CardSet::EMPTY;
        for quota in evidence.quotas.iter().filter(|quota| quota.bound == Bound::AtLeastOne) {
            let card = (quota.cards - held).iter().last()?;
            held |= card.into();
            places_for[card.index()] &= quota.places;
        }
        let card_at = [None; Card::COUNT];
        Some(Matching {
            evidence,
            places_for,
            held,
            card_at,
            taken: 0,
            spares_at: [0; Rank::COUNT],
        })
    }

    /// Finds `card` a place that is not among those `tried`, moving other cards on if it must.
    fn place(&mut self, card: Card, tried: &mut Places) -> bool {
        let open = self.places_for[card.index()] & !self.full_hands(card);
        if let Some(place) = set_bits(open & !self.taken).next() {
            self.put(card, place);
            return true;
        }
        while let Some(place) = set_bits(open & !*tried).next() {
            *tried |= 1 << place;
            let Some(ousted) = self.put(card, place) else { return true };
            if self.place(ousted, tried) {
                return true;
            }
            self.put(ousted, place);
        }
        false
    }

    /// Gives the card that lay there.
    fn put(&mut self, card: Card, place: u8) -> Option<Card> {
        let ousted = self.card_at[usize::from(place)].replace(card);
        if let Some(ousted) = ousted {
            self.spares_at[ousted.rank().index()] &= !(1 << place);
        }
        if self.is_spare(card) {
            self.spares_at[card.rank().index()] |= 1 << place;
        }
        self.taken |= 1 << place;
        ousted
    }

    fn is_spare(&self, card: Card) -> bool {
        (self.evidence.never_seen - self.held).contains(card)
    }

    /// The windows that can take no more spare cards of this rank.
    fn full_hands(&self, card: Card) -> Places {
        if !self.is_spare(card) {
            return 0;
        }
        let mut full = 0;
        for quota in self.evidence.quotas.iter().filter(|quota| quota.rank == card.rank()) {
            let Bound::AtMost(room) = quota.bound else { continue };
            let is_held_there = |card: &Card| {
                self.held.contains(*card) && self.places_for[card.index()] & quota.places != 0
            };
            let spares = (self.spares_at[card.rank().index()] & quota.places).count_ones() as usize;
            if spares + quota.cards.iter().filter(is_held_there).count() >= room {
                full |= quota.places;
            }
        }
        full
    }
}

/// An unseen card that is too low for its place changes places with the highest of its rank.
fn put_suits_in_order(evidence: &Evidence, deck: &mut [Card; Card::COUNT]) -> Option<()> {
    for place in 0..Card::COUNT {
        let card = deck[place];
        if evidence.places_for[card.index()] & 1 << place == 0 {
            let highest = evidence.never_seen.of_rank(card.rank()).iter().last()?;
            let other_place = deck.iter().position(|&other| other == highest)?;
            deck.swap(place, other_place);
        }
    }
    Some(())
}
