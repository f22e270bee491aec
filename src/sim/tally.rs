use std::ops::{AddAssign, RangeInclusive};

use crate::Seat;

/// A win in units that any number of winners can share evenly.
pub(super) const WHOLE_WIN: u64 = 60;
/// To any count. The largest is the square of a deal's points, when one player wins all six of its games.
const MOST_A_GAME_ADDS: u64 = WHOLE_WIN * WHOLE_WIN * Seat::MAX as u64;
/// Standard deviations either side of the mean that hold 95%.
const Z_95: f64 = 1.959_964;

/// Counts from a run of games. They are whole numbers, so parts add up exactly, in any order.
///
/// Methods take a player's number, from 0; a number with no player has counts of 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    games: u64,
    asks: u64,
    tied_games: u64,
    deals: u64,
    /// Over the deals, the sum of the square of each one's games.
    games_squared: u64,
    players: [Score; Seat::MAX],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Score {
    wins: u64,
    ties: u64,
    books: u64,
    points: u64,
    /// Over the deals, the sums that the variance needs.
    points_squared: u64,
    points_times_games: u64,
}

impl Tally {
    /// Games played.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Asks made in all of them.
    pub fn asks(&self) -> u64 {
        self.asks
    }

    /// Games with more than one winner.
    pub fn tied_games(&self) -> u64 {
        self.tied_games
    }

    /// Games that the player won alone.
    pub fn wins(&self, player: usize) -> u64 {
        self.score(player).wins
    }

    /// Games in which the player shared the win.
    pub fn ties(&self, player: usize) -> u64 {
        self.score(player).ties
    }

    /// Books that the player made in all games.
    pub fn books(&self, player: usize) -> u64 {
        self.score(player).books
    }

    /// The player's share of the wins, from 0 to 1. A tie splits its win, so the shares add up to 1.
    pub fn share(&self, player: usize) -> f64 {
        self.score(player).points as f64 / (WHOLE_WIN as f64 * self.games.max(1) as f64)
    }

    /// A 95% interval for [`share`](Self::share).
    ///
    /// Games of one deal are not independent, so the variance is taken between deals. It gives an
    /// effective number of games for Wilson's interval, which stays sound for short or one-sided runs.
    pub fn interval(&self, player: usize) -> RangeInclusive<f64> {
        if self.games == 0 {
            return 0.0..=1.0;
        }
        let (score, share, unit) = (self.score(player), self.share(player), WHOLE_WIN as f64);
        let (games, deals) = (self.games as f64, self.deals as f64);
        let scatter = score.points_squared as f64 / (unit * unit)
            - 2.0 * share * score.points_times_games as f64 / unit
            + share * share * self.games_squared as f64;
        // A few deals say little about their variance; then each counts as one game.
        let effective = if self.deals >= 30 && scatter > 1e-6 {
            share * (1.0 - share) * games * games * (deals - 1.0) / (scatter * deals)
        } else {
            deals
        };
        let pull = Z_95 * Z_95 / effective;
        let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt();
        let bound =
            |side: f64| ((share + pull / 2.0 + side * reach) / (1.0 + pull)).clamp(0.0, 1.0);
        bound(-1.0)..=bound(1.0)
    }

    /// Every count of the first `players` players, for storing or sending. The order never changes.
    pub fn numbers(&self, players: usize) -> Vec<u64> {
        let mut numbers =
            vec![self.games, self.asks, self.tied_games, self.deals, self.games_squared];
        for score in self.players.iter().take(players) {
            let Score { wins, ties, books, points, points_squared, points_times_games } = *score;
            numbers.extend([wins, ties, books, points, points_squared, points_times_games]);
        }
        numbers
    }

    /// The tally that gave these [`numbers`](Self::numbers), or `None` if none could have.
    pub fn from_numbers(numbers: &[u64]) -> Option<Tally> {
        let (&[games, asks, tied_games, deals, games_squared], rest) =
            numbers.split_first_chunk()?;
        let (scores, []) = rest.as_chunks() else { return None };
        let most = games.checked_mul(MOST_A_GAME_ADDS)?;
        if scores.len() > Seat::MAX || numbers.iter().any(|&number| number > most) {
            return None;
        }
        let mut tally = Tally { games, asks, tied_games, deals, games_squared, ..Tally::default() };
        for (score, &numbers) in tally.players.iter_mut().zip(scores) {
            let [wins, ties, books, points, points_squared, points_times_games] = numbers;
            *score = Score { wins, ties, books, points, points_squared, points_times_games };
        }
        Some(tally)
    }

    /// For a program that never moved, and so won only by another's forfeit.
    #[doc(hidden)]
    pub fn forget_the_wins(&mut self, player: usize) {
        self.players[player] = Score { books: self.books(player), ..Score::default() };
    }

    fn score(&self, player: usize) -> Score {
        self.players.get(player).copied().unwrap_or_default()
    }

    #[inline]
    pub(super) fn start_deal(&mut self) -> DealTally<'_> {
        DealTally { tally: self, games: 0, points: [0; Seat::MAX] }
    }
}

/// The games of one deal. They join the variance when it is dropped.
pub(super) struct DealTally<'a> {
    tally: &'a mut Tally,
    games: u64,
    points: [u64; Seat::MAX],
}

/// How a game ended for one player.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    pub(super) player: usize,
    pub(super) books: u64,
    pub(super) has_won: bool,
}

impl DealTally<'_> {
    #[inline]
    pub(super) fn add(&mut self, asks: u64, finishes: impl Iterator<Item = Finish> + Clone) {
        let winners: u64 = finishes.clone().map(|finish| u64::from(finish.has_won)).sum();
        self.games += 1;
        self.tally.asks += asks;
        self.tally.tied_games += u64::from(winners > 1);
        // No branch depends on who won, which cannot be predicted.
        for Finish { player, books, has_won } in finishes {
            let score = &mut self.tally.players[player];
            score.books += books;
            score.wins += u64::from(has_won & (winners == 1));
            score.ties += u64::from(has_won & (winners > 1));
            self.points[player] += u64::from(has_won) * (WHOLE_WIN / winners);
        }
    }
}

impl Drop for DealTally<'_> {
    #[inline]
    fn drop(&mut self) {
        self.tally.deals += 1;
        self.tally.games += self.games;
        self.tally.games_squared += self.games * self.games;
        for (score, points) in self.tally.players.iter_mut().zip(self.points) {
            score.points += points;
            score.points_squared += points * points;
            score.points_times_games += points * self.games;
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.games += other.games;
        self.asks += other.asks;
        self.tied_games += other.tied_games;
        self.deals += other.deals;
        self.games_squared += other.games_squared;
        for (score, other) in self.players.iter_mut().zip(other.players) {
            score.wins += other.wins;
            score.ties += other.ties;
            score.books += other.books;
            score.points += other.points;
            score.points_squared += other.points_squared;
            score.points_times_games += other.points_times_games;
        }
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Tally>>(parts: I) -> Tally {
        let mut total = Tally::default();
        parts.for_each(|part| total += part);
        total
    }
}
