//! `save.json`: the last set-up and the unfinished game. Reading checks every value, so a file can hold
//! nothing that the game cannot.

use anyhow::Context;
use gofish::{
    Level, Rules, Seat,
    table::{Player, Seating, Table, name, stored::StoredTable},
};
use serde::{Deserialize, Serialize};

use super::Document;
use crate::tui::setup::{Pace, Setup};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "StoredSave", into = "StoredSave")]
pub struct Save {
    pub setup: Setup,
    pub game: Option<SavedGame>,
}

#[derive(Clone, Debug)]
pub struct SavedGame {
    /// Tells this game from another copy's.
    pub id: u32,
    pub table: Table,
}

impl Document for Save {
    const FILE: &str = "save.json";
}

#[derive(Serialize, Deserialize)]
struct StoredSave {
    setup: StoredSetup,
    game: Option<StoredGame>,
}

#[derive(Serialize, Deserialize)]
struct StoredSetup {
    seats: [StoredPlayer; Seat::MAX],
    /// A number for each rule, in order.
    rules: Vec<u8>,
    pace: String,
    bell: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    log_hidden: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    young_child: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredPlayer {
    name: String,
    bot: Option<Level>,
}

#[derive(Serialize, Deserialize)]
struct StoredGame {
    id: u32,
    players: Vec<StoredPlayer>,
    #[serde(flatten)]
    table: StoredTable<Hex>,
}

#[derive(Serialize, Deserialize)]
struct Hex(#[serde(with = "hex")] Vec<u8>);

impl From<Vec<u8>> for Hex {
    fn from(bytes: Vec<u8>) -> Hex {
        Hex(bytes)
    }
}

impl From<Hex> for Vec<u8> {
    fn from(Hex(bytes): Hex) -> Vec<u8> {
        bytes
    }
}

impl From<Player> for StoredPlayer {
    fn from(Player { name, bot }: Player) -> StoredPlayer {
        StoredPlayer { name, bot }
    }
}

impl From<StoredPlayer> for Player {
    fn from(stored: StoredPlayer) -> Player {
        Player { name: name::clean_partial(&stored.name), bot: stored.bot }
    }
}

impl From<Save> for StoredSave {
    fn from(Save { setup, game }: Save) -> StoredSave {
        let setup = StoredSetup {
            rules: setup.seating.rules.numbers(),
            seats: setup.seating.seats.map(StoredPlayer::from),
            pace: setup.pace.name().to_owned(),
            bell: setup.bell,
            log_hidden: setup.log_hidden,
            young_child: setup.young_child,
        };
        let game = game.map(|SavedGame { id, table }| StoredGame {
            id,
            players: table.players().iter().cloned().map(StoredPlayer::from).collect(),
            table: StoredTable::of(&table),
        });
        StoredSave { setup, game }
    }
}

impl TryFrom<StoredSave> for Save {
    type Error = anyhow::Error;

    fn try_from(StoredSave { setup, game }: StoredSave) -> anyhow::Result<Save> {
        let rules = Rules::from_numbers(&setup.rules).context("a rule is out of range")?;
        let pace = Pace::ALL.into_iter().find(|pace| pace.name() == setup.pace);
        let setup = Setup {
            seating: Seating { seats: setup.seats.map(Player::from), rules },
            pace: pace.context("there is no such pace")?,
            bell: setup.bell,
            log_hidden: setup.log_hidden,
            young_child: setup.young_child,
            guest: None,
        };
        Ok(Save { setup, game: game.map(SavedGame::try_from).transpose()? })
    }
}

impl TryFrom<StoredGame> for SavedGame {
    type Error = anyhow::Error;

    fn try_from(game: StoredGame) -> anyhow::Result<SavedGame> {
        let players = game.players.into_iter().map(Player::from).collect();
        let table = game.table.resume(players).map_err(anyhow::Error::from_boxed)?;
        Ok(SavedGame { id: game.id, table })
    }
}
