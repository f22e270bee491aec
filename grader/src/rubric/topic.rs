//! How checks are grouped: into topics, and those into the assignment's four parts.

use serde::Serialize;

use super::{Check, Function};

/// The function whose checks are the games.
const MAIN: &str = "main";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Compilation,
    Gameplay,
    Player,
    Deck,
}

impl Part {
    pub const ALL: [Part; 4] = [Part::Compilation, Part::Gameplay, Part::Player, Part::Deck];

    pub fn name(self) -> &'static str {
        match self {
            Part::Compilation => "compilation",
            Part::Gameplay => "gameplay",
            Part::Player => "player",
            Part::Deck => "deck",
        }
    }

    pub fn checks(self) -> impl Iterator<Item = Check> {
        Check::all().filter(move |check| check.part() == self)
    }
}

/// What a report speaks of by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Make,
    /// One thing about the games, by its title.
    Game(&'static str),
    Function(Function),
}

impl Topic {
    /// In the order of the parts.
    pub fn all() -> Vec<Topic> {
        let mut all = Vec::from_iter(Check::all().map(Check::topic));
        all.dedup();
        all
    }

    pub fn part(self) -> Part {
        match self {
            Topic::Make => Part::Compilation,
            Topic::Game(_) => Part::Gameplay,
            Topic::Function(function) => function.part(),
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Topic::Make => "make",
            Topic::Game(title) => title,
            Topic::Function(function) => function.name(),
        }
    }

    pub fn checks(self) -> impl Iterator<Item = Check> {
        Check::all().filter(move |check| check.topic() == self)
    }

    pub fn first_check(self) -> Check {
        self.checks().next().expect("each topic has a row")
    }

    /// What `--only` may name.
    pub fn choices() -> impl Iterator<Item = &'static str> {
        Part::ALL.map(Part::name).into_iter().chain(Function::ALL.map(Function::name)).chain([MAIN])
    }

    /// The topics that the names choose, or all topics if there is no name.
    pub fn chosen(names: &[String]) -> Vec<Topic> {
        let is_named = |topic: &Topic| {
            let mut titles = vec![topic.title(), topic.part().name()];
            if topic.part() == Part::Gameplay {
                titles.push(MAIN);
            }
            names.iter().any(|name| titles.iter().any(|title| name.eq_ignore_ascii_case(title)))
        };
        Topic::all().into_iter().filter(|topic| names.is_empty() || is_named(topic)).collect()
    }
}
