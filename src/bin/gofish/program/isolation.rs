//! Which folder is each program's own, and what else it may read.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs, io,
    path::{Path, PathBuf},
    process::Command,
};

use gofish::sandbox::{Jail, Process};

use super::{CommandLine, installation};

/// It is kept from a program as a rival's folder is, since our command line there gives the seed away.
const PROCESSES: &str = "/proc";

/// Where one program runs.
pub struct Cell {
    pub jail: Jail,
    folder: PathBuf,
    /// Unless another program lies in it too, or it is `/`.
    is_writable: bool,
}

impl Cell {
    pub fn start(&self, mut command: Command) -> io::Result<Process> {
        command.env("TMPDIR", &self.folder);
        Process::start(command, &self.jail)
    }

    /// For an author whose program was refused something.
    pub fn rule(&self) -> String {
        let folder = &self.folder;
        let files = if self.is_writable {
            format!("it may use only its own folder, {folder:?}")
        } else {
            format!("it may only read {folder:?}, which is not its alone")
        };
        format!("It runs isolated: {files}, and no socket. --no-isolation lifts that.")
    }
}

/// What a command names.
struct Home {
    /// Links to it are not followed, since a venv is known by where its link lies.
    program: Option<PathBuf>,
    /// The files and folders among its arguments.
    arguments: Vec<PathBuf>,
    /// The program itself, or else the script that an interpreter is given.
    code: Option<PathBuf>,
    folder: PathBuf,
}

/// With its folder resolved, but not its last part.
fn placed(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok().filter(|path| path.exists())?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

impl Home {
    fn of(words: &[String], current: &Path) -> Home {
        let program = which::which(&words[0]).ok().and_then(|path| placed(&path));
        let values =
            words[1..].iter().map(|word| word.split_once('=').map_or(&**word, |(_, it)| it));
        let arguments = Vec::from_iter(values.filter_map(|value| placed(Path::new(value))));
        let is_installed =
            |program: &PathBuf| program.parent().and_then(installation::prefix_of).is_some();
        let its_own =
            program.clone().filter(|program| words[0].contains('/') && !is_installed(program));
        let code = its_own.or_else(|| arguments.first().cloned());
        let folder = match &code {
            Some(code) if code.is_dir() => code.canonicalize().ok(),
            code => code.as_ref().and_then(|code| Some(code.parent()?.to_owned())),
        };
        Home { program, arguments, code, folder: folder.unwrap_or_else(|| current.to_owned()) }
    }

    /// What its own files ask for, which their author may have chosen in order to spy.
    fn wishes(&self) -> Vec<PathBuf> {
        let mut paths = Vec::from_iter(self.program.iter().chain(&self.arguments).cloned());
        paths.extend(self.program.iter().flat_map(|program| installation::named_by(program)));
        paths
    }

    /// The installation of an interpreter that the user named, outside the program's folder.
    fn grants(&self) -> Vec<PathBuf> {
        let tools = self.program.as_ref().and_then(|program| program.parent());
        tools
            .filter(|tools| !tools.starts_with(&self.folder))
            .map_or(Vec::new(), installation::of_trusted)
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

/// A cell for each command, or none at all where the system gives no isolation.
pub fn cells(commands: &[&CommandLine]) -> io::Result<Vec<Cell>> {
    let jail = Jail::for_a_bot();
    if jail.protections.is_empty() {
        return Ok(Vec::new());
    }
    let current = std::env::current_dir()?.canonicalize()?;
    let homes = Vec::from_iter(commands.iter().map(|command| Home::of(&command.words, &current)));
    let real = |paths: &[PathBuf]| {
        BTreeSet::from_iter(paths.iter().filter_map(|path| path.canonicalize().ok()))
    };
    let of_the_user = real(&installation::of_the_user(&current));
    let cell = |(home, command): (&Home, &&CommandLine)| {
        let folder = &home.folder;
        let others = homes.iter().map(|it| &*it.folder).filter(|it| it != folder);
        let rivals = BTreeSet::from_iter(others.chain([Path::new(PROCESSES)]));
        let is_a_rivals = |path: &PathBuf| {
            rivals.iter().any(|it| path.starts_with(it) && !folder.starts_with(it))
        };
        let mut paths = real(&home.wishes());
        paths.retain(|path| !is_a_rivals(path));
        paths.extend(real(&home.grants()));
        paths.extend(of_the_user.iter().chain([folder]).cloned());
        let mut readable = BTreeSet::new();
        paths.into_iter().try_for_each(|path| carve(path, &rivals, &mut readable))?;

        let is_a_lodger = |(other, its_command): (&Home, &&CommandLine)| {
            let is_a_twin = other.code == home.code
                && (home.code.is_some() || its_command.words == command.words);
            other.folder.starts_with(folder) && !is_a_twin
        };
        let is_writable = !Path::new(PROCESSES).starts_with(folder)
            && !homes.iter().zip(commands).any(is_a_lodger);
        let jail = readable.iter().fold(jail.clone(), |jail, path| jail.reading(path));
        let jail = if is_writable { jail.writing(folder) } else { jail.listing(folder) };
        Ok(Cell { jail, folder: folder.clone(), is_writable })
    };
    homes.iter().zip(commands).map(cell).collect()
}

/// One for each folder that several programs have as their own.
pub fn notes(commands: &[&CommandLine], cells: &[Cell]) -> Vec<String> {
    let mut names: BTreeMap<&Path, Vec<&str>> = BTreeMap::new();
    for (command, cell) in commands.iter().zip(cells).filter(|(_, cell)| !cell.is_writable) {
        names.entry(&cell.folder).or_default().push(&command.name);
    }
    let note = |(folder, names): (&Path, Vec<&str>)| {
        let [first, second, ..] = names[..] else { return None };
        Some(format!(
            "{first} and {second} share the folder {folder:?}, so each can read the other's files, and neither can write."
        ))
    };
    names.into_iter().filter_map(note).collect()
}
