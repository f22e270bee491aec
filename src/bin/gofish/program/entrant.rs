//! A player as it is typed: a built-in bot, or any program.

use std::{
    env::consts::EXE_SUFFIX,
    path::{Path, is_separator},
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
}

impl Entrant {
    /// A bot's name, a command, or `NAME=COMMAND`. One bare word is never run, so that a misspelt bot
    /// is an error rather than some program.
    pub fn parse(typed: &str) -> Result<Entrant, String> {
        let typed = typed.trim();
        let is_a_word = |text: &str| !text.contains(|c: char| is_separator(c) || c.is_whitespace());
        let is_a_windows_program = cfg!(windows) && typed.to_lowercase().ends_with(EXE_SUFFIX);
        let (name, command) = match typed.split_once('=') {
            Some((name, command)) if !name.is_empty() && is_a_word(name) => (name, command),
            _ if is_a_word(typed) && !is_a_windows_program => {
                let hint = "a program needs a slash or an argument, as in ./mybot";
                return typed.parse().map(Entrant::Bot).map_err(|bots| format!("{bots}; {hint}"));
            }
            _ => (typed, typed),
        };
        // A path that the shell has already unquoted may hold spaces.
        let is_a_file =
            ["", EXE_SUFFIX].iter().any(|end| Path::new(&format!("{command}{end}")).is_file());
        let words =
            if is_a_file { Some(vec![command.to_owned()]) } else { split_into_words(command) };
        match words {
            None => Err("the command has an unclosed quote".to_owned()),
            Some(words) if words.is_empty() => Err("the command is empty".to_owned()),
            Some(words) => {
                Ok(Entrant::Program(CommandLine { name: name.replace(is_control, ""), words }))
            }
        }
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
