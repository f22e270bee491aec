//! Cards in a list or an array: a hand, or the deck.

use gofish::Card;

use super::{
    cards::CardLayout,
    value::{Field, Value},
};
use crate::observe::{
    build::declarations::{Declarations, Named, POINTER_SIZE, Type},
    probe::{Error, Memory, Owner, Probe, wrong},
};

/// More cards than this are a list that never ends, or a count gone wild.
const CARD_LIMIT: usize = 4 * Card::COUNT;

#[derive(Clone, Debug)]
pub struct Node {
    pub key: String,
    pub size: usize,
    card: u64,
    pub next: u64,
    /// The card is the node itself.
    is_the_card: bool,
    /// It has pointers of which the grader knows nothing.
    has_other_pointers: bool,
}

#[derive(Clone, Debug)]
pub enum Shape {
    List(Node),
    /// The first node lies in the owner.
    EmbeddedList(Node),
    /// With its length.
    Array(usize),
    /// A pointer to an array, with the field for its room if there is one.
    Buffer(Option<Field>),
}

#[derive(Clone, Debug)]
pub struct Pile {
    pub card_size: usize,
    pub shape: Shape,
    /// Where the list's head or the array lies in the struct that owns it.
    pub offset: u64,
    /// Each place holds a pointer to a card.
    pub holds_pointers: bool,
    pub count: Option<Field>,
    /// The count says where a list ends, whatever its last node points to.
    pub ends_by_count: bool,
}

/// The members of a struct, with those of the structs in it in their place. Cards and nodes stay whole.
pub fn flatten(declarations: &Declarations, key: &str, card: &str) -> Vec<Named> {
    let members = declarations.structs.get(key).into_iter().flat_map(|found| &found.members);
    let expand = |member: &Named| match &member.kind {
        Type::Struct(inner) if inner != card && !is_a_node(declarations, inner, card) => {
            let nest = |part: Named| Named {
                name: format!("{}.{}", member.name, part.name),
                offset: member.offset + part.offset,
                ..part
            };
            flatten(declarations, inner, card).into_iter().map(nest).collect()
        }
        _ => vec![member.clone()],
    };
    members.flat_map(expand).collect()
}

pub fn is_a_node(declarations: &Declarations, key: &str, card: &str) -> bool {
    !nodes(declarations, key, card).is_empty()
}

/// The struct as a list's node, once for each of its links, and whether it points to its card.
fn nodes(declarations: &Declarations, key: &str, card: &str) -> Vec<(Node, bool)> {
    let Some(definition) = declarations.structs.get(key) else { return Vec::new() };
    let members = || definition.members.iter();
    let (offset, holds_pointers) = match members().find(|member| member.kind.refers_to(card)) {
        _ if key == card => (0, false),
        Some(holder) => (holder.offset, holder.kind.target().is_some()),
        None => return Vec::new(),
    };
    let pointers = members().filter(|member| member.kind.target().is_some()).count();
    let node = |link: &Named| Node {
        key: key.to_owned(),
        size: definition.size,
        card: offset,
        next: link.offset,
        is_the_card: key == card,
        has_other_pointers: key != card && pointers > 1 + usize::from(holds_pointers),
    };
    let links = members().filter(|member| member.kind.points_to(key));
    links.map(|link| (node(link), holds_pointers)).collect()
}

impl Pile {
    /// Each way in which one of `members` may hold cards. None has a count yet.
    pub fn all(declarations: &Declarations, members: &[Named], card: &str) -> Vec<Pile> {
        let lists = |kind: &Type, shape: fn(Node) -> Shape| match kind {
            Type::Struct(key) => {
                let nodes = nodes(declarations, key, card).into_iter();
                nodes.map(|(node, holds_pointers)| (shape(node), holds_pointers)).collect()
            }
            _ => Vec::new(),
        };
        let array = |element: &Type, shape| {
            Vec::from_iter(element.refers_to(card).then(|| (shape, element.target().is_some())))
        };
        let shapes = |kind: &Type| match kind {
            Type::Array(element, length) => array(element, Shape::Array(*length)),
            Type::Pointer(target) => {
                [lists(target, Shape::List), array(target, Shape::Buffer(None))].concat()
            }
            _ => lists(kind, Shape::EmbeddedList),
        };
        let piles = members.iter().flat_map(|member| {
            shapes(&member.kind).into_iter().map(|(shape, holds_pointers)| Pile {
                card_size: declarations.structs[card].size,
                shape,
                offset: member.offset,
                holds_pointers,
                count: None,
                ends_by_count: false,
            })
        });
        piles.collect()
    }

