//! How each ask fares when the game is played out by simple bots.

use rand::Rng;

use super::{
    lanes::{self, LANES, Positions, Seeds},
    tally::WHOLE_WIN,
};
use crate::{
    Ask, Game, Level, Random, RecordedGame, Sampler, Seat, SeededRng, Strategy, bots::Memory,
    seeded_rng, simd::*,
};

/// The most playouts of each ask in one call. They put its share within 0.1 points, 95 times in 100.
pub const MOST_PLAYOUTS: u32 = 1_000_000;

/// How an ask fared.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AskShare {
    /// The first ask of each playout.
    pub ask: Ask,
    /// The mover's share of the wins, from 0 to 1. A tie splits its win.
    pub share: f64,
}

/// Why nothing was played out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayoutError {
    /// Nobody has an ask to make.
    #[error("the game is over")]
    GameOver,
    /// The sampler's seat does not know which asks the mover has.
    #[error("it is not this seat's turn")]
    NotMyTurn,
    /// None were asked for, or more than [`MOST_PLAYOUTS`].
    #[error("each ask takes from 1 to {MOST_PLAYOUTS} playouts, not {0}")]
    Count(u64),
    /// This level is too slow to play games out.
    #[error("playouts are by random or memory, not {0}")]
    Level(Level),
}

/// For each of the mover's legal asks, in their order: makes it, and plays on with every seat asking at
/// random, `games` times. Every card stays where it is, so this looks at the hidden ones.
///
/// # Errors
/// If the game is over, or `games` is not from 1 to [`MOST_PLAYOUTS`].
pub fn playouts(game: &Game, games: u32, seed: u64) -> Result<Vec<AskShare>, PlayoutError> {
    Ok(Playouts::known(game, games, seed)?.shares(Engine::for_game(game)))
}

/// As [`playouts`], from what the mover has seen alone: each ask is tried `games_each` times in each of
/// `samples` deals from [`Sampler::sample_by_belief`], with the pool shuffled anew every time.
///
/// ```
/// use gofish::{Deck, RecordedGame, Rules, Sampler, Seat, seeded_rng, sim::sampled_playouts};
///
/// let mut game = RecordedGame::deal(Rules::CLASSIC, Deck::shuffled(&mut seeded_rng(1)))?;
/// let shares = sampled_playouts(&Sampler::of(&game, Seat::FIRST), 50, 64, 1)?;
/// let best = shares.iter().max_by(|a, b| a.share.total_cmp(&b.share)).expect("the mover can ask");
/// game.ask(best.ask)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If it is not the turn of the sampler's seat, or `samples * games_each` is not from 1 to
/// [`MOST_PLAYOUTS`].
pub fn sampled_playouts(
    sampler: &Sampler,
    samples: u32,
    games_each: u32,
    seed: u64,
) -> Result<Vec<AskShare>, PlayoutError> {
    sampled_playouts_by(Level::Random, sampler, samples, games_each, seed)
}

/// As [`playouts`], with every seat playing as `level`. [`Level::Memory`] takes its sure hits, and
/// remembers the game so far.
///
/// # Errors
/// As [`playouts`], or if the level is neither `Random` nor `Memory`.
pub fn playouts_by(
    level: Level,
    record: &RecordedGame,
    games: u32,
    seed: u64,
) -> Result<Vec<AskShare>, PlayoutError> {
    let playouts = Playouts::known(record.game(), games, seed)?.by(level, || Memory::of(record))?;
    Ok(playouts.shares(Engine::for_game(record.game())))
}

/// As [`sampled_playouts`], with every seat playing as `level`: see [`playouts_by`].
///
/// # Errors
/// As [`sampled_playouts`], or if the level is neither `Random` nor `Memory`.
pub fn sampled_playouts_by(
    level: Level,
    sampler: &Sampler,
    samples: u32,
    games_each: u32,
    seed: u64,
) -> Result<Vec<AskShare>, PlayoutError> {
    let playouts = Playouts::sampled(sampler, samples, games_each, seed)?;
    let engine = Engine::for_game(&playouts.start);
    Ok(playouts.by(level, || Memory::of(&sampler.some_game()))?.shares(engine))
}

#[derive(Clone, Copy)]
enum Engine {
    Scalar,
    Lanes(InstructionSet),
}

impl Engine {
    fn for_game(game: &Game) -> Engine {
        if lanes::serve(game.rules()) {
            Engine::Lanes(InstructionSet::new())
        } else {
            Engine::Scalar
        }
    }
}

