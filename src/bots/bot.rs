use std::{fmt, str::FromStr};

use rand::Rng;

use super::{
    Advisers, Random, Strategy,
    expert::BuiltIn,
    memory::{Forgetful, Memory},
};
use crate::{Ask, Event, RecordedGame, Rules, Seat, View};

/// A built-in opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename_all = "snake_case"))]
pub enum Level {
    /// Uniformly among the distinct ranks that it holds.
    Random,
    /// As [`Memory`](Level::Memory), from the last eight asks only: a fair match for a child.
    Forgetful,
    /// A rank that an opponent is known to hold, else as [`Random`](Level::Random). A fixed yardstick.
    Memory,
    /// A small trained network over a [`Belief`](super::Belief). A later release may play better.
    Expert,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Level] = &[Level::Random, Level::Forgetful, Level::Memory, Level::Expert];

    /// The name that [`str::parse`] takes.
    pub const fn name(self) -> &'static str {
        match self {
            Level::Random => "random",
            Level::Forgetful => "forgetful",
            Level::Memory => "memory",
            Level::Expert => "expert",
        }
    }

    /// What this bot would ask in the mover's place, from what the mover has seen. `None` once the
    /// game is over. One `seed` serves a whole game, and gives the same ask in the same position.
    /// It replays the game; for many calls, keep [`Advisers`].
    pub fn suggest(self, record: &RecordedGame, seed: u64) -> Option<Ask> {
        Advisers::default().suggest(self, record, seed)
    }
}

#[cfg(feature = "serde")]
crate::engine::as_text!(Level);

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
pub struct Bot(BotState);

#[derive(Clone, Debug)]
enum BotState {
    Random,
    Forgetful(Forgetful),
    Memory(Memory),
    Expert(Box<BuiltIn>),
}

impl Bot {
    /// A bot that will sit in `seat` and has seen nothing yet, not even the deal.
    pub fn new(level: Level, rules: Rules, seat: Seat) -> Bot {
        Bot(match level {
            Level::Random => BotState::Random,
            Level::Forgetful => BotState::Forgetful(Forgetful::default()),
            Level::Memory => BotState::Memory(Memory::default()),
            Level::Expert => BotState::Expert(Box::new(BuiltIn::new(rules, seat))),
        })
    }
}

impl Strategy for Bot {
    #[inline]
    fn observe(&mut self, event: Event) {
        match &mut self.0 {
            BotState::Random => {}
            BotState::Forgetful(bot) => bot.observe(event),
            BotState::Memory(bot) => bot.observe(event),
            BotState::Expert(bot) => bot.observe(event),
        }
    }

    #[inline]
    fn choose(&mut self, view: View<'_>, rng: &mut dyn Rng) -> Option<Ask> {
        match &mut self.0 {
            BotState::Random => Random.choose(view, rng),
            BotState::Forgetful(bot) => bot.choose(view, rng),
            BotState::Memory(bot) => bot.choose(view, rng),
            BotState::Expert(bot) => bot.choose(view, rng),
        }
    }
}
