//! A table as the terminal game and the browser game store it. Each stores its players in its own way.

use serde::{Deserialize, Serialize};

use super::{HintTaken, Player, Table};
use crate::{RecordedGame, Seat};

/// `Bytes` decides how the engine's saved game is written.
#[derive(Serialize, Deserialize)]
pub struct StoredTable<Bytes = Vec<u8>> {
    bot_seed: u32,
    /// For each hint taken, the seat and the number of asks made by then.
    hints: Vec<(Seat, usize)>,
    record: Bytes,
}

impl<Bytes: From<Vec<u8>> + Into<Vec<u8>>> StoredTable<Bytes> {
    pub fn of(table: &Table) -> Self {
        StoredTable {
            bot_seed: table.bot_seed(),
            hints: table.hints_taken().iter().map(|hint| (hint.seat, hint.asks_made)).collect(),
            record: table.record().to_bytes().into(),
        }
    }

    pub fn resume(
        self,
        players: Vec<Player>,
    ) -> Result<Table, Box<dyn std::error::Error + Send + Sync>> {
        let record = RecordedGame::from_bytes(&self.record.into())?;
        let hints = self.hints.into_iter().map(|(seat, asks_made)| HintTaken { seat, asks_made });
        Ok(Table::resume(players, record, self.bot_seed, hints.collect())?)
    }
}
