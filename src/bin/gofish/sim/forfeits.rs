//! The games that a program lost without playing them out.

use serde::{Deserialize, Serialize};

use crate::program::Cause;

/// Games of each cause whose numbers are kept, for replaying.
const EXAMPLES: usize = 5;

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
