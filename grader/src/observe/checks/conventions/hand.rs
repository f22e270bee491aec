//! Which member is the hand, and which number counts it.

use gofish::Card;

use crate::{
    observe::{
        adapter::{Field, Pile, Shape, has_the_templates_type},
        checks::{
            fixture::{Fixture, Input, USER, cards},
            runner::{CaseRunner, Trial},
            variant::{Fill, PlayerStart, SetupVariant},
        },
        probe::{Error, wrong},
    },
    rubric::Function,
};

/// In no order of rank, so that a hand which is kept sorted is not taken for one that prepends.
const ADDED: &str = "9D 5C KH";

/// The hand with its count, and whether cards go to its front.
fn after_adding(fixture: &mut Fixture<'_>) -> Result<(Pile, bool), Error> {
    let (layout, player, added) = (fixture.player_layout()?, fixture.player(USER), cards(ADDED));
    let numbers = Field::numbers(&layout.members);
    let mut values = Vec::new();
    for &card in &added {
        fixture.test(&Input::of(USER).with_card(card))?;
        values.push(fixture.numbers(&numbers, player));
    }
    let series = |place: usize| Vec::from_iter(values.iter().map(|values| values[place]));
    let count = (0..numbers.len()).find(|&place| series(place) == [1, 2, 3]);
    let room = (0..numbers.len()).find(|&place| Some(place) != count && series(place)[2] >= 3);

    for pile in &layout.piles {
        let mut pile = Pile { count: count.map(|place| numbers[place].clone()), ..pile.clone() };
        if let Shape::Buffer(field) = &mut pile.shape {
            *field = room.map(|place| numbers[place].clone());
        }
        let Ok(held) = pile.cards(&fixture.probe.memory, player, fixture.plan.card) else {
            continue;
        };
        let held: Vec<Card> = held.into_iter().map(|(card, _)| card).collect();
        if held.len() == added.len() && added.iter().all(|card| held.contains(card)) {
            return Ok((pile, held.iter().rev().eq(&added)));
        }
    }
    Err(wrong("no member holds the cards"))
}

/// The number that a deal sets to the size of the hand, or that taking a card out lowers.
fn count_in(fixture: &mut Fixture<'_>) -> Result<Option<Field>, Error> {
    let (numbers, player) =
        (Field::numbers(&fixture.player_layout()?.members), fixture.player(USER));
    let (input, change) = if fixture.plan.function == Function::Deal {
        (Input::of(USER), 7)
    } else {
        fixture.give(USER, &cards(ADDED))?;
        let (card, address) = fixture.held(USER)?[1];
        (Input { card_address: Some(address), ..Input::of(USER).with_card(card) }, -1)
    };
    let before = fixture.numbers(&numbers, player);
    fixture.test(&input)?;
    let after = fixture.numbers(&numbers, player);
    Ok((0..numbers.len())
        .find(|&place| after[place].wrapping_sub(before[place]) == change)
        .map(|place| numbers[place].clone()))
}

/// Where `add_card` shows nothing, the guess from the types stands until another function speaks.
pub fn learn(runner: &mut CaseRunner<'_>) -> anyhow::Result<()> {
    let Some(mut hand) = runner.adapter.layouts.player.as_ref().map(|player| player.hand.clone())
    else {
        return Ok(());
    };
    let mut guess = hand.count.take();
    let mut variant =
        SetupVariant { players: PlayerStart::Zeroed, ..runner.conventions.deck_variant() };
    for tried in runner
        .variants(Function::AddCard, &[])
        .into_iter()
        .filter(|variant| variant.fill == Fill::Directly)
    {
        if let Ok((pile, prepends)) =
            runner.observe(Trial::plain(Function::AddCard, &tried), after_adding)?.outcome
        {
            (hand, runner.conventions.prepends, variant) = (pile, prepends, tried);
            runner.conventions.knows_the_hand = true;
            // A number that nothing keeps up is the count only if it is the template's.
            guess = guess.filter(has_the_templates_type);
            break;
        }
    }
    for function in [Function::RemoveCard, Function::Deal] {
        if hand.count.is_none() && runner.adapter.signature(function).is_some() {
            set_the_hand(runner, hand.clone());
            hand.count =
                runner.observe(Trial::plain(function, &variant), count_in)?.outcome.ok().flatten();
        }
    }
    hand.count = hand.count.or(guess);
    set_the_hand(runner, hand);
    Ok(())
}

/// Which of the faulty functions that add and remove a card give 1 when they succeed.
pub fn learn_the_results(runner: &mut CaseRunner<'_>, faulty: &[Function]) -> anyhow::Result<()> {
    for function in [Function::AddCard, Function::RemoveCard]
        .into_iter()
        .filter(|function| faulty.contains(function))
    {
        let Some(variant) = runner.variants(function, &[]).into_iter().next() else { continue };
        let result = runner.observe(Trial::plain(function, &variant), |fixture| {
            fixture.give(USER, &cards(ADDED))?;
            let (card, address) = fixture.held(USER)?[1];
            let card_address = (function == Function::RemoveCard).then_some(address);
            Ok(fixture.test(&Input { card_address, ..Input::of(USER).with_card(card) })?.number)
        })?;
        if result.outcome == Ok(Some(1)) {
            runner.conventions.give_one.push(function);
        }
    }
    Ok(())
}

fn set_the_hand(runner: &mut CaseRunner<'_>, hand: Pile) {
    if let Some(player) = &mut runner.adapter.layouts.player {
        player.hand = hand;
    }
}
