//! `--packet`: what is handed back after a tournament.

mod letters;
mod page;

use std::{
    collections::BTreeSet,
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use gofish::arena::keeping::{Wanted, Which, move_to_a_subfolder, plain_name};

use letters::Letters;

use super::{
    arena::{Contestant, lock},
    report::Report,
    results::GameFile,
};
use crate::program::printable;

/// For each program.
const LOST_GAMES: usize = 10;
/// Names the files of a packet, so that a later one sets them aside and nothing else.
const MANIFEST: &str = ".packet";
/// The file in each program's folder that tells its author the results.
pub const LETTER: &str = "report.txt";

pub struct Packet {
    folder: PathBuf,
    /// For each entrant, its lost games in each of its matches.
    lost: Vec<Vec<Vec<GameFile>>>,
}

impl Packet {
    /// It makes the folder now, so that a slip shows before a long run.
    pub fn new(folder: &Path, entrants: usize) -> anyhow::Result<Packet> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {folder:?}"))?;
        ensure!(
            folder.join(MANIFEST).exists() || fs::read_dir(folder)?.next().is_none(),
            "{folder:?} has other files in it; give --packet a new folder, or one that holds an earlier packet"
        );
        Ok(Packet { folder: folder.to_owned(), lost: vec![Vec::new(); entrants] })
    }

    /// What is wanted of this player's games in one match.
    pub fn wanted(&self, player: usize) -> Wanted {
        Wanted {
            player,
            which: Which::Lost,
            count: LOST_GAMES.div_ceil(self.lost.len() - 1).max(2),
        }
    }

    pub fn add(&mut self, entrant: usize, games: Vec<GameFile>) {
        self.lost[entrant].push(games);
    }

    /// One against each opponent, before a second against any.
    fn chosen_games(&self, entrant: usize) -> impl Iterator<Item = &GameFile> {
        let rounds = (0..LOST_GAMES).flat_map(move |round| {
            self.lost[entrant].iter().filter_map(move |games| games.get(round))
        });
        rounds.take(LOST_GAMES)
    }

    /// Each by its path in the packet.
    fn files(&self, report: &Report, contestants: &[Contestant<'_>]) -> Vec<GameFile> {
        let mut files = vec![("index.html".to_owned(), page::page(report).into_bytes())];
        let (mut taken, letters) = (BTreeSet::new(), Letters::of(report));
        for (entrant, contestant) in contestants.iter().enumerate() {
            let Contestant::Program(program, record) = contestant else { continue };
            let name = plain_name(contestant.name());
            let numbered = (2..).map(|number| format!("{name}-{number}"));
            let folder = [name.clone()]
                .into_iter()
                .chain(numbered)
                .find(|it| taken.insert(it.to_lowercase()))
                .unwrap_or_default();
            let accounts = Vec::from_iter(lock(record).faults.iter().map(|fault| {
                format!("Its first forfeit by {}: {}", fault.cause.description(), fault.account)
            }));
            let errors = String::from_iter(
                program
                    .observed()
                    .errors()
                    .lines()
                    .map(|line| printable(&line.replace('\t', "    ")) + "\n"),
            );
            let lost = if contestant.never_moves() {
                Vec::new()
            } else {
                self.chosen_games(entrant).cloned().collect()
            };
            let letter = letters.to(contestant.name(), accounts, !lost.is_empty());
            let own = [
                (LETTER.to_owned(), letter.into_bytes()),
                ("stderr.txt".to_owned(), errors.into_bytes()),
            ];
            let own = own.into_iter().chain(lost);
            files.extend(own.map(|(name, bytes)| (format!("{folder}/{name}"), bytes)));
        }
        files
    }

    /// Whatever staff have added to a program's folder moves with it.
    fn set_the_last_packet_aside(&self) -> io::Result<Option<PathBuf>> {
        let listed = fs::read_to_string(self.folder.join(MANIFEST)).unwrap_or_default();
        let entries = BTreeSet::from_iter(listed.lines().filter_map(|path| path.split('/').next()));
        move_to_a_subfolder(&self.folder, |name| entries.contains(name))
    }

    /// After the run, so that no program can read a seed from it. Gives a line for the user.
    pub fn write(&self, report: &Report, contestants: &[Contestant<'_>]) -> anyhow::Result<String> {
        let files = self.files(report, contestants);
        let write = || {
            let earlier = self.set_the_last_packet_aside()?;
            fs::write(
                self.folder.join(MANIFEST),
                String::from_iter(files.iter().map(|(name, _)| format!("{name}\n"))),
            )?;
            files.iter().try_for_each(|(name, bytes)| {
                let path = self.folder.join(name);
                fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(path, bytes))
            })?;
            io::Result::Ok(earlier)
        };
        let earlier =
            write().with_context(|| format!("cannot write the packet in {:?}", self.folder))?;
        let earlier = earlier
            .map(|earlier| format!("The results of the earlier run are now in {earlier:?}.\n"));
        Ok(format!(
            "{}The standings are in {:?}, with a folder for each program beside it.",
            earlier.unwrap_or_default(),
            self.folder.join("index.html")
        ))
    }
}
