use std::{convert::Infallible, ops::Range};

use rand::Rng;

use super::{
    Tally,
    lanes::{self, Endings, LANES, Seeds},
    tally::Finish,
};
use crate::{
    AskError, Bot, Deck, Driver, Level, Random, Rules, RulesError, Seat, SeededRng, Strategy,
    seeded_rng, simd::*,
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
        if levels.iter().any(|&level| level != Level::Random) {
            let played = self.play(games, |player, seat| Bot::new(level(player), self.rules, seat));
            played.expect("the built-in bots play legally")
        } else if lanes::serve(&self.rules) {
            self.play_in_lanes(InstructionSet::new(), games)
        } else {
            self.play_at_random(games)
        }
    }

    fn play_at_random(&self, games: Range<u64>) -> Tally {
        self.play(games, |_, _| Random).expect("random asks are legal")
    }

    /// A deal to a lane. Half a deal at either end is left to the scalar engine.
    fn play_in_lanes(&self, instructions: InstructionSet, games: Range<u64>) -> Tally {
        let deals = games.start.div_ceil(2)..games.end / 2;
        if deals.is_empty() {
            return self.play_at_random(games);
        }
        let mut tally = self.play_at_random(games.start..2 * deals.start);
        for first in deals.clone().step_by(LANES) {
            let endings = self.lanes_from(instructions, first);
            for (lane, deal) in (0..LANES).zip(first..deals.end) {
                if endings.iter().any(|endings| endings.is_doubtful(lane)) {
                    tally += self.play_at_random(2 * deal..2 * deal + 2);
                    continue;
                }
                let mut deal_tally = tally.start_deal();
                for (first_player, endings) in endings.iter().enumerate() {
                    let finish = |seat: usize| Finish {
                        player: seat ^ first_player,
                        books: endings.books[seat][lane].into(),
                        has_won: endings.books[seat][lane] >= endings.books[1 - seat][lane],
                    };
                    deal_tally.add(endings.asks[lane].into(), (0..2).map(finish));
                }
            }
        }
        tally += self.play_at_random(2 * deals.end..games.end);
        tally
    }

    /// The first and the second games of sixteen deals, from the streams that the scalar engine uses.
    fn lanes_from(&self, instructions: InstructionSet, deal: u64) -> [Endings; 2] {
        let seeds = |stream: u64, step| Seeds { first: self.base.wrapping_add(stream), step };
        let plays = [2 * deal, 2 * deal + 1].map(|number| seeds(number.wrapping_mul(2) + 1, 4));
        dispatch!(instructions, simd => lanes::play_deals(simd, &self.rules, seeds(2 * deal, 2), plays))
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
                let culprit = game.turn();
                if let Some(culprit) = culprit {
                    on_foul(Foul { game: number, player: player_in(culprit), reason })?;
                }
                let winners = game.winners().fold(0_u8, |seats, seat| seats | 1 << seat.index());
                let finish = |seat: Seat| Finish {
                    player: player_in(seat),
                    books: game.view(seat).book_count(seat) as u64,
                    has_won: culprit
                        .map_or(winners >> seat.index() & 1 == 1, |culprit| seat != culprit),
                };
                deal_tally.add(asks, rules.seats().map(finish));
            }
        }
        Ok(tally)
    }

    #[inline]
    fn stream(&self, number: u64) -> SeededRng {
        seeded_rng(self.base.wrapping_add(number))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::{any, prop_assert_eq, prop_oneof, proptest};

    use super::*;
    use crate::sim::lanes::cases::{seeded, served_rules};

    proptest! {
        #![proptest_config(seeded(600))]

        #[test]
        fn lanes_play_the_scalar_games(
            rules in served_rules(),
            seed in any::<u64>(),
            start in prop_oneof![0..100_u64, any::<u64>(), u64::MAX - 100..],
            // A run of one deal shows each game by itself, where a longer one could hide it in the sums.
            count in prop_oneof![0..4_u64, 0..200_u64],
        ) {
            let (series, games) = (Series::new(rules, seed)?, start..start.saturating_add(count));
            let scalar = series.play_at_random(games.clone());
            for instructions in every_instruction_set() {
                prop_assert_eq!(&series.play_in_lanes(instructions, games.clone()), &scalar, "{:?}", instructions);
            }
        }
    }

    #[test]
    fn a_deal_that_lanes_get_wrong_is_left_to_the_engine() {
        let series = Series::new(Rules::CLASSIC, 1).unwrap();
        let mut wrong_deals = 0;
        for first in (0..400_000).step_by(LANES) {
            let endings = series.lanes_from(InstructionSet::new(), first);
            for (lane, deal) in (0..LANES).zip(first..) {
                if endings.iter().any(|endings| endings.is_doubtful(lane)) {
                    let games = 2 * deal..2 * deal + 2;
                    let scalar = series.play_at_random(games.clone());
                    let asks = endings[0].asks[lane] + endings[1].asks[lane];
                    wrong_deals += usize::from(scalar.asks() != asks.into());
                    assert_eq!(series.play_in_lanes(InstructionSet::new(), games), scalar);
                }
            }
        }
        assert!(wrong_deals > 0);
    }
}
