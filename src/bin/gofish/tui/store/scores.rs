//! `scores.json`: the top ten, and each person's record against each level.

use std::collections::BTreeMap;

use gofish::{
    Level, Seat,
    table::{Entry, HIGH_SCORES_KEPT, Outcome, name},
};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Document, save::Party};

const GAMES_REMEMBERED: usize = 50;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// Best first.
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
fn key(party: &Party) -> String {
    let checksum = party.table.record().to_bytes().last_chunk().copied().unwrap_or_default();
    format!("{:08x}{:08x}", party.id, u32::from_le_bytes(checksum))
}

impl Scores {
    /// Adds a finished game for each of its people.
    pub fn add(&mut self, party: &Party) {
        let game = key(party);
        if self.counted.contains(&game) {
            return;
        }
        for entry in party.table.entries() {
            self.add_to_record(&entry);
            self.top.push(HighScore {
                against: entry.against(),
                name: entry.name,
                score: entry.score,
                rules: entry.rules.to_owned(),
                hinted: entry.hints > 0,
                game: game.clone(),
            });
        }
        self.top.retain(|entry| entry.score > 0);
        self.top.sort_by_key(|entry| std::cmp::Reverse(entry.score));
        self.top.truncate(HIGH_SCORES_KEPT);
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

    /// The place, from 1, that this seat's score in this game has in the top ten.
    pub fn place(&self, party: &Party, seat: Seat) -> Option<usize> {
        let game = key(party);
        self.top
            .iter()
            .position(|entry| {
                entry.game == game && entry.name == party.table.players()[seat.index()].name
            })
            .map(|index| index + 1)
    }
}
