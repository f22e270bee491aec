//! `--keep`: some of one player's games, as saved games.

use std::{fs, ops::Range, path::PathBuf};

use anyhow::Context;
use gofish::{
    arena::keeping::{MOST_KEPT, Wanted, Which, match_name, set_aside},
    frontend::command::{one_of, with_slashes},
};

use super::results::{GameFile, Results};
use crate::program::Entrant;

#[derive(clap::Args)]
#[group(id = "keeping")]
pub struct Options {
    /// Save some of one player's games in this folder, for `gofish review`
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,

    /// Whose games to keep [default: the first player's]
    #[arg(long, value_name = "NAME", requires = "keep")]
    keep_player: Option<String>,

    /// Which of them
    #[arg(long, value_name = "GAMES", default_value = "lost", value_parser = one_of(Which::ALL, Which::name), ignore_case = true, requires = "keep")]
    keep_which: Which,

    /// How many, from the first on
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=MOST_KEPT as i64), requires = "keep")]
    keep_count: u16,
}

pub struct GameSaver {
    folder: PathBuf,
    /// The player's place among all the entrants.
    entrant: usize,
    which: Which,
    count: usize,
    /// The name of each match that the player was in.
    matches: Vec<String>,
    files: Vec<GameFile>,
}

impl GameSaver {
    /// It makes the folder now, so that a slip shows before a long run.
    pub fn new(options: &Options, entrants: &[Entrant]) -> anyhow::Result<Option<GameSaver>> {
        let Some(folder) = options.keep.clone() else { return Ok(None) };
        let names = Vec::from_iter(entrants.iter().map(Entrant::name));
        let wanted = options
            .keep_player
            .as_deref()
            .map_or(names[0], |name| name.trim().trim_end_matches(std::path::is_separator));
        let entrant = (names.iter().position(|name| *name == wanted))
            .or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)))
            .with_context(|| {
                format!("no player is called {wanted:?}; they are {}", names.join(", "))
            })?;
        fs::create_dir_all(&folder)
            .with_context(|| format!("cannot make the folder {folder:?}"))?;
        let (which, count) = (options.keep_which, options.keep_count.into());
        Ok(Some(GameSaver {
            folder,
            entrant,
            which,
            count,
            matches: Vec::new(),
            files: Vec::new(),
        }))
    }

    /// What is still wanted of a match between these entrants.
    pub fn wanted(&self, line_up: &[usize]) -> Option<Wanted> {
        let player = line_up.iter().position(|&entrant| entrant == self.entrant)?;
        Some(Wanted { player, which: self.which, count: self.count - self.files.len() })
    }

    pub fn add(&mut self, results: &Results, wanted: Wanted, names: &[String], seed: u64) {
        self.files.extend(results.files(wanted, names, seed));
        let mut names = Vec::from_iter(names.iter().map(String::as_str));
        names.rotate_left(wanted.player);
        self.matches.push(match_name(&names, seed));
    }

    /// After the run, so that no program can read a seed from their names. Gives its words for the user.
    pub fn write(&self, games: Range<u64>) -> anyhow::Result<String> {
        let mut news = String::new();
        let aside = set_aside(&self.folder, &self.matches, games)
            .with_context(|| format!("cannot move the earlier games in {:?}", self.folder))?;
        if let Some(aside) = aside {
            news += &format!("The games of the earlier run are now in {}.\n", with_slashes(&aside));
        }
        for (name, bytes) in &self.files {
            let path = self.folder.join(name);
            fs::write(&path, bytes).with_context(|| format!("cannot write {path:?}"))?;
        }
        let Some((first, _)) = self.files.first() else {
            return Ok(format!(
                "{news}No game was kept, because no game fits --keep-which {}.",
                self.which.name()
            ));
        };
        let (first, all) = (with_slashes(&self.folder.join(first)), with_slashes(&self.folder));
        Ok(format!(
            "{news}Games kept: {}. The first: gofish review {}\nTo sum them up: gofish review {}",
            self.files.len(),
            shlex::try_quote(&first)?,
            shlex::try_quote(&all)?
        ))
    }
}
