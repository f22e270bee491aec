//! What a file's name says of its version.

use std::path::Path;

use super::root::{is_called_a_copy, is_the_templates};

pub fn is_a_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `sol.v2.tar.gz` ends in `.tar.gz`, and `deck.c` in `.c`.
fn split_ending(name: &str) -> (&str, &str) {
    let stem = super::format::without_its_ending(name);
    name.split_at(stem.map(str::len).or(name.rfind('.')).unwrap_or(name.len()))
}

/// Without the ` (1)` that a browser or Moodle adds to a second file of one name. It may stand
/// anywhere: `deck (1).c`, `sol.tar(1).gz`, `sol.tar.gz (1)`.
pub fn without_a_copy_number(name: &str) -> String {
    if let Some((before, rest)) = name.rsplit_once('(')
        && let Some((number, after)) = rest.split_once(')')
        && is_a_number(number)
        && number.len() <= 2
        && !before.trim().is_empty()
    {
        return format!("{}{after}", before.trim_end());
    }
    name.to_owned()
}

fn without_a_uuid(stem: &str) -> Option<&str> {
    const SHAPE: &str = "-xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    let (name, end) = stem.split_at_checked(stem.len().checked_sub(SHAPE.len())?)?;
    let fits =
        |(c, wanted): (char, char)| if wanted == '-' { c == '-' } else { c.is_ascii_hexdigit() };
    end.chars().zip(SHAPE.chars()).all(fits).then_some(name)
}

/// Without what Canvas adds to a file that is handed in again: `-1` to `-7`, and then a UUID. Older
/// sites count on.
pub fn without_a_canvas_version(name: &str) -> String {
    let (mut stem, ending) = split_ending(name);
    loop {
        let numbered = stem.rsplit_once('-').filter(|(_, number)| is_a_number(number));
        match without_a_uuid(stem).or(numbered.map(|(shorter, _)| shorter)) {
            Some(shorter) if !shorter.is_empty() => stem = shorter,
            _ => return format!("{stem}{ending}"),
        }
    }
}

/// Greater for the name that looks newer. It is a guess, for where nothing is known.
pub fn apparent_order(name: &Path) -> (bool, Vec<u64>) {
    let text = name.to_string_lossy();
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter_map(|run| run.parse().ok());
    (!is_called_a_copy(name), numbers.collect())
}

/// A `deck-1.c` or a `deck (1).c` that is left in a solution may be newer than what `make` builds.
pub fn doubt_about(file: &Path) -> Option<String> {
    let name = file.file_name()?.to_str()?;
    let plain = without_a_canvas_version(&without_a_copy_number(name));
    if plain == name || !is_the_templates(Path::new(&plain)) {
        return None;
    }
    Some(format!("{} may be a newer {plain}, but was not put in its place", file.display()))
}
