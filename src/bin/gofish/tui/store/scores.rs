//! `scores.json`: the top ten, and each person's record against each level.

use std::collections::{BTreeMap, BTreeSet};

use gofish::{Level, Seat};
use serde::{Deserialize, Serialize};

use super::{Document, codec};
use crate::tui::{
    party::{Outcome, Party},
    score::score,
};

const TOP: usize = 10;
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
    #[serde(deserialize_with = "codec::name")]
    pub name: String,
    pub score: u32,
    /// The strongest bot at the table.
    #[serde(with = "codec::level")]
    pub against: Option<Level>,
    #[serde(deserialize_with = "codec::name")]
    pub rules: String,
    game: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    #[serde(deserialize_with = "codec::name")]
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

pub fn opponent_name(bot: Option<Level>) -> &'static str {
    bot.map_or("people", Level::name)
}

/// Two copies may resume one game and finish it differently; the saved game's checksum tells them apart.
fn key(party: &Party) -> String {
    let checksum = party.record.to_bytes().last_chunk().copied().unwrap_or_default();
    format!("{:08x}{:08x}", party.id, u32::from_le_bytes(checksum))
}

impl Scores {
    /// Adds a finished game for each of its people.
    pub fn add(&mut self, party: &Party) {
        let game = key(party);
        if self.counted.contains(&game) {
            return;
        }
        for seat in party.people() {
            let name = party.player(seat).name.clone();
            let opponents: BTreeSet<_> = party
                .seats()
                .filter(|&other| other != seat)
                .map(|other| party.player(other).bot)
                .collect();
            let known = self
                .records
                .iter()
                .position(|record| record.name.to_lowercase() == name.to_lowercase());
            let mut against =
                known.map(|place| self.records.remove(place).against).unwrap_or_default();
            for &opponent in &opponents {
                let games = against.entry(opponent_name(opponent).to_owned()).or_default();
                let count = match party.outcome(seat) {
                    Outcome::Win => &mut games.won,
                    Outcome::Loss => &mut games.lost,
                    Outcome::Tie => &mut games.tied,
                };
                *count = count.saturating_add(1);
            }
            self.records.insert(0, Record { name: name.clone(), against });
            let rules = party.rules_name().to_owned();
            let against = opponents.last().copied().flatten();
            self.top.push(HighScore {
                name,
                score: score(party, seat).total,
                against,
                rules,
                game: game.clone(),
            });
        }
        self.top.retain(|entry| entry.score > 0);
        self.top.sort_by_key(|entry| std::cmp::Reverse(entry.score));
        self.top.truncate(TOP);
        self.counted.insert(0, game);
        self.counted.truncate(GAMES_REMEMBERED);
    }

    /// The place, from 1, that this seat's score in this game has in the top ten.
    pub fn place(&self, party: &Party, seat: Seat) -> Option<usize> {
        let game = key(party);
        self.top
            .iter()
            .position(|entry| entry.game == game && entry.name == party.player(seat).name)
            .map(|index| index + 1)
    }
}
