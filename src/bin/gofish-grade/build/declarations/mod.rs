//! What a submission declares, as its compiler understood it.

mod dwarf;

use std::collections::BTreeMap;

/// A C type, without its qualifiers and typedefs.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Void,
    Integer(Integer),
    Pointer(Box<Type>),
    Array(Box<Type>, usize),
    /// By its key in [`Declarations::structs`].
    Struct(String),
    /// A float, a union, a bit-field or a function.
    Other,
}

/// Any whole number: also a `char`, a `bool` or an enum.
#[derive(Clone, Debug, PartialEq)]
pub struct Integer {
    pub size: usize,
    pub is_signed: bool,
    pub is_bool: bool,
    pub enumerators: Vec<(i64, String)>,
}

/// A member, a parameter or a variable.
#[derive(Clone, Debug)]
pub struct Named {
    pub name: String,
    pub kind: Type,
    /// In its struct, for a member.
    pub offset: u64,
}

#[derive(Clone, Debug)]
pub struct Struct {
    pub size: usize,
    pub members: Vec<Named>,
}

#[derive(Clone, Debug)]
pub struct Routine {
    pub name: String,
    pub result: Type,
    pub parameters: Vec<Named>,
    /// The declaration, as C.
    pub text: String,
    pub is_defined: bool,
    pub is_static: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Declarations {
    pub structs: BTreeMap<String, Struct>,
    pub routines: Vec<Routine>,
    /// Those outside any function.
    pub variables: Vec<Named>,
}

pub const POINTER_SIZE: usize = 8;

impl Type {
    pub const INT: Type = Type::integer(4);
    pub const CHAR: Type = Type::integer(1);

    pub const fn integer(size: usize) -> Type {
        Type::Integer(Integer { size, is_signed: true, is_bool: false, enumerators: Vec::new() })
    }

    pub fn pointer_to(target: Type) -> Type {
        Type::Pointer(Box::new(target))
    }

    pub fn is_char(&self) -> bool {
        matches!(self, Type::Integer(Integer { size: 1, .. }))
    }

    pub fn is_struct(&self, key: &str) -> bool {
        matches!(self, Type::Struct(own) if own == key)
    }

    pub fn points_to(&self, key: &str) -> bool {
        self.target().is_some_and(|target| target.is_struct(key))
    }

    pub fn target(&self) -> Option<&Type> {
        if let Type::Pointer(target) = self { Some(target) } else { None }
    }
}

impl Named {
    /// Whether the name holds one of these words, in any case.
    pub fn mentions(&self, words: &[&str]) -> bool {
        mentions(&self.name, words)
    }
}

pub fn mentions(name: &str, words: &[&str]) -> bool {
    let name = name.to_lowercase();
    words.iter().any(|word| name.contains(word))
}

impl Declarations {
    /// The structs and variables of several files. Of two with one name, the first counts.
    pub fn merge(files: &[&Declarations]) -> Declarations {
        let mut merged = Declarations::default();
        for file in files {
            for (key, definition) in &file.structs {
                merged.structs.entry(key.clone()).or_insert_with(|| definition.clone());
            }
            for variable in &file.variables {
                if merged.variables.iter().all(|known| known.name != variable.name) {
                    merged.variables.push(variable.clone());
                }
            }
        }
        merged
    }

    /// The key of the struct that is called `name`, give or take case, `_t` and the like.
    pub fn struct_named(&self, name: &str) -> Option<&str> {
        let keys = || self.structs.keys().map(String::as_str);
        let is_alike = |key: &&str| {
            let plain = key.to_lowercase();
            plain.split('_').filter(|word| !["", "t", "s", "struct"].contains(word)).eq([name])
        };
        keys().find(|&key| key == name).or_else(|| keys().find(is_alike))
    }

    pub fn size_of(&self, kind: &Type) -> Option<usize> {
        match kind {
            Type::Integer(integer) => Some(integer.size),
            Type::Pointer(_) => Some(POINTER_SIZE),
            Type::Array(element, length) => self.size_of(element)?.checked_mul(*length),
            Type::Struct(key) => Some(self.structs.get(key)?.size),
            Type::Void | Type::Other => None,
        }
    }
}
