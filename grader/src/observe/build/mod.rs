//! Building a submission twice: by its own Makefile, for the mark, and from its sources, for the rest.

mod borrowing;
mod compiler;
pub mod declarations;
mod diagnostics;
mod dialect;
mod make;
mod objects;
mod program;
pub mod sources;
pub mod toolkit;
mod warnings;

use std::{path::PathBuf, rc::Rc};

use borrowing::{Borrowing, Stubs};
pub use diagnostics::Refusal;
use make::Recipe;
use objects::Objects;
pub use objects::Uncompiled;
pub use program::Program;
pub use sources::Sources;
use toolkit::Toolkit;
pub use warnings::Warnings;

use crate::{
    observe::submission::{Submission, is_named},
    rubric::{Check, Function, Observation, Verdict},
};

struct Builder<'a> {
    submission: &'a Submission,
    toolkit: &'a Toolkit,
    recipe: Recipe,
    /// The functions that are still the starter's stubs, and count as missing.
    stubs: Stubs,
}

/// What the referee plays against.
pub enum Game {
    /// The `main` of the [`Program`].
    Ours,
    /// What `make` left, where the grader cannot build the same from C files.
    Foreign(PathBuf),
    Unbuilt(Refusal),
}

pub struct Built<'a> {
    pub submission: &'a Submission,
    pub toolkit: &'a Toolkit,
    pub sources: Rc<Sources>,
    /// Is told what the grader is doing.
    pub progress: &'a dyn Fn(&str),
    /// The program that `make` left.
    pub made: Result<PathBuf, Refusal>,
    pub borrowing: Borrowing,
    pub game: Game,
    /// `None` if there was nothing to link.
    pub linked: Option<Result<Program<'a>, Refusal>>,
    pub uncompiled: Vec<Uncompiled>,
    pub warnings: Warnings,
}

pub fn build<'a>(
    submission: &'a Submission,
    toolkit: &'a Toolkit,
    progress: &'a dyn Fn(&str),
) -> anyhow::Result<Built<'a>> {
    progress("building");
    let sources = Rc::new(Sources::read(submission));
    let stubs = Stubs::find(&sources);
    let (made, recipe) = make::run(submission, toolkit)?;
    let borrowing = Borrowing {
        stubs: stubs.among(&recipe.sources),
        links_the_library: recipe.links_libgofish,
    };
    let builder = Builder { submission, toolkit, recipe, stubs };
    let objects = builder.compile_all(made.is_ok())?;

    let mut chosen = Vec::from_iter(objects.main());
    objects.complete(&mut chosen);
    let game_needs: Vec<String> =
        chosen.iter().flat_map(|&place| objects.compiled[place].symbols.needs.clone()).collect();
    let has_main = !chosen.is_empty();
    add_the_functions(&objects, &mut chosen);
    let chosen = Vec::from_iter(chosen.iter().map(|&place| objects.compiled[place].clone()));
    let linked = if chosen.is_empty() { None } else { Some(Program::link(builder, chosen)?) };

    let undefined = |name: &str| {
        let uncompiled = objects.uncompiled.first().map(|file| file.refusal.clone());
        uncompiled.unwrap_or_else(|| Refusal::new(format!("{name} is not defined")))
    };
    let obstacle = match &linked {
        Some(Err(refusal)) => Some(refusal.clone()),
        Some(Ok(program)) if has_main => {
            let is_missing =
                |name: &&String| program.lacks(name) || borrowing.stubs.contains(*name);
            game_needs.iter().find(is_missing).map(|name| undefined(name))
        }
        _ => Some(undefined("main")),
    };
    let game = match (obstacle, &made) {
        (None, _) => Game::Ours,
        (Some(_), Ok(program)) => Game::Foreign(program.clone()),
        (Some(refusal), Err(_)) => Game::Unbuilt(refusal),
    };
    let Objects { uncompiled, warnings, .. } = objects;
    Ok(Built {
        submission,
        toolkit,
        sources,
        progress,
        made,
        borrowing,
        game,
        linked,
        uncompiled,
        warnings,
    })
}

/// Adds the files with those of the assignment's functions that the game does not use. One that is
/// in none may be in the template's file for it, under another name.
fn add_the_functions(objects: &Objects, chosen: &mut Vec<usize>) {
    let places = || 0..objects.compiled.len();
    for function in Function::ALL {
        let defines =
            |&place: &usize| objects.compiled[place].declarations.definition_of(function).is_some();
        let is_its_file =
            |&place: &usize| is_named(&objects.compiled[place].source, &[function.file()]);
        if !chosen.iter().any(defines) {
            let file = places().find(defines).or_else(|| places().find(is_its_file));
            chosen.extend(file.filter(|place| !chosen.contains(place)));
        }
    }
    objects.complete(chosen);
}

impl<'a> Built<'a> {
    pub fn program(&self) -> Option<&Program<'a>> {
        self.linked.as_ref()?.as_ref().ok()
    }

    /// What `make` and the compiler said.
    pub fn observations(&self) -> Vec<Observation> {
        let mut seen = Vec::from_iter(self.made.as_ref().err().map(|refusal| {
            refusal.observation([Check::Builds], "make does not build gofish", &self.sources)
        }));
        if self.borrowing.links_the_library {
            let message = "its Makefile links libgofish, but hand-ins are built without libgofish. A function that is only in libgofish earns nothing";
            seen.push(Observation::new(Check::Builds, Verdict::Remark, message));
        }
        seen.extend(self.warnings.observations(&self.sources));
        seen
    }
}
