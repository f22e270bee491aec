//! The C that is generated for a submission. It includes none of the submission's headers: a number
//! or a pointer is passed as a `long`, and a struct as bytes of the same size, which the calling
//! conventions of 64-bit Linux treat alike.

use super::{Adapter, Callee};
use crate::{
    observe::{
        build::{
            Program,
            declarations::{Declarations, Routine, Type},
        },
        probe::ARGUMENT_LIMIT,
    },
    rubric::Function,
};

pub fn can_pass(routine: &Routine) -> bool {
    let is_passable = |kind: &Type| !matches!(kind, Type::Array(..) | Type::Other);
    routine.parameters.len() <= ARGUMENT_LIMIT && routine.types().all(is_passable)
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

/// A routine as the generated C sees it.
struct Prototype {
    result: Passing,
    parameters: Vec<Passing>,
    /// Keeps a result that is a struct.
    room: String,
}

impl Prototype {
    /// Adds what it needs to `source`, under names that end in `number`.
    fn of(
        routine: &Routine,
        number: usize,
        declarations: &Declarations,
        source: &mut String,
    ) -> Prototype {
        let mut passing = |kind, name| Passing::of(kind, name, declarations, source);
        let result = passing(&routine.result, format!("result_{number}"));
        let parameters = routine.parameters.iter().enumerate();
        let parameters = parameters
            .map(|(place, parameter)| passing(&parameter.kind, format!("type_{number}_{place}")));
        let prototype =
            Prototype { result, parameters: parameters.collect(), room: format!("kept_{number}") };
        if let Passing::Bytes(name) = &prototype.result {
            *source += &format!("static {name} {};\n", prototype.room);
        }
        prototype
    }

    fn list(&self, write: impl Fn(usize, &Passing) -> String) -> String {
        let items =
            self.parameters.iter().enumerate().map(|(place, passing)| write(place, passing));
        Vec::from_iter(items).join(", ")
    }

    fn declare(&self, name: &str) -> String {
        let parameters = self.list(|place, passing| format!("{} a{place}", passing.c_type()));
        format!("{} {name}({parameters})", self.result.c_type())
    }

    /// Calls `name` with the words of `call`, and leaves the result there.
    fn forward(&self, name: &str) -> String {
        let arguments =
            self.list(|place, passing| passing.value_of(&format!("call->arguments[{place}]")));
        match (&self.result, &self.room) {
            (Passing::Word, _) => format!("call->result = {name}({arguments})"),
            (Passing::Bytes(_), room) => {
                format!("{room} = {name}({arguments}); call->result = (long)&{room}")
            }
        }
    }
}

/// The function by which the probe calls any of the submission's routines.
pub fn invoker(program: &Program<'_>) -> String {
    let (mut source, mut cases) = (String::new(), String::new());
    for (place, routine) in program.declarations.defined().filter(|(_, routine)| can_pass(routine))
    {
        let prototype = Prototype::of(routine, place, &program.declarations, &mut source);
        let original = Program::original(place);
        // Weak, in case another way of compiling has left the routine out.
        source += &format!("__attribute__((weak)) {};\n", prototype.declare(&original));
        cases += &format!("    case {place}: {}; break;\n", prototype.forward(&original));
    }
    format!(
        "{source}\nvoid gofish_probe_invoke(struct call *call)\n{{\n    switch (call->subject) {{\n{cases}    }}\n}}\n"
    )
}

/// For each of `spied`, a spy that takes its name. So has each function that is called and not
/// defined, since it may be a stub that would end the program.
pub fn spies(adapter: &Adapter<'_>, spied: &[Function]) -> String {
    let mut source = String::new();
    for function in Function::ALL {
        let Callee { routine, place, signature } = adapter.callee(function);
        let (name, number) = (&routine.name, function.index());
        let forward_to = match place {
            Some(place)
                if spied.contains(&function) && signature.is_some() && !routine.is_static =>
            {
                Some(Program::original(*place))
            }
            None if adapter.program.uses(name) => None,
            _ => continue,
        };
        let prototype = Prototype::of(routine, number, &adapter.program.declarations, &mut source);
        let forward = match forward_to {
            Some(original) => {
                source += &format!("{};\n", prototype.declare(&original));
                prototype.forward(&original)
            }
            None => format!("gofish_probe_missing(\"{name}\")"),
        };
        let spy = prototype.declare(&format!("spy_{number}"));
        let words = prototype.list(|place, passing| passing.word_of(&format!("a{place}")));
        source += &format!(
            "{spy} __asm__(\"{name}\");\n\
             ALIGNS_ITS_STACK {spy}\n{{\n    \
                 struct call call[1] = {{{{{number}, 0, {{{words}}}}}}};\n    \
                 SPY(call, {forward});\n    \
                 return {};\n}}\n",
            prototype.result.value_of("call->result")
        );
    }
    source
}
