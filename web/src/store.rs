//! Rooms and high scores in SQLite.

use std::path::Path;

use anyhow::{Context, bail};
use gofish::{
    Level,
    table::{Entry, HIGH_SCORES_KEPT},
};
use rusqlite::{Connection, ErrorCode, params, types::ValueRef};
use serde::Serialize;

use crate::system::{make_a_private_folder, make_private};

const FILE: &str = "gofish-web.sqlite";
const SCHEMA_VERSION: u32 = 1;
const SCHEMA: &str = "
    CREATE TABLE rooms (code TEXT PRIMARY KEY, room TEXT NOT NULL);
    CREATE TABLE scores (
        name TEXT NOT NULL, score INTEGER NOT NULL, against TEXT, rules TEXT NOT NULL, hinted INTEGER NOT NULL
    );";

pub struct Store(Connection);

pub enum Change<'a> {
    Room { code: &'a str, json: &'a str },
    Expired { code: &'a str },
    Score(&'a Entry),
}

#[derive(Serialize)]
pub struct HighScore {
    name: String,
    score: u32,
    against: Option<String>,
    rules: String,
    hinted: bool,
}

impl Store {
    pub fn open(folder: &Path) -> anyhow::Result<Store> {
        // It holds every hand and every seat's token.
        make_a_private_folder(folder)
            .with_context(|| format!("cannot make the folder {folder:?}"))?;
        let path = folder.join(FILE);
        Store::prepare(&path).map_err(|error| {
            let code = error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
            if code == Some(ErrorCode::DatabaseBusy) {
                anyhow::anyhow!(
                    "another gofish-web is using {path:?}; give this one its own --data"
                )
            } else {
                error.context(format!("cannot open {path:?}"))
            }
        })
    }

    fn prepare(path: &Path) -> anyhow::Result<Store> {
        let database = Connection::open(path)?;
        // SQLite gives a new log the rights of its database, but one may be left from before.
        for file in
            [path.to_owned(), path.with_extension("sqlite-wal")].iter().filter(|file| file.exists())
        {
            make_private(file).context("cannot keep other accounts out of it")?;
        }
        database.busy_timeout(std::time::Duration::from_millis(500))?;
        database.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
        let version: u32 = database.query_row("PRAGMA user_version", [], |row| row.get(0))?;
        if version > SCHEMA_VERSION {
            bail!("it is from a newer gofish-web (schema {version})");
        }
        // A commit is in the system's hands when it returns, so it survives the process, if not a power cut.
        database.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
        let schema = if version == 0 { SCHEMA } else { "" };
        let stamp =
            format!("BEGIN EXCLUSIVE; {schema} PRAGMA user_version = {SCHEMA_VERSION}; COMMIT");
        database.execute_batch(&stamp)?;
        Ok(Store(database))
    }

    /// Each room's code and JSON. A damaged one may not even be text.
    pub fn rooms(&self) -> rusqlite::Result<Vec<(String, String)>> {
        let mut query = self.0.prepare("SELECT code, room FROM rooms")?;
        let text = |value: ValueRef<'_>| {
            String::from_utf8_lossy(value.as_bytes().unwrap_or_default()).into_owned()
        };
        query.query_map([], |row| Ok((text(row.get_ref(0)?), text(row.get_ref(1)?))))?.collect()
    }

    /// It changes nothing.
    pub fn try_a_write(&self) -> rusqlite::Result<()> {
        self.0.pragma_update(None, "user_version", SCHEMA_VERSION)
    }

    /// Best first.
    pub fn high_scores(&self) -> rusqlite::Result<Vec<HighScore>> {
        let sql =
            "SELECT name, score, against, rules, hinted FROM scores ORDER BY score DESC, rowid";
        let score = |row: &rusqlite::Row<'_>| {
            let (name, score, against, rules, hinted) = row.try_into()?;
            Ok(HighScore { name, score, against, rules, hinted })
        };
        self.0.prepare_cached(sql)?.query_map([], score)?.collect()
    }

    /// Makes all of the changes, or none.
    pub fn commit<'a>(
        &mut self,
        changes: impl Iterator<Item = Change<'a>>,
    ) -> rusqlite::Result<()> {
        let transaction = self.0.transaction()?;
        let run =
            |sql, values: &[&dyn rusqlite::ToSql]| transaction.prepare_cached(sql)?.execute(values);
        for change in changes {
            match change {
                Change::Room { code, json } => run(
                    "INSERT INTO rooms VALUES (?1, ?2) ON CONFLICT (code) DO UPDATE SET room = ?2",
                    params![code, json],
                )?,
                Change::Expired { code } => run("DELETE FROM rooms WHERE code = ?", params![code])?,
                Change::Score(entry) => {
                    let against = entry.against().map(Level::name);
                    run(
                        "INSERT INTO scores VALUES (?, ?, ?, ?, ?)",
                        params![entry.name, entry.score, against, entry.rules, entry.hints > 0],
                    )?;
                    run(
                        "DELETE FROM scores WHERE score = 0 OR rowid NOT IN
                            (SELECT rowid FROM scores ORDER BY score DESC, rowid LIMIT ?)",
                        params![HIGH_SCORES_KEPT as u32],
                    )?
                }
            };
        }
        transaction.commit()
    }
}
