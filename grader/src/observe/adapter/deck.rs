//! The submission's deck.

use gofish::Card;

use super::{
    cards::CardLayout,
    pile::{Pile, Shape, flatten},
    player::PlayerLayout,
    signature::{Role, Signature},
    structs,
    value::Field,
};
use crate::observe::{
    build::declarations::{Declarations, Named, Type},
    probe::{Call, Probe},
};

#[derive(Clone, Debug)]
pub struct DeckLayout {
    /// `None` where the deck is a bare array.
    pub key: Option<String>,
    pub size: usize,
    pub pile: Pile,
    pub numbers: Vec<Field>,
    /// The number that moves as cards are drawn.
    pub top: Option<Field>,
    global: Option<Named>,
}

impl DeckLayout {
    /// Each place where the deck may be, the likeliest first.
    pub fn all(
        declarations: &Declarations,
        card: &CardLayout,
        player: Option<&PlayerLayout>,
    ) -> Vec<DeckLayout> {
        // Last comes none of them: it may be a local variable that is passed around.
        let globals = |is_it: &dyn Fn(&Type) -> bool| {
            let variables = declarations.variables.iter().filter(|variable| is_it(&variable.kind));
            let mut globals = Vec::from_iter(variables.cloned().map(Some));
            globals.sort_by_key(|global| {
                global.as_ref().is_some_and(|global| global.name != "deck_instance")
            });
            globals.push(None);
            globals
        };
        let mut layouts = Vec::new();
        let mut add = |key: Option<&str>, size, members: &[Named], globals: &[Option<Named>]| {
            let mut piles = Pile::all(declarations, members, &card.key);
            piles.sort_by_key(|pile| !matches!(pile.shape, Shape::Array(Card::COUNT..)));
            let numbers = Field::numbers(members);
            for pile in piles {
                layouts.extend(globals.iter().map(|global| DeckLayout {
                    key: key.map(str::to_owned),
                    size,
                    pile: pile.clone(),
                    top: numbers.first().cloned(),
                    numbers: numbers.clone(),
                    global: global.clone(),
                }));
            }
        };
        if let Some(key) =
            structs::deck(declarations, &card.key, player.map(|player| player.key.as_str()))
        {
            let members = flatten(declarations, key, &card.key);
            add(
                Some(key),
                declarations.structs[key].size,
                &members,
                &globals(&|kind| kind.refers_to(key)),
            );
        }
        let array = Type::Array(Box::new(Type::Struct(card.key.clone())), Card::COUNT);
        let is_an_array = |kind: &Type| matches!(kind, Type::Array(element, Card::COUNT..) if element.is_struct(&card.key));
        let members = [Named { name: String::new(), kind: array, offset: 0 }];
        add(None, Card::COUNT * card.size, &members, &globals(&is_an_array));
        layouts
    }

    pub fn has_global(&self) -> bool {
        self.global.is_some()
    }

    /// The deck that the program itself passed in a call, whole or by its array.
    pub fn passed_in(&self, signature: &Signature, call: &Call) -> Option<u64> {
        let array = signature.argument(call, |role| *role == Role::Cards);
        let whole = signature.argument(call, |role| *role == Role::Deck);
        whole.or(array.map(|array| array.wrapping_sub(self.pile.offset)))
    }

    /// A global pointer leads to the deck only once the program has set it.
    pub fn global_address(&self, probe: &Probe) -> Option<u64> {
        let global = self.global.as_ref()?;
        let address = probe.address_of(&global.name)?;
        if global.kind.target().is_some() { probe.memory.pointer(address) } else { Some(address) }
    }
}
