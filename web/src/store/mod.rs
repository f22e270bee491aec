//! Rooms and high scores in SQLite.

mod schema;
mod scores;

use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use rusqlite::{Connection, ErrorCode, OptionalExtension, params, types::ValueRef};
pub use scores::{HighScore, NewScore};

use crate::{
    room::{EvictionPriority, Room, Time},
    system::{make_a_private_folder, make_private},
};

const FILE: &str = "gofish-web.sqlite";

pub struct Store(Connection);

pub enum Change<'a> {
    Room(&'a RoomRow<'a>),
    Score(&'a NewScore),
}

/// A room, and beside it what [`Store::sweep`] needs to know without reading it.
pub struct RoomRow<'a> {
    pub code: &'a str,
    pub json: String,
    eviction_priority: EvictionPriority,
    last_used: Time,
    expires: Time,
}

impl<'a> RoomRow<'a> {
    pub fn of(code: &'a str, room: &Room) -> RoomRow<'a> {
        RoomRow {
            code,
            json: room.to_stored(),
            eviction_priority: room.eviction_priority(),
            last_used: room.last_used(),
            expires: room.expires(),
        }
    }

    fn write(&self, database: &Connection) -> rusqlite::Result<usize> {
        let sql =
            "INSERT INTO rooms (code, room, worth, last_used, expires) VALUES (?1, ?2, ?3, ?4, ?5)
            ON CONFLICT (code) DO UPDATE SET room = ?2, worth = ?3, last_used = ?4, expires = ?5";
        let values = params![
            self.code,
            self.json,
            self.eviction_priority as u8,
            self.last_used as i64,
            self.expires as i64
        ];
        database.prepare_cached(sql)?.execute(values)
    }
}

/// A damaged value may not even be text.
fn lossy_text(value: ValueRef<'_>) -> String {
    String::from_utf8_lossy(value.as_bytes().unwrap_or_default()).into_owned()
}

impl Store {
    pub fn open(folder: &Path) -> anyhow::Result<Store> {
        ensure!(!folder.is_file(), "{folder:?} is a file, and --data takes a folder");
        // It holds every hand and every seat's token.
        make_a_private_folder(folder)
            .with_context(|| format!("cannot make the folder {folder:?}"))?;
        let path = folder.join(FILE);
        Store::prepare(&path).map_err(|error| {
            let code = error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
            match code {
                Some(ErrorCode::DatabaseBusy) => {
                    anyhow!("another gofish-web is using {path:?}; give this one its own --data")
                }
                Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
                    anyhow!("{path:?} is damaged; put back a copy, or move it away to start afresh")
                }
                _ => error.context(format!("cannot open {path:?}")),
            }
        })
    }

    fn prepare(path: &Path) -> anyhow::Result<Store> {
        let mut database = Connection::open(path)?;
        // SQLite gives a new log the rights of its database, but one may be left from before.
        for file in
            [path.to_owned(), path.with_extension("sqlite-wal")].iter().filter(|file| file.exists())
        {
            make_private(file).context("cannot keep other accounts out of it")?;
        }
        database.busy_timeout(std::time::Duration::from_millis(500))?;
        database.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
        let version = schema::version_of(&database)?;
        // A commit is in the system's hands when it returns, so it survives the process, if not a power cut.
        database.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
        schema::upgrade(&mut database, version)?;
        Ok(Store(database))
    }

    pub fn room(&self, code: &str) -> rusqlite::Result<Option<String>> {
        let mut query = self.0.prepare_cached("SELECT room FROM rooms WHERE code = ?")?;
        query.query_row([code], |row| row.get_ref(0).map(lossy_text)).optional()
    }

    /// Drops the rooms that have expired, and then those of least worth, oldest first, until `most` are left.
    /// It never drops one that is open.
    pub fn sweep(
        &mut self,
        now: Time,
        most: usize,
        is_open: impl Fn(&str) -> bool,
    ) -> rusqlite::Result<()> {
        let transaction = self.0.transaction()?;
        let sql = "SELECT code, expires < ? AS has_expired FROM rooms WHERE expires IS NOT NULL
            ORDER BY has_expired DESC, worth, last_used, rowid";
        let row = |row: &rusqlite::Row<'_>| Ok((lossy_text(row.get_ref(0)?), row.get(1)?));
        let rooms: rusqlite::Result<Vec<(String, bool)>> =
            transaction.prepare_cached(sql)?.query_map([now as i64], row)?.collect();
        let rooms = rooms?;
        let mut left = rooms.len();
        for (code, has_expired) in rooms {
            if (has_expired || left > most) && !is_open(&code) {
                transaction.prepare_cached("DELETE FROM rooms WHERE code = ?")?.execute([code])?;
                left -= 1;
            }
        }
        transaction.commit()
    }

    /// It changes nothing.
    pub fn try_a_write(&self) -> rusqlite::Result<()> {
        self.0.pragma_update(None, "user_version", schema::VERSION)
    }

    /// Makes all of the changes, or none.
    pub fn commit<'a>(
        &mut self,
        changes: impl Iterator<Item = Change<'a>>,
    ) -> rusqlite::Result<()> {
        let transaction = self.0.transaction()?;
        for change in changes {
            match change {
                Change::Room(row) => row.write(&transaction)?,
                Change::Score(score) => score.write(&transaction)?,
            };
        }
        transaction.commit()
    }
}
