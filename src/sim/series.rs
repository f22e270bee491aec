use std::{convert::Infallible, ops::Range};

use rand::Rng;

use super::Tally;
use crate::{
    AskError, Bot, Deck, Driver, Level, Random, Rules, RulesError, Seat, SeededRng, Strategy,
    seeded_rng,
};

/// An endless, numbered run of games in which each deal is played from every seat.
///
/// With N players, games `N * d` to `N * d + N - 1` share deal `d`, and the players move one seat to
/// the left each game. A game depends only on the seed and its number, so ranges can be played in any
/// order, on any threads or machines, and their [`Tally`]s added.
#[derive(Clone, Copy, Debug)]
pub struct Series {
    rules: Rules,
    /// The seed, mixed so that neighbouring seeds share no games.
    base: u64,
}

/// A strategy broke the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("in game {game}, player {player} made no legal ask{}", .reason.map(|reason| format!(": {reason}")).unwrap_or_default())]
#[non_exhaustive]
pub struct Foul {
    /// The game's number.
    pub game: u64,
    /// The player's number, from 0.
    pub player: usize,
    /// Why its ask was refused, or `None` if it made none.
    pub reason: Option<AskError>,
}

impl Series {
    /// The series for this seed.
    pub fn new(rules: Rules, seed: u64) -> Result<Series, RulesError> {
        rules.check()?;
        Ok(Series { rules, base: seeded_rng(seed).next_u64() })
    }

    /// Plays built-in bots: player `i` is `levels[i]`, and any past the end of the list are random.
    pub fn play_levels(&self, games: Range<u64>, levels: &[Level]) -> Tally {
        let level = |player: usize| levels.get(player).copied().unwrap_or(Level::Random);
        let played = if levels.iter().any(|&level| level != Level::Random) {
            self.play(games, |player, seat| Bot::new(level(player), self.rules, seat))
        } else {
            self.play(games, |_, _| Random)
        };
        played.expect("the built-in bots play legally")
    }

    /// Plays `games` on this thread. For each game, `new_player` makes each player, given its number
    /// from 0 and its seat.
    pub fn play<S: Strategy>(
        &self,
        games: Range<u64>,
        new_player: impl FnMut(usize, Seat) -> S,
    ) -> Result<Tally, Foul> {
        self.play_or(games, new_player, Err)
    }

    /// As [`play`](Self::play), but a player who makes no legal ask forfeits that game, and the others
    /// share the win. `on_foul` hears of each such game.
    pub fn play_with_forfeits<S: Strategy>(
        &self,
        games: Range<u64>,
        new_player: impl FnMut(usize, Seat) -> S,
        mut on_foul: impl FnMut(Foul),
    ) -> Tally {
        let Ok(tally) = self.play_or::<S, Infallible>(games, new_player, |foul| {
            on_foul(foul);
            Ok(())
        });
        tally
    }

    fn play_or<S: Strategy, Stop>(
        &self,
        games: Range<u64>,
        new_player: impl FnMut(usize, Seat) -> S,
        on_foul: impl FnMut(Foul) -> Result<(), Stop>,
    ) -> Result<Tally, Stop> {
        // With the rules a constant, the compiler drops the branches of every other rule.
        if self.rules == Rules::CLASSIC {
            self.play_under(&Rules::CLASSIC, games, new_player, on_foul)
        } else {
            self.play_under(&self.rules, games, new_player, on_foul)
        }
    }

    #[inline(always)]
    fn play_under<S: Strategy, Stop>(
        &self,
        rules: &Rules,
        games: Range<u64>,
        mut new_player: impl FnMut(usize, Seat) -> S,
        mut on_foul: impl FnMut(Foul) -> Result<(), Stop>,
    ) -> Result<Tally, Stop> {
        let count = u64::from(rules.players);
        let mut tally = Tally::default();
        let mut next = games.start;
        while next < games.end {
            let deal = next / count;
            let numbers = next..games.end.min((deal * count).saturating_add(count));
            next = numbers.end;
            let deck = Deck::shuffled(&mut self.stream(2 * deal));
            let mut deal_tally = tally.start_deal();
            for number in numbers {
                let player_in =
                    |seat: Seat| ((seat.index() as u64 + count - number % count) % count) as usize;
                let rng = &mut self.stream(number.wrapping_mul(2) + 1);
                let mut driver =
                    Driver::deal(*rules, deck, |seat| new_player(player_in(seat), seat), |_| {})
                        .expect("a series checks its rules");
                let (mut asks, mut reason) = (0, None);
                while let Some(ask) = driver.choose_under(rules, rng) {
                    if let Err(refusal) = driver.ask_under(rules, ask, |_| {}) {
                        reason = Some(refusal);
                        break;
                    }
                    asks += 1;
                }
                let game = driver.game();
                if let Some(culprit) = game.turn() {
                    on_foul(Foul { game: number, player: player_in(culprit), reason })?;
                    deal_tally.add(game, asks, game.view(culprit).opponents(), player_in);
                } else {
                    deal_tally.add(game, asks, game.winners(), player_in);
                }
            }
        }
        Ok(tally)
    }

    #[inline]
    fn stream(&self, number: u64) -> SeededRng {
        seeded_rng(self.base.wrapping_add(number))
    }
}
