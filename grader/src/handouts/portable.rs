//! This program with the C library and the loader that it runs on, for a machine whose own may be older.

use std::{collections::BTreeSet, fs, path::Path};

use anyhow::Context;
use procfs::process::{MMapPath, Process};

use crate::packing::Member;

/// The grader's name among them.
const GRADER: &str = "gofish-grade";

/// The loader's name starts with `ld-`. Run it with `--library-path`, their folder, and the grader.
pub fn the_grader_and_its_libraries() -> anyhow::Result<Vec<Member>> {
    let libraries = Process::myself()?.maps()?.into_iter().filter_map(|map| match map.pathname {
        MMapPath::Path(file) if soname(&file).contains(".so") => Some((soname(&file), file)),
        _ => None,
    });
    let files =
        BTreeSet::from_iter(libraries.chain([(GRADER.to_owned(), std::env::current_exe()?)]));
    let read = |(name, file): (String, _)| {
        Ok(Member::program(name, fs::read(&file).with_context(|| format!("cannot read {file:?}"))?))
    };
    files.into_iter().map(read).collect()
}

/// A library is looked for as `libgcc_s.so.1`, whatever version numbers its file has after that.
fn soname(library: &Path) -> String {
    let name = library.file_name().unwrap_or_default().to_string_lossy();
    name.split('.').take(3).collect::<Vec<_>>().join(".")
}
