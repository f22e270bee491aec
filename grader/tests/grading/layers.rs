//! The grader's folders import one another in one direction.

use std::fs;

use walkdir::WalkDir;

use crate::common::in_repo;

/// Each may use only those before it.
const FOLDERS: &[&str] = &[
    "text",
    "files",
    "packing",
    "rubric",
    "observe",
    "marking",
    "sites",
    "class",
    "report",
    "handouts",
    "cli",
    "elsewhere",
    "lib",
    "main",
];

/// The first name of each path that starts at `crate::`, also within braces.
fn used_by(source: &str) -> Vec<&str> {
    let is_in_a_name = |c: char| c.is_alphanumeric() || c == '_';
    let mut names = Vec::new();
    for path in source.split("crate::").skip(1) {
        let (mut starts, mut depth) = (vec![0], 0);
        for (at, c) in path.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (..=0, _) => break,
                (1, '{' | ',') => starts.push(at + 1),
                _ => {}
            }
        }
        names.extend(
            starts
                .into_iter()
                .filter_map(|at| path[at..].trim_start().split(|c| !is_in_a_name(c)).next()),
        );
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn no_folder_uses_one_that_comes_after_it() {
    assert_eq!(used_by("use crate::{a::{b, c},\n d}; crate::e::f({ g, h })"), ["a", "d", "e"]);
    let root = in_repo("grader/src");
    let place = |name: &str| {
        FOLDERS
            .iter()
            .position(|layer| *layer == name)
            .unwrap_or_else(|| panic!("{name} is not in the list"))
    };
    let files = WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    for file in files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")) {
        let top = file.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap();
        for used in used_by(&fs::read_to_string(&file).unwrap()) {
            assert!(place(used) <= place(top.trim_end_matches(".rs")), "{file:?} uses {used}");
        }
    }
}
