//! Each meaning that a routine's parameters may have, by their types. Their names are never read.

use super::{Gives, Layouts, Role, Signature, Slot, Who, glue};
use crate::{
    observe::build::declarations::{Routine, Type},
    rubric::Function::{
        self, AddCard, CheckAddBook, ComputerPlay, NextCard, RemoveCard, Search, Transfer, UserPlay,
    },
};

const READING_LIMIT: usize = 8;

/// The likeliest first; none for a routine that cannot be called. `function` is `None` for a helper.
pub fn all(routine: &Routine, function: Option<Function>, layouts: &Layouts) -> Vec<Signature> {
    if !glue::can_pass(routine) {
        return Vec::new();
    }
    let mut readings: Vec<Vec<Role>> = vec![Vec::new()];
    for parameter in &routine.parameters {
        let choices = roles_of(&parameter.kind, function, layouts);
        let extended = readings.iter().flat_map(|before| {
            let fitting = choices.iter().filter(|role| may_follow(role, before));
            fitting.map(|role| [&before[..], std::slice::from_ref(role)].concat())
        });
        readings = extended
            .filter(|roles| roles.iter().filter(|role| **role == Role::Players).count() < 2)
            .collect();
    }
    readings.retain(|roles| roles.last() != Some(&Role::Players));

    let gives = gives(&routine.result, layouts);
    let mut signatures = Vec::from_iter(readings.into_iter().map(|roles| Signature {
        roles,
        gives: gives.clone(),
        is_guessed: false,
    }));
    signatures.retain(|signature| {
        function.is_none_or(|function| is_enough(signature, function, layouts))
    });
    let guesses =
        |signature: &Signature| signature.roles.iter().filter(|role| role.is_a_guess()).count();
    signatures.sort_by_key(|signature| {
        (guesses(signature), !signature.rank_in().is_none_or(Slot::is_lettered))
    });
    signatures.truncate(READING_LIMIT);
    let is_guessed = signatures.iter().any(|signature| guesses(signature) > 0);
    for signature in &mut signatures {
        signature.is_guessed = is_guessed;
    }
    signatures
}

fn gives(result: &Type, layouts: &Layouts) -> Gives {
    match result {
        Type::Integer(integer) => Gives::Number(integer.clone()),
        Type::Pointer(target) if target.is_char() => Gives::Text,
        kind if layouts.card.as_ref().is_some_and(|card| kind.refers_to(&card.key)) => Gives::Card,
        _ => Gives::Nothing,
    }
}

/// A call has one rank, one suit and one card, and each player once.
fn may_follow(role: &Role, before: &[Role]) -> bool {
    let is_repeated = match role {
        Role::Rank(_) | Role::RankOut(_) | Role::Suit(_) | Role::Card | Role::CardOut => before
            .iter()
            .any(|earlier| std::mem::discriminant(earlier) == std::mem::discriminant(role)),
        _ => role.who().is_some() && before.iter().any(|earlier| earlier.who() == role.who()),
    };
    let counts_the_players = before.last() == Some(&Role::Players);
    !is_repeated && (*role == Role::NumberOfPlayers) == counts_the_players
}

fn roles_of(kind: &Type, function: Option<Function>, layouts: &Layouts) -> Vec<Role> {
    let is = |key: Option<&String>| key.is_some_and(|key| kind.refers_to(key));
    let player = layouts.player.as_ref();
    let node = player.and_then(|player| player.hand.node()).map(|node| &node.key);
    let either = |role: fn(Who) -> Role| vec![role(Who::Subject), role(Who::Other)];

    if is(player.map(|player| &player.key)) {
        [either(Role::Player), Vec::from_iter(kind.target().map(|_| Role::Players))].concat()
    } else if is(layouts.deck.as_ref().and_then(|deck| deck.key.as_ref())) {
        vec![Role::Deck]
    } else if is(layouts.card.as_ref().map(|card| &card.key)) {
        match function {
            Some(AddCard | RemoveCard | CheckAddBook | Search | Transfer) => {
                vec![Role::Card, Role::Cards]
            }
            Some(NextCard | ComputerPlay | UserPlay) => vec![Role::CardOut, Role::Cards],
            _ => vec![Role::Cards],
        }
    } else if node.is_some_and(|node| kind.points_to(node)) {
        either(Role::Hand)
    } else if node.is_some_and(|node| kind.target().is_some_and(|link| link.points_to(node))) {
        either(Role::HandLink)
    } else {
        scalar_roles(kind, function)
    }
}

fn scalar_roles(kind: &Type, function: Option<Function>) -> Vec<Role> {
    let mut roles = Vec::new();
    if let Some(slot) = Slot::of(kind) {
        if matches!(function, Some(AddCard | RemoveCard | CheckAddBook | Search | Transfer)) {
            roles.push(Role::Rank(slot.clone()));
        }
        if matches!(function, Some(AddCard | RemoveCard)) {
            roles.push(Role::Suit(slot));
        }
    }
    let chooses = matches!(function, Some(ComputerPlay | UserPlay));
    match (kind, kind.target()) {
        // A single letter beside a hand is a rank or a suit, if the function has any use for one.
        (Type::Integer(integer), _) if kind.is_char() && !integer.is_bool && !roles.is_empty() => {}
        (Type::Integer(_), _) => roles.extend([Role::Number, Role::NumberOfPlayers]),
        (_, Some(target)) if target.is_char() => {
            roles.extend(chooses.then_some(Role::RankOut(Slot::Letters(8))));
            roles.push(Role::Text);
        }
        (_, Some(Type::Integer(integer))) => {
            roles.push(Role::NumberLink);
            roles.extend(chooses.then(|| Role::RankOut(Slot::Number(integer.clone()))));
        }
        _ => {}
    }
    roles
}

/// Whether the checks can give the function all that it works on, and see what it did.
fn is_enough(signature: &Signature, function: Function, layouts: &Layouts) -> bool {
    let has = |wanted: Role| signature.roles.contains(&wanted);
    let has_globals = layouts.player.as_ref().is_some_and(|player| player.has_globals());
    let takes = |who| signature.has(|role| role.who() == Some(who));
    // With the players in globals, `transfer_cards` may be given either of them alone.
    let has_its_subject = takes(Who::Subject) || !takes(Who::Other) || function == Transfer;
    let has_player =
        layouts.player.is_some() && (signature.takes_a_player() || has_globals) && has_its_subject;
    let has_deck =
        layouts.deck.as_ref().is_some_and(|deck| signature.takes_the_deck() || deck.has_global());
    let has_rank = signature.rank_in().is_some();
    let has_suit = signature.has(|role| matches!(role, Role::Suit(_)));
    let gives_a_number = matches!(signature.gives, Gives::Number(_));
    match function {
        Function::Shuffle => has_deck,
        Function::Deal => has_deck && has_player,
        NextCard => has_deck && (signature.gives == Gives::Card || has(Role::CardOut)),
        Function::DeckSize => has_deck && gives_a_number,
        AddCard | RemoveCard => has_player && (has(Role::Card) || (has_rank && has_suit)),
        Search => has_player && (has_rank || has(Role::Card)) && signature.gives != Gives::Nothing,
        Transfer => has_player && (has_rank || has(Role::Card)),
        Function::GameOver => has_player && gives_a_number,
        CheckAddBook | Function::Reset | ComputerPlay | UserPlay => has_player,
    }
}