/// Playout `n` shuffles its pool from stream `2n`, and plays from stream `2n + 1`. Every ask gets the same
/// cards and streams, which takes some of the luck out of comparing them.
#[derive(Clone)]
struct Playouts<'a> {
    /// Where the latest playout started.
    start: Game,
    mover: Seat,
    asks: Vec<Ask>,
    count: u64,
    /// The seed of stream 0.
    base: u64,
    sampling: Option<Sampling<'a>>,
    /// What all remember at the start. `None` if they play at random.
    memory: Option<Memory>,
}

#[derive(Clone)]
struct Sampling<'a> {
    sampler: &'a Sampler,
    games_each: u64,
    rng: SeededRng,
}

pub(super) fn checked(count: u64) -> Result<u64, PlayoutError> {
    (1..=MOST_PLAYOUTS.into()).contains(&count).then_some(count).ok_or(PlayoutError::Count(count))
}

impl<'a> Playouts<'a> {
    fn new(start: Game, count: u64, rng: &mut SeededRng) -> Result<Self, PlayoutError> {
        let mover = start.turn().ok_or(PlayoutError::GameOver)?;
        let asks = start.view(mover).legal_asks().collect();
        Ok(Playouts {
            start,
            mover,
            asks,
            count,
            base: rng.next_u64(),
            sampling: None,
            memory: None,
        })
    }

    fn known(game: &Game, games: u32, seed: u64) -> Result<Self, PlayoutError> {
        Playouts::new(*game, checked(games.into())?, &mut seeded_rng(seed))
    }

    fn sampled(
        sampler: &'a Sampler,
        samples: u32,
        games_each: u32,
        seed: u64,
    ) -> Result<Self, PlayoutError> {
        let (games_each, mut rng) = (u64::from(games_each), seeded_rng(seed));
        let count = checked(u64::from(samples) * games_each)?;
        let playouts = Playouts::new(sampler.sample_game_by_belief(&mut rng), count, &mut rng)?;
        if playouts.mover != sampler.seat() {
            return Err(PlayoutError::NotMyTurn);
        }
        Ok(Playouts { sampling: Some(Sampling { sampler, games_each, rng }), ..playouts })
    }

    fn by(self, level: Level, recall: impl FnOnce() -> Memory) -> Result<Self, PlayoutError> {
        match level {
            Level::Random => Ok(self),
            Level::Memory => Ok(Playouts { memory: Some(recall()), ..self }),
            Level::Forgetful | Level::Expert => Err(PlayoutError::Level(level)),
        }
    }

    fn shares(mut self, engine: Engine) -> Vec<AskShare> {
        let points = match engine {
            Engine::Scalar => self.points_one_by_one(),
            Engine::Lanes(instructions) => self.points_in_lanes(instructions),
        };
        let most = (WHOLE_WIN * self.count) as f64;
        self.asks
            .iter()
            .zip(points)
            .map(|(&ask, points)| AskShare { ask, share: points as f64 / most })
            .collect()
    }

    /// Call it for each playout in order.
    fn advance_to(&mut self, number: u64) {
        if let Some(Sampling { sampler, games_each, rng }) = &mut self.sampling
            && number > 0
            && number.is_multiple_of(*games_each)
        {
            self.start = sampler.sample_game_by_belief(rng);
        }
    }

    fn points_one_by_one(&mut self) -> Vec<u64> {
        let mut points = vec![0; self.asks.len()];
        for number in 0..self.count {
            self.advance_to(number);
            let game = self.with_its_pool(self.start, number);
            for (points, &ask) in points.iter_mut().zip(&self.asks) {
                *points += self.play_out(game, number, ask);
            }
        }
        points
    }

