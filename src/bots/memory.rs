//! The two bots that remember who asked for what.

use std::collections::VecDeque;

use rand::Rng;

use super::{Random, Strategy};
use crate::{Ask, Event, RankSet, RecordedGame, Seat, View, engine::below};

/// Asks for a rank that an opponent is known to hold, or else at random.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Memory {
    /// By seat.
    pub(crate) shown: [RankSet; Seat::MAX],
}

impl Memory {
    /// It is the same in every seat, since it keeps only what all have heard.
    pub(crate) fn of(record: &RecordedGame) -> Memory {
        let mut memory = Memory::default();
        record.events().iter().for_each(|event| memory.observe(event.seen_by_all()));
        memory
    }
}

impl Strategy for Memory {
    #[inline]
    fn observe(&mut self, event: Event) {
        match event {
            Event::Hit { seat, target, rank, .. } | Event::Missed { seat, target, rank } => {
                self.shown[seat.index()].insert(rank);
                self.shown[target.index()].remove(rank);
            }
            Event::Booked { seat, rank, .. } => self.shown[seat.index()].remove(rank),
            _ => {}
        }
    }

    fn choose(&mut self, view: View<'_>, rng: &mut dyn Rng) -> Option<Ask> {
        let held = view.hand().ranks();
        let mut sure_hits = view.opponents().flat_map(|target| {
            self.shown[target.index()]
                .intersection(held)
                .iter()
                .map(move |rank| Ask { target, rank })
        });
        match sure_hits.clone().count() {
            count @ 1.. if view.is_my_turn() => sure_hits.nth(below(rng, count)),
            _ => Random.choose(view, rng),
        }
    }
}

/// A [`Memory`] of the last few asks only.
#[derive(Clone, Debug, Default)]
pub(super) struct Forgetful {
    /// Each ask, and the book that followed it.
    recent: VecDeque<(Event, Option<Event>)>,
}

impl Forgetful {
    pub(super) const ASKS_REMEMBERED: u8 = 8;
}

impl Strategy for Forgetful {
    fn observe(&mut self, event: Event) {
        match (event, self.recent.back_mut()) {
            (Event::Hit { .. } | Event::Missed { .. }, _) => {
                if self.recent.len() == usize::from(Self::ASKS_REMEMBERED) {
                    self.recent.pop_front();
                }
                self.recent.push_back((event, None));
            }
            (Event::Booked { .. }, Some((_, book))) => *book = Some(event),
            _ => {}
        }
    }

    fn choose(&mut self, view: View<'_>, rng: &mut dyn Rng) -> Option<Ask> {
        let mut memory = Memory::default();
        for &(ask, book) in &self.recent {
            memory.observe(ask);
            book.into_iter().for_each(|book| memory.observe(book));
        }
        memory.choose(view, rng)
    }
}
