//! A number or a short text, wherever C keeps one.

use std::fmt;

use crate::observe::{
    build::declarations::{Integer, Named, Type},
    probe::{Error, Memory, Owner, Probe},
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Number(i64),
    Text(Vec<u8>),
}

/// A type that can hold a rank or a suit.
#[derive(Clone, Debug, PartialEq)]
pub enum Slot {
    Number(Integer),
    /// `char[N]`
    Letters(usize),
    /// `char *`
    Text,
}

/// A slot in a struct.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub offset: u64,
    pub slot: Slot,
}

impl Value {
    pub fn text(text: &str) -> Value {
        Value::Text(text.as_bytes().to_vec())
    }

    /// As `slot` would hold it: a text by its first letter, and a letter as a text.
    pub fn converted(&self, slot: &Slot) -> Value {
        match (self, slot) {
            (Value::Text(text), Slot::Number(_)) => {
                Value::Number(text.trim_ascii().first().copied().unwrap_or(0).into())
            }
            (&Value::Number(letter), Slot::Letters(_) | Slot::Text) => {
                Value::Text(vec![letter as u8])
            }
            _ => self.clone(),
        }
    }

    /// 0, NULL or an empty text.
    pub fn is_nothing(&self) -> bool {
        match self {
            Value::Number(number) => *number == 0,
            Value::Text(text) => text.is_empty(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            &Value::Number(letter @ 32..=126) => write!(f, "'{}'", char::from(letter as u8)),
            Value::Number(number) => write!(f, "{number}"),
            Value::Text(text) => write!(f, "\"{}\"", text.escape_ascii()),
        }
    }
}

impl Slot {
    pub fn of(kind: &Type) -> Option<Slot> {
        match kind {
            Type::Integer(integer) => Some(Slot::Number(integer.clone())),
            Type::Array(element, length @ 1..) if element.is_char() => Some(Slot::Letters(*length)),
            Type::Pointer(target) if target.is_char() => Some(Slot::Text),
            _ => None,
        }
    }

    /// It holds a letter or a text, rather than a wider number.
    pub fn is_lettered(&self) -> bool {
        !matches!(self, Slot::Number(integer) if integer.size > 1)
    }

    pub fn read(&self, memory: &Memory, address: u64) -> Option<Value> {
        Some(match self {
            Slot::Number(integer) => Value::Number(memory.integer(address, integer)?),
            Slot::Letters(length) => {
                let bytes = memory.bytes(address, *length)?;
                // A rank of one letter may stand in the second of two places.
                let padding = usize::from(*length == 2 && bytes[0] == 0 && bytes[1] != 0);
                let text = bytes[padding..].iter().take_while(|&&byte| byte != 0).count();
                Value::Text(bytes[..padding + text].to_vec())
            }
            Slot::Text => match memory.pointer(address)? {
                0 => Value::Text(Vec::new()),
                target => Value::Text(memory.text(target)?),
            },
        })
    }

    /// The bytes of this slot when it holds `value`. A text for a pointer is put in the program.
    pub fn encode(&self, probe: &mut Probe, value: &Value) -> Result<Vec<u8>, Error> {
        Ok(match (self, value.converted(self)) {
            (Slot::Number(integer), Value::Number(number)) => {
                number.to_le_bytes()[..integer.size].to_vec()
            }
            (Slot::Letters(length), Value::Text(mut text)) => {
                text.resize(*length, 0);
                text
            }
            (_, Value::Text(text)) => put_text(probe, &text)?.to_le_bytes().to_vec(),
            (_, Value::Number(number)) => number.to_le_bytes().to_vec(),
        })
    }
}

/// Copies `text` into the program, with room for the program to write a longer one.
pub fn put_text(probe: &mut Probe, text: &[u8]) -> Result<u64, Error> {
    let address = probe.allocate(text.len() + 256, Owner::Grader)?;
    probe.memory.write(address, text)?;
    Ok(address)
}

impl Field {
    pub fn of(member: &Named) -> Option<Field> {
        Some(Field {
            name: member.name.clone(),
            offset: member.offset,
            slot: Slot::of(&member.kind)?,
        })
    }

    /// The members that could count something.
    pub fn numbers(members: &[Named]) -> Vec<Field> {
        let counts = |member: &&Named| matches!(&member.kind, Type::Integer(integer) if !integer.is_bool && integer.enumerators.is_empty());
        members.iter().filter(counts).filter_map(Field::of).collect()
    }

    pub fn read(&self, memory: &Memory, owner: u64) -> Option<Value> {
        self.slot.read(memory, owner.wrapping_add(self.offset))
    }

    pub fn number(&self, memory: &Memory, owner: u64) -> Option<i64> {
        if let Value::Number(number) = self.read(memory, owner)? { Some(number) } else { None }
    }

    pub fn write(&self, probe: &mut Probe, owner: u64, value: &Value) -> Result<(), Error> {
        let bytes = self.slot.encode(probe, value)?;
        probe.memory.write(owner + self.offset, &bytes)
    }

    pub fn add(&self, probe: &mut Probe, owner: u64, amount: i64) -> Result<(), Error> {
        let number = self.number(&probe.memory, owner).unwrap_or_default();
        self.write(probe, owner, &Value::Number(number.wrapping_add(amount)))
    }
}
