//! The submission's `struct player`, and the two that it plays with.

use super::{
    books::Books,
    cards::CardLayout,
    pile::{Pile, flatten},
    value::{Field, Slot},
};
use crate::observe::{
    build::declarations::{Declarations, Named, Type},
    probe::Probe,
};

#[derive(Clone, Debug)]
pub struct PlayerLayout {
    pub key: String,
    pub size: usize,
    pub members: Vec<Named>,
    /// Each member that could be the hand, the likeliest first.
    pub piles: Vec<Pile>,
    pub hand: Pile,
    pub books: Books,
    /// The players outside any function. The first two have the seats.
    pub globals: Vec<Global>,
}

#[derive(Clone, Debug)]
pub struct Global {
    pub variable: String,
    /// The player's, where the variable is an array.
    offset: u64,
}

impl Global {
    pub fn address(&self, probe: &Probe) -> Option<u64> {
        Some(probe.address_of(&self.variable)? + self.offset)
    }
}

impl PlayerLayout {
    /// As the types alone suggest. What the submission's functions do is learnt later, and overrules it.
    pub fn guess(
        declarations: &Declarations,
        key: &str,
        card: &CardLayout,
    ) -> Option<PlayerLayout> {
        let size = declarations.structs[key].size;
        let members = flatten(declarations, key, &card.key);
        let mut piles = Pile::all(declarations, &members, &card.key);
        piles.sort_by_key(Pile::is_short);
        let numbers = Field::numbers(&members);
        let count = numbers.iter().find(|field| has_the_templates_type(field)).or(numbers.first());
        let mut layout = PlayerLayout {
            key: key.to_owned(),
            size,
            members,
            hand: Pile { count: count.cloned(), ..piles.first()?.clone() },
            piles,
            books: Books::default(),
            globals: globals(declarations, key, size),
        };
        let arrays = layout.arrays(declarations, card);
        layout.books = arrays.into_iter().find(Books::has_a_usual_length).unwrap_or_default();
        Some(layout)
    }

    /// Each array that could hold the books, the likeliest first.
    pub fn arrays(&self, declarations: &Declarations, card: &CardLayout) -> Vec<Books> {
        let members = self.members.iter().filter(|member| member.offset != self.hand.offset);
        let mut arrays = Vec::from_iter(
            members.filter_map(|member| Books::in_array(declarations, member, card)),
        );
        arrays.sort_by_key(|books| !books.has_a_usual_length());
        arrays
    }

    /// Whether the hand is all that the player points to.
    pub fn is_plain(&self) -> bool {
        let pointers = self.members.iter().filter(|member| member.kind.target().is_some());
        self.hand.is_plain() && pointers.count() <= 1
    }

    pub fn has_globals(&self) -> bool {
        self.globals.len() >= 2
    }

    pub fn global_seats(&self, probe: &Probe) -> Option<[u64; 2]> {
        let [user, computer, ..] = &self.globals[..] else { return None };
        Some([user.address(probe)?, computer.address(probe)?])
    }
}

/// Whether it is a `size_t`, as the template's count of the hand is.
pub fn has_the_templates_type(field: &Field) -> bool {
    matches!(&field.slot, Slot::Number(integer) if integer.size == 8 && !integer.is_signed)
}

/// The template's two come first, if it has them.
fn globals(declarations: &Declarations, key: &str, size: usize) -> Vec<Global> {
    let mut globals = Vec::new();
    for Named { name, kind, .. } in &declarations.variables {
        let players = match kind {
            Type::Array(element, 2..) if element.is_struct(key) => 2,
            _ => u64::from(kind.is_struct(key)),
        };
        globals.extend(
            (0..players)
                .map(|place| Global { variable: name.clone(), offset: place * size as u64 }),
        );
    }
    globals.sort_by_key(|global| (global.variable != "user", global.variable != "computer"));
    globals
}