    /// An array with room for a player's books, but for no large hand.
    pub fn is_short(&self) -> bool {
        matches!(self.shape, Shape::Array(..=14))
    }

    pub fn node(&self) -> Option<&Node> {
        match &self.shape {
            Shape::List(node) | Shape::EmbeddedList(node) => Some(node),
            Shape::Array(_) | Shape::Buffer(_) => None,
        }
    }

    /// Whether [`Pile::push`] makes all that the submission's own code would.
    pub fn is_plain(&self) -> bool {
        self.node().is_none_or(|node| !node.has_other_pointers)
    }

    /// Whether a card that is added is copied.
    pub fn copies_cards(&self) -> bool {
        !self.holds_pointers && self.node().is_none_or(|node| !node.is_the_card)
    }

    fn stride(&self) -> u64 {
        if self.holds_pointers { POINTER_SIZE as u64 } else { self.card_size as u64 }
    }

    /// The first node, or the array.
    pub fn start(&self, memory: &Memory, owner: u64) -> Option<u64> {
        let member = owner.wrapping_add(self.offset);
        match self.shape {
            Shape::List(_) | Shape::Buffer(_) => memory.pointer(member),
            Shape::EmbeddedList(_) | Shape::Array(_) => Some(member),
        }
    }

    pub fn counted(&self, memory: &Memory, owner: u64) -> Option<i64> {
        self.count.as_ref()?.number(memory, owner)
    }

    /// Each node, or each place of the array that is in use.
    fn places(&self, memory: &Memory, owner: u64) -> Result<Vec<u64>, Error> {
        let start = self.start(memory, owner).ok_or_else(|| wrong("the cards cannot be read"))?;
        let counted = self.counted(memory, owner);
        let Some(node) = self.node() else {
            let room = if let Shape::Array(length) = self.shape { length } else { Card::COUNT };
            let length =
                counted.unwrap_or(if start == 0 { 0 } else { room.min(Card::COUNT) as i64 });
            if !(0..=CARD_LIMIT as i64).contains(&length) {
                return Err(wrong(format!("the count of cards is {length}")));
            }
            return Ok((0..length as u64)
                .map(|place| start.wrapping_add(place * self.stride()))
                .collect());
        };
        let (mut nodes, mut address) = (Vec::new(), start);
        while address != 0 && !(self.ends_by_count && counted == Some(nodes.len() as i64)) {
            match memory.pointer(address.wrapping_add(node.next)) {
                _ if nodes.len() == CARD_LIMIT => return Err(wrong("the hand's list never ends")),
                Some(next) => nodes.push(std::mem::replace(&mut address, next)),
                None => return Err(wrong("the hand's list has a bad pointer in it")),
            }
        }
        Ok(nodes)
    }

    fn card_at(&self, memory: &Memory, place: u64) -> u64 {
        let holder = place.wrapping_add(self.node().map_or(0, |node| node.card));
        if self.holds_pointers { memory.pointer(holder).unwrap_or(0) } else { holder }
    }

    /// The address of each card, and of whatever else lies where one could.
    pub fn addresses(&self, memory: &Memory, owner: u64) -> Result<Vec<u64>, Error> {
        Ok(self
            .places(memory, owner)?
            .into_iter()
            .map(|place| self.card_at(memory, place))
            .collect())
    }

    /// Each card with its address, in the pile's order. A sentinel at either end is left out.
    pub fn cards(
        &self,
        memory: &Memory,
        owner: u64,
        layout: &CardLayout,
    ) -> Result<Vec<(Card, u64)>, Error> {
        let addresses = self.addresses(memory, owner)?;
        // Where all zeros are a card, only the count can tell a sentinel.
        let has_one_more = self.counted(memory, owner) == Some(addresses.len() as i64 - 1);
        let is_zero = |address| {
            memory
                .bytes(address, self.card_size)
                .is_some_and(|bytes| bytes.iter().all(|&byte| byte == 0))
        };
        let is_unbounded = self.node().is_none() && self.count.is_none();
        let mut cards = Vec::new();
        for (place, &address) in addresses.iter().enumerate() {
            let is_an_end = self.node().is_some() && (place == 0 || place + 1 == addresses.len());
            match layout.read(memory, address) {
                Some(_)
                    if is_an_end && has_one_more && cards.len() == place && is_zero(address) => {}
                Some(card) => cards.push((card, address)),
                None if is_an_end || is_unbounded => {}
                None => {
                    return Err(wrong(
                        "the hand holds a value that is not a valid card".to_owned(),
                    ));
                }
            }
        }
        Ok(cards)
    }

