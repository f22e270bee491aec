//! What a finished game earns: a score, and pearls.

use gofish::Level;

use super::{Chair, Id, Room};
use crate::store::NewScore;

impl Room {
    pub fn take_new_scores(&mut self) -> Vec<NewScore> {
        std::mem::take(&mut self.new_scores)
    }

    /// A score is stored at once, with or without a name. To store it again changes only the name.
    pub(super) fn record_score(&mut self, id: Id) {
        self.new_scores.extend(self.score_of(id));
    }

    /// They stay with the person, whose page may not hear of them until after the next deal.
    pub(super) fn record_pearls(&mut self, id: Id) {
        let won = self.pearls_won_by(id);
        if let Some(member) = self.member_mut(id) {
            member.pearls.retain(|level| !won.contains(level));
            member.pearls.extend(won);
        }
    }

    /// One for each level at the table, weakest first, for a win that is nobody else's, nor a stand-in's.
    pub(super) fn pearls_won_by(&self, id: Id) -> Vec<Level> {
        let winners = self.table.iter().flat_map(|table| table.record().game().winners());
        if self.score_of(id).is_none() || !winners.eq(self.seat_of(id)) {
            return Vec::new();
        }
        let is_at_the_table =
            |level| self.chairs.iter().map(Chair::level).any(|it| it == Some(level));
        Level::ALL.iter().copied().filter(|&level| is_at_the_table(level)).collect()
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
