//! Whom each network trains against, and by which rules.

use gofish::{
    Bot, Level, Preset, Rules, Seat, SeededRng, Strategy,
    expert::{Expert, network::Network},
    rand::{
        RngExt,
        seq::{IndexedRandom, IteratorRandom},
    },
};

const TABLE_SIZES: [u8; 7] = [3, 3, 4, 4, 5, 6, 6];

/// Who is in every other seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opposition {
    Random,
    Memory,
    Expert,
}

impl Opposition {
    pub const KINDS: usize = 3;

    pub fn level(self) -> Level {
        match self {
            Opposition::Random => Level::Random,
            Opposition::Memory => Level::Memory,
            Opposition::Expert => Level::Expert,
        }
    }
}

pub struct Table<'a> {
    pub rules: Rules,
    pub me: Seat,
    pub opposition: Opposition,
    /// By seat, with `None` for the learner.
    pub opponents: Vec<Option<Box<dyn Strategy + 'a>>>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Goal {
    /// The expert for two players and books of four
    Duel,
    /// The expert for every other game
    Table,
    /// That expert again, going on gently from the built-in weights, mostly under the classic rules
    Polish,
    /// A strategy that only has to beat the built-in expert
    Counter,
}

/// How the policy's learning starts.
pub struct Start {
    /// The part of the training for which it waits, until the critic has some idea.
    pub wait: f32,
    /// Its learning rate, as a part of the critic's.
    pub pace: f32,
    /// How far above the last its first temperature is.
    pub heat: f32,
}

impl Goal {
    pub fn start(self) -> Start {
        match self {
            // Started any colder, a new policy settles early and is about two points weaker.
            Goal::Duel | Goal::Table | Goal::Counter => {
                Start { wait: 0.02, pace: 1.0, heat: 0.015 }
            }
            Goal::Polish => Start { wait: 0.1, pace: 0.4, heat: 0.002 },
        }
    }

    /// The rules and opponents of the final measurement.
    pub fn benchmarks(self) -> (Rules, &'static [Level]) {
        match self {
            Goal::Duel => (Rules::CLASSIC, &[Level::Random, Level::Memory, Level::Expert]),
            Goal::Table | Goal::Polish => {
                (Preset::Classic.rules(4), &[Level::Random, Level::Memory])
            }
            Goal::Counter => (Rules::CLASSIC, &[Level::Expert]),
        }
    }

    /// A duel's network has more banks to step, and a longer training to spread the steps over.
    pub fn games_a_batch(self) -> u64 {
        match self {
            Goal::Duel => 2048,
            Goal::Table | Goal::Polish | Goal::Counter => 1024,
        }
    }

    /// A table for one training game. `policy` is the learner's, for playing against itself.
    pub fn table<'a>(self, policy: Network<'a>, rng: &mut SeededRng) -> Table<'a> {
        let rules = self.rules(rng);
        // In a hundred games; the rest are against an expert.
        let (against_random, against_memory) = match self {
            Goal::Duel => (38, 43),
            Goal::Table => (38, 47),
            Goal::Polish => (46, 48),
            Goal::Counter => (0, 0),
        };
        let opposition = match rng.random_range(0..100) {
            roll if roll < against_random => Opposition::Random,
            roll if roll < against_random + against_memory => Opposition::Memory,
            _ => Opposition::Expert,
        };
        let me = rules.seats().choose(rng).expect("a table has seats");
        let opponent = |seat| -> Box<dyn Strategy + 'a> {
            if opposition == Opposition::Expert && self != Goal::Counter {
                Box::new(Expert::with_network(rules, seat, policy))
            } else {
                Box::new(Bot::new(opposition.level(), rules, seat))
            }
        };
        Table {
            rules,
            me,
            opposition,
            opponents: rules.seats().map(|seat| (seat != me).then(|| opponent(seat))).collect(),
        }
    }

    fn rules(self, rng: &mut SeededRng) -> Rules {
        let mut rules = Rules::CLASSIC;
        match (self, rng.random_range(0..100)) {
            (Goal::Counter, _) | (Goal::Duel, 0..96) => {}
            (Goal::Duel, 96..98) => rules.again_after_hit = false,
            (Goal::Duel, _) => rules = Preset::Pagat.rules(2),
            (Goal::Table | Goal::Polish, 0..15) => {
                rules = Preset::Pairs.rules(rng.random_range(2..=6))
            }
            (Goal::Polish, 15..88) => {
                rules = Preset::Classic.rules(*TABLE_SIZES.choose(rng).expect("not empty"))
            }
            (Goal::Table | Goal::Polish, roll) => {
                let preset =
                    [Preset::Classic, Preset::Classic, Preset::Bicycle, Preset::Pagat].choose(rng);
                let players = TABLE_SIZES.choose(rng);
                rules = preset.expect("not empty").rules(*players.expect("not empty"));
                rules.again_after_hit = roll < if self == Goal::Polish { 98 } else { 95 };
            }
        }
        rules
    }
}
