use super::{Line, Phrase, line::sentence};
use crate::{Rank, Seat};

/// A young child's name for each rank from twos to aces: one of them, and several.
const CREATURES: [[&str; 2]; Rank::COUNT] = [
    ["crab", "crabs"],
    ["starfish", "starfish"],
    ["turtle", "turtles"],
    ["jellyfish", "jellyfish"],
    ["whale", "whales"],
    ["seahorse", "seahorses"],
    ["octopus", "octopuses"],
    ["pufferfish", "pufferfish"],
    ["clownfish", "clownfish"],
    ["penguin", "penguins"],
    ["dolphin", "dolphins"],
    ["walrus", "walruses"],
    ["snail", "snails"],
];

/// How a game is put into words. By default it names every player, and calls ranks by their usual names.
#[derive(Clone, Copy, Debug, Default)]
pub struct Voice {
    you: Option<Seat>,
    has_creatures: bool,
}

impl Voice {
    /// It calls this seat "you".
    #[must_use]
    pub const fn addressed_to(self, you: Option<Seat>) -> Voice {
        Voice { you, ..self }
    }

    /// For a young child, each rank is a sea creature.
    #[must_use]
    pub const fn with_creatures(self, has_creatures: bool) -> Voice {
        Voice { has_creatures, ..self }
    }

    /// "seven", or "seahorse".
    pub const fn singular(self, rank: Rank) -> &'static str {
        if self.has_creatures { CREATURES[rank.index()][0] } else { rank.name() }
    }

    /// "sevens", or "seahorses".
    pub const fn plural(self, rank: Rank) -> &'static str {
        if self.has_creatures { CREATURES[rank.index()][1] } else { rank.plural() }
    }

    /// "rank", or "creature".
    pub(super) const fn rank_noun(self) -> &'static str {
        if self.has_creatures { "creature" } else { "rank" }
    }

    /// What a book is made of.
    pub(super) const fn alike(self) -> &'static str {
        if self.has_creatures { "of the same creature" } else { "cards of a rank" }
    }

    /// "a seven", "an ace", "three aces".
    pub(super) fn some_of(self, rank: Rank, count: usize) -> String {
        let (one, many) = (self.singular(rank), self.plural(rank));
        match count {
            1 if one.starts_with(['a', 'e', 'o']) => format!("an {one}"),
            1 => format!("a {one}"),
            2 => format!("two {many}"),
            3 => format!("three {many}"),
            _ => format!("{count} {many}"),
        }
    }

    /// In the middle of a sentence.
    pub(super) fn name(self, seat: Seat) -> Phrase {
        if self.is_you(seat) { "you".into() } else { seat.into() }
    }

    /// The start of a sentence: "You ask", or "Ann asks".
    pub(super) fn does(self, seat: Seat, with_you: &str, with_a_name: &str) -> Line {
        if self.is_you(seat) {
            sentence![format!("You {with_you}")]
        } else {
            sentence![seat, format!(" {with_a_name}")]
        }
    }

    pub(super) fn is_you(self, seat: Seat) -> bool {
        self.you == Some(seat)
    }
}
