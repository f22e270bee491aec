//! Building a submission twice: by its own Makefile, for the mark, and with the probe, for the rest.

mod borrowing;
pub mod declarations;
pub mod errors;
mod link;
mod make;
mod objects;
pub mod toolkit;

use std::path::PathBuf;

use borrowing::{Borrowing, Stubs};
use link::Link;
pub use make::Made;
use make::Recipe;
pub use objects::Uncompiled;
use objects::{Object, Objects};

use crate::{
    adapter::{Adapter, Function},
    build::toolkit::Toolkit,
    probe::Image,
    submission::Submission,
};

struct Builder<'a> {
    submission: &'a Submission,
    toolkit: &'a Toolkit,
    recipe: Recipe,
    /// The functions that are still the starter's stubs, and count as missing.
    stubs: Stubs,
}

/// The submission's code with its adapter and the probe.
pub struct Probed {
    pub adapter: Adapter,
    pub plain: Image,
    pub sanitized: Option<Image>,
}

/// What the referee plays against.
pub enum Game {
    /// The `main` of the probed program.
    Probed,
    /// What `make` left, where the grader cannot build the same from C files.
    Foreign(PathBuf),
    /// With the reason.
    Unbuilt(String),
}

pub struct Built {
    pub made: Made,
    pub borrowing: Borrowing,
    pub game: Game,
    /// `None` if no function could be linked.
    pub probed: Option<Probed>,
    pub link_error: Option<String>,
    pub uncompiled: Vec<Uncompiled>,
}

pub fn build(submission: &Submission, toolkit: &Toolkit, sanitize: bool) -> anyhow::Result<Built> {
    let stubs = Stubs::find(submission);
    let (made, recipe) = make::run(submission, toolkit)?;
    let borrowing = Borrowing {
        stubs: stubs.among(&recipe.sources),
        links_the_library: recipe.links_libgofish,
    };
    let builder = Builder { submission, toolkit, recipe, stubs };
    let objects = builder.compile_all(matches!(made, Made::Program(_)))?;

    let mut chosen = Vec::from_iter(objects.main());
    objects.complete(&mut chosen);
    let in_the_game = chosen.len();
    add_the_functions(&objects, &mut chosen);
    let chosen: Vec<&Object> = chosen.iter().map(|&place| &objects.compiled[place]).collect();
    let adapter = Adapter::new(&Vec::from_iter(chosen.iter().map(|object| &object.declarations)));

    let sanitize = sanitize && toolkit.has_sanitizer && adapter.has_functions();
    let link =
        (!chosen.is_empty()).then(|| builder.link(&chosen, &adapter, sanitize)).transpose()?;
    let uncompiled = objects.uncompiled.first().map(|file| file.error.clone());
    let obstacle = match &link {
        Some(Link::Failed(error)) => Some(error.clone()),
        Some(Link::Done(linked)) if in_the_game > 0 => {
            let mut needs = chosen[..in_the_game].iter().flat_map(|object| &object.needs);
            let missing = needs.find(|name| linked.missing.contains(*name));
            missing.map(|name| uncompiled.unwrap_or_else(|| format!("{name} is not defined")))
        }
        _ => uncompiled.or(Some("main is not defined".to_owned())),
    };
    let game = match (obstacle, &made) {
        (None, _) => Game::Probed,
        (Some(_), Made::Program(program)) => Game::Foreign(program.clone()),
        (Some(reason), Made::Nothing(_)) => Game::Unbuilt(reason),
    };
    let (probed, link_error) = match link {
        Some(Link::Done(linked)) => {
            (Some(Probed { adapter, plain: linked.plain, sanitized: linked.sanitized }), None)
        }
        Some(Link::Failed(error)) => (None, Some(error)),
        None => (None, None),
    };
    Ok(Built { made, borrowing, game, probed, link_error, uncompiled: objects.uncompiled })
}

/// Adds the files with those of the assignment's functions that the game does not use.
fn add_the_functions(objects: &Objects, chosen: &mut Vec<usize>) {
    for function in Function::ALL {
        let defines = |&place: &usize| {
            function.definition_in(&objects.compiled[place].declarations).is_some()
        };
        if !chosen.iter().any(defines) {
            chosen.extend((0..objects.compiled.len()).find(defines));
        }
    }
    objects.complete(chosen);
}
