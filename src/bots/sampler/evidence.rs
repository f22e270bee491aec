//! What a seat's events say about where each card lay in the deck.
//!
//! Each draw takes the next place of the deck, so an unseen draw is a place with a known holder and an
//! unknown card. What a holder has of a rank is cleared whenever they are asked for it or lay it down.
//! Their unseen draws since then are the rank's *window*, and the events say that:
//!
//! - a card that they give up or lay down, and that nobody saw them get, lay in the window;
//! - a card that has never been seen lies in the pool, or in somebody's present window;
//! - an ask for a rank that they were not seen to get needs one in the window as it was then;
//! - they hold less than a book, and a book that follows an unseen draw was completed by that draw;
//! - where a lucky draw is shown, one that is not shown is of another rank than was asked for.

use std::array::from_fn;

use crate::{Ask, Card, CardSet, Event, Rank, Rules, Seat};

/// A set of places in the deck: bit 0 is the top.
pub(super) type Places = u64;

const WHOLE_DECK: Places = (1 << Card::COUNT) - 1;

/// How many of some cards, which are all of one rank, lie in some places.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quota {
    pub(super) rank: Rank,
    pub(super) cards: CardSet,
    pub(super) places: Places,
    pub(super) bound: Bound,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bound {
    AtLeastOne,
    AtMost(usize),
}

/// A deck gives the events exactly when each card is in one of its places and each quota is met.
#[derive(Clone, Debug)]
pub(super) struct Evidence {
    /// By card.
    pub(super) places_for: [Places; Card::COUNT],
    pub(super) quotas: Vec<Quota>,
    pub(super) never_seen: CardSet,
    pub(super) pool: Places,
}

/// One player's unseen draws, and what is known of their hand.
#[derive(Clone, Copy, Default)]
struct Holder {
    unseen_draws: Places,
    seen_cards: CardSet,
    /// By rank: the unseen draws that are not in its window.
    ruled_out: [Places; Rank::COUNT],
    /// By rank: the window at their first ask for it that needed an unseen card.
    needed: [Option<Places>; Rank::COUNT],
}

struct EvidenceBuilder {
    rules: Rules,
    evidence: Evidence,
    holders: [Holder; Seat::MAX],
    asks: Vec<Ask>,
    /// By card: the deal of whoever laid a higher pair of its rank, since of three the lower two are laid.
    too_low_for: [Places; Card::COUNT],
}

impl Holder {
    fn window(&self, rank: Rank) -> Places {
        self.unseen_draws & !self.ruled_out[rank.index()]
    }
}

impl Evidence {
    /// With the asks. `None` if the events draw more than a deck.
    pub(super) fn gather(
        rules: Rules,
        events: impl Iterator<Item = Event>,
    ) -> Option<(Evidence, Vec<Ask>)> {
        let mut gathering = EvidenceBuilder {
            rules,
            evidence: Evidence {
                places_for: [0; Card::COUNT],
                quotas: Vec::with_capacity(32),
                never_seen: CardSet::FULL,
                pool: WHOLE_DECK,
            },
            holders: Default::default(),
            asks: Vec::with_capacity(80),
            too_low_for: [0; Card::COUNT],
        };
        let mut just_drawn = 0;
        for event in events {
            just_drawn = gathering.observe(event, just_drawn)?;
        }
        gathering.place_the_unseen();
        let EvidenceBuilder { mut evidence, asks, too_low_for, .. } = gathering;
        evidence.places_for = from_fn(|card| evidence.places_for[card] & !too_low_for[card]);
        Some((evidence, asks))
    }
}

impl EvidenceBuilder {
    /// `just_drawn` is the place of the unseen card that the previous event fished, if it did. It gives
    /// the same for this event.
    fn observe(&mut self, event: Event, just_drawn: Places) -> Option<Places> {
        match event {
            Event::Dealt { seat, card } | Event::Refilled { seat, card } => {
                self.draw(seat, card)?;
            }
            Event::Fished { seat, card, .. } => {
                let place = self.draw(seat, card)?;
                if card.is_none() {
                    if self.rules.again_after_lucky_draw {
                        self.holders[seat.index()].ruled_out[self.asks.last()?.rank.index()] |=
                            place;
                    }
                    return Some(place);
                }
            }
            Event::Hit { seat, target, rank, cards } => {
                self.ask(seat, Ask { target, rank });
                self.clear(target, rank, cards);
                self.holders[seat.index()].seen_cards |= cards;
            }
            Event::Missed { seat, target, rank } => {
                self.ask(seat, Ask { target, rank });
                self.clear(target, rank, CardSet::EMPTY);
            }
            Event::Booked { seat, rank, cards } if self.asks.is_empty() => {
                self.lay_from_the_deal(seat, rank, cards);
            }
            Event::Booked { seat, rank, cards } => {
                self.clear(seat, rank, cards);
                // That draw was of the book's rank, and so of no other.
                let holder = &mut self.holders[seat.index()];
                holder.ruled_out = holder.ruled_out.map(|places| places | just_drawn);
            }
            Event::Turn { .. } | Event::Ended { .. } => {}
        }
        Some(0)
    }

