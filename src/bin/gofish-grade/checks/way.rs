//! The ways in which a check may set a submission up. A function gets the marks of its best way.

use crate::adapter::{Function, Notation};

/// How a full deck comes about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DeckStart {
    /// By `shuffle` alone, as the template says.
    Shuffle,
    /// By this entry, such as `create_deck`, and then `shuffle`.
    Helper(usize),
    /// By whatever `main` does before it deals.
    Main,
    /// Written by the grader, with this value in `top_card`.
    Stacked(i64),
    None,
}

/// How a player without cards or books comes about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlayerStart {
    Zeroed,
    /// By this entry: `reset_player`, or a helper such as `init_player`.
    Helper(usize),
    /// By whatever `main` does before it deals.
    Main,
    /// By a deal, whose cards are then taken away.
    Dealt,
}

/// How cards and books get into a player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    Directly,
    /// By `add_card` and `check_add_book`, which know of sentinels, order and extra fields.
    ByFunctions,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    pub deck: DeckStart,
    pub players: PlayerStart,
    pub fill: Fill,
    /// Of the ranks that the function under test takes or gives.
    pub notation: Notation,
    /// Of the books that the grader writes.
    pub book_notation: Notation,
    /// For each parameter of unknown meaning.
    pub guess: i64,
    /// The functions whose work the grader does itself, because they are faulty or missing.
    pub stand_ins: Vec<Function>,
}

impl Way {
    pub const PLAIN: Way = Way {
        deck: DeckStart::None,
        players: PlayerStart::Zeroed,
        fill: Fill::Directly,
        notation: Notation::AsInCards,
        book_notation: Notation::AsInCards,
        guess: 0,
        stand_ins: Vec::new(),
    };

    /// Whether the two differ only in how the deck and the players come about.
    pub fn has_the_guesses_of(&self, other: &Way) -> bool {
        (self.notation, self.book_notation, self.guess)
            == (other.notation, other.book_notation, other.guess)
    }
}

/// What a run of a check looks for, besides what the function does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    /// New memory holds zeros, as it mostly does in a real game.
    Plain,
    /// New memory holds rubbish, and leaks are counted.
    Dirty,
    Sanitized,
}
