//! The submission's own structs and functions, and how to read, fill and call them.
//!
//! An adapter starts as a guess from types alone. Where they leave a choice it lists each, and
//! `checks::conventions` settles it by running the code.

mod alphabet;
mod books;
mod cards;
mod deck;
mod glue;
mod images;
mod keys;
mod notation;
mod pile;
mod player;
mod readings;
mod signature;
mod structs;
mod value;

use std::collections::BTreeMap;

pub use alphabet::TENS;
pub use books::Books;
pub use cards::CardLayout;
pub use deck::DeckLayout;
pub use images::Images;
pub use keys::Keys;
pub use notation::Notation;
pub use pile::{Node, Pile, Shape};
pub use player::{PlayerLayout, has_the_templates_type};
pub use signature::{Gives, Role, Signature, Who};
pub use value::{Field, Slot, Value, put_text};

use crate::{
    observe::build::{
        Program,
        declarations::{Declarations, Named, Routine, Type},
    },
    rubric::{Function, Part},
};

/// Each is `None` where no struct of a known shape was found.
#[derive(Clone, Default)]
pub struct Layouts {
    pub card: Option<CardLayout>,
    pub player: Option<PlayerLayout>,
    pub deck: Option<DeckLayout>,
}

/// A routine, and what its parameters are taken to be for.
#[derive(Clone)]
pub struct Callee {
    pub routine: Routine,
    /// Its place among the program's routines, if it is defined.
    pub place: Option<usize>,
    /// `None` if it cannot be called.
    pub signature: Option<Signature>,
}

#[derive(Clone)]
pub struct Adapter<'a> {
    pub program: &'a Program<'a>,
    pub layouts: Layouts,
    callees: BTreeMap<Function, Callee>,
}

impl Layouts {
    fn guess(declarations: &Declarations) -> Layouts {
        let card = structs::card(declarations)
            .and_then(|key| CardLayout::guesses(declarations, key).into_iter().next());
        let Some(card) = card else { return Layouts::default() };
        let player = structs::player(declarations, &card.key)
            .and_then(|key| PlayerLayout::guess(declarations, key, &card));
        let deck = DeckLayout::all(declarations, &card, player.as_ref()).into_iter().next();
        Layouts { card: Some(card), player, deck }
    }
}

impl<'a> Adapter<'a> {
    pub fn guess(program: &'a Program<'a>) -> Adapter<'a> {
        let layouts = Layouts::guess(&program.declarations);
        let mut adapter = Adapter { program, layouts, callees: BTreeMap::new() };
        for function in Function::ALL {
            let place = program.declarations.definition_of(function);
            let routine = place.map_or_else(
                || adapter.undefined(function),
                |place| program.routine(place).clone(),
            );
            let signature =
                readings::all(&routine, Some(function), &adapter.layouts).into_iter().next();
            adapter.set(function, Callee { routine, place, signature });
        }
        adapter
    }

    pub fn callee(&self, function: Function) -> &Callee {
        &self.callees[&function]
    }

    pub fn set(&mut self, function: Function, callee: Callee) {
        self.callees.insert(function, callee);
    }

    pub fn is_defined(&self, function: Function) -> bool {
        self.callee(function).place.is_some()
    }

    /// `None` unless the function is defined and can be called.
    pub fn signature(&self, function: Function) -> Option<&Signature> {
        if self.is_defined(function) { self.callee(function).signature.as_ref() } else { None }
    }

    /// Each way to call the routine at `place` as `function`, or as a helper. The likeliest is first.
    pub fn readings(&self, place: usize, function: Option<Function>) -> Vec<Callee> {
        let routine = self.program.routine(place);
        let callee = |signature| Callee {
            routine: routine.clone(),
            place: Some(place),
            signature: Some(signature),
        };
        readings::all(routine, function, &self.layouts).into_iter().map(callee).collect()
    }

    /// The places of the routines that serve as none of the assignment's functions.
    pub fn spare_routines(&self) -> impl Iterator<Item = usize> {
        let is_taken = |place| {
            self.callees
                .values()
                .any(|callee| callee.place == Some(place) && callee.signature.is_some())
        };
        let spare = self
            .program
            .declarations
            .defined()
            .filter(move |&(place, routine)| routine.name != "main" && !is_taken(place));
        spare.map(|(place, _)| place)
    }

    /// Each way to call a spare routine as a helper. Those that call the least come first.
    pub fn helpers(&self) -> impl Iterator<Item = Helper> {
        let mut places = Vec::from_iter(self.spare_routines());
        places.sort_by_key(|&place| self.program.reach(&self.program.routine(place).name));
        places.into_iter().flat_map(|place| {
            let signatures = readings::all(self.program.routine(place), None, &self.layouts);
            signatures.into_iter().map(move |signature| Helper { place, signature })
        })
    }

    /// Each way to call a spare routine as `function`. A static one is only a helper of its file's.
    /// A routine that calls the right one may pass for it too, so those that call the least come first.
    pub fn substitutes(&self, function: Function) -> Vec<Callee> {
        let declarations = &self.program.declarations;
        let main = declarations
            .defined()
            .find(|(_, routine)| routine.name == "main")
            .map(|(_, main)| main.object);
        let takes_a_player = function.part() == Part::Player || function == Function::Deal;
        let mut callees = Vec::from_iter(
            self.spare_routines().flat_map(|place| self.readings(place, Some(function))),
        );
        callees.retain(|Callee { routine, signature, .. }| {
            (!routine.is_static || Some(routine.object) == main)
                && signature
                    .as_ref()
                    .is_some_and(|signature| signature.takes_a_player() == takes_a_player)
        });
        callees.sort_by_key(|callee| self.program.reach(&callee.routine.name));
        callees
    }

    /// How others call a function that is not defined: as they declare it, or else as the template does.
    fn undefined(&self, function: Function) -> Routine {
        let mut routines = self.program.declarations.routines.iter();
        let declared = routines
            .find(|routine| routine.name == function.name() && !routine.parameters.is_empty());
        match declared.filter(|routine| glue::can_pass(routine)) {
            Some(routine) => routine.clone(),
            None => self.as_in_the_template(function),
        }
    }

    pub fn as_in_the_template(&self, function: Function) -> Routine {
        let pointer_to =
            |key: Option<&String>| Type::pointer_to(key.cloned().map_or(Type::Void, Type::Struct));
        let player = pointer_to(self.layouts.player.as_ref().map(|player| &player.key));
        let card = pointer_to(self.layouts.card.as_ref().map(|card| &card.key));
        let (result, kinds) = match function {
            Function::Shuffle | Function::DeckSize => (Type::INT, vec![]),
            Function::NextCard => (card, vec![]),
            Function::AddCard | Function::RemoveCard => (Type::INT, vec![player, card]),
            Function::Search => (Type::INT, vec![player, Type::CHAR]),
            Function::Transfer => (Type::INT, vec![player.clone(), player, Type::CHAR]),
            Function::Deal | Function::GameOver | Function::Reset => (Type::INT, vec![player]),
            Function::CheckAddBook | Function::ComputerPlay | Function::UserPlay => {
                (Type::CHAR, vec![player])
            }
        };
        let parameters =
            kinds.into_iter().map(|kind| Named { name: String::new(), kind, offset: 0 });
        Routine {
            name: function.name().to_owned(),
            result,
            parameters: parameters.collect(),
            ..Routine::default()
        }
    }
}

/// A routine of the submission's own that may set something up.
#[derive(Clone, Debug, PartialEq)]
pub struct Helper {
    pub place: usize,
    pub signature: Signature,
}
