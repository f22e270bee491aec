//! The C that is generated for a submission. It includes none of the submission's headers: a number
//! or a pointer is passed as a `long`, and a struct as bytes of the same size, which the calling
//! conventions of 64-bit Linux treat alike.

use std::collections::BTreeSet;

use super::{Adapter, Entry, Function};
use crate::build::declarations::{Declarations, Type};

/// The name under which the submission's own function is reached.
pub fn original(entry: &Entry) -> String {
    format!("gofish_original_{}", entry.routine.name)
}

/// How a value crosses between the mailbox's words and a call.
enum Passing {
    Word,
    /// With the C type's name.
    Bytes(String),
}

impl Passing {
    fn of(kind: &Type, name: String, declarations: &Declarations, source: &mut String) -> Passing {
        let Type::Struct(_) = kind else { return Passing::Word };
        let size = declarations.size_of(kind).unwrap_or(1);
        *source += &format!("typedef struct {{ char bytes[{size}]; }} {name};\n");
        Passing::Bytes(name)
    }

    fn c_type(&self) -> &str {
        match self {
            Passing::Word => "long",
            Passing::Bytes(name) => name,
        }
    }

    fn value_of(&self, word: &str) -> String {
        match self {
            Passing::Word => word.to_owned(),
            Passing::Bytes(name) => format!("*({name} *){word}"),
        }
    }

    fn word_of(&self, variable: &str) -> String {
        match self {
            Passing::Word => variable.to_owned(),
            Passing::Bytes(_) => format!("(long)&{variable}"),
        }
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

/// For each entry, a function that calls the submission's with a mailbox's words; and for each of
/// the assignment's, a spy that takes its name.
pub fn adapter(adapter: &Adapter) -> String {
    let (mut source, mut cases) = (String::new(), String::new());
    for (number, entry) in adapter.entries.iter().enumerate() {
        if entry.signature.is_none() && entry.object.is_some() {
            continue;
        }
        let (routine, declarations) = (&entry.routine, &adapter.declarations);
        let mut passing = |kind, name| Passing::of(kind, name, declarations, &mut source);
        let result = passing(&routine.result, format!("result_{number}"));
        let parameters = routine.parameters.iter().enumerate();
        let parameters: Vec<Passing> = parameters
            .map(|(place, own)| passing(&own.kind, format!("type_{number}_{place}")))
            .collect();
        let each = |write: &dyn Fn(usize, &Passing) -> String| {
            list(parameters.iter().enumerate().map(|(place, passing)| write(place, passing)))
        };

        let (name, original, result_type) = (&routine.name, original(entry), result.c_type());
        let declared = each(&|place, passing| format!("{} a{place}", passing.c_type()));
        source += &match entry.object {
            Some(_) => format!("{result_type} {original}({declared});\n"),
            None => format!(
                "{result_type} {original}({declared}) {{ gofish_probe_missing(\"{name}\"); }}\n"
            ),
        };
        let arguments =
            each(&|place, passing| passing.value_of(&format!("call->arguments[{place}]")));
        let forward = match result {
            Passing::Word => format!("call->result = {original}({arguments})"),
            Passing::Bytes(_) => {
                source += &format!("static {result_type} kept_{number};\n");
                format!(
                    "kept_{number} = {original}({arguments}); call->result = (long)&kept_{number}"
                )
            }
        };
        cases += &format!("    case {number}: {forward}; break;\n");

        if Function::of_entry(number).is_some() && !routine.is_static {
            let words = each(&|place, passing| passing.word_of(&format!("a{place}")));
            source += &format!(
                "{result_type} spy_{number}({declared}) __asm__(\"{name}\");\n\
                 {result_type} spy_{number}({declared})\n{{\n    \
                     struct call call[1] = {{{{{number}, 0, {{{words}}}}}}};\n    \
                     SPY(call, {forward});\n    \
                     return {};\n}}\n",
                result.value_of("call->result")
            );
        }
    }
    format!(
        "{source}\nvoid gofish_probe_invoke(struct call *call)\n{{\n    switch (call->entry) {{\n{cases}    }}\n}}\n"
    )
}

/// Room for each variable that is missing, and for each function a stub that says so.
pub fn stubs(missing: &BTreeSet<String>, declarations: &Declarations) -> String {
    let is_name = |name: &&String| name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let stub = |(number, name): (usize, &String)| {
        if declarations.variables.iter().any(|variable| variable.name == *name) {
            format!("long missing_{number}[1 << 13] __asm__(\"{name}\");\n")
        } else {
            format!(
                "void missing_{number}(void) __asm__(\"{name}\");\n\
                 void missing_{number}(void) {{ gofish_probe_missing(\"{name}\"); }}\n"
            )
        }
    };
    missing.iter().filter(is_name).enumerate().map(stub).collect()
}