    fn draw(&mut self, seat: Seat, card: Option<Card>) -> Option<Places> {
        let pool = self.evidence.pool;
        if pool == 0 {
            return None;
        }
        let place = 1 << pool.trailing_zeros();
        self.evidence.pool -= place;
        match card {
            Some(card) => {
                self.holders[seat.index()].seen_cards |= card.into();
                self.reveal(card.into(), place);
            }
            None => self.holders[seat.index()].unseen_draws |= place,
        }
        Some(place)
    }

    fn ask(&mut self, seat: Seat, ask: Ask) {
        self.asks.push(ask);
        let holder = &mut self.holders[seat.index()];
        if holder.seen_cards.of_rank(ask.rank).is_empty() {
            let window = holder.window(ask.rank);
            holder.needed[ask.rank.index()].get_or_insert(window);
        }
    }

    /// `cards` were all that the seat held of the rank.
    fn clear(&mut self, seat: Seat, rank: Rank, cards: CardSet) {
        let holder = &mut self.holders[seat.index()];
        let (secrets, window) = (cards - holder.seen_cards, holder.window(rank));
        let needed = holder.needed[rank.index()].take();
        holder.seen_cards -= cards;
        holder.ruled_out[rank.index()] = holder.unseen_draws;
        self.reveal(secrets, window);
        if let Some(places) = needed {
            self.need_one(rank, secrets, places);
        }
    }

    /// A pair from the deal may leave a third card behind, so the window stays open.
    fn lay_from_the_deal(&mut self, seat: Seat, rank: Rank, cards: CardSet) {
        let holder = &mut self.holders[seat.index()];
        let (secrets, dealt) = (cards - holder.seen_cards, holder.unseen_draws);
        holder.seen_cards -= cards;
        self.reveal(secrets, dealt);
        let highest = cards.iter().last();
        for card in
            self.evidence.never_seen.of_rank(rank).iter().filter(|&card| Some(card) < highest)
        {
            self.too_low_for[card.index()] |= dealt;
        }
    }

    fn reveal(&mut self, cards: CardSet, places: Places) {
        self.evidence.never_seen -= cards;
        for card in cards.iter() {
            self.evidence.places_for[card.index()] = places;
        }
    }

    fn need_one(&mut self, rank: Rank, cards: CardSet, places: Places) {
        match cards.iter().next() {
            Some(only) if cards.len() == 1 => self.evidence.places_for[only.index()] &= places,
            Some(_) | None => {
                self.evidence.quotas.push(Quota { rank, cards, places, bound: Bound::AtLeastOne });
            }
        }
    }

    fn place_the_unseen(&mut self) {
        let (cards_in_a_book, seats) = (self.rules.book.cards(), self.rules.seats());
        for rank in self.evidence.never_seen.ranks().iter() {
            let cards = self.evidence.never_seen.of_rank(rank);
            let mut anywhere = self.evidence.pool;
            for holder in seats.clone().map(|seat| &self.holders[seat.index()]) {
                let room =
                    cards_in_a_book.saturating_sub(1 + holder.seen_cards.of_rank(rank).len());
                let places = if room > 0 { holder.window(rank) } else { 0 };
                anywhere |= places;
                if room < cards.len().min(places.count_ones() as usize) {
                    let bound = Bound::AtMost(room);
                    self.evidence.quotas.push(Quota { rank, cards, places, bound });
                }
            }
            for card in cards.iter() {
                self.evidence.places_for[card.index()] = anywhere;
            }
            for seat in seats.clone() {
                if let Some(places) = self.holders[seat.index()].needed[rank.index()] {
                    self.need_one(rank, cards, places);
                }
            }
        }
    }
}
