use super::{Ranks, ranks_from};
use crate::{
    CardSet, Counts, Event, Ledger, Rank, RankSet, Rules, Seat, bots::memory::Forgetful, simd::*,
};

/// What the seat knows for certain.
#[derive(Clone, Debug)]
pub(in crate::bots) struct Facts {
    pub(super) rules: Rules,
    pub(super) seat: Seat,
    pub(super) hand: CardSet,
    pub(in crate::bots) ledger: Ledger,
    /// The hand, as a count of each rank.
    pub(in crate::bots) held: Counts,
    /// By seat: the ranks that an unseen card of theirs may be.
    may_hide: [RankSet; Seat::MAX],
    /// By seat: for how many more asks a forgetful player will recall that they named each rank.
    pub(super) freshness: [Counts; Seat::MAX],
    /// Until then, a pair that is laid may leave a third card behind.
    pub(super) has_anyone_asked: bool,
}

impl Facts {
    pub(super) fn new(rules: Rules, seat: Seat) -> Facts {
        Facts {
            rules,
            seat,
            hand: CardSet::EMPTY,
            ledger: Ledger::default(),
            held: [0; 16],
            may_hide: [RankSet::EMPTY; Seat::MAX],
            freshness: [[0; 16]; Seat::MAX],
            has_anyone_asked: false,
        }
    }

    pub(super) fn opponents(&self) -> impl Iterator<Item = Seat> + use<> {
        let own = self.seat;
        self.rules.seats().filter(move |&seat| seat != own)
    }

    /// Cards of each rank that could be in the pool or among an opponent's secrets.
    #[inline(always)]
    pub(in crate::bots) fn unplaced<S: Simd>(&self, simd: S) -> Ranks<S> {
        let mut left = [4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 0, 0, 0_u8];
        let shown = self.opponents().map(|seat| &self.ledger.accounts[seat.index()].shown);
        for placed in [&self.held, &self.ledger.booked].into_iter().chain(shown) {
            for (left, &placed) in left.iter_mut().zip(placed) {
                *left = left.saturating_sub(placed);
            }
        }
        ranks_from(simd, &left)
    }

    /// How many more cards of each rank an opponent could hold without a book.
    #[inline(always)]
    pub(super) fn room<S: Simd>(&self, simd: S, seat: Seat) -> Ranks<S> {
        let almost_book = Ranks::splat(simd, self.rules.book.cards() as f32 - 1.0);
        almost_book - ranks_from(simd, &self.ledger.accounts[seat.index()].shown)
    }

    /// The unplaced cards, less those that would have made this opponent a book.
    #[inline(always)]
    pub(super) fn could_hide<S: Simd>(&self, simd: S, seat: Seat) -> Ranks<S> {
        self.room(simd, seat).simd_gt(0.0).select(self.unplaced(simd), Ranks::splat(simd, 0.0))
    }

    fn unplaced_of(&self, rank: Rank) -> u8 {
        let shown =
            self.opponents().map(|seat| self.ledger.accounts[seat.index()].shown[rank.index()]);
        let placed = [self.held[rank.index()], self.ledger.booked[rank.index()]];
        placed.into_iter().chain(shown).fold(4, u8::saturating_sub)
    }

    /// Whether an opponent holds a rank, where that follows from the events alone.
    pub(in crate::bots) fn certainty(&self, seat: Seat, rank: Rank) -> Option<bool> {
        let may_hide = |seat: Seat| {
            let secrets = self.ledger.accounts[seat.index()].secrets();
            secrets > 0 && self.may_hide[seat.index()].contains(rank)
        };
        if self.ledger.accounts[seat.index()].shown[rank.index()] > 0 {
            Some(true)
        } else if self.unplaced_of(rank) == 0 || !may_hide(seat) {
            Some(false)
        } else if self.ledger.pool < self.unplaced_of(rank)
            && self.opponents().all(|other| other == seat || !may_hide(other))
        {
            Some(true)
        } else {
            None
        }
    }

    /// The rank that an unseen card from the pool cannot be, because a lucky draw is shown.
    pub(super) fn not_drawn(&self) -> Option<Rank> {
        if self.rules.again_after_lucky_draw { self.ledger.fishing_for } else { None }
    }

    #[inline(always)]
    fn track_what_may_be_hidden(&mut self, event: Event) {
        match event {
            Event::Dealt { seat, .. } | Event::Refilled { seat, .. } => {
                self.may_hide[seat.index()] = RankSet::FULL;
            }
            Event::Fished { seat, lucky: false, .. } => {
                let before = std::mem::replace(&mut self.may_hide[seat.index()], RankSet::FULL);
                if let Some(rank) = self.not_drawn().filter(|&rank| !before.contains(rank)) {
                    self.may_hide[seat.index()].remove(rank);
                }
            }
            Event::Hit { target, rank, .. } | Event::Missed { target, rank, .. } => {
                self.has_anyone_asked = true;
                self.may_hide[target.index()].remove(rank);
            }
            Event::Booked { seat, rank, .. } if self.has_anyone_asked => {
                self.may_hide[seat.index()].remove(rank);
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn track_what_is_fresh(&mut self, event: Event) {
        if let Event::Hit { seat, rank, .. } | Event::Missed { seat, rank, .. } = event {
            for asks_left in self.freshness.as_flattened_mut() {
                *asks_left = asks_left.saturating_sub(1);
            }
            self.freshness[seat.index()][rank.index()] = Forgetful::ASKS_REMEMBERED;
        }
    }

    #[inline(always)]
    pub(super) fn observe(&mut self, event: Event) {
        self.track_what_may_be_hidden(event);
        self.track_what_is_fresh(event);
        self.ledger.observe(event);
        let (rank, hand) = match event {
            Event::Dealt { seat, card: Some(card) }
            | Event::Refilled { seat, card: Some(card) }
            | Event::Fished { seat, card: Some(card), .. }
                if seat == self.seat =>
            {
                (card.rank(), self.hand | card.into())
            }
            Event::Hit { seat, rank, cards, .. } if seat == self.seat => (rank, self.hand | cards),
            Event::Hit { rank, cards, .. } | Event::Booked { rank, cards, .. } => {
                (rank, self.hand - cards)
            }
            _ => return,
        };
        self.hand = hand;
        self.held[rank.index()] = hand.of_rank(rank).len() as u8;
    }
}
