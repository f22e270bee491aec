//! `--fit`: whether libgofish's functions still fit a student's structs and signatures. `make play` asks first.

use std::{collections::BTreeSet, fs, path::PathBuf};

use anyhow::{Context, bail};

use crate::{
    observe::build::declarations::{Declarations, Struct, Type},
    rubric::{Function, Part},
};

const MAIN: &str = "main";

/// The template's structs, with each member's name and type.
const STRUCTS: [(&str, &[(&str, &str)]); 4] = [
    ("card", &[("suit", "char"), ("rank", "char[2]")]),
    ("hand", &[("top", "struct card"), ("next", "struct hand *")]),
    ("player", &[("card_list", "struct hand *"), ("book", "char[7]"), ("hand_size", "size_t")]),
    ("deck", &[("list", "struct card[52]"), ("top_card", "int")]),
];

fn signature(function: Function) -> &'static str {
    match function {
        Function::Shuffle => "int ()",
        Function::Deal | Function::GameOver | Function::Reset => "int (struct player *)",
        Function::NextCard => "struct card * ()",
        Function::DeckSize => "size_t ()",
        Function::AddCard | Function::RemoveCard => "int (struct player *, struct card *)",
        Function::CheckAddBook | Function::ComputerPlay | Function::UserPlay => {
            "char (struct player *)"
        }
        Function::Search => "int (struct player *, char)",
        Function::Transfer => "int (struct player *, struct player *, char)",
    }
}

/// Whether the library's function reads or writes the struct.
fn uses(function: Function, name: &str) -> bool {
    let has_a_player = function.part() == Part::Player || function == Function::Deal;
    match name {
        "deck" => function.part() == Part::Deck,
        "player" => has_a_player,
        _ if function == Function::GameOver => false,
        "hand" => has_a_player,
        _ => true,
    }
}

fn users_of(name: &str) -> impl Iterator<Item = &'static str> {
    Function::ALL.into_iter().filter(move |&function| uses(function, name)).map(Function::name)
}

/// Types that are laid out alike are spelt alike.
fn spelt(kind: &Type) -> String {
    match kind {
        Type::Void => "void".to_owned(),
        Type::Integer(integer) => match integer.size {
            1 => "char",
            2 => "short",
            4 => "int",
            _ => "size_t",
        }
        .to_owned(),
        Type::Pointer(target) => format!("{} *", spelt(target)),
        Type::Array(element, length) => format!("{}[{length}]", spelt(element)),
        Type::Struct(name) => format!("struct {name}"),
        Type::Other => "another type".to_owned(),
    }
}

struct Change {
    description: String,
    /// The library's functions that it does not suit.
    misfits: Vec<&'static str>,
}

/// How the members differ, and whether the template's own are still as they were. A new name alone is no change.
fn difference(usual: &[(&str, &str)], own: &Struct) -> Option<(String, bool)> {
    let has = |name: &str| own.members.iter().any(|member| member.name == name);
    let is_usual = |name: &str| usual.iter().any(|&(usual, _)| usual == name);
    for (place, &(name, kind)) in usual.iter().enumerate() {
        let description = match own
            .members
            .get(place)
            .map(|member| (member.name.as_str(), spelt(&member.kind)))
        {
            Some((own, _)) if own != name && has(name) && !is_usual(own) => {
                format!("{own} is new, and comes before {name}")
            }
            Some((own, _)) if own != name && has(name) => format!("{own} now comes before {name}"),
            Some((own, its_kind)) if its_kind == kind && (own == name || !is_usual(own)) => {
                continue;
            }
            Some((own, its_kind)) if own == name => {
                format!("{name} is now {its_kind}, and was {kind}")
            }
            Some((own, its_kind)) if !is_usual(own) => {
                format!("{own}, of type {its_kind}, stands where {name} was")
            }
            _ => format!("{name} is gone"),
        };
        return Some((description, false));
    }
    let added =
        Vec::from_iter(own.members[usual.len()..].iter().map(|member| member.name.as_str()));
    (!added.is_empty())
        .then(|| (format!("libgofish would not keep up the new {}", added.join(" and ")), true))
}

fn changes_of_structs(own: &Declarations) -> impl Iterator<Item = Change> {
    STRUCTS.into_iter().filter_map(|(name, usual)| {
        let (description, is_only_longer) = match own.structs.get(name) {
            Some(definition) => difference(usual, definition)?,
            None => ("it is gone, or has another name".to_owned(), false),
        };
        // The library's main only looks at hands and books.
        let main = (name != "deck" && !is_only_longer).then_some(MAIN);
        Some(Change {
            description: format!("struct {name}: {description}"),
            misfits: users_of(name).chain(main).collect(),
        })
    })
}

fn changes_of_signatures(own: &Declarations) -> impl Iterator<Item = Change> {
    Function::ALL.into_iter().filter_map(|function| {
        // `make play` renames the stubs.
        let (_, routine) = own
            .defined()
            .find(|(_, routine)| routine.name.trim_start_matches("stub_of_") == function.name())?;
        let parameters =
            Vec::from_iter(routine.parameters.iter().map(|parameter| spelt(&parameter.kind)));
        let its = format!("{} ({})", spelt(&routine.result), parameters.join(", "));
        let is_called_by_main = !matches!(function, Function::RemoveCard | Function::DeckSize);
        (its != signature(function)).then(|| Change {
            description: format!(
                "{}: its type is now {its}, and was {}",
                function.name(),
                signature(function)
            ),
            misfits: [function.name()]
                .into_iter()
                .chain(is_called_by_main.then_some(MAIN))
                .collect(),
        })
    })
}

/// The library has its own copy of a global that the student no longer defines.
fn change_of_the_deck(own: &Declarations) -> Option<Change> {
    let is_gone = own.variables.iter().all(|variable| variable.name != "deck_instance");
    is_gone.then(|| Change {
        description: "deck_instance: it is gone, or has another name".to_owned(),
        misfits: users_of("deck").collect(),
    })
}

/// `objects` are the student's, with debug information. `borrowed` has the names of the stubs.
pub fn check(objects: &[PathBuf], borrowed: &str) -> anyhow::Result<()> {
    let read = |path: &PathBuf| Declarations::read(&object::File::parse(&*fs::read(path)?)?);
    let files =
        objects.iter().map(|path| read(path).with_context(|| format!("cannot read {path:?}")));
    let own = Declarations::merge(files.collect::<anyhow::Result<Vec<_>>>()?.iter());

    let borrowed = Vec::from_iter(borrowed.split_whitespace());
    let (mut lines, mut misfits) = (String::new(), BTreeSet::new());
    for change in
        changes_of_structs(&own).chain(changes_of_signatures(&own)).chain(change_of_the_deck(&own))
    {
        if change.misfits.iter().any(|name| borrowed.contains(name)) {
            lines += &format!("  {}\n", change.description);
            misfits.extend(change.misfits);
        }
    }
    if !lines.is_empty() {
        let names =
            Vec::from_iter(borrowed.into_iter().filter(|name| misfits.contains(name))).join(" ");
        bail!(
            "`make play` cannot borrow from libgofish, because you have changed:\n{lines}\
            These borrowed functions no longer fit:\n  {names}\n\
            Write them yourself, or undo the change. `make check` follows your own structs either way."
        );
    }
    Ok(())
}
