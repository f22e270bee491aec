use super::{CardSet, Deck, Event, Game, Rules, Seat, View};

/// What one seat knows of a game that is held elsewhere, kept from that seat's events.
///
/// It gives the same [`View`] as the game would, so a [`Strategy`](crate::Strategy) can play from the
/// far side of a pipe or a socket.
///
/// ```
/// use gofish::{Deck, Game, Knowledge, Rules, Seat, seeded_rng};
///
/// let mut knowledge = Knowledge::new(Rules::CLASSIC, Seat::FIRST);
/// let deck = Deck::shuffled(&mut seeded_rng(1));
/// let game = Game::deal(Rules::CLASSIC, deck, |event| knowledge.observe(event.seen_by(Seat::FIRST)))?;
/// assert_eq!(knowledge.view(), game.view(Seat::FIRST));
/// # Ok::<(), gofish::RulesError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Knowledge {
    pub(super) seat: Seat,
    /// The other hands hold the right number of stand-ins, which a view only counts.
    pub(super) table: Game,
}

impl Knowledge {
    /// What `seat` knows before the deal.
    pub fn new(rules: Rules, seat: Seat) -> Knowledge {
        Knowledge { seat, table: Game::before_the_deal(rules, Deck::in_order()) }
    }

    /// Takes in the next event, as this seat saw it. Events from no real game cause no panic.
    pub fn observe(&mut self, event: Event) {
        match event {
            Event::Dealt { seat, card }
            | Event::Refilled { seat, card }
            | Event::Fished { seat, card, .. } => {
                self.table.set_pool_size(self.table.pool().len().saturating_sub(1));
                self.gain(seat, card.into_iter().collect(), 1);
            }
            Event::Turn { seat, .. } => self.table.mover = seat,
            Event::Hit { seat, target, cards, .. } => {
                self.lose(target, cards);
                self.gain(seat, cards, cards.len());
            }
            Event::Missed { .. } => {}
            Event::Booked { seat, cards, .. } => {
                self.lose(seat, cards);
                self.table.books[seat.index()] |= cards;
                let count = &mut self.table.book_counts[seat.index()];
                *count = count.saturating_add(1);
            }
            Event::Ended { reason } => self.table.end = Some(reason),
        }
    }

    /// The seat's view, which is the game's once all the events of the deal or an ask are in.
    pub fn view(&self) -> View<'_> {
        self.table.view(self.seat)
    }

    fn gain(&mut self, seat: Seat, seen: CardSet, count: usize) {
        let hand = &mut self.table.hands[seat.index()];
        *hand = if seat == self.seat { *hand | seen } else { CardSet::lowest(hand.len() + count) };
    }

    fn lose(&mut self, seat: Seat, cards: CardSet) {
        let hand = &mut self.table.hands[seat.index()];
        *hand = if seat == self.seat {
            *hand - cards
        } else {
            CardSet::lowest(hand.len().saturating_sub(cards.len()))
        };
    }
}

impl std::fmt::Debug for Knowledge {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Knowledge").field(&self.view()).finish()
    }
}
