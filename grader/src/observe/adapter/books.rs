//! How a player's books are kept: in an array, in a count, or in both.

use gofish::Rank;

use super::{
    cards::CardLayout,
    value::{Field, Slot, Value},
};
use crate::observe::{
    build::declarations::{Declarations, Named, Type},
    probe::Memory,
};

#[derive(Clone, Debug, Default)]
pub struct Books {
    /// The array's elements.
    pub places: Vec<Field>,
    pub count: Option<Field>,
    /// There is a place for each rank, and not one for each book.
    pub are_flags: bool,
    /// What stands between the books, where they are one text.
    pub separators: Vec<Value>,
    /// A ten takes two places, as `10`.
    pub has_a_long_ten: bool,
}

impl Books {
    /// The member as an array of books, if its type allows that.
    pub fn in_array(
        declarations: &Declarations,
        member: &Named,
        card: &CardLayout,
    ) -> Option<Books> {
        let Type::Array(element, length @ 1..=128) = &member.kind else { return None };
        let (slot, within) = match Slot::of(element) {
            Some(slot) => (slot, 0),
            None if element.is_struct(&card.key) => (card.rank.slot.clone(), card.rank.offset),
            None => return None,
        };
        let stride = declarations.size_of(element)? as u64;
        let place = |index| Field {
            name: member.name.clone(),
            offset: member.offset + index * stride + within,
            slot: slot.clone(),
        };
        Some(Books {
            places: (0..*length as u64).map(place).collect(),
            // Thirteen numbers are likelier one for each rank than room for thirteen books.
            are_flags: *length >= Rank::COUNT && !slot.is_lettered(),
            ..Books::default()
        })
    }

    /// Whether the array has room for the seven books of a win or for all thirteen, and little more.
    pub fn has_a_usual_length(&self) -> bool {
        matches!(self.places.len(), 7 | 8 | 13 | 14)
    }

    pub fn exist(&self) -> bool {
        !self.places.is_empty() || self.count.is_some()
    }

    /// Whether the grader can write a book as the submission would.
    pub fn can_be_written(&self) -> bool {
        self.exist() && self.separators.is_empty()
    }

    pub fn values(&self, memory: &Memory, player: u64) -> Vec<Option<Value>> {
        self.places.iter().map(|place| place.read(memory, player)).collect()
    }

    pub fn counted(&self, memory: &Memory, player: u64) -> Option<i64> {
        self.count.as_ref()?.number(memory, player)
    }

    /// One value for each book: what the places hold that they did not when there was none.
    pub fn used(&self, memory: &Memory, player: u64, blank: &[Option<Value>]) -> Vec<Value> {
        let places = self.values(memory, player).into_iter().zip(blank);
        let changed = places.filter(|(now, blank)| now != *blank).filter_map(|(now, _)| now);
        // A NUL that ends the books, as a string's does, is no book.
        let is_an_end = |value: &Value| value.is_nothing() && self.places[0].slot.is_lettered();
        let mut used = Vec::from_iter(
            changed.filter(|value| !is_an_end(value) && !self.separators.contains(value)),
        );
        if self.has_a_long_ten {
            used.retain(|value| *value != Value::Number(b'0'.into()));
        }
        used
    }

    /// By the count or by the array, whichever the submission keeps up.
    pub fn number(&self, memory: &Memory, player: u64, blank: &[Option<Value>]) -> usize {
        let counted = self.counted(memory, player).filter(|count| (0..=13).contains(count));
        self.used(memory, player, blank).len().max(counted.unwrap_or(0) as usize)
    }
}