    /// Makes the pile empty, and frees nothing.
    pub fn clear(&self, probe: &mut Probe, owner: u64) -> Result<(), Error> {
        match &self.shape {
            Shape::List(_) => probe.memory.write_pointer(owner + self.offset, 0)?,
            Shape::EmbeddedList(node) => {
                probe.memory.write(owner + self.offset, &vec![0; node.size])?
            }
            &Shape::Array(length) => {
                probe
                    .memory
                    .write(owner + self.offset, &vec![0; length * self.stride() as usize])?;
            }
            Shape::Buffer(_) => {}
        }
        self.count.iter().try_for_each(|count| count.write(probe, owner, &Value::Number(0)))
    }

    /// Adds a card, given by its bytes, at the end, without the submission's help.
    pub fn push(
        &self,
        probe: &mut Probe,
        owner: u64,
        card: &[u8],
        layout: &CardLayout,
    ) -> Result<(), Error> {
        let mut content = card.to_vec();
        if self.holds_pointers {
            let copy = probe.allocate(card.len(), Owner::Program)?;
            probe.memory.write(copy, card)?;
            content = copy.to_le_bytes().to_vec();
        }
        let member = owner + self.offset;
        let held = self.cards(&probe.memory, owner, layout)?.len() as u64;
        match &self.shape {
            Shape::EmbeddedList(node) if held == 0 => {
                probe.memory.write(member + node.card, &content)?
            }
            Shape::List(node) | Shape::EmbeddedList(node) => {
                let last = self.places(&probe.memory, owner)?.pop();
                let fresh = probe.allocate(node.size, Owner::Program)?;
                probe.memory.write(fresh + node.card, &content)?;
                probe.memory.write_pointer(fresh + node.next, 0)?;
                probe.memory.write_pointer(last.map_or(member, |last| last + node.next), fresh)?;
            }
            Shape::Array(_) => probe.memory.write(member + held * self.stride(), &content)?,
            Shape::Buffer(room) => {
                let old = self.start(&probe.memory, owner).unwrap_or(0);
                let bytes =
                    probe.memory.bytes(old, (held * self.stride()) as usize).unwrap_or_default();
                let fresh = probe.allocate(Card::COUNT * self.stride() as usize, Owner::Program)?;
                probe.memory.write(fresh, &[bytes, content].concat())?;
                probe.memory.write_pointer(member, fresh)?;
                room.iter().try_for_each(|room| {
                    room.write(probe, owner, &Value::Number(Card::COUNT as i64))
                })?;
            }
        }
        self.count.iter().try_for_each(|count| count.add(probe, owner, 1))
    }

    /// Takes out the card at `address`, without the submission's help.
    pub fn remove(&self, probe: &mut Probe, owner: u64, address: u64) -> Result<(), Error> {
        let places = self.places(&probe.memory, owner)?;
        let memory = &probe.memory;
        let Some(index) = places.iter().position(|&place| self.card_at(memory, place) == address)
        else {
            return Ok(());
        };
        let (place, next) = (places[index], places.get(index + 1).copied());
        let copy = |from: Option<u64>, size: usize| {
            from.and_then(|from| memory.bytes(from, size)).unwrap_or_else(|| vec![0; size])
        };
        match &self.shape {
            Shape::EmbeddedList(node) if index == 0 => {
                memory.write(place, &copy(next, node.size))?
            }
            Shape::List(node) | Shape::EmbeddedList(node) => {
                let link = index
                    .checked_sub(1)
                    .map_or(owner + self.offset, |before| places[before] + node.next);
                memory.write_pointer(link, next.unwrap_or(0))?;
                probe.free(place)?;
            }
            Shape::Array(_) | Shape::Buffer(_) => {
                for (offset, &to) in places[index..].iter().enumerate() {
                    let from = places.get(index + offset + 1).copied();
                    memory.write(to, &copy(from, self.stride() as usize))?;
                }
            }
        }
        self.count.iter().try_for_each(|count| count.add(probe, owner, -1))
    }
}
