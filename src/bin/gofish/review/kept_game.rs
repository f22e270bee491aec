//! The saved games that a review is given, with what their files' names say of them.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use gofish::{
    RecordedGame, Seat,
    arena::keeping::{forfeit_in, game_in, plain_name, players_in, seat_in},
    frontend::command::with_slashes,
    sim::{AskCost, ask_costs, usual_playouts},
};

use crate::{program::Cause, sim::LETTER};

/// Far more than the longest game takes.
const SIZE_LIMIT: u64 = 1 << 16;

pub struct KeptGame {
    pub path: PathBuf,
    pub record: RecordedGame,
    pub forfeit: Option<Cause>,
    /// By seat. The file's name has them, unless it has been changed.
    pub players: Vec<String>,
    /// The run that kept it: a tournament, or the players and the seed if the file's name has them.
    pub run: Option<String>,
    /// `None` for everyone.
    judged: Option<Seat>,
}

impl KeptGame {
    /// `player` is a name, or a seat from 1. It takes the place of the seat in the file's name.
    pub fn open(path: &Path, player: Option<&str>) -> anyhow::Result<KeptGame> {
        let record = load(path).with_context(|| format!("cannot review {path:?}"))?;
        let rules = *record.game().rules();
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let players = players_in(&file_name)
            .filter(|names| names.len() == rules.seats().count())
            .unwrap_or_else(|| rules.seats().map(|seat| seat.to_string()).collect());
        let judged = match player.map(str::trim) {
            None => rules.seats().find(|&seat| Some(seat) == seat_in(&file_name)),
            Some(player) => {
                let is_meant = |seat: &Seat| {
                    player.parse() == Ok(seat.index() + 1)
                        || plain_name(player)
                            .eq_ignore_ascii_case(&plain_name(&players[seat.index()]))
                };
                Some(rules.seats().find(is_meant).with_context(|| {
                    let (count, names) = (rules.players, players.join(", "));
                    format!("the game in {path:?} has {count} players: {names}. Give --player one's name or seat")
                })?)
            }
        };
        // Each match of a tournament has its own seed, but the program is the same in all.
        let letter = path.with_file_name(LETTER);
        let run = if letter.is_file() {
            Some(format!("the tournament in {}", with_slashes(&letter)))
        } else {
            game_in(&file_name).map(|(name, _)| name.to_owned())
        };
        Ok(KeptGame {
            path: path.to_owned(),
            forfeit: forfeit_in(&file_name).and_then(Cause::named),
            run,
            record,
            players,
            judged,
        })
    }

    /// Every game in these files and folders. A copy of a game is left out.
    pub fn open_all(paths: &[PathBuf], player: Option<&str>) -> anyhow::Result<Vec<KeptGame>> {
        let mut games = Vec::new();
        for path in paths {
            let files = if path.is_dir() { games_in(path) } else { Ok(vec![path.clone()]) };
            for file in files.with_context(|| format!("cannot review {path:?}"))? {
                games.push(KeptGame::open(&file, player)?);
            }
        }
        let mut seen = HashSet::new();
        games.retain(|game| seen.insert((game.record.to_bytes(), game.judged.map(Seat::index))));
        Ok(games)
    }

    pub fn is_judged(&self, seat: Seat) -> bool {
        self.judged.is_none_or(|judged| seat == judged)
    }

    /// The player's name, with their number if another has it too.
    pub fn name(&self, seat: Seat) -> String {
        let name = &self.players[seat.index()];
        let is_shared = self.players.iter().filter(|other| *other == name).count() > 1;
        if is_shared { format!("{name} {}", seat.index() + 1) } else { name.clone() }
    }

    pub fn playouts(&self, chosen: Option<u32>) -> u32 {
        chosen.unwrap_or(usual_playouts(self.record.game().rules()))
    }

    pub fn costs(&self, playouts: Option<u32>) -> anyhow::Result<Vec<AskCost>> {
        Ok(ask_costs(&self.record, |seat| self.is_judged(seat), self.playouts(playouts), 0)?)
    }
}

fn load(path: &Path) -> anyhow::Result<RecordedGame> {
    let mut bytes = Vec::new();
    File::open(path)?.take(SIZE_LIMIT).read_to_end(&mut bytes)?;
    Ok(RecordedGame::from_bytes(&bytes)?)
}

fn games_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut games = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        // macOS leaves a hidden "._" file beside each one that it copies.
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes()[0] == b'.');
        if path.extension().is_some_and(|extension| extension == "gofish") && !is_hidden {
            games.push(path);
        }
    }
    ensure!(
        !games.is_empty(),
        "that folder has no .gofish file, and the folders inside it are not searched"
    );
    games.sort();
    Ok(games)
}
