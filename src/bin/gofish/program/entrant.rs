//! A player as it is typed: a built-in bot, or any program.

use std::{
    env::consts::EXE_SUFFIX,
    path::{Path, PathBuf, is_separator},
};

use gofish::{Level, table::name::is_control};

use super::system::split_into_words;

#[derive(Clone, Debug, PartialEq)]
pub enum Entrant {
    Bot(Level),
    Program(CommandLine),
}

#[derive(Clone, Debug, PartialEq)]
pub struct CommandLine {
    pub name: String,
    /// Never empty.
    pub words: Vec<String>,
    /// For a player that is a folder. Its program starts there.
    pub folder: Option<PathBuf>,
}

impl CommandLine {
    fn of_a_folder(name: &str, folder: &Path) -> Result<CommandLine, String> {
        let folder = std::path::absolute(folder).map_err(|error| error.to_string())?;
        // On Windows it has an ending, such as `.bat`.
        let program =
            which::which_in("./run", None::<&str>, &folder).unwrap_or_else(|_| folder.join("run"));
        let words = vec![PathBuf::from_iter(program.components()).to_string_lossy().into_owned()];
        Ok(CommandLine {
            name: name.trim_end_matches(is_separator).to_owned(),
            words,
            folder: Some(folder),
        })
    }
}

#[derive(Clone)]
pub struct Entrants(pub Vec<Entrant>);

impl Entrant {
    /// A bot's name, a folder, a command, or `NAME=COMMAND`. One bare word is never run, so that a misspelt bot
    /// is an error rather than some program.
    pub fn parse(typed: &str) -> Result<Entrant, String> {
        let typed = typed.trim();
        let is_a_word = |text: &str| !text.contains(|c: char| is_separator(c) || c.is_whitespace());
        let is_a_windows_program = cfg!(windows) && typed.to_lowercase().ends_with(EXE_SUFFIX);
        let (name, command) = match typed.split_once('=') {
            Some((name, command)) if !name.is_empty() && is_a_word(name) => (name, command),
            _ if is_a_word(typed) && !is_a_windows_program => {
                let hint = r#"Write a folder as ann/, a program as ./mybot, and a command in quotes, as in --players "python3 bot.py,memory""#;
                return typed
                    .parse()
                    .map(Entrant::Bot)
                    .map_err(|bots| format!("{typed:?} is not a player: {bots}. {hint}"));
            }
            _ => (typed, typed),
        };
        let name = name.replace(is_control, "");
        if Path::new(command).is_dir() {
            return CommandLine::of_a_folder(&name, Path::new(command)).map(Entrant::Program);
        }
        // In a round robin it would only forfeit, and the slip could go unseen.
        if command.ends_with(is_separator) && !command.contains(char::is_whitespace) {
            return Err(format!("there is no folder {command:?}"));
        }
        // A path that the shell has already unquoted may hold spaces.
        let is_a_file =
            ["", EXE_SUFFIX].iter().any(|end| Path::new(&format!("{command}{end}")).is_file());
        let words =
            if is_a_file { Some(vec![command.to_owned()]) } else { split_into_words(command) };
        match words {
            None => Err("the command has an unclosed quote".to_owned()),
            Some(words) if words.is_empty() => Err("the command is empty".to_owned()),
            Some(words) => Ok(Entrant::Program(CommandLine { name, words, folder: None })),
        }
    }

    /// Players with commas between them. A path that exists is one player, whatever is in its name.
    pub fn parse_a_list(typed: &str) -> Result<Entrants, String> {
        let pieces =
            if Path::new(typed).exists() { vec![typed] } else { typed.split(',').collect() };
        pieces.into_iter().map(Entrant::parse).collect::<Result<_, _>>().map(Entrants)
    }

    pub fn name(&self) -> &str {
        match self {
            Entrant::Bot(level) => level.name(),
            Entrant::Program(command) => &command.name,
        }
    }

    pub fn command(&self) -> Option<&CommandLine> {
        if let Entrant::Program(command) = self { Some(command) } else { None }
    }
}
