//! What each program may read and write.

use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs, io,
    path::{Path, PathBuf},
    process::Command,
};

use gofish::sandbox::{Confinement, Limits, Process};
use tempfile::TempDir;

use super::{CommandLine, home::Home, installation};

/// It is kept from a program as a rival's folder is, since our command line there gives the seed away.
const PROCESSES: &str = "/proc";
/// The share of the memory limit that a JVM's heap may take. It would otherwise plan for a quarter of the machine's.
const HEAP_PERCENT: u64 = 60;

/// Where one program runs.
pub struct BotSandbox {
    confinement: Confinement,
    limits: Limits,
    folder: Option<PathBuf>,
    /// Unless another program lies in it too, or it is the organiser's.
    is_writable: bool,
}

impl BotSandbox {
    /// Each copy gets a temporary folder of its own.
    pub fn start(&self, mut command: Command) -> io::Result<(Process, TempDir)> {
        let scratch =
            tempfile::Builder::new().prefix("gofish-").tempdir().map_err(io::Error::other)?;
        let path = scratch.path().canonicalize()?;
        // Java ignores TMPDIR. The user's own options come last, and so win.
        let heap = (self.limits.memory >> 20) * HEAP_PERCENT / 100;
        let own = env::var("JAVA_TOOL_OPTIONS").unwrap_or_default();
        let java =
            format!("-Djava.io.tmpdir='{}' -XX:-UsePerfData -Xmx{heap}m {own}", path.display());
        command.env("TMPDIR", &path).env("JAVA_TOOL_OPTIONS", java.trim_end());
        Ok((Process::start(command, &self.confinement.clone().with_scratch(&path))?, scratch))
    }

    /// For an author whose program was refused something.
    pub fn rule(&self) -> String {
        let files = match &self.folder {
            Some(folder) if self.is_writable => {
                format!("it may use only its own folder, {folder:?}, and $TMPDIR")
            }
            Some(folder) => {
                format!(
                    "it may write only in $TMPDIR, because {folder:?} is shared with you or with another player"
                )
            }
            None => "it may read what its command names, and write only in $TMPDIR".to_owned(),
        };
        format!("It runs isolated: it has no network, and {files}. --no-isolation turns that off.")
    }
}

/// Adds all of `path` but the rivals' folders. Landlock can only allow, so their neighbours are named.
fn carve(
    path: PathBuf,
    rivals: &BTreeSet<&Path>,
    readable: &mut BTreeSet<PathBuf>,
) -> io::Result<()> {
    if !rivals.iter().any(|rival| rival.starts_with(&path)) {
        readable.insert(path);
    } else if !rivals.contains(&*path) {
        for entry in fs::read_dir(path)? {
            let entry = entry?;
            if !entry.file_type()?.is_symlink() {
                carve(entry.path(), rivals, readable)?;
            }
        }
    }
    Ok(())
}

fn real(paths: &[PathBuf]) -> BTreeSet<PathBuf> {
    paths.iter().filter_map(|path| path.canonicalize().ok()).collect()
}

/// Its own files and the user's tools, less the other players' folders.
fn readable(
    home: &Home,
    all: &[Home],
    of_the_user: &BTreeSet<PathBuf>,
    current: &Path,
) -> io::Result<BTreeSet<PathBuf>> {
    // A player with no plain folder lives in the folders that its command names, unless this command names them too.
    let is_anothers =
        |path: &&PathBuf| path.is_dir() && !current.starts_with(path) && !home.named.contains(path);
    let named = all
        .iter()
        .filter(|other| other.folder.is_none())
        .flat_map(|other| &other.named)
        .filter(is_anothers);
    let others = all
        .iter()
        .filter_map(|other| other.folder.as_ref())
        .chain(named)
        .filter(|it| Some(*it) != home.folder.as_ref());
    let rivals = BTreeSet::from_iter(others.map(PathBuf::as_path).chain([Path::new(PROCESSES)]));
    let own = home.folder.as_deref().unwrap_or(current);
    let is_a_rivals =
        |path: &PathBuf| rivals.iter().any(|it| path.starts_with(it) && !own.starts_with(it));

    let mut paths = real(&home.wishes());
    paths.retain(|path| !is_a_rivals(path));
    paths.extend(real(&home.grants()));
    paths.extend(of_the_user.iter().chain(&home.folder).cloned());
    let mut readable = BTreeSet::new();
    paths.into_iter().try_for_each(|path| carve(path, &rivals, &mut readable))?;
    Ok(readable)
}

/// One for each command, or none at all where `confinement` gives no isolation.
pub fn sandboxes(
    confinement: &Confinement,
    commands: &[&CommandLine],
    limits: Limits,
    is_a_tournament: bool,
) -> io::Result<Vec<BotSandbox>> {
    if confinement.protections.is_empty() {
        return Ok(Vec::new());
    }
    let current = env::current_dir()?.canonicalize()?;
    let homes = Vec::from_iter(commands.iter().map(|command| Home::of(command, &current)));
    let of_the_user = real(&installation::of_the_user(&current));
    let sandbox = |home: &Home| {
        let is_its_alone = |folder: &PathBuf| {
            let lies_in_it = |other: &Home| match &other.folder {
                Some(theirs) => theirs.starts_with(folder) && other.code != home.code,
                None => other.named.iter().any(|path| path.starts_with(folder)),
            };
            // One program among built-in bots is the user's own.
            let is_the_organisers =
                is_a_tournament && homes.len() > 1 && current.starts_with(folder);
            !is_the_organisers
                && !Path::new(PROCESSES).starts_with(folder)
                && !homes.iter().any(lies_in_it)
        };
        let is_writable = home.folder.as_ref().is_some_and(is_its_alone);
        let readable = readable(home, &homes, &of_the_user, &current)?;
        let confinement =
            readable.iter().fold(confinement.clone().limited_to(limits), |confinement, path| {
                confinement.reading(path)
            });
        // An interpreter lists the current folder to find a module.
        let folder = home.folder.as_ref().unwrap_or(&current);
        let confinement =
            if is_writable { confinement.writing(folder) } else { confinement.listing(folder) };
        Ok(BotSandbox { confinement, limits, folder: home.folder.clone(), is_writable })
    };
    homes.iter().map(sandbox).collect()
}

/// One for each folder that several programs have as their own.
pub fn notes(commands: &[&CommandLine], sandboxes: &[BotSandbox]) -> Vec<String> {
    let mut names: BTreeMap<&Path, Vec<&str>> = BTreeMap::new();
    for (command, sandbox) in commands.iter().zip(sandboxes) {
        if let (Some(folder), false) = (&sandbox.folder, sandbox.is_writable) {
            names.entry(folder).or_default().push(&command.name);
        }
    }
    let note = |(folder, names): (&Path, Vec<&str>)| {
        let [first, second, ..] = names[..] else { return None };
        Some(format!(
            "{first} and {second} share the folder {folder:?}, so each can read the other's files, and neither can write."
        ))
    };
    names.into_iter().filter_map(note).collect()
}
