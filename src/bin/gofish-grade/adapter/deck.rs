//! The submission's deck.

use gofish::Card;

use super::{
    cards::CardLayout,
    pile::{Pile, Shape, flatten},
    signature::{Role, Signature},
    value::Field,
};
use crate::{
    build::declarations::{Declarations, Named, Type},
    probe::{Call, Probe},
};

#[derive(Clone, Debug)]
pub struct DeckLayout {
    /// `None` where the deck is a bare array.
    pub key: Option<String>,
    pub size: usize,
    pub pile: Pile,
    /// The number that moves as cards are drawn.
    pub top: Option<Field>,
    global: Option<Named>,
}

impl DeckLayout {
    pub fn find(declarations: &Declarations, card: &CardLayout) -> Option<DeckLayout> {
        let global = |is_it: &dyn Fn(&Type) -> bool| {
            let variables = declarations.variables.iter().filter(|variable| is_it(&variable.kind));
            variables.min_by_key(|variable| variable.name != "deck_instance").cloned()
        };
        if let Some(key) = declarations.struct_named("deck") {
            let members = flatten(declarations, key, card);
            let top = Field::counter(&members, |member| member.mentions(&["top"]));
            return Some(DeckLayout {
                key: Some(key.to_owned()),
                size: declarations.structs[key].size,
                pile: Pile::find(declarations, &members, card)?,
                top: top.or_else(|| Field::counter(&members, |_| true)),
                global: global(&|kind| kind.is_struct(key) || kind.points_to(key)),
            });
        }
        let pile = Pile {
            card: card.clone(),
            shape: Shape::Array(Card::COUNT),
            offset: 0,
            holds_pointers: false,
            count: None,
            ends_by_count: false,
        };
        let is_a_deck = |kind: &Type| matches!(kind, Type::Array(element, Card::COUNT..) if element.is_struct(&card.key));
        let size = Card::COUNT * card.size;
        Some(DeckLayout { key: None, size, pile, top: None, global: global(&is_a_deck) })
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
    pub fn global_address(&self, probe: &Probe<'_>) -> Option<u64> {
        let global = self.global.as_ref()?;
        let address = probe.address_of(&global.name)?;
        if global.kind.target().is_some() { probe.memory.pointer(address) } else { Some(address) }
    }
}
