//! The submission's own structs and functions, and how to read, fill and call them.

mod alphabet;
mod cards;
mod deck;
mod function;
pub mod glue;
mod notation;
mod pile;
mod player;
mod signature;
mod value;

pub use alphabet::TENS;
pub use cards::{CardLayout, Spelling};
pub use deck::DeckLayout;
pub use function::Function;
pub use notation::Notation;
pub use pile::{Pile, Shape};
pub use player::PlayerLayout;
pub use signature::{Gives, Role, Signature, Who};
pub use value::{Slot, Value, put_text};

use crate::build::declarations::{Declarations, Named, Routine, Type, mentions};

/// A helper with one of these in its name may make a deck or an empty player.
const SET_UP_WORDS: [&str; 11] = [
    "init", "create", "make", "build", "new", "fill", "populate", "setup", "set_up", "reset", "gen",
];
const HELPER_LIMIT: usize = 8;

/// Each is `None` where no struct of a known shape was found.
pub struct Layouts {
    pub card: Option<CardLayout>,
    pub player: Option<PlayerLayout>,
    pub deck: Option<DeckLayout>,
}

/// A function that the probe can be told to call.
pub struct Entry {
    pub routine: Routine,
    /// The place of the object that defines it, if one does.
    pub object: Option<usize>,
    /// `None` if it cannot be called.
    pub signature: Option<Signature>,
}

pub struct Adapter {
    pub declarations: Declarations,
    pub layouts: Layouts,
    /// The assignment's functions in the order of [`Function::ALL`], then the set-up helpers.
    pub entries: Vec<Entry>,
}

impl Adapter {
    /// `files` has the declarations of each object that is linked.
    pub fn new(files: &[&Declarations]) -> Adapter {
        let declarations = Declarations::merge(files);
        let card = CardLayout::find(&declarations);
        let layouts = Layouts {
            player: card.as_ref().and_then(|card| PlayerLayout::find(&declarations, card)),
            deck: card.as_ref().and_then(|card| DeckLayout::find(&declarations, card)),
            card,
        };
        let entry = |routine: Routine, object, function| {
            let signature = Signature::read(&routine, function, &layouts);
            Entry { routine, object, signature }
        };

        let mut entries = Vec::new();
        for function in Function::ALL {
            let definitions = files.iter().enumerate();
            let definitions = definitions
                .filter_map(|(place, file)| Some((place, function.definition_in(file)?)));
            let best = definitions
                .min_by_key(|(_, routine)| (routine.name != function.name(), routine.is_static));
            entries.push(match best {
                Some((place, routine)) => entry(routine.clone(), Some(place), Some(function)),
                None => entry(undefined(function, files, &layouts), None, Some(function)),
            });
        }
        for (place, file) in files.iter().enumerate() {
            for routine in file.routines.iter().filter(|routine| routine.is_defined) {
                let is_new = entries.iter().all(|known| known.routine.name != routine.name);
                if is_new && mentions(&routine.name, &SET_UP_WORDS) {
                    let helper = entry(routine.clone(), Some(place), None);
                    entries.extend(Some(helper).filter(|helper| helper.signature.is_some()));
                }
            }
        }
        entries.truncate(Function::ALL.len() + HELPER_LIMIT);
        Adapter { declarations, layouts, entries }
    }

    pub fn entry(&self, function: Function) -> &Entry {
        &self.entries[function.entry()]
    }

    pub fn is_defined(&self, function: Function) -> bool {
        self.entry(function).object.is_some()
    }

    /// `None` unless the function is defined and can be called.
    pub fn signature(&self, function: Function) -> Option<&Signature> {
        self.entry(function).signature.as_ref().filter(|_| self.is_defined(function))
    }

    pub fn has_functions(&self) -> bool {
        Function::ALL.into_iter().any(|function| self.signature(function).is_some())
    }

    /// The names of the assignment's functions that are not defined.
    pub fn undefined(&self) -> impl Iterator<Item = &str> {
        let entries = self.entries.iter().filter(|entry| entry.object.is_none());
        entries.map(|entry| entry.routine.name.as_str())
    }

    /// The set-up helpers' places among the entries, with their signatures.
    pub fn helpers(&self) -> impl Iterator<Item = (usize, &Signature)> {
        let entries = self.entries.iter().enumerate().skip(Function::ALL.len());
        entries.filter_map(|(place, entry)| Some((place, entry.signature.as_ref()?)))
    }
}

/// How others call a function that is not defined: as they declare it, or else as the template does.
fn undefined(function: Function, files: &[&Declarations], layouts: &Layouts) -> Routine {
    let mut routines = files.iter().flat_map(|file| &file.routines);
    let declared =
        routines.find(|routine| routine.name == function.name() && !routine.parameters.is_empty());
    if let Some(routine) =
        declared.filter(|routine| routine.parameters.len() <= crate::probe::ARGUMENT_LIMIT)
    {
        return routine.clone();
    }
    let pointer_to =
        |key: Option<&String>| Type::pointer_to(key.cloned().map_or(Type::Void, Type::Struct));
    let player = pointer_to(layouts.player.as_ref().map(|player| &player.key));
    let card = pointer_to(layouts.card.as_ref().map(|card| &card.key));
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
    Routine {
        name: function.name().to_owned(),
        result,
        parameters: kinds
            .into_iter()
            .map(|kind| Named { name: String::new(), kind, offset: 0 })
            .collect(),
        text: String::new(),
        is_defined: false,
        is_static: false,
    }
}
