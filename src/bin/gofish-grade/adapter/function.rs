//! The assignment's thirteen functions.

use crate::{
    build::declarations::{Declarations, Routine},
    marks::Part,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Function {
    Shuffle,
    Deal,
    NextCard,
    DeckSize,
    AddCard,
    RemoveCard,
    CheckAddBook,
    Search,
    Transfer,
    GameOver,
    Reset,
    ComputerPlay,
    UserPlay,
}

impl Function {
    pub const ALL: [Function; 13] = [
        Function::Shuffle,
        Function::Deal,
        Function::NextCard,
        Function::DeckSize,
        Function::AddCard,
        Function::RemoveCard,
        Function::CheckAddBook,
        Function::Search,
        Function::Transfer,
        Function::GameOver,
        Function::Reset,
        Function::ComputerPlay,
        Function::UserPlay,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Function::Shuffle => "shuffle",
            Function::Deal => "deal_player_cards",
            Function::NextCard => "next_card",
            Function::DeckSize => "deck_size",
            Function::AddCard => "add_card",
            Function::RemoveCard => "remove_card",
            Function::CheckAddBook => "check_add_book",
            Function::Search => "search",
            Function::Transfer => "transfer_cards",
            Function::GameOver => "game_over",
            Function::Reset => "reset_player",
            Function::ComputerPlay => "computer_play",
            Function::UserPlay => "user_play",
        }
    }

    pub fn part(self) -> Part {
        if self <= Function::DeckSize { Part::Deck } else { Part::Player }
    }

    /// Its place among the adapter's entries.
    pub fn entry(self) -> usize {
        self as usize
    }

    pub fn of_entry(entry: usize) -> Option<Function> {
        Function::ALL.get(entry).copied()
    }

    /// Its definition in one file, also under a name such as `checkAddBook` or `shuffle_deck`.
    pub fn definition_in(self, file: &Declarations) -> Option<&Routine> {
        let plain = |name: &str| name.to_lowercase().replace('_', "");
        let is_alike = |routine: &&Routine| {
            let name = plain(&routine.name);
            name == plain(self.name()) || (self == Function::Shuffle && name == "shuffledeck")
        };
        let defined = || file.routines.iter().filter(|routine| routine.is_defined);
        defined().find(|routine| routine.name == self.name()).or_else(|| defined().find(is_alike))
    }
}
