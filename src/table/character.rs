use crate::{Level, Seat};

/// How a level of bot is presented to people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Character {
    /// From "very easy" to "hard".
    pub difficulty: &'static str,
    /// How it plays, in at most 36 columns.
    pub line: &'static str,
    /// Its name in each seat, so that no two at a table share one.
    pub names: [&'static str; Seat::MAX],
}

impl Character {
    /// The character of this level.
    pub const fn of(level: Level) -> Character {
        match level {
            Level::Random => Character {
                difficulty: "very easy",
                line: "Asks for whatever floats by.",
                names: ["Sprat", "Guppy", "Minnow", "Tetra", "Smelt", "Blenny"],
            },
            Level::Forgetful => Character {
                difficulty: "easy",
                line: "Remembers only the last few asks.",
                names: ["Bubbles", "Goldie", "Puddle", "Finn", "Dab", "Molly"],
            },
            Level::Memory => Character {
                difficulty: "medium",
                line: "Never forgets what you asked for.",
                names: ["Old Carp", "Octavia", "Sturgeon", "Wrasse", "Manta", "Grouper"],
            },
            Level::Expert => Character {
                difficulty: "hard",
                line: "Counts cards, and keeps its secrets.",
                names: ["Mako", "Captain Pike", "Barracuda", "Moray", "Marlin", "Orca"],
            },
        }
    }
}
