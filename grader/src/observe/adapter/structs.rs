//! Which struct is the card, which the player and which the deck.
//!
//! The template's own tag settles it. Without that, it follows from what holds what, and from which
//! of the assignment's functions take it.

use std::cmp::Reverse;

use super::{
    pile::{Pile, flatten, is_a_node},
    value::Field,
};
use crate::{
    observe::build::declarations::{Declarations, Type},
    rubric::{Function, Part},
};

/// Give or take case, `_t` and the like.
fn has_the_tag(key: &str, tag: &str) -> bool {
    key.to_lowercase().split('_').filter(|word| !["", "t", "s", "struct"].contains(word)).eq([tag])
}

/// How many of the functions take or give the struct.
fn uses(
    declarations: &Declarations,
    key: &str,
    functions: impl Iterator<Item = Function>,
) -> usize {
    let routines = functions.filter_map(|function| declarations.definition_of(function));
    routines
        .filter(|&place| declarations.routines[place].types().any(|kind| kind.refers_to(key)))
        .count()
}

fn functions_of(part: Part) -> impl Iterator<Item = Function> {
    Function::ALL.into_iter().filter(move |function| function.part() == part)
}

/// The structs with cards in them, apart from a list's nodes.
fn holders<'a>(declarations: &'a Declarations, card: &str) -> impl Iterator<Item = &'a str> {
    declarations.structs.keys().map(String::as_str).filter(move |&key| {
        key != card
            && !is_a_node(declarations, key, card)
            && !Pile::all(declarations, &flatten(declarations, key, card), card).is_empty()
    })
}

pub fn card(declarations: &Declarations) -> Option<&str> {
    let is_a_deck_of =
        |kind: &Type, key| matches!(kind, Type::Array(element, 52..) if element.is_struct(key));
    let keys = declarations.structs.keys().map(String::as_str).filter(|&key| {
        let fields = declarations.structs[key].members.iter().filter_map(Field::of);
        let is_held = holders(declarations, key).next().is_some()
            || declarations.variables.iter().any(|variable| is_a_deck_of(&variable.kind, key));
        fields.count() >= 2 && (is_held || has_the_tag(key, "card"))
    });
    keys.min_by_key(|&key| (!has_the_tag(key, "card"), declarations.structs[key].size))
}

pub fn player<'a>(declarations: &'a Declarations, card: &str) -> Option<&'a str> {
    let as_a_player = |key| {
        let taking = functions_of(Part::Player).chain([Function::Deal]);
        let is_a_pair =
            |kind: &Type| matches!(kind, Type::Array(element, 2..) if element.is_struct(key));
        let variables = || declarations.variables.iter().map(|variable| &variable.kind);
        let has_two = variables().filter(|kind| kind.is_struct(key)).count() > 1
            || variables().any(is_a_pair);
        uses(declarations, key, taking) + usize::from(has_two)
    };
    let keys = holders(declarations, card).filter(|&key| !has_the_tag(key, "deck"));
    let keys = keys.filter(|&key| has_the_tag(key, "player") || as_a_player(key) > 0);
    keys.min_by_key(|&key| (!has_the_tag(key, "player"), Reverse(as_a_player(key))))
}

pub fn deck<'a>(
    declarations: &'a Declarations,
    card: &str,
    player: Option<&str>,
) -> Option<&'a str> {
    let is_in_the_player = |key: &str| {
        let members = player.into_iter().flat_map(|player| &declarations.structs[player].members);
        members.into_iter().any(|member| member.kind.is_struct(key))
    };
    let keys = holders(declarations, card).filter(|&key| Some(key) != player);
    keys.min_by_key(|&key| {
        let uses = uses(declarations, key, functions_of(Part::Deck));
        (
            !has_the_tag(key, "deck"),
            Reverse(uses),
            is_in_the_player(key),
            declarations.structs[key].size,
        )
    })
}
