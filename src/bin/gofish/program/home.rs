//! The files that a player's command names, and which folder is its own.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{CommandLine, installation};

/// The endings of the files in which an interpreter looks for a module or a class that it is given by name.
const CODE_ENDINGS: [&str; 2] = ["py", "class"];

pub struct Home {
    /// Links to it are not followed, since a venv is known by where its link lies.
    program: Option<PathBuf>,
    /// The files and folders that its arguments name in any way.
    pub named: Vec<PathBuf>,
    /// The program itself, or else the script that an interpreter is given.
    pub code: Option<PathBuf>,
    /// `None` where that is not plain, as with `java -cp a:b Bot`.
    pub folder: Option<PathBuf>,
}

/// With its folder resolved, but not its last part.
fn placed(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok().filter(|path| path.exists())?;
    match path.file_name() {
        Some(name) => Some(path.parent()?.canonicalize().ok()?.join(name)),
        None => path.canonicalize().ok(),
    }
}

/// Each part of a class path, such as `a:a/lib.jar:b/*`.
fn parts_of_a_list(word: &str) -> impl Iterator<Item = PathBuf> {
    word.split(':').filter_map(|part| placed(Path::new(part.strip_suffix('*').unwrap_or(part))))
}

/// What `class.ann.bot` or `Bot` needs: its package, or in the current folder the code beside it.
fn files_of_a_module(word: &str, current: &Path) -> Vec<PathBuf> {
    if !word
        .split('.')
        .all(|name| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_'))
    {
        return Vec::new();
    }
    let path = current.join(word.replace('.', "/"));
    let ending = CODE_ENDINGS.into_iter().find(|ending| path.with_extension(ending).is_file());
    let mut files = Vec::from_iter(
        path.ancestors().take_while(|it| *it != current).map(|it| it.join("__init__.py")),
    );
    match (path.parent(), ending) {
        (Some(folder), Some(ending)) if folder == current => {
            let beside =
                fs::read_dir(current).into_iter().flatten().flatten().map(|entry| entry.path());
            files.extend(beside.filter(|file| file.extension().is_some_and(|it| it == ending)));
        }
        (Some(folder), Some(_)) => files.push(folder.to_owned()),
        _ => files.push(path),
    }
    files.retain(|file| file.exists());
    files
}

impl Home {
    pub fn of(command: &CommandLine, current: &Path) -> Home {
        let words = &command.words;
        let program = which::which(&words[0]).ok().and_then(|path| placed(&path));
        let values = Vec::from_iter(
            words[1..].iter().map(|word| word.split_once('=').map_or(&**word, |(_, it)| it)),
        );
        let mut named = Vec::from_iter(values.iter().filter_map(|value| placed(Path::new(value))));
        let is_installed =
            |program: &PathBuf| program.parent().and_then(installation::prefix_of).is_some();
        let its_own =
            program.clone().filter(|program| words[0].contains('/') && !is_installed(program));
        let code = its_own.or_else(|| named.first().cloned());
        let folder = match (&command.folder, &code) {
            (Some(folder), _) => folder.canonicalize().ok(),
            // `-cp .` is where the user stands, and no bot's own.
            (_, Some(code)) if code.is_dir() => {
                code.canonicalize().ok().filter(|it| !current.starts_with(it))
            }
            (_, code) => code.as_ref().and_then(|code| Some(code.parent()?.to_owned())),
        };
        for value in values {
            named.extend(parts_of_a_list(value).chain(files_of_a_module(value, current)));
        }
        Home { program, named, code, folder }
    }

    /// What its own files ask for, which their author may have chosen in order to spy.
    pub fn wishes(&self) -> Vec<PathBuf> {
        let mut paths = Vec::from_iter(self.program.iter().chain(&self.named).cloned());
        paths.extend(self.program.iter().flat_map(|program| installation::named_by(program)));
        paths
    }

    /// The installation of an interpreter that the user named, outside the program's folder.
    pub fn grants(&self) -> Vec<PathBuf> {
        match self.program.as_ref().and_then(|program| program.parent()) {
            Some(tools) if self.folder.as_ref().is_none_or(|folder| !tools.starts_with(folder)) => {
                installation::of_trusted(tools)
            }
            _ => Vec::new(),
        }
    }
}
