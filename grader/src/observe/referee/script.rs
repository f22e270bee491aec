//! What the referee does in each numbered run.

use std::ops::RangeInclusive;

use crate::rubric::SCORED_GAMES;

/// The first game of each is scored.
pub const GAME_RUNS: RangeInclusive<u32> = 1..=SCORED_GAMES;
pub const WRONG_RANK_RUNS: RangeInclusive<u32> = 10..=11;
pub const OWN_SEED_RUNS: RangeInclusive<u32> = 12..=13;
/// Played only while the games have left something unseen.
pub const SPARE_RUNS: RangeInclusive<u32> = 14..=73;
/// Played only if a ten is typed otherwise than it is shown.
pub const SHOWN_TEN_RUNS: RangeInclusive<u32> = 74..=LAST_RUN;
pub const LAST_RUN: u32 = 79;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Script {
    /// A game, and N.
    OneGame,
    /// A game, Y, a game, and N.
    TwoGames,
    /// A game, Y, and the first turn of the next.
    GameAndDeal,
    /// Until a ten is held, and that as it is shown.
    ShownTen,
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
        } else if SHOWN_TEN_RUNS.contains(&run) {
            Script::ShownTen
        } else if run % 2 == 1 {
            Script::TwoGames
        } else if SPARE_RUNS.contains(&run) && run % 4 == 2 {
            Script::GameAndDeal
        } else {
            Script::OneGame
        }
    }

    pub fn answers_yes(self) -> bool {
        matches!(self, Script::TwoGames | Script::GameAndDeal)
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
