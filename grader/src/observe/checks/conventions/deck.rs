//! Where the deck lies, what makes it, how its cards are written, and which number moves as they go.

use std::collections::BTreeSet;

use gofish::Card;

use crate::{
    observe::{
        adapter::{CardLayout, DeckLayout, Field, Role},
        build::Game,
        checks::{
            attempt::{Attempt, Outcome},
            cases::{draws_the_whole_deck, simplest},
            fixture::{COMPUTER, Fixture, Input, Memory, Scene, USER},
            runner::{CaseRunner, Purpose, Trial},
            variant::{DeckStart, SetupVariant},
        },
        probe::{Error, Failure},
    },
    rubric::{Check, Function, Slip},
};

/// What one shuffle left in the deck.
struct Shuffled {
    /// The card layouts that fit this deck.
    layouts: Vec<CardLayout>,
    cards: usize,
    /// How many different things it holds, cards or not.
    contents: usize,
    /// The players' bytes are still zeros.
    left_the_players: bool,
}

fn shuffle(fixture: &mut Fixture<'_>) -> Result<Shuffled, Error> {
    fixture.test(&Input::of(USER))?;
    let (memory, card, addresses) =
        (&fixture.probe.memory, fixture.plan.card, fixture.deck_addresses()?);
    let layouts = card.learn(memory, &addresses);
    let size = fixture.player_layout().map_or(0, |player| player.size);
    let mut players = [USER, COMPUTER]
        .into_iter()
        .flat_map(|seat| memory.bytes(fixture.player(seat), size))
        .flatten();
    Ok(Shuffled {
        cards: layouts.first().map_or(0, |layout| layout.cards_among(memory, &addresses).len()),
        layouts,
        contents: BTreeSet::from_iter(
            addresses.iter().map(|&address| memory.bytes(address, card.size)),
        )
        .len(),
        left_the_players: players.all(|byte| byte == 0),
    })
}

/// `shuffle` alone comes first, then each helper before it, and last `main`.
pub fn learn(runner: &mut CaseRunner<'_>) -> anyhow::Result<()> {
    let Some(signature) = runner.adapter.signature(Function::Shuffle) else { return Ok(()) };
    let guess = if signature.is_guessed { Card::COUNT as i64 } else { 0 };
    let helpers = runner.adapter.helpers().filter(|helper| !helper.signature.takes_a_player());
    let mut rounds = vec![vec![DeckStart::Shuffle], helpers.map(DeckStart::Helper).collect()];
    if matches!(runner.built.game, Game::Ours) {
        rounds.push(vec![DeckStart::Main]);
    }
    let mut places = DeckLayout::all(
        &runner.adapter.program.declarations,
        runner.card(),
        runner.adapter.layouts.player.as_ref(),
    );
    places.retain(|place| place.has_global() || signature.takes_the_deck());
    // A bare array has no room for the rest of a struct that some function takes whole.
    let mut signatures =
        Function::ALL.into_iter().filter_map(|function| runner.adapter.signature(function));
    if signatures.any(|signature| signature.roles.contains(&Role::Deck)) {
        places.retain(|place| place.key.is_some());
    }

    let mut has_contents = false;
    for starts in rounds {
        let mut found = Vec::new();
        for (deck, place) in
            starts.iter().flat_map(|deck| places.iter().map(move |place| (deck, place)))
        {
            let mut hypothesis = runner.clone();
            hypothesis.adapter.layouts.deck = Some(place.clone());
            let variant = SetupVariant { deck: deck.clone(), guess, ..SetupVariant::PLAIN };
            let purpose = if matches!(deck, DeckStart::Helper(_)) {
                Purpose::Glancing
            } else {
                Purpose::Judging
            };
            let Ok(shuffled) = hypothesis
                .observe(Trial::plain(Function::Shuffle, &variant).for_purpose(purpose), shuffle)?
                .outcome
            else {
                continue;
            };
            has_contents |= shuffled.contents >= Card::COUNT;
            if let Some(card) = shuffled.layouts.first() {
                hypothesis.adapter.layouts.card = Some(card.clone());
                (hypothesis.conventions.deck, hypothesis.conventions.deck_guess) =
                    (variant.deck, guess);
                hypothesis.conventions.spellings = shuffled.layouts;
                found
                    .push(((Card::COUNT - shuffled.cards, !shuffled.left_the_players), hypothesis));
            }
        }
        // A helper that goes on to deal makes a deck too, but not a whole or an untouched one.
        if let Some(((_, touches_the_players), best)) =
            found.into_iter().min_by_key(|(harm, _)| *harm)
        {
            *runner = best;
            runner.conventions.overwrites_the_players = touches_the_players && overruns(runner)?;
            return Ok(());
        }
    }
    runner.conventions.has_unreadable_cards = has_contents;
    Ok(())
}

