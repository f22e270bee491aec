//! What a submission declares, as its compiler understood it.

mod dwarf;

use std::collections::BTreeMap;

use crate::rubric::{Function, Site};

/// A C type, without its qualifiers and typedefs.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Type {
    #[default]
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

/// A member, a parameter or a variable. What it is for is never read from its name.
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

#[derive(Clone, Debug, Default)]
pub struct Routine {
    pub name: String,
    pub result: Type,
    pub parameters: Vec<Named>,
    /// The declaration, as C.
    pub text: String,
    pub is_defined: bool,
    pub is_static: bool,
    pub file: String,
    pub line: u32,
    /// In merged declarations, the place of the object that it is from.
    pub object: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Declarations {
    /// The submission's own, and none of the system's.
    pub structs: BTreeMap<String, Struct>,
    pub routines: Vec<Routine>,
    /// The variables that are declared outside any function.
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

    /// Whether it is the struct, or a pointer to it.
    pub fn refers_to(&self, key: &str) -> bool {
        self.is_struct(key) || self.points_to(key)
    }

    pub fn target(&self) -> Option<&Type> {
        if let Type::Pointer(target) = self { Some(target) } else { None }
    }
}

/// Without case and underscores.
fn plain(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}

impl Routine {
    /// Its first line.
    pub fn site(&self) -> Site {
        Site {
            function: self.name.clone(),
            file: self.file.trim_start_matches("./").to_owned(),
            line: self.line,
        }
    }

    /// As `checkAddBook` is.
    pub fn is_named(&self, function: Function) -> bool {
        plain(&self.name) == plain(function.name())
    }

    /// As `shuffle_deck` has.
    pub fn has_in_its_name(&self, function: Function) -> bool {
        plain(&self.name).contains(&plain(function.name()))
    }

    /// The types of its result and its parameters.
    pub fn types(&self) -> impl Iterator<Item = &Type> {
        [&self.result].into_iter().chain(self.parameters.iter().map(|parameter| &parameter.kind))
    }
}

impl Declarations {
    /// Joins the declarations of several objects. Of two structs or variables with one name, the first counts.
    pub fn merge<'a>(files: impl Iterator<Item = &'a Declarations>) -> Declarations {
        let mut merged = Declarations::default();
        for (object, file) in files.enumerate() {
            merged
                .routines
                .extend(file.routines.iter().map(|routine| Routine { object, ..routine.clone() }));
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

    /// Each with its place among the routines.
    pub fn defined(&self) -> impl Iterator<Item = (usize, &Routine)> {
        self.routines.iter().enumerate().filter(|(_, routine)| routine.is_defined)
    }

    /// The place of the routine that has the function's name.
    pub fn definition_of(&self, function: Function) -> Option<usize> {
        let named = self.defined().filter(|(_, routine)| routine.is_named(function));
        let best =
            named.min_by_key(|(_, routine)| (routine.name != function.name(), routine.is_static));
        best.map(|(place, _)| place)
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
