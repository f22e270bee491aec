use super::{Card, Event, Rank, Seat};

/// A count for each [`Rank::index`], padded to a width that vectorises. The last three mean nothing.
pub type Counts = [u8; 16];

/// What an onlooker knows for certain of one player.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Account {
    /// Cards in hand.
    pub cards: u8,
    /// Cards of each rank that they are known to hold.
    pub shown: Counts,
    /// Unseen cards taken since they were last known to hold none of each rank.
    pub draws_since_void: Counts,
    /// Asks that they have made since they last named each rank.
    pub asks_since_named: Counts,
}

impl Account {
    /// Cards in hand whose rank is not known.
    pub fn secrets(&self) -> u8 {
        self.cards.saturating_sub(self.shown.iter().fold(0, |sum, &count| sum.wrapping_add(count)))
    }

    #[inline]
    fn name(&mut self, rank: Rank) {
        for asks in &mut self.asks_since_named {
            *asks = asks.saturating_add(1);
        }
        self.asks_since_named[rank.index()] = 0;
        self.shown[rank.index()] = self.shown[rank.index()].max(1);
    }

    #[inline]
    fn gain(&mut self, rank: Rank, count: u8) {
        self.cards = self.cards.saturating_add(count);
        self.shown[rank.index()] = self.shown[rank.index()].saturating_add(count);
    }

    #[inline]
    fn lose_all(&mut self, rank: Rank, count: u8) {
        self.cards = self.cards.saturating_sub(count);
        self.shown[rank.index()] = 0;
        self.draws_since_void[rank.index()] = 0;
    }
}

/// What an onlooker knows for certain of the table. Start from the default, before the deal.
// The sums saturate because the events come from the caller, and may be from no real game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Ledger {
    /// By seat.
    pub accounts: [Account; Seat::MAX],
    /// Cards of each rank that are laid down.
    pub booked: Counts,
    /// Cards left to draw.
    pub pool: u8,
    /// What the latest miss asked for.
    pub fishing_for: Option<Rank>,
}

impl Default for Ledger {
    fn default() -> Ledger {
        Ledger {
            accounts: Default::default(),
            booked: [0; 16],
            pool: Card::COUNT as u8,
            fishing_for: None,
        }
    }
}

impl Ledger {
    /// Takes in the public part of an event.
    // Inlined, it knows the kind of each event that the game sends, which makes Python's self-play a tenth faster.
    #[inline(always)]
    pub fn observe(&mut self, event: Event) {
        match event {
            Event::Fished { seat, card: Some(card), lucky: true } => {
                self.pool = self.pool.saturating_sub(1);
                self.accounts[seat.index()].gain(card.rank(), 1);
            }
            Event::Dealt { seat, .. }
            | Event::Refilled { seat, .. }
            | Event::Fished { seat, .. } => {
                self.pool = self.pool.saturating_sub(1);
                let account = &mut self.accounts[seat.index()];
                account.cards = account.cards.saturating_add(1);
                for draws in &mut account.draws_since_void {
                    *draws = draws.saturating_add(1);
                }
            }
            Event::Hit { seat, target, rank, cards } => {
                self.accounts[seat.index()].name(rank);
                self.accounts[seat.index()].gain(rank, cards.len() as u8);
                self.accounts[target.index()].lose_all(rank, cards.len() as u8);
            }
            Event::Missed { seat, target, rank } => {
                self.accounts[seat.index()].name(rank);
                self.accounts[target.index()].lose_all(rank, 0);
                self.fishing_for = Some(rank);
            }
            Event::Booked { seat, rank, cards } => {
                self.accounts[seat.index()].lose_all(rank, cards.len() as u8);
                self.booked[rank.index()] =
                    self.booked[rank.index()].saturating_add(cards.len() as u8);
            }
            Event::Turn { .. } | Event::Ended { .. } => {}
        }
    }
}
