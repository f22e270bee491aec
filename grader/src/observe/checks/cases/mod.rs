//! What is asked of each function, whatever its conventions. A function's first case is its simplest.

mod books;
mod deck;
mod hand;
mod play;

pub use books::{book_of, is_over_with};
pub use deck::draws_the_whole_deck;
pub use play::{reads_whole_answers, typing_a_ten, typing_an_ace};

use super::case::{Case, Cases};
use crate::rubric::Function;

pub fn cases_of(function: Function) -> Vec<Cases> {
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

pub fn required_of(function: Function) -> impl Iterator<Item = Cases> {
    cases_of(function).into_iter().filter(|cases| !cases.check.is_optional())
}

pub fn simplest(function: Function) -> Case {
    cases_of(function).swap_remove(0).cases.swap_remove(0)
}

/// A hand as a description names it.
fn shown(held: &str) -> String {
    if held.is_empty() { "an empty hand".to_owned() } else { format!("the hand {held}") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rubric::Topic;

    #[test]
    fn each_check_of_the_rubric_has_its_cases() {
        for function in Function::ALL {
            let checks = cases_of(function).into_iter().map(|cases| cases.check);
            assert!(checks.eq(Topic::Function(function).checks()), "{function:?}");
        }
    }
}
