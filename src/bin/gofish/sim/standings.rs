//! Each player of a round robin, over all of its matches.

use std::collections::BTreeMap;

use serde::Serialize;

use super::report::Match;

/// The chance that any two equal players get different places.
const ERROR_RATE: f64 = 0.05;
/// Standard deviations either side of the mean that hold 95%.
const Z_95: f64 = 1.96;

#[derive(Default, Serialize)]
pub struct Standing {
    /// One more than the number of players who are clearly better.
    pub place: usize,
    pub name: String,
    pub games: u64,
    pub win_share: f64,
    pub interval_95: (f64, f64),
    pub forfeits: u64,
    /// How far its wins may be too high, and too low, in each match, by the opponent. In games.
    #[serde(skip)]
    doubts: BTreeMap<String, (f64, f64)>,
}

impl Standing {
    /// The matches are independent, so their doubts add up as variances do.
    fn doubt(&self, side: fn(&(f64, f64)) -> f64) -> f64 {
        self.doubts.values().map(|doubt| side(doubt).powi(2)).sum::<f64>().sqrt()
            / self.games as f64
    }
}

/// Of those who have played, best first.
pub fn standings(matches: &[Match]) -> Vec<Standing> {
    let mut by_name: BTreeMap<&str, Standing> = BTreeMap::new();
    for played in matches.iter().filter(|played| played.games > 0) {
        for (player, opponent) in played.players.iter().zip(played.players.iter().rev()) {
            let (standing, games) = (by_name.entry(&player.name).or_default(), played.games as f64);
            let (share, (low, high)) = (player.win_share, player.interval_95);
            standing.games += played.games;
            standing.win_share += share * games;
            standing.forfeits = standing.forfeits.saturating_add(player.forfeits.games());
            standing
                .doubts
                .insert(opponent.name.clone(), ((share - low) * games, (high - share) * games));
        }
    }
    let finish = |(name, standing): (&str, Standing)| {
        let share = standing.win_share / standing.games as f64;
        let interval_95 = (
            (share - standing.doubt(|it| it.0)).max(0.0),
            (share + standing.doubt(|it| it.1)).min(1.0),
        );
        Standing { name: name.to_owned(), win_share: share, interval_95, ..standing }
    };
    let mut all = Vec::from_iter(by_name.into_iter().map(finish));
    all.sort_by(|one, other| other.win_share.total_cmp(&one.win_share));

    // The error is shared among all the pairs. This is Chernoff's bound on the normal tail.
    let pairs = (all.len() * all.len().saturating_sub(1) / 2) as f64;
    let needed = (2.0 * (pairs / ERROR_RATE).ln()).sqrt() / Z_95;
    let is_clearly_better = |one: &Standing, other: &Standing| {
        let (lower, higher) =
            (one.win_share - one.interval_95.0, other.interval_95.1 - other.win_share);
        // In their own match, the luck of one is the bad luck of the other.
        let shared = one.doubts.get(&other.name).map_or(0.0, |doubt| doubt.0.powi(2))
            / (one.games as f64 * other.games as f64);
        one.win_share - other.win_share
            > needed * (lower.powi(2) + higher.powi(2) + 2.0 * shared).sqrt()
    };
    let mut place = 1;
    for index in 0..all.len() {
        place = place
            .max(1 + all[..index].iter().filter(|one| is_clearly_better(one, &all[index])).count());
        all[index].place = place;
    }
    all
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use gofish::{Level, Rules, sim::Series};

    use super::*;

    fn of(levels: &[Level], seed: u64, games: u64) -> Vec<Standing> {
        let pairs = (0..levels.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
        let play = |(number, pair): (u64, [usize; 2])| {
            let series = Series::with_own_deals(Rules::CLASSIC, 100 * seed + number).unwrap();
            let tally = series.play_levels(0..games, &pair.map(|player| levels[player]));
            Match::new(
                pair.map(|player| player.to_string()).into(),
                Vec::new(),
                tally.into(),
                Duration::ZERO,
            )
        };
        standings(&Vec::from_iter((0..).zip(pairs).map(play)))
    }

    #[test]
    fn copies_of_one_bot_share_a_place_and_their_intervals_hold_the_truth() {
        let runs = Vec::from_iter((0..100).map(|seed| of(&[Level::Random; 7], seed, 40)));
        assert!(runs.iter().filter(|all| all[6].place > 1).count() <= 5);
        let held = runs
            .iter()
            .flatten()
            .filter(|it| (it.interval_95.0..it.interval_95.1).contains(&0.5))
            .count();
        assert!((650..690).contains(&held), "{held} of 700");
    }

    #[test]
    fn a_clear_difference_gives_another_place() {
        let all = of(&[Level::Random, Level::Memory, Level::Memory, Level::Random], 1, 2000);
        assert_eq!(Vec::from_iter(all.iter().map(|standing| standing.place)), [1, 1, 3, 3]);
    }
}
