//! Which scores of a finished game count.

use super::{Id, Room};
use crate::store::NewScore;

impl Room {
    pub fn take_new_scores(&mut self) -> Vec<NewScore> {
        std::mem::take(&mut self.new_scores)
    }

    /// Someone with no name enters the high scores when they give one.
    pub(super) fn record_score(&mut self, id: Id) {
        if self.member(id).is_some_and(|member| !member.name.is_empty()) {
            self.new_scores.extend(self.score_of(id));
        }
    }

    /// `None` before the end, and for a game that was not all their own.
    pub(super) fn score_of(&self, id: Id) -> Option<NewScore> {
        let table = self.table.as_ref().filter(|table| table.is_over())?;
        let member = self.member(id).filter(|member| !member.had_stand_in)?;
        let seat = self.seat_of(id)?;
        let mut entry = table.entries().into_iter().find(|entry| entry.seat == seat)?;
        entry.name.clone_from(&member.name);
        // Once the game is over, its seed is no secret.
        let key = format!("{:08x}-{}-{}", table.bot_seed(), table.asks_made(), seat.index());
        Some(NewScore { key, entry })
    }
}
