//! What a game handle holds.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::{Advisers, RecordedGame, Sampler, Seat, bots::Rolls};

/// One game and its whole history. Its holder can look from any seat, so give a
/// player only its own view and events.
pub struct ApiGame {
    pub(super) record: RecordedGame,
    /// For the first seed that the random bot is given.
    pub(super) rolls: OnceLock<Rolls>,
    /// Behind a lock, because calls that take the handle as const may run at the same time.
    worked_out: Mutex<Cached>,
}

/// What follows from the game, kept so that a late call costs no more than an early one.
#[derive(Clone, Default)]
pub(super) struct Cached {
    pub(super) advisers: Advisers,
    /// The latest, with its seat and the number of asks made by then.
    sampler: Option<(Seat, usize, Arc<Sampler>)>,
}

impl From<RecordedGame> for ApiGame {
    fn from(record: RecordedGame) -> ApiGame {
        ApiGame { record, rolls: OnceLock::new(), worked_out: Mutex::default() }
    }
}

impl Clone for ApiGame {
    fn clone(&self) -> ApiGame {
        ApiGame {
            record: self.record.clone(),
            rolls: OnceLock::new(),
            worked_out: self.worked_out().clone().into(),
        }
    }
}

impl ApiGame {
    pub(super) fn worked_out(&self) -> MutexGuard<'_, Cached> {
        self.worked_out.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Shared, so that threads draw their samples outside the lock.
    pub(super) fn sampler(&self, seat: Seat) -> Arc<Sampler> {
        let (mut worked_out, asks_made) = (self.worked_out(), self.record.asks().len());
        worked_out.sampler.take_if(|(whose, when, _)| (*whose, *when) != (seat, asks_made));
        let new = || (seat, asks_made, Sampler::of(&self.record, seat).into());
        let (_, _, sampler) = worked_out.sampler.get_or_insert_with(new);
        sampler.clone()
    }
}
