//! Choosing among the spellings that fit the deck, or among the usual ones where there is no deck.

use gofish::Rank;

use crate::{
    observe::{
        adapter::{CardLayout, Keys, Notation},
        checks::{
            cases::{book_of, simplest, typing_a_ten, typing_an_ace},
            runner::CaseRunner,
        },
    },
    rubric::Function,
};

/// Takes the one that does best in the cases that turn a letter into a card's rank.
pub fn choose(runner: &mut CaseRunner<'_>) -> anyhow::Result<()> {
    let mut spellings = runner.conventions.spellings.clone();
    if spellings.is_empty() {
        spellings = CardLayout::guesses(&runner.adapter.program.declarations, &runner.card().key);
    }
    if spellings.len() < 2 {
        return Ok(());
    }
    // In order of how much they tell.
    let mut telling = vec![
        (Function::UserPlay, simplest(Function::UserPlay)),
        (Function::Search, simplest(Function::Search)),
        (Function::CheckAddBook, book_of(Rank::TEN)),
        (Function::CheckAddBook, book_of(Rank::ACE)),
        (Function::Transfer, simplest(Function::Transfer)),
        (Function::ComputerPlay, simplest(Function::ComputerPlay)),
        (Function::UserPlay, typing_a_ten("10")),
    ];
    telling.retain(|(function, _)| {
        runner.adapter.signature(*function).is_some_and(|signature| !signature.is_guessed)
    });
    if telling.is_empty() || !runner.can_fill_a_hand() {
        return Ok(());
    }
    let mut best = (Vec::new(), spellings[0].clone());
    for spelling in spellings {
        runner.adapter.layouts.card = Some(spelling.clone());
        let mut passed = Vec::new();
        for (function, case) in &telling {
            // With a numbering of its own, a function would fit any spelling.
            let mut variants = runner.variants(*function, &[]);
            variants.retain(|variant| !matches!(variant.notation, Notation::Numbers(_)));
            passed.push(runner.can_pass(*function, &variants, case)?);
        }
        if passed > best.0 {
            best = (passed, spelling);
        }
        if best.0.iter().all(|&has_passed| has_passed) {
            break;
        }
    }
    runner.adapter.layouts.card = Some(best.1);
    Ok(())
}

/// What `user_play` takes for a jack, a queen, a king and an ace.
pub fn learn_the_keys(runner: &mut CaseRunner<'_>) -> anyhow::Result<()> {
    if runner.adapter.signature(Function::UserPlay).is_none() {
        return Ok(());
    }
    let variants = runner.variants(Function::UserPlay, &[]);
    for keys in Keys::ALL {
        runner.conventions.keys = keys;
        if runner.can_pass(Function::UserPlay, &variants, &typing_an_ace())? {
            return Ok(());
        }
    }
    runner.conventions.keys = Keys::Capitals;
    Ok(())
}
