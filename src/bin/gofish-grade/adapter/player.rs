//! The submission's `struct player`, and the two that it plays with.

use gofish::{Rank, Seat};

use super::{
    cards::CardLayout,
    pile::{Pile, flatten},
    value::{Field, Slot, Value},
};
use crate::{
    build::declarations::{Declarations, Named, Type, mentions},
    probe::{Memory, Probe},
};

const BOOK_WORDS: [&str; 4] = ["book", "score", "points", "sets"];
const COMPUTER_WORDS: [&str; 6] = ["comp", "cpu", "bot", "opp", "2", "two"];

#[derive(Clone, Debug)]
pub struct PlayerLayout {
    pub key: String,
    pub size: usize,
    pub members: Vec<Named>,
    pub hand: Pile,
    pub books: Books,
    /// The global that holds each seat's player, and the player's offset in it.
    globals: Option<[(String, u64); 2]>,
}

/// An array with a place for each book or a flag for each rank; a count; or both.
#[derive(Clone, Debug)]
pub struct Books {
    pub places: Vec<Field>,
    pub count: Option<Field>,
}

impl PlayerLayout {
    pub fn find(declarations: &Declarations, card: &CardLayout) -> Option<PlayerLayout> {
        let key = declarations.struct_named("player")?;
        let size = declarations.structs[key].size;
        let members = flatten(declarations, key, card);
        let mut hand = Pile::find(declarations, &members, card)?;
        hand.count = Field::counter(&members, |member| {
            member.mentions(&["size", "count", "num", "len", "cards"])
                && !member.mentions(&BOOK_WORDS)
                && !member.mentions(&["max", "cap", "alloc", "player", "number"])
        });
        let books = Books::find(declarations, &members, card);
        let globals = find_globals(declarations, key, size);
        Some(PlayerLayout { key: key.to_owned(), size, members, hand, books, globals })
    }

    /// Whether the hand is all that the player points to.
    pub fn is_plain(&self) -> bool {
        let pointers = self.members.iter().filter(|member| member.kind.target().is_some());
        self.hand.is_plain() && pointers.count() <= 1
    }

    pub fn has_globals(&self) -> bool {
        self.globals.is_some()
    }

    pub fn global_seats(&self, probe: &Probe<'_>) -> Option<[u64; 2]> {
        let address = |(name, offset): &(String, u64)| Some(probe.address_of(name)? + offset);
        let [user, computer] = self.globals.as_ref()?;
        Some([address(user)?, address(computer)?])
    }
}

/// The seat that a variable's or a parameter's name speaks of, if it plainly does.
pub fn seat_named(name: &str) -> Option<Seat> {
    if mentions(name, &["user", "human"]) {
        Some(Seat::FIRST)
    } else {
        mentions(name, &["comp", "cpu"]).then_some(Seat::SECOND)
    }
}

fn find_globals(declarations: &Declarations, key: &str, size: usize) -> Option<[(String, u64); 2]> {
    let variables = || declarations.variables.iter();
    let players = || variables().filter(|variable| variable.kind.is_struct(key));
    let computer = players().find(|player| player.mentions(&COMPUTER_WORDS));
    let user = players().find(|player| player.mentions(&["user", "human"]));
    let user = user.or_else(|| players().find(|player| !player.mentions(&COMPUTER_WORDS)));
    if let (Some(user), Some(computer)) = (user, computer) {
        return Some([user, computer].map(|player| (player.name.clone(), 0)));
    }
    let is_a_pair = |kind: &Type| matches!(kind, Type::Array(player, 2..) if player.is_struct(key));
    let pair = variables().find(|variable| is_a_pair(&variable.kind))?;
    Some([0, size as u64].map(|offset| (pair.name.clone(), offset)))
}

impl Books {
    fn find(declarations: &Declarations, members: &[Named], card: &CardLayout) -> Books {
        let places = |member: &Named| {
            let Type::Array(element, length @ ..=64) = &member.kind else { return None };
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
            Some((0..*length as u64).map(place).collect())
        };
        let arrays = members.iter().filter(|member| member.mentions(&BOOK_WORDS));
        Books {
            places: arrays.into_iter().find_map(places).unwrap_or_default(),
            count: Field::counter(members, |member| member.mentions(&BOOK_WORDS)),
        }
    }

    pub fn exist(&self) -> bool {
        !self.places.is_empty() || self.count.is_some()
    }

    /// Thirteen numbers are likelier one for each rank than room for thirteen books.
    pub fn are_flags(&self) -> bool {
        self.places.len() >= Rank::COUNT && !self.places[0].slot.is_lettered()
    }

    pub fn values(&self, memory: &Memory, player: u64) -> Vec<Option<Value>> {
        self.places.iter().map(|place| place.read(memory, player)).collect()
    }

    pub fn counted(&self, memory: &Memory, player: u64) -> Option<i64> {
        self.count.as_ref()?.number(memory, player)
    }

    /// The places that no longer hold what they did when the player had no books.
    pub fn used(&self, memory: &Memory, player: u64, blank: &[Option<Value>]) -> Vec<Value> {
        let places = self.values(memory, player).into_iter().zip(blank);
        let changed = places.filter(|(now, blank)| now != *blank).filter_map(|(now, _)| now);
        // A NUL that ends the books, as a string's does, is no book.
        changed.filter(|value| !value.is_nothing() || !self.places[0].slot.is_lettered()).collect()
    }

    /// By the count or by the array, whichever the submission keeps up.
    pub fn number(&self, memory: &Memory, player: u64, blank: &[Option<Value>]) -> usize {
        let counted = self.counted(memory, player).filter(|count| (0..=13).contains(count));
        self.used(memory, player, blank).len().max(counted.unwrap_or(0) as usize)
    }
}
