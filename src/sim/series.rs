use std::{convert::Infallible, ops::Range};

use rand::Rng;

use super::{
    Tally,
    lanes::{self, Endings, LANES, Seeds},
    tally::Finish,
};
use crate::{
    AskError, Bot, Deck, Driver, Game, Level, Random, RecordedGame, Rules, RulesError, Seat,
    SeededRng, Strategy, secret_rng, seeded_rng, simd::*,
};

const CHECKED: &str = "a series checks its rules";

/// An endless, numbered run of games. The players move one seat to the left each game.
///
/// A game depends only on the seed and its number, so ranges can be played in any order, on any threads or
/// machines, and their [`Tally`]s added.
///
/// # Strategies that keep state
///
/// In a series from [`new`](Self::new), N players play each deal from every seat: games `N * d` to
/// `N * d + N - 1` share deal `d`. That evens out the luck of the cards, but a hand that a player held in one
/// game is an opponent's in the next. So there a strategy must carry nothing from one game to another, and use
/// the generator that it shares with the others only for its choices.
///
/// A strategy that learns, caches or logs across games, or that you did not write, must play in a series from
/// [`with_own_deals`](Self::with_own_deals).
#[derive(Clone, Copy, Debug)]
pub struct Series {
    rules: Rules,
    /// The seed, mixed so that neighbouring seeds share no games.
    base: u64,
    has_own_deals: bool,
}

