//! What the starter's headers say, while the function that would show another convention is still a stub.
//!
//! Otherwise a function that is written first could pass by a convention that only its own bug has.

use gofish::Rank;

use crate::observe::{
    adapter::{CardLayout, Slot, Value},
    checks::runner::CaseRunner,
};

pub fn follow_its_headers(runner: &mut CaseRunner<'_>) {
    let stubs = &runner.built.borrowing.stubs;
    if stubs.contains("shuffle") {
        follow_card_h(runner);
        follow_deck_h(runner);
    }
    if stubs.contains("main") {
        follow_player_h(runner);
    }
}

fn follow_card_h(runner: &mut CaseRunner<'_>) {
    let is_the_starters = |card: &CardLayout| {
        (&*card.rank.name, &*card.suit.name) == ("rank", "suit")
            && matches!(card.rank.slot, Slot::Letters(2))
            && *card.ranks.value(Rank::TEN.index()) == Value::text("T")
    };
    let guesses = CardLayout::guesses(&runner.adapter.program.declarations, &runner.card().key);
    if let Some(card) = guesses.into_iter().find(is_the_starters) {
        runner.conventions.spellings = vec![card.clone()];
        runner.adapter.layouts.card = Some(card);
    }
}

fn follow_deck_h(runner: &mut CaseRunner<'_>) {
    let top = runner.adapter.layouts.deck.as_ref().and_then(|deck| deck.top.as_ref());
    if top.is_some_and(|top| top.name == "top_card") {
        runner.conventions.tops = &[0];
    }
}

fn follow_player_h(runner: &mut CaseRunner<'_>) {
    let globals = runner.adapter.layouts.player.iter().flat_map(|player| &player.globals);
    if globals.map(|global| &*global.variable).take(2).eq(["user", "computer"]) {
        runner.conventions.knows_the_seats = true;
    }
}
