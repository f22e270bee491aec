use std::array::from_fn;

use super::{filter::Lanes, ledger::Ledger};
use crate::{CardSet, Event, Rank, RankSet, Rules, Seat};

/// What the seat knows for certain.
#[derive(Clone, Debug)]
pub(in crate::bots) struct Facts {
    pub(super) rules: Rules,
    pub(super) seat: Seat,
    pub(super) hand: CardSet,
    pub(in crate::bots) ledger: Ledger,
    /// Cards of each rank that could be in the pool or among an opponent's secrets.
    pub(in crate::bots) unplaced: Lanes,
    /// By seat: the ranks that an unseen card of theirs may be.
    may_hide: [RankSet; Seat::MAX],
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
            unplaced: [0.0; 16],
            may_hide: [RankSet::EMPTY; Seat::MAX],
            has_anyone_asked: false,
        }
    }

    pub(super) fn opponents(&self) -> impl Iterator<Item = Seat> + use<> {
        let own = self.seat;
        self.rules.seats().filter(move |&seat| seat != own)
    }

    pub(super) fn count_unplaced(&mut self) {
        let mut placed = self.ledger.booked;
        for seat in self.opponents() {
            placed =
                from_fn(|r| placed[r].saturating_add(self.ledger.accounts[seat.index()].shown[r]));
        }
        for rank in Rank::all() {
            let not_mine = 4 - self.hand.of_rank(rank).len() as u8;
            self.unplaced[rank.index()] = not_mine.saturating_sub(placed[rank.index()]).into();
        }
    }

    /// Whether an opponent holds a rank, where that follows from the events alone.
    pub(in crate::bots) fn certainty(&self, seat: Seat, rank: Rank) -> Option<bool> {
        let may_hide = |seat: Seat| {
            let secrets = self.ledger.accounts[seat.index()].secrets();
            secrets > 0 && self.may_hide[seat.index()].contains(rank)
        };
        if self.ledger.accounts[seat.index()].shown[rank.index()] > 0 {
            Some(true)
        } else if self.unplaced[rank.index()] == 0.0 || !may_hide(seat) {
            Some(false)
        } else if self.ledger.pool == 0
            && self.opponents().all(|other| other == seat || !may_hide(other))
        {
            Some(true)
        } else {
            None
        }
    }

    /// The rank that an unseen card from the pool cannot be, because a lucky draw is shown.
    pub(super) fn not_drawn(&self) -> Option<Rank> {
        self.ledger.fishing_for.filter(|_| self.rules.again_after_lucky_draw)
    }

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

    pub(super) fn observe(&mut self, event: Event) {
        self.track_what_may_be_hidden(event);
        self.ledger.observe(event);
        match event {
            Event::Dealt { seat, card }
            | Event::Refilled { seat, card }
            | Event::Fished { seat, card, .. }
                if seat == self.seat =>
            {
                self.hand |= card.into_iter().collect::<CardSet>();
            }
            Event::Hit { seat, cards, .. } if seat == self.seat => self.hand |= cards,
            Event::Hit { cards, .. } | Event::Booked { cards, .. } => self.hand -= cards,
            _ => {}
        }
    }
}
