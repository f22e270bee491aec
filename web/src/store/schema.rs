//! The store's tables, and the steps from each version of them to the next. A new store takes every step.

use anyhow::ensure;
use rusqlite::{Connection, TransactionBehavior};

use super::{RoomRow, lossy_text};
use crate::room::Room;

pub const VERSION: u32 = 2;

pub fn version_of(database: &Connection) -> anyhow::Result<u32> {
    let version: u32 = database.query_row("PRAGMA user_version", [], |row| row.get(0))?;
    ensure!(version <= VERSION, "it is from a newer gofish-web (schema {version})");
    Ok(version)
}

/// All of the way, or not at all. It takes the lock that keeps a second server out.
pub fn upgrade(database: &mut Connection, from: u32) -> rusqlite::Result<()> {
    let transaction = database.transaction_with_behavior(TransactionBehavior::Exclusive)?;
    for step in [to_version_1, to_version_2].into_iter().skip(from as usize) {
        step(&transaction)?;
    }
    transaction.pragma_update(None, "user_version", VERSION)?;
    transaction.commit()
}

fn to_version_1(database: &Connection) -> rusqlite::Result<()> {
    database.execute_batch(
        "CREATE TABLE rooms (code TEXT PRIMARY KEY, room TEXT NOT NULL);
        CREATE TABLE scores (
            name TEXT NOT NULL, score INTEGER NOT NULL, against TEXT, rules TEXT NOT NULL, hinted INTEGER NOT NULL
        );",
    )
}

/// A room that cannot be read is left as it is, with no time to expire.
fn to_version_2(database: &Connection) -> rusqlite::Result<()> {
    database.execute_batch(
        "ALTER TABLE rooms ADD worth INTEGER;
        ALTER TABLE rooms ADD last_used INTEGER;
        ALTER TABLE rooms ADD expires INTEGER;
        ALTER TABLE scores ADD key TEXT;
        CREATE UNIQUE INDEX scores_by_key ON scores (key);",
    )?;
    let mut query = database.prepare("SELECT code, room FROM rooms")?;
    let rows = query
        .query_map([], |row| Ok((lossy_text(row.get_ref(0)?), lossy_text(row.get_ref(1)?))))?;
    for (code, json) in rows.collect::<rusqlite::Result<Vec<_>>>()? {
        match Room::from_stored_v1(&json) {
            Ok(room) => drop(RoomRow::of(&code, &room).write(database)?),
            Err(error) => tracing::warn!("a damaged room stays in the store, unused: {error}"),
        }
    }
    Ok(())
}
