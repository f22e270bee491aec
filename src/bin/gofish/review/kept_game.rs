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
    arena::keeping::{forfeit_in, players_in, seat_in},
    sim::{AskCost, ask_costs, usual_playouts},
};

use crate::program::Cause;

/// Far more than the longest game takes.
const SIZE_LIMIT: u64 = 1 << 16;

pub struct KeptGame {
    pub path: PathBuf,
    pub record: RecordedGame,
    pub forfeit: Option<Cause>,
    /// By seat. The file's name has them, unless it has been changed.
    pub players: Vec<String>,
    /// `None` for everyone.
    judged: Option<Seat>,
}

impl KeptGame {
    /// `judged` takes the place of the seat in the file's name.
    pub fn open(path: &Path, judged: Option<Seat>) -> anyhow::Result<KeptGame> {
        let record = load(path).with_context(|| format!("cannot review {path:?}"))?;
        let rules = *record.game().rules();
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let judged = judged.or(seat_in(&file_name));
        ensure!(
            judged.is_none_or(|judged| rules.seats().any(|seat| seat == judged)),
            "the game in {path:?} has {} players; give one of them to --player",
            rules.players
        );
        let players = players_in(&file_name)
            .filter(|names| names.len() == rules.seats().count())
            .unwrap_or_else(|| rules.seats().map(|seat| seat.to_string()).collect());
        let forfeit = forfeit_in(&file_name).and_then(Cause::named);
        Ok(KeptGame { path: path.to_owned(), record, forfeit, players, judged })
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

    pub fn costs(&self, playouts: Option<u32>) -> anyhow::Result<Vec<AskCost>> {
        let playouts = playouts.unwrap_or(usual_playouts(self.record.game().rules()));
        Ok(ask_costs(&self.record, |seat| self.is_judged(seat), playouts, 0)?)
    }
}

fn load(path: &Path) -> anyhow::Result<RecordedGame> {
    let mut bytes = Vec::new();
    File::open(path)?.take(SIZE_LIMIT).read_to_end(&mut bytes)?;
    Ok(RecordedGame::from_bytes(&bytes)?)
}

/// The files among `paths`, and the saved games in the folders among them. Each comes once.
pub fn files_in(paths: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            files.extend(games_in(path).with_context(|| format!("cannot review {path:?}"))?);
        } else {
            files.push(path.clone());
        }
    }
    let mut seen = HashSet::new();
    files.retain(|file| file.canonicalize().map_or(true, |file| seen.insert(file)));
    Ok(files)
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
    ensure!(!games.is_empty(), "that folder has no .gofish file");
    games.sort();
    Ok(games)
}
