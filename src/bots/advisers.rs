use rand::Rng;

use super::{
    Belief, Level, Random, Strategy,
    expert::BuiltIn,
    memory::{Forgetful, Memory},
};
use crate::{Ask, RecordedGame, Seat, SeededRng, seeded_rng};

/// The built-in bots, standing behind each seat of one recorded game.
///
/// Each is made when it is first asked, and afterwards hears only what is new, so that a late move
/// costs no more than an early one. Give every call the same game, as it goes on.
#[derive(Clone, Debug, Default)]
pub struct Advisers {
    forgetful: Followers<Forgetful>,
    memory: Followers<Memory>,
    expert: Followers<BuiltIn>,
}

impl Advisers {
    /// What [`Level::suggest`] gives.
    pub fn suggest(&mut self, level: Level, record: &RecordedGame, seed: u64) -> Option<Ask> {
        let mover = record.game().turn()?;
        let (view, rng) = (record.game().view(mover), &mut rng_for_ask(seed, record.asks().len()));
        match level {
            Level::Random => Random.choose(view, rng),
            Level::Forgetful => {
                self.forgetful.caught_up(record, mover, Forgetful::default).choose(view, rng)
            }
            Level::Memory => {
                self.memory.caught_up(record, mover, Memory::default).choose(view, rng)
            }
            Level::Expert => self.expert(record, mover).choose(view, rng),
        }
    }

    /// What [`Belief::of`] gives.
    pub fn belief(&mut self, record: &RecordedGame, seat: Seat) -> &Belief {
        self.expert(record, seat).belief()
    }

    fn expert(&mut self, record: &RecordedGame, seat: Seat) -> &mut BuiltIn {
        self.expert.caught_up(record, seat, || BuiltIn::new(*record.game().rules(), seat))
    }
}

/// Mixed twice, so that the asks of neighbouring seeds, and the deal of this one, are unrelated.
#[inline]
pub(super) fn rng_for_ask(seed: u64, asks_made: usize) -> SeededRng {
    seeded_rng(seeded_rng(seed).next_u64() ^ asks_made as u64)
}

/// One kind of bot, for each seat that has called on it.
#[derive(Clone, Debug)]
struct Followers<S>([Option<Box<Follower<S>>>; Seat::MAX]);

#[derive(Clone, Debug)]
struct Follower<S> {
    bot: S,
    events_heard: usize,
}

impl<S> Default for Followers<S> {
    fn default() -> Self {
        Followers(Default::default())
    }
}

impl<S: Strategy> Followers<S> {
    fn caught_up(&mut self, record: &RecordedGame, seat: Seat, new: impl FnOnce() -> S) -> &mut S {
        let follower = self.0[seat.index()]
            .get_or_insert_with(|| Box::new(Follower { bot: new(), events_heard: 0 }));
        for event in record.events().iter().skip(follower.events_heard) {
            follower.bot.observe(event.seen_by(seat));
        }
        follower.events_heard = record.events().len();
        &mut follower.bot
    }
}
