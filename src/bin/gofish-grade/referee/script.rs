//! What the referee does in each numbered run.

use std::ops::RangeInclusive;

/// Finishing the first game of each earns a point.
pub const GAME_RUNS: RangeInclusive<u32> = 1..=9;
pub const WRONG_RANK_RUNS: RangeInclusive<u32> = 10..=11;
pub const OWN_SEED_RUNS: RangeInclusive<u32> = 12..=13;
/// Played only while the games have left something unseen.
pub const SPARE_RUNS: RangeInclusive<u32> = 14..=73;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Script {
    /// A game, and N.
    OneGame,
    /// A game, Y, a game, and N.
    TwoGames,
    /// A few turns, with ranks that are not held.
    WrongRanks,
    /// The deal alone, from the program's own seed.
    OwnSeed,
}

impl Script {
    pub fn of(run: u32) -> Script {
        if WRONG_RANK_RUNS.contains(&run) {
            Script::WrongRanks
        } else if OWN_SEED_RUNS.contains(&run) {
            Script::OwnSeed
        } else if run % 2 == 1 {
            Script::TwoGames
        } else {
            Script::OneGame
        }
    }

    /// What `world.c` is told.
    pub fn environment(run: u32) -> Vec<(&'static str, String)> {
        let mut environment = vec![("GOFISH_GRADE_RUN", run.to_string())];
        if Script::of(run) == Script::OwnSeed {
            environment.push(("GOFISH_GRADE_OWN_SEEDS", "1".to_owned()));
        }
        environment
    }
}

/// How Player 1 chooses among the ranks that it holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Random,
    /// It looks at the computer's cards and hits, which empties that hand in one game of five.
    Hitting,
    /// It misses, which empties its own as often. A program that breaks down on a hit also gets to
    /// show what else it can do.
    Missing,
}

impl Style {
    pub fn of(run: u32) -> Style {
        match (SPARE_RUNS.contains(&run), run.is_multiple_of(2)) {
            (false, _) => Style::Random,
            (true, false) => Style::Hitting,
            (true, true) => Style::Missing,
        }
    }
}
