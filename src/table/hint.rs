use super::{Hint, MoveError, Table};
use crate::Seat;

/// The points that a hint costs, once a turn.
pub const HINT_COST: u32 = 10;

/// A hint that was paid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HintTaken {
    /// Who took it.
    pub seat: Seat,
    /// The number of asks made by then.
    pub asks_made: usize,
}

impl Table {
    /// Puts a hint in the mover's picture until they ask. A second one in a turn is free.
    ///
    /// # Errors
    /// If it is not that seat's turn.
    pub fn take_hint(&mut self, seat: Seat) -> Result<(), MoveError> {
        self.check_turn(seat)?;
        if self.hint.is_none() {
            self.hints_taken.push(HintTaken { seat, asks_made: self.asks_made() });
            self.hint = self.advise();
        }
        Ok(())
    }

    /// Every hint so far.
    pub fn hints_taken(&self) -> &[HintTaken] {
        &self.hints_taken
    }

    pub(super) fn hints_taken_by(&self, seat: Seat) -> usize {
        self.hints_taken.iter().filter(|taken| taken.seat == seat).count()
    }

    pub(super) fn restore_hint(&mut self) {
        let this_turn = self.turn().map(|seat| HintTaken { seat, asks_made: self.asks_made() });
        if this_turn.is_some_and(|taken| self.hints_taken.contains(&taken)) {
            self.hint = self.advise();
        }
    }

    /// The mover's hint, unpaid.
    pub(super) fn advise(&mut self) -> Option<Hint> {
        let seed = self.bot_seed().into();
        self.advisers.hint(&self.record, seed)
    }
}
