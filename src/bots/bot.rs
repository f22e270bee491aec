use std::{fmt, str::FromStr};

use rand::Rng;

use super::{Random, Strategy};
use crate::{Ask, RecordedGame, View, seeded_rng};

/// A built-in opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Uniformly among the distinct ranks that it holds.
    Random,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Level] = &[Level::Random];

    /// The name that [`str::parse`] takes.
    pub const fn name(self) -> &'static str {
        match self {
            Level::Random => "random",
        }
    }

    /// What this bot would ask in the mover's place, from what the mover has seen. `None` once the
    /// game is over. One `seed` serves a whole game, and gives the same ask in the same position.
    pub fn suggest(self, record: &RecordedGame, seed: u64) -> Option<Ask> {
        let mover = record.game().turn()?;
        let mut bot = Bot::new(self);
        record.events_seen_by(mover).for_each(|event| bot.observe(event));
        // Mixed twice, so that the asks of neighbouring seeds, and the deal of this one, are unrelated.
        let mut rng = seeded_rng(seeded_rng(seed).next_u64() ^ record.asks().len() as u64);
        bot.choose(record.game().view(mover), &mut rng)
    }
}

/// The text names no bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the bots are {}", Level::ALL.iter().map(|level| level.name()).collect::<Vec<_>>().join(", "))]
pub struct UnknownLevel;

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Level, UnknownLevel> {
        let named = |level: &&Level| level.name().eq_ignore_ascii_case(text.trim());
        Level::ALL.iter().find(named).copied().ok_or(UnknownLevel)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A built-in opponent for one seat of one game.
#[derive(Clone, Debug)]
pub struct Bot {
    level: Level,
}

impl Bot {
    /// A bot that has seen nothing yet.
    pub fn new(level: Level) -> Bot {
        Bot { level }
    }
}

impl Strategy for Bot {
    fn choose(&mut self, view: View<'_>, rng: &mut dyn Rng) -> Option<Ask> {
        match self.level {
            Level::Random => Random.choose(view, rng),
        }
    }
}
