//! What is asked of each function, whatever its conventions. A function's first case is its simplest.

mod books;
mod deck;
mod hand;
mod play;

use super::check::Check;
use crate::adapter::Function;

pub fn checks_of(function: Function) -> Vec<Check> {
    match function {
        Function::Shuffle => deck::shuffle(),
        Function::Deal => deck::deal_player_cards(),
        Function::NextCard => deck::next_card(),
        Function::DeckSize => deck::deck_size(),
        Function::AddCard => hand::add_card(),
        Function::RemoveCard => hand::remove_card(),
        Function::Search => hand::search(),
        Function::Transfer => hand::transfer_cards(),
        Function::CheckAddBook => books::check_add_book(),
        Function::GameOver => books::game_over(),
        Function::Reset => books::reset_player(),
        Function::ComputerPlay => play::computer_play(),
        Function::UserPlay => play::user_play(),
    }
}

pub use books::book_of;
pub use deck::{MAKING_A_DECK, SHUFFLING_ANEW};
pub use play::TYPING_A_TEN;

pub fn worth(function: Function) -> u32 {
    checks_of(function).iter().map(|check| check.points).sum()
}

/// A hand as a description names it.
fn shown(held: &str) -> &str {
    if held.is_empty() { "an empty hand" } else { held }
}