fn overruns(runner: &CaseRunner<'_>) -> anyhow::Result<bool> {
    let variant = runner.conventions.deck_variant();
    let trial = Trial { memory: Memory::Sanitized, ..Trial::plain(Function::Shuffle, &variant) };
    let reports = runner.observe(trial, shuffle)?.reports;
    Ok(reports.iter().any(|report| report.slip == Some(Slip::OutOfBounds)))
}

/// The number that a draw moves by one, if there are several and one does.
pub fn learn_the_top(runner: &mut CaseRunner<'_>) -> anyhow::Result<()> {
    let Some(numbers) = runner.adapter.layouts.deck.as_ref().map(|deck| deck.numbers.clone())
    else {
        return Ok(());
    };
    if numbers.len() < 2 || runner.adapter.signature(Function::NextCard).is_none() {
        return Ok(());
    }
    let moved = runner.observe(
        Trial::plain(Function::NextCard, &runner.conventions.deck_variant()),
        |fixture| {
            let before = fixture.numbers(&numbers, fixture.deck());
            fixture.test(&Input::of(USER))?;
            let after = fixture.numbers(&numbers, fixture.deck());
            Ok((0..numbers.len()).find(|&place| before[place].abs_diff(after[place]) == 1))
        },
    )?;
    let top: Option<Field> = moved.outcome.ok().flatten().map(|place| numbers[place].clone());
    if let (Some(deck), Some(top)) = (&mut runner.adapter.layouts.deck, top) {
        deck.top = Some(top);
    }
    Ok(())
}

/// A shuffle that puts no cards back still makes a good first deck, if all 52 can be drawn from it.
pub fn weigh_the_shuffle(runner: &mut CaseRunner<'_>, shuffle: &mut Attempt) -> anyhow::Result<()> {
    let variants = runner.variants(Function::NextCard, &[]);
    if shuffle.passes(Check::ShuffleWholeDeck)
        && shuffle.passes(Check::ShuffleRefills)
        && let Some(outcome) = wrong_top(runner)?
    {
        shuffle.outcomes.insert(Check::ShuffleRefills, outcome);
    }
    runner.conventions.trusts_its_deck = shuffle.passes(Check::ShuffleWholeDeck)
        && (shuffle.passes(Check::ShuffleRefills)
            || runner.can_pass(Function::NextCard, &variants, &draws_the_whole_deck())?);
    Ok(())
}

/// `shuffle`'s failure, if `next_card` and `deck_size` agree on another `top_card` for a full deck than it sets.
fn wrong_top(runner: &CaseRunner<'_>) -> anyhow::Result<Option<Outcome>> {
    let users = [
        (Function::DeckSize, simplest(Function::DeckSize)),
        (Function::NextCard, draws_the_whole_deck()),
    ];
    let passing = |variant: &SetupVariant| {
        let passes = users.iter().map(|(function, case)| {
            runner.can_pass(*function, std::slice::from_ref(variant), case)
        });
        anyhow::Ok(
            passes.collect::<Result<Vec<_>, _>>()?.into_iter().filter(|&passes| passes).count(),
        )
    };
    let own = runner.conventions.deck_variant();
    let field = runner.adapter.layouts.deck.as_ref().and_then(|deck| deck.top.as_ref());
    if !runner.conventions.has_a_deck() {
        return Ok(None);
    }
    let Some(field) = field else { return Ok(None) };
    if passing(&own)? > 0 {
        return Ok(None);
    }
    for &top in runner.conventions.tops {
        if passing(&SetupVariant { deck: DeckStart::Stacked(top), ..own.clone() })? < users.len() {
            continue;
        }
        let shuffled = runner.observe(Trial::plain(Function::Shuffle, &own), |fixture| {
            fixture.test(&Input::of(USER))?;
            Ok(fixture.top())
        })?;
        let Some(set) = shuffled.outcome.ok().flatten().filter(|&set| set != top) else { break };
        let scene = Scene {
            given: "on a new deck".to_owned(),
            should: format!(
                "set it to {top}, which your next_card and deck_size take for a full deck"
            ),
            ..shuffled.scene
        };
        let failure = Failure::Wrong(format!("it leaves {} at {set}", field.name));
        return Ok(Some(Outcome::Failed {
            case: 0,
            failure,
            scene: Box::new(scene),
            misuse: None,
        }));
    }
    Ok(None)
}
