//! `scores.json`: the top ten of each kind of game, and each person's record against each level.

use std::collections::BTreeMap;

use gofish::{
    Level, Seat,
    table::{Entry, HIGH_SCORES_KEPT, Outcome, name},
};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Document, save::SavedGame};

const GAMES_REMEMBERED: usize = 50;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// The scores of every list, best first.
    pub top: Vec<HighScore>,
    /// The latest to play first.
    pub records: Vec<Record>,
    /// The latest games' keys, so that one which a crash left in `save.json` does not count twice.
    counted: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HighScore {
    #[serde(deserialize_with = "harmless_text")]
    pub name: String,
    pub score: u32,
    /// The strongest bot at the table.
    pub against: Option<Level>,
    /// The name of its list.
    #[serde(deserialize_with = "harmless_text")]
    pub rules: String,
    /// Whether they took a hint in that game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hinted: bool,
    game: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    #[serde(deserialize_with = "harmless_text")]
    pub name: String,
    /// By a level's name, or "people".
    pub against: BTreeMap<String, Games>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Games {
    pub won: u32,
    pub lost: u32,
    pub tied: u32,
}

impl Document for Scores {
    const FILE: &str = "scores.json";
}

fn harmless_text<'de, D: Deserializer<'de>>(json: D) -> Result<String, D::Error> {
    Ok(name::clean_partial(&String::deserialize(json)?))
}

/// The key of [`Record::against`].
pub fn opponent_name(bot: Option<Level>) -> &'static str {
    bot.map_or("people", Level::name)
}

/// Two copies may resume one game and finish it differently; the saved game's checksum tells them apart.
fn key(saved_game: &SavedGame) -> String {
    let checksum = saved_game.table.record().to_bytes().last_chunk().copied().unwrap_or_default();
    format!("{:08x}{:08x}", saved_game.id, u32::from_le_bytes(checksum))
}

impl Scores {
    /// Adds a finished game for each of its people.
    pub fn add(&mut self, saved_game: &SavedGame) {
        let game = key(saved_game);
        if self.counted.contains(&game) {
            return;
        }
        for entry in saved_game.table.entries() {
            self.add_to_record(&entry);
            self.top.push(HighScore {
                against: entry.against(),
                rules: entry.list().to_owned(),
                name: entry.name,
                score: entry.score,
                hinted: entry.hints > 0,
                game: game.clone(),
            });
        }
        self.top.retain(|entry| entry.score > 0);
        self.top.sort_by_key(|entry| std::cmp::Reverse(entry.score));
        let mut lengths = BTreeMap::new();
        self.top.retain(|entry| {
            let length = lengths.entry(entry.rules.clone()).or_insert(0);
            *length += 1;
            *length <= HIGH_SCORES_KEPT
        });
        self.counted.insert(0, game);
        self.counted.truncate(GAMES_REMEMBERED);
    }

    fn add_to_record(&mut self, entry: &Entry) {
        let name = entry.name.to_lowercase();
        let known = self.records.iter().position(|record| record.name.to_lowercase() == name);
        let mut against = known.map(|place| self.records.remove(place).against).unwrap_or_default();
        for &opponent in &entry.opponents {
            let games = against.entry(opponent_name(opponent).to_owned()).or_default();
            let count = match entry.outcome {
                Outcome::Win => &mut games.won,
                Outcome::Loss => &mut games.lost,
                Outcome::Tie => &mut games.tied,
            };
            *count = count.saturating_add(1);
        }
        self.records.insert(0, Record { name: entry.name.clone(), against });
    }

    /// The lists that have a score, with that of the latest game first.
    pub fn lists(&self) -> Vec<&str> {
        let age = |entry: &HighScore| self.counted.iter().position(|game| *game == entry.game);
        let mut entries = Vec::from_iter(&self.top);
        entries.sort_by_key(|entry| age(entry).unwrap_or(usize::MAX));
        let mut lists = Vec::new();
        for entry in entries {
            if !lists.contains(&entry.rules.as_str()) {
                lists.push(entry.rules.as_str());
            }
        }
        lists
    }

    /// Best first.
    pub fn list<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a HighScore> {
        self.top.iter().filter(move |entry| entry.rules == name)
    }

    /// The place, from 1, that this seat's score in this game has in its list.
    pub fn place(&self, saved_game: &SavedGame, seat: Seat) -> Option<usize> {
        let game = key(saved_game);
        let own = saved_game.table.entries().into_iter().find(|entry| entry.seat == seat)?;
        let is_own = |entry: &HighScore| entry.game == game && entry.name == own.name;
        self.list(own.list()).position(is_own).map(|index| index + 1)
    }
}