/// One game of a series, kept whole.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// The game's number.
    pub number: u64,
    /// Up to its end, or up to the foul.
    pub record: RecordedGame,
    /// Each player's seat.
    pub seats: Vec<Seat>,
    /// Why it was forfeited, if it was.
    pub foul: Option<Foul>,
    /// Of this game alone.
    pub tally: Tally,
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
    /// The series for this seed in which each deal is played from every seat.
    pub fn new(rules: Rules, seed: u64) -> Result<Series, RulesError> {
        rules.check()?;
        Ok(Series { rules, base: seeded_rng(seed).next_u64(), has_own_deals: false })
    }

    /// The series for this seed in which each game has its own deal, and each player its own generator.
    /// Nothing that a player is given tells it a hidden card, unless it can guess the seed.
    pub fn with_own_deals(rules: Rules, seed: u64) -> Result<Series, RulesError> {
        Ok(Series { has_own_deals: true, ..Series::new(rules, seed)? })
    }

    /// The rules of its games.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// Plays built-in bots: player `i` is `levels[i]`, and any past the end of the list are random.
    pub fn play_levels(&self, games: Range<u64>, levels: &[Level]) -> Tally {
        let level = |player: usize| levels.get(player).copied().unwrap_or(Level::Random);
        let pair = [level(0), level(1)];
        let is_in_lanes = |level| matches!(level, Level::Random | Level::Memory);
        if lanes::serve(&self.rules) && !self.has_own_deals && pair.into_iter().all(is_in_lanes) {
            self.play_in_lanes(InstructionSet::new(), games, pair)
        } else {
            self.play_one_by_one(games, levels)
        }
    }

    fn play_one_by_one(&self, games: Range<u64>, levels: &[Level]) -> Tally {
        let level = |player: usize| levels.get(player).copied().unwrap_or(Level::Random);
        let played = if levels.iter().all(|&level| level == Level::Random) {
            self.play(games, |_, _| Random)
        } else {
            self.play(games, |player, seat| Bot::new(level(player), self.rules, seat))
        };
        played.expect("the built-in bots play legally")
    }

    /// A deal to a lane. Half a deal at either end is left to the scalar engine.
    fn play_in_lanes(
        &self,
        instructions: InstructionSet,
        games: Range<u64>,
        levels: [Level; 2],
    ) -> Tally {
        let deals = games.start.div_ceil(2)..games.end / 2;
        if deals.is_empty() {
            return self.play_one_by_one(games, &levels);
        }
        let mut tally = self.play_one_by_one(games.start..2 * deals.start, &levels);
        for first in deals.clone().step_by(LANES) {
            let endings = self.lanes_from(instructions, first, levels);
            for (lane, deal) in (0..LANES).zip(first..deals.end) {
                if endings.iter().any(|endings| endings.is_doubtful(lane)) {
                    tally += self.play_one_by_one(2 * deal..2 * deal + 2, &levels);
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
        tally += self.play_one_by_one(2 * deals.end..games.end, &levels);
        tally
    }

    /// The first and the second games of sixteen deals, from the streams that the scalar engine uses.
    fn lanes_from(
        &self,
        instructions: InstructionSet,
        deal: u64,
        levels: [Level; 2],
    ) -> [Endings; 2] {
        let seeds = |stream: u64, step| Seeds { first: self.base.wrapping_add(stream), step };
        let plays = [2 * deal, 2 * deal + 1].map(|number| seeds(number.wrapping_mul(2) + 1, 4));
        let remembers = levels.map(|level| level == Level::Memory);
        dispatch_widest!(instructions, simd => lanes::play_deals(simd, &self.rules, remembers, seeds(2 * deal, 2), plays))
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

    /// Plays one game as [`play_with_forfeits`](Self::play_with_forfeits) would, and keeps it.
    pub fn play_one<S: Strategy>(
        &self,
        number: u64,
        mut new_player: impl FnMut(usize, Seat) -> S,
    ) -> Played {
        let rules = &self.rules;
        let (mut dealer, mut rngs) = if self.has_own_deals {
            let of_the_seat = |seat: Seat| secret_rng(self.base, [number, 1 + seat.index() as u64]);
            (secret_rng(self.base, [number, 0]), rules.seats().map(of_the_seat).collect())
        } else {
            let deal = number / u64::from(rules.players);
            (self.stream(2 * deal), vec![self.stream(number.wrapping_mul(2) + 1)])
        };
        let deck = Deck::shuffled(&mut dealer);
        let seated = |seat| new_player(player_in(rules, number, seat), seat);
        let mut driver = Driver::deal(*rules, deck, seated, |_| {}).expect(CHECKED);
        let (mut record, mut reason) = (RecordedGame::deal(*rules, deck).expect(CHECKED), None);
        let generators = rngs.len();
        while let (Some(mover), None) = (driver.game().turn(), reason)
            && let Some(ask) = driver.choose(&mut rngs[mover.index() % generators])
        {
            reason = driver.ask(ask, |_| {}).and_then(|()| record.ask(ask)).err();
        }

        let mut tally = Tally::default();
        tally.start_deal().add(record.asks().len() as u64, finishes(rules, number, record.game()));
        let mut seats = Vec::from_iter(rules.seats());
        seats.sort_by_key(|&seat| player_in(rules, number, seat));
        let foul = foul(rules, number, record.game(), reason);
        Played { number, record, seats, foul, tally }
    }

    fn play_or<S: Strategy, Stop>(
        &self,
        games: Range<u64>,
        mut new_player: impl FnMut(usize, Seat) -> S,
        mut on_foul: impl FnMut(Foul) -> Result<(), Stop>,
    ) -> Result<Tally, Stop> {
        if self.has_own_deals {
            let play = |number| {
                let played = self.play_one(number, &mut new_player);
                played.foul.map(&mut on_foul).transpose().map(|_| played.tally)
            };
            return games.map(play).sum();
        }
        // See `Game::ask_under` for what a constant gains.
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
                let rng = &mut self.stream(number.wrapping_mul(2) + 1);
                let seated = |seat| new_player(player_in(rules, number, seat), seat);
                let mut driver = Driver::deal(*rules, deck, seated, |_| {}).expect(CHECKED);
                let (mut asks, mut reason) = (0, None);
                while let Some(ask) = driver.choose_under(rules, rng) {
                    if let Err(refusal) = driver.ask_under(rules, ask, |_| {}) {
                        reason = Some(refusal);
                        break;
                    }
                    asks += 1;
                }
                if let Some(foul) = foul(rules, number, driver.game(), reason) {
                    on_foul(foul)?;
                }
                deal_tally.add(asks, finishes(rules, number, driver.game()));
            }
        }
        Ok(tally)
    }

    #[inline]
    fn stream(&self, number: u64) -> SeededRng {
        seeded_rng(self.base.wrapping_add(number))
    }
}

#[inline(always)]
fn player_in(rules: &Rules, number: u64, seat: Seat) -> usize {
    let count = u64::from(rules.players);
    ((seat.index() as u64 + count - number % count) % count) as usize
}

/// Whoever is still to move in a game that has stopped has made no legal ask.
#[inline(always)]
fn foul(rules: &Rules, number: u64, game: &Game, reason: Option<AskError>) -> Option<Foul> {
    Some(Foul { game: number, player: player_in(rules, number, game.turn()?), reason })
}

#[inline(always)]
fn finishes(rules: &Rules, number: u64, game: &Game) -> impl Iterator<Item = Finish> + Clone {
    let culprit = game.turn();
    let winners = game.winners().fold(0_u8, |seats, seat| seats | 1 << seat.index());
    rules.seats().map(move |seat| Finish {
        player: player_in(rules, number, seat),
        books: game.view(seat).book_count(seat) as u64,
        has_won: culprit.map_or(winners >> seat.index() & 1 == 1, |culprit| seat != culprit),
    })
}

#[cfg(test)]
mod tests {
    use proptest::{
        prelude::{any, prop_assert_eq, prop_oneof, proptest},
        sample::select,
    };

    use super::*;
    use crate::sim::lanes::cases::{seeded, served_rules};

    proptest! {
        #![proptest_config(seeded(1200))]

        #[test]
        fn lanes_play_the_scalar_games(
            rules in served_rules(),
            levels in [select(&[Level::Random, Level::Memory]), select(&[Level::Random, Level::Memory])],
            seed in any::<u64>(),
            start in prop_oneof![0..100_u64, any::<u64>(), u64::MAX - 100..],
            // A run of one deal shows each game by itself, where a longer one could hide it in the sums.
            count in prop_oneof![0..4_u64, 0..200_u64],
        ) {
            let (series, games) = (Series::new(rules, seed)?, start..start.saturating_add(count));
            let scalar = series.play_one_by_one(games.clone(), &levels);
            for instructions in every_instruction_set() {
                prop_assert_eq!(&series.play_in_lanes(instructions, games.clone(), levels), &scalar, "{:?}", instructions);
            }
        }
    }

    #[test]
    fn a_deal_that_lanes_get_wrong_is_left_to_the_engine() {
        let series = Series::new(Rules::CLASSIC, 1).unwrap();
        let (levels, mut wrong_deals) = ([Level::Random; 2], 0);
        for first in (0..400_000).step_by(LANES) {
            let endings = series.lanes_from(InstructionSet::new(), first, levels);
            for (lane, deal) in (0..LANES).zip(first..) {
                if endings.iter().any(|endings| endings.is_doubtful(lane)) {
                    let games = 2 * deal..2 * deal + 2;
                    let scalar = series.play_one_by_one(games.clone(), &levels);
                    let asks = endings[0].asks[lane] + endings[1].asks[lane];
                    wrong_deals += usize::from(scalar.asks() != asks.into());
                    assert_eq!(series.play_in_lanes(InstructionSet::new(), games, levels), scalar);
                }
            }
        }
        assert!(wrong_deals > 0);
    }
}
