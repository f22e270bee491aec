//! Where among a submission's files its solution lies.

use std::{
    cmp::Reverse,
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use super::{is_makefile, is_named};

/// What a student calls a copy that is kept beside the solution.
const COPY_WORDS: [&str; 7] = ["old", "backup", "bak", "copy", "template", "starter", "orig"];

pub fn is_the_templates(file: &Path) -> bool {
    is_named(file, &["deck.h", "player.h", "deck.c", "player.c"])
}

pub fn is_code(file: &Path) -> bool {
    is_makefile(file) || file.extension().is_some_and(|end| end == "c" || end == "h")
}

/// Whether these files could be a solution with no others.
pub fn is_whole(files: &[PathBuf]) -> bool {
    let has = |name| files.iter().any(|file| is_named(file, &[name]));
    files.iter().any(|file| is_makefile(file)) && has("player.c") && has("deck.c")
}

/// Whether the name has a word such as `old` or `backup`.
pub fn is_called_a_copy(name: &Path) -> bool {
    let name = name.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    COPY_WORDS.iter().any(|word| name.contains(word))
}

/// The folder most like the assignment's: a Makefile with the template's files at or below it.
pub fn find(files: &[PathBuf]) -> Option<&Path> {
    let template: Vec<_> = files.iter().filter(|file| is_the_templates(file)).collect();
    let code = files.iter().filter(|file| {
        is_makefile(file) || file.extension().is_some_and(|extension| extension == "c")
    });
    let candidates = code.filter_map(|file| Some((file.parent()?, is_makefile(file))));
    // A solution that is complete where it lies is the one that `make` builds there, whatever was unpacked inside it.
    let is_complete = |folder: &Path| {
        is_whole(&Vec::from_iter(files.iter().filter(|it| it.parent() == Some(folder)).cloned()))
    };
    let makefiles = files.iter().filter(|file| is_makefile(file));
    let complete =
        Vec::from_iter(makefiles.filter_map(|it| it.parent()).filter(|it| is_complete(it)));
    let candidates = candidates.filter(|(folder, _)| {
        !complete.iter().any(|outer| folder != outer && folder.starts_with(outer))
    });
    let best = candidates.min_by_key(|&(folder, has_makefile)| {
        let has_template = template.iter().any(|file| file.starts_with(folder));
        let beside = template.iter().any(|file| file.parent() == Some(folder));
        (
            Reverse([has_template, has_makefile, is_named(folder, &["assignment2"]), beside]),
            folder.components().count(),
        )
    });
    best.map(|(folder, _)| folder)
}

/// The folders with a `player.c`.
pub struct Solutions<'a> {
    /// The solutions that may each be another student's. The one at the root is first.
    pub apart: Vec<&'a Path>,
    /// The same student's other versions: inside a solution, or beside `assignment2` with a name like
    /// `assignment2_final` or `backup`.
    pub versions: Vec<&'a Path>,
}

pub fn solutions<'a>(files: &'a [PathBuf], root: &Path) -> Solutions<'a> {
    let players = files.iter().filter(|file| is_named(file, &["player.c"]));
    let folders: BTreeSet<&Path> = players.filter_map(|file| file.parent()).collect();
    let is_inside_another =
        |folder: &Path| folder.ancestors().skip(1).any(|above| folders.contains(above));
    let is_a_copy = |folder: &Path| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_kept_beside = is_named(root, &["assignment2"]) && folder.parent() == root.parent();
        if is_kept_beside {
            is_called_a_copy(folder) || name.contains("assignment2")
        } else {
            folder.starts_with(root) && is_called_a_copy(folder)
        }
    };
    let (mut versions, mut apart): (Vec<&Path>, Vec<&Path>) = folders
        .iter()
        .partition(|&&folder| is_inside_another(folder) || (folder != root && is_a_copy(folder)));
    // The starter's `make play` works on copies, in a hidden folder.
    let is_hidden =
        |folder: &Path| folder.iter().any(|name| name.as_encoded_bytes().starts_with(b"."));
    versions.retain(|&folder| folder != root && !is_hidden(folder));
    apart.sort_by_key(|folder| !folder.starts_with(root));
    Solutions { apart, versions }
}
