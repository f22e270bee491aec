//! A report for one student, with the games that it tells of.

use std::{fs, path::Path};

use anyhow::Context;

use super::text::section;
use crate::marks::Marks;

/// Characters of a student's name in a file's.
const LONGEST_NAME: usize = 40;

/// The student's name and id, or the hand-in's path, as a name that is safe anywhere. Whatever was
/// changed for that leaves a checksum, so that two hand-ins never share a file.
fn file_name(marks: &Marks) -> String {
    let identity = &marks.identity;
    let key = identity.arguments.last().unwrap_or(&identity.path);
    let wanted = match &identity.student {
        Some(student) if student.id.is_some() => format!("{}_{key}", student.name),
        _ => key.trim_end_matches('/').to_owned(),
    };
    let is_safe = |c: char| c.is_alphanumeric() || "_-. ".contains(c);
    let safe: String =
        wanted.chars().map(|c| if is_safe(c) { c } else { '_' }).take(LONGEST_NAME).collect();
    let safe = safe.trim_start_matches(['.', '-', ' ']);
    if safe == wanted {
        format!("{safe}.txt")
    } else {
        format!("{safe}-{:08x}.txt", crc32fast::hash(wanted.as_bytes()))
    }
}

/// `games` has each run's number and text.
pub fn write(folder: &Path, marks: &Marks, games: &[(u32, String)]) -> anyhow::Result<()> {
    let mut text = section(marks, &["assignment2".to_owned()]);
    for (run, game) in games {
        text += &format!("\n==== The whole of run {run} ====\n\n{game}");
    }
    let path = folder.join(file_name(marks));
    fs::write(&path, text).with_context(|| format!("cannot write {path:?}"))
}
