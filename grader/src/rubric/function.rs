//! The assignment's thirteen functions.

use serde::{Deserialize, Serialize};

use super::Part;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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

    /// How much of a usual solution it rests on. The others rest on those with the least.
    pub fn depth(self) -> u8 {
        match self {
            Function::Shuffle | Function::AddCard | Function::DeckSize => 0,
            Function::NextCard | Function::RemoveCard | Function::Search | Function::GameOver => 1,
            _ => 2,
        }
    }

    /// The file in which the template has it.
    pub fn file(self) -> &'static str {
        if self.part() == Part::Deck { "deck.c" } else { "player.c" }
    }

    /// Its place in [`Function::ALL`].
    pub fn index(self) -> usize {
        self as usize
    }
}
