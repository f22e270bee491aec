//! One game and who is playing it: all that a resume needs.

use gofish::{Level, Preset, RecordedGame, Seat};
use serde::{Deserialize, Serialize};

use super::{setup::preset_of, store::codec};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    #[serde(deserialize_with = "codec::name")]
    pub name: String,
    /// `None` for a person.
    #[serde(with = "codec::level")]
    pub bot: Option<Level>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Party {
    /// Tells this game from another copy's.
    pub id: u32,
    /// Bots remember by replaying the record, so this is their whole state.
    pub bot_seed: u32,
    pub players: Vec<Player>,
    /// For each hint taken, the seat's index and the number of asks made by then.
    pub hints: Vec<(usize, usize)>,
    #[serde(with = "codec::record")]
    pub record: RecordedGame,
}

impl Party {
    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        self.record.game().rules().seats()
    }

    pub fn people(&self) -> impl Iterator<Item = Seat> + Clone {
        self.seats().filter(|&seat| self.player(seat).bot.is_none())
    }

    /// The person, if there is exactly one.
    pub fn sole_person(&self) -> Option<Seat> {
        self.people().next().filter(|_| self.people().count() == 1)
    }

    /// The preset's name, or "house".
    pub fn rules_name(&self) -> &'static str {
        preset_of(*self.record.game().rules()).map_or("house", Preset::name)
    }

    /// The mover's level, if a bot is to move.
    pub fn bot_to_move(&self) -> Option<Level> {
        self.player(self.record.game().turn()?).bot
    }

    pub fn is_over(&self) -> bool {
        self.record.game().turn().is_none()
    }

    pub fn books(&self, seat: Seat) -> usize {
        self.record.game().view(seat).book_count(seat)
    }

    pub fn outcome(&self, seat: Seat) -> Outcome {
        let winners = self.record.game().winners();
        match (winners.clone().any(|winner| winner == seat), winners.count()) {
            (true, 1) => Outcome::Win,
            (true, _) => Outcome::Tie,
            (false, _) => Outcome::Loss,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Win,
    Tie,
    Loss,
}

/// A bot's name in each seat, and a line about its kind.
pub fn character(level: Level) -> ([&'static str; Seat::MAX], &'static str) {
    match level {
        Level::Random => (
            ["Sprat", "Guppy", "Minnow", "Tetra", "Smelt", "Blenny"],
            "Asks for whatever floats into its head.",
        ),
        Level::Forgetful => (
            ["Bubbles", "Goldie", "Puddle", "Finn", "Dab", "Molly"],
            "Listens hard, but only the last few turns stay in. Fair for a child.",
        ),
        Level::Memory => (
            ["Old Carp", "Octavia", "Sturgeon", "Wrasse", "Manta", "Grouper"],
            "Never forgets a thing you asked for.",
        ),
        _ => (
            ["Mako", "Captain Pike", "Barracuda", "Moray", "Marlin", "Orca"],
            "Counts every card, and knows when to keep quiet.",
        ),
    }
}