    fn points_in_lanes(&mut self, instructions: InstructionSet) -> Vec<u64> {
        let ranks: Vec<_> = self.asks.iter().map(|ask| ask.rank).collect();
        let mut points = vec![0; ranks.len()];
        let seats = [self.mover, self.start.rules().left_of(self.mover)];
        let shown = self.memory.map(|memory| seats.map(|seat| memory.shown[seat.index()]));
        let (mut starts, mut positions) =
            ([self.start; LANES], Positions::all(&self.start, self.mover, shown));
        for first in (0..self.count).step_by(LANES) {
            let numbers = (first..self.count).take(LANES).enumerate();
            for (lane, number) in numbers.clone() {
                self.advance_to(number);
                if starts[lane].deck() != self.start.deck() {
                    starts[lane] = self.start;
                    positions.set(lane, &self.start);
                }
            }
            let seeds = |stream: u64| Seeds { first: self.base.wrapping_add(stream), step: 2 };
            let (shuffles, plays) =
                (self.sampling.is_some().then(|| seeds(2 * first)), seeds(2 * first + 1));
            let all_endings = dispatch_widest!(instructions, simd => positions.try_asks(simd, &ranks, shuffles, plays));
            for ((points, &ask), endings) in points.iter_mut().zip(&self.asks).zip(&all_endings) {
                for (lane, number) in numbers.clone() {
                    let (mine, theirs) = (endings.books[0][lane], endings.books[1][lane]);
                    *points += if endings.is_doubtful(lane) {
                        self.play_out(self.with_its_pool(starts[lane], number), number, ask)
                    } else {
                        WHOLE_WIN / 2 * (u64::from(mine > theirs) + u64::from(mine >= theirs))
                    };
                }
            }
        }
        points
    }

    fn with_its_pool(&self, mut game: Game, number: u64) -> Game {
        if self.sampling.is_some() {
            game.shuffle_pool(&mut seeded_rng(self.base.wrapping_add(2 * number)));
        }
        game
    }

    /// The mover's points.
    fn play_out(&self, game: Game, number: u64, first_ask: Ask) -> u64 {
        match self.memory {
            None => self.play_out_as(Random, game, number, first_ask),
            Some(memory) => self.play_out_as(memory, game, number, first_ask),
        }
    }

    /// One strategy serves every seat, so it hears only what all do.
    fn play_out_as(
        &self,
        mut everyone: impl Strategy,
        mut game: Game,
        number: u64,
        first_ask: Ask,
    ) -> u64 {
        let mut rng = seeded_rng(self.base.wrapping_add(2 * number + 1));
        let mut next = Some(first_ask);
        while let Some(ask) = next {
            game.ask(ask, |event| everyone.observe(event.seen_by_all())).expect("a legal ask");
            next = game.turn().and_then(|mover| everyone.choose(game.view(mover), &mut rng));
        }
        let has_won = game.winners().any(|winner| winner == self.mover);
        u64::from(has_won) * WHOLE_WIN / game.winners().count() as u64
    }
}

#[cfg(test)]
mod tests {
    use proptest::{
        prelude::{any, prop_assert_eq, prop_assume, proptest},
        sample::select,
    };

    use super::*;
    use crate::{
        Deck, Rules,
        sim::lanes::cases::{seeded, served_rules},
    };

    fn after_asks(rules: Rules, seed: u64, asks: usize) -> RecordedGame {
        let mut record = RecordedGame::deal(rules, Deck::shuffled(&mut seeded_rng(seed))).unwrap();
        for _ in 0..asks {
            let Some(ask) = Level::Random.suggest(&record, seed) else { break };
            record.ask(ask).unwrap();
        }
        record
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn lanes_play_the_scalar_playouts(
            rules in served_rules(), seed in any::<u64>(), asks in 0..55_usize,
            samples in 1..6_u32, games_each in 1..24_u32, level in select(&[Level::Random, Level::Memory]),
        ) {
            let record = after_asks(rules, seed, asks);
            let mover = record.game().turn();
            prop_assume!(mover.is_some());
            let sampler = Sampler::of(&record, mover.unwrap());
            let known = Playouts::known(record.game(), games_each, seed)?;
            for playouts in [known, Playouts::sampled(&sampler, samples, games_each, seed)?] {
                let playouts = playouts.by(level, || Memory::of(&record))?;
                let scalar = playouts.clone().shares(Engine::Scalar);
                for instructions in every_instruction_set() {
                    let in_lanes = playouts.clone().shares(Engine::Lanes(instructions));
                    prop_assert_eq!(&in_lanes, &scalar, "{:?}", instructions);
                }
            }
        }
    }

    #[test]
    fn a_run_long_enough_for_close_calls_is_still_exact() {
        let sampler = Sampler::of(&after_asks(Rules::CLASSIC, 1, 0), Seat::FIRST);
        let playouts = Playouts::sampled(&sampler, 100, 2000, 1).unwrap();
        let in_lanes = playouts.clone().shares(Engine::Lanes(InstructionSet::new()));
        assert_eq!(in_lanes, playouts.shares(Engine::Scalar));
    }
}
