//! Cards in a list or an array: a hand, or the deck.

use gofish::Card;

use super::{
    cards::{CardLayout, Spelling},
    value::{Field, Value},
};
use crate::{
    build::declarations::{Declarations, Named, POINTER_SIZE, Type},
    probe::{Memory, Owner, Probe, Trouble},
};

/// More cards than this are a list that never ends, or a count gone wild.
const CARD_LIMIT: usize = 4 * Card::COUNT;

#[derive(Clone, Debug)]
pub struct Node {
    pub key: String,
    size: usize,
    card: u64,
    next: u64,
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
    pub card: CardLayout,
    pub shape: Shape,
    /// Of the list's head or of the array, in the owner.
    pub offset: u64,
    /// Each place holds a pointer to a card.
    pub holds_pointers: bool,
    pub count: Option<Field>,
    /// The count says where a list ends, whatever its last node points to.
    pub ends_by_count: bool,
}

/// The members of a struct, with those of the structs in it in their place. Cards and nodes stay whole.
pub fn flatten(declarations: &Declarations, key: &str, card: &CardLayout) -> Vec<Named> {
    let members = declarations.structs.get(key).into_iter().flat_map(|found| &found.members);
    let expand = |member: &Named| match &member.kind {
        Type::Struct(inner) if *inner != card.key && node(declarations, inner, card).is_none() => {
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

/// The struct as a list's node, and whether it points to its card. A card may be its own node.
fn node(declarations: &Declarations, key: &str, card: &CardLayout) -> Option<(Node, bool)> {
    let definition = declarations.structs.get(key)?;
    let members = || definition.members.iter();
    let next =
        members().find(|member| member.kind.points_to(key) && !member.mentions(&["prev"]))?;
    let holder = members()
        .find(|member| member.kind.is_struct(&card.key) || member.kind.points_to(&card.key));
    let (offset, holds_pointers) = match holder {
        _ if key == card.key => (0, false),
        holder => (holder?.offset, holder?.kind.target().is_some()),
    };
    let pointers = members().filter(|member| member.kind.target().is_some()).count();
    let node = Node {
        key: key.to_owned(),
        size: definition.size,
        card: offset,
        next: next.offset,
        has_other_pointers: key != card.key && pointers > 1 + usize::from(holds_pointers),
    };
    Some((node, holds_pointers))
}

impl Pile {
    /// The first of `members` that holds cards. It has no count yet.
    pub fn find(declarations: &Declarations, members: &[Named], card: &CardLayout) -> Option<Pile> {
        let room = Field::counter(members, |member| member.mentions(&["max", "cap", "alloc"]));
        let element = |kind: &Type| {
            (kind.is_struct(&card.key) || kind.points_to(&card.key))
                .then(|| kind.target().is_some())
        };
        let as_node = |kind: &Type| match kind {
            Type::Struct(key) => node(declarations, key, card),
            _ => None,
        };
        let shape_of = |kind: &Type| match kind {
            Type::Array(inner, length) => Some((Shape::Array(*length), element(inner)?)),
            Type::Pointer(inner) => match as_node(inner) {
                Some((node, holds_pointers)) => Some((Shape::List(node), holds_pointers)),
                None => Some((Shape::Buffer(room.clone()), element(inner)?)),
            },
            _ => as_node(kind)
                .map(|(node, holds_pointers)| (Shape::EmbeddedList(node), holds_pointers)),
        };
        let piles = members.iter().filter_map(|member| Some((member, shape_of(&member.kind)?)));
        let (member, (shape, holds_pointers)) =
            piles.min_by_key(|(member, _)| member.mentions(&["book", "tail", "last", "top"]))?;
        Some(Pile {
            card: card.clone(),
            shape,
            offset: member.offset,
            holds_pointers,
            count: None,
            ends_by_count: false,
        })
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
        !self.holds_pointers && self.node().is_none_or(|node| node.key != self.card.key)
    }

    fn stride(&self) -> u64 {
        if self.holds_pointers { POINTER_SIZE as u64 } else { self.card.size as u64 }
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
    fn places(&self, memory: &Memory, owner: u64) -> Result<Vec<u64>, Trouble> {
        let wrong = |what: &str| Trouble::Wrong(what.to_owned());
        let start = self.start(memory, owner).ok_or_else(|| wrong("the cards cannot be read"))?;
        let counted = self.counted(memory, owner);
        let Some(node) = self.node() else {
            let room = if let Shape::Array(length) = self.shape { length } else { Card::COUNT };
            let length =
                counted.unwrap_or(if start == 0 { 0 } else { room.min(Card::COUNT) as i64 });
            if !(0..=CARD_LIMIT as i64).contains(&length) {
                return Err(Trouble::Wrong(format!("the count of cards is {length}")));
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
                None => return Err(wrong("the hand's list has a pointer that leads nowhere")),
            }
        }
        Ok(nodes)
    }

    fn card_at(&self, memory: &Memory, place: u64) -> u64 {
        let holder = place.wrapping_add(self.node().map_or(0, |node| node.card));
        if self.holds_pointers { memory.pointer(holder).unwrap_or(0) } else { holder }
    }

    /// The address of each card, and of whatever else lies where one could.
    pub fn addresses(&self, memory: &Memory, owner: u64) -> Result<Vec<u64>, Trouble> {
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
        spelling: &Spelling,
    ) -> Result<Vec<(Card, u64)>, Trouble> {
        let addresses = self.addresses(memory, owner)?;
        // Where all zeros are a card, only the count can tell a sentinel.
        let has_one_more = self.counted(memory, owner) == Some(addresses.len() as i64 - 1);
        let is_zero = |address| {
            memory
                .bytes(address, self.card.size)
                .is_some_and(|bytes| bytes.iter().all(|&byte| byte == 0))
        };
        let is_unbounded = self.node().is_none() && self.count.is_none();
        let mut cards = Vec::new();
        for (place, &address) in addresses.iter().enumerate() {
            let is_an_end = self.node().is_some() && (place == 0 || place + 1 == addresses.len());
            match self.card.read(memory, address, spelling) {
                Some(_)
                    if is_an_end && has_one_more && cards.len() == place && is_zero(address) => {}
                Some(card) => cards.push((card, address)),
                None if is_an_end || is_unbounded => {}
                None => {
                    return Err(Trouble::Wrong(
                        "the hand holds something that is no card".to_owned(),
                    ));
                }
            }
        }
        Ok(cards)
    }

    /// Makes the pile empty, and frees nothing.
    pub fn clear(&self, probe: &mut Probe<'_>, owner: u64) -> Result<(), Trouble> {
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
        probe: &mut Probe<'_>,
        owner: u64,
        card: &[u8],
        spelling: &Spelling,
    ) -> Result<(), Trouble> {
        let mut content = card.to_vec();
        if self.holds_pointers {
            let copy = probe.allocate(card.len(), Owner::Program)?;
            probe.memory.write(copy, card)?;
            content = copy.to_le_bytes().to_vec();
        }
        let member = owner + self.offset;
        let held = self.cards(&probe.memory, owner, spelling)?.len() as u64;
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
    pub fn remove(&self, probe: &mut Probe<'_>, owner: u64, address: u64) -> Result<(), Trouble> {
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
