//! Why a program lost games without playing them out.

use serde::{Deserialize, Serialize};

/// Games of each cause whose numbers are kept, for replaying.
const EXAMPLES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    Crash,
    Late,
    Illegal,
    Flood,
}

impl Cause {
    pub fn description(self) -> &'static str {
        match self {
            Cause::Crash => "a crash",
            Cause::Late => "a late answer",
            Cause::Illegal => "an illegal answer",
            Cause::Flood => "a flood of output",
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Forfeited {
    pub games: u64,
    /// The lowest of their numbers.
    pub first_games: Vec<u64>,
}

/// One player's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Forfeits(pub std::collections::BTreeMap<Cause, Forfeited>);

impl Forfeits {
    pub fn record(&mut self, cause: Cause, game: u64) {
        self.add_cause(cause, Forfeited { games: 1, first_games: vec![game] });
    }

    pub fn add(&mut self, other: Forfeits) {
        for (cause, forfeited) in other.0 {
            self.add_cause(cause, forfeited);
        }
    }

    fn add_cause(&mut self, cause: Cause, more: Forfeited) {
        let sum = self.0.entry(cause).or_default();
        sum.games = sum.games.saturating_add(more.games);
        sum.first_games.extend(more.first_games);
        sum.first_games.sort_unstable();
        sum.first_games.truncate(EXAMPLES);
    }

    pub fn games(&self) -> u64 {
        self.0.values().fold(0, |sum, forfeited| sum.saturating_add(forfeited.games))
    }
}
