//! The high scores: a list for each kind of game, since their scores do not compare.

use gofish::{
    Level,
    table::{Entry, HIGH_SCORES_KEPT},
};
use rusqlite::{Connection, params};
use serde::Serialize;

use super::Store;

/// A finished game's score, to be stored.
#[derive(Debug)]
pub struct NewScore {
    /// It names one seat in one game, whatever the player is called. It tells nothing of the room.
    pub key: String,
    pub entry: Entry,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HighScore {
    name: String,
    score: u32,
    against: Option<String>,
    /// The name of its list.
    rules: String,
    hinted: bool,
    /// None in a row from schema 1.
    key: Option<String>,
}

impl NewScore {
    /// A second one with the same key only changes the name.
    pub(super) fn write(&self, database: &Connection) -> rusqlite::Result<usize> {
        let NewScore { key, entry } = self;
        let (against, list) = (entry.against().map(Level::name), entry.list());
        let insert = "INSERT INTO scores (name, score, against, rules, hinted, key) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
            ON CONFLICT (key) DO UPDATE SET name = ?1";
        database.prepare_cached(insert)?.execute(params![
            entry.name,
            entry.score,
            against,
            list,
            entry.hints > 0,
            key
        ])?;
        let trim = "DELETE FROM scores WHERE score = 0 OR rules = ?1 AND rowid NOT IN
            (SELECT rowid FROM scores WHERE rules = ?1 ORDER BY score DESC, rowid LIMIT ?2)";
        database.prepare_cached(trim)?.execute(params![list, HIGH_SCORES_KEPT as u32])
    }
}

impl Store {
    /// Of every list, best first.
    pub fn high_scores(&self) -> rusqlite::Result<Vec<HighScore>> {
        let sql = "SELECT name, score, against, rules, hinted, key FROM scores ORDER BY score DESC, rowid";
        let score = |row: &rusqlite::Row<'_>| {
            let (name, score, against, rules, hinted, key) = row.try_into()?;
            Ok(HighScore { name, score, against, rules, hinted, key })
        };
        self.0.prepare_cached(sql)?.query_map([], score)?.collect()
    }
}

#[cfg(test)]
mod tests {
    use gofish::{Preset, Rule, seeded_rng, table::Seating};

    use super::*;
    use crate::store::Change;

    #[test]
    fn each_kind_of_game_keeps_its_own_best_and_a_new_name_makes_no_second_row() {
        let folder = tempfile::tempdir().unwrap();
        let mut store = Store::open(folder.path()).unwrap();
        let house = |preset: Preset| preset.rules(2).with(Rule::HandSize, 9).unwrap();
        let kinds = [
            Preset::Classic.rules(2),
            Preset::Pairs.rules(2),
            house(Preset::Classic),
            house(Preset::Pairs),
        ];
        for (kind, rules) in kinds.into_iter().enumerate() {
            let mut table =
                Seating { rules, ..Seating::default() }.deal(&mut seeded_rng(1)).unwrap();
            while table.stand_in(Level::Random) {}
            let mut entry = table.entries().remove(0);
            for (points, name) in (1..=15).flat_map(|points| [(points, "Ann"), (points, "Annie")]) {
                (entry.score, entry.name) = (100 * kind as u32 + points, name.to_owned());
                let score = NewScore { key: entry.score.to_string(), entry: entry.clone() };
                store.commit([Change::Score(&score)].into_iter()).unwrap();
            }
        }
        let scores = store.high_scores().unwrap();
        assert!(scores.iter().all(|score| score.name == "Annie"));
        for (kind, list) in ["classic", "pairs", "house", "house pairs"].into_iter().enumerate() {
            let listed = scores.iter().filter(|score| score.rules == list).map(|score| score.score);
            assert!(listed.eq((6..=15).rev().map(|points| 100 * kind as u32 + points)), "{list}");
        }
    }
}
