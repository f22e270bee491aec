//! Finding out a submission's conventions, by trying its own code. Outside `starter`, no name
//! of a field, a parameter or a helper is read, so that no renaming can change a mark.

mod books;
mod callees;
mod deck;
mod hand;
mod players;
mod spelling;
mod starter;

pub use callees::Lookalikes;
use callees::settle;
pub use deck::weigh_the_shuffle;
pub use hand::learn_the_results;

use super::runner::CaseRunner;
use crate::rubric::Function;

/// Each step rests on those before it.
pub fn learn(runner: &mut CaseRunner<'_>) -> anyhow::Result<Lookalikes> {
    runner.show_progress("finding out how the structs and functions are meant");
    let mut lookalikes = Lookalikes::new();
    let nothing = |_: &mut CaseRunner<'_>| Ok(());
    settle(runner, Function::Shuffle, deck::learn, &mut lookalikes)?;
    starter::follow_its_headers(runner);
    settle(runner, Function::NextCard, deck::learn_the_top, &mut lookalikes)?;
    settle(runner, Function::DeckSize, nothing, &mut lookalikes)?;
    players::learn_the_starts(runner)?;
    settle(runner, Function::AddCard, hand::learn, &mut lookalikes)?;
    players::keep_the_empty_starts(runner)?;
    settle(runner, Function::UserPlay, spelling::choose, &mut lookalikes)?;
    spelling::learn_the_keys(runner)?;
    settle(runner, Function::CheckAddBook, books::learn, &mut lookalikes)?;
    settle(runner, Function::GameOver, books::confirm, &mut lookalikes)?;
    for function in [
        Function::Deal,
        Function::RemoveCard,
        Function::Search,
        Function::Transfer,
        Function::Reset,
        Function::ComputerPlay,
    ] {
        settle(runner, function, nothing, &mut lookalikes)?;
    }
    players::learn_the_seats(runner)?;
    Ok(lookalikes)
}
