//! Players' names: any script, a bounded length, and nothing that a terminal would obey.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

pub use crate::text::is_control;

/// The longest name, in characters as a reader counts them.
pub const NAME_LIMIT: usize = 30;
/// Room for the longest emoji, but not for a tower of accents.
const CHARACTER_BYTES: usize = 40;

/// Why a name cannot be taken as it was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// Nothing in it can be seen.
    #[error("Type a name, so that the others know who you are.")]
    Empty,
    /// It has this many characters.
    #[error("A name has at most {NAME_LIMIT} characters, and that one has {0}.")]
    TooLong(usize),
    /// One character is piled with accents.
    #[error("That name has too many accents on one letter.")]
    TooManyAccents,
}

/// The name as typed, but for what cannot be seen: control characters and spare spaces.
///
/// # Errors
/// If it is empty, or too large to show.
pub fn checked(typed: &str) -> Result<String, NameError> {
    let name = visible(typed).split_whitespace().collect::<Vec<_>>().join(" ");
    match name.graphemes(true).count() {
        _ if as_it_looks(&name).is_empty() => Err(NameError::Empty),
        count if count > NAME_LIMIT => Err(NameError::TooLong(count)),
        _ if !name.graphemes(true).all(is_small) => Err(NameError::TooManyAccents),
        _ => Ok(name),
    }
}

/// Whether two names differ only in case, or by characters that cannot be seen.
pub fn is_same(one: &str, other: &str) -> bool {
    as_it_looks(one) == as_it_looks(other)
}

/// A name keeps its invisible characters, because they join emoji and shape letters. This leaves them out.
fn as_it_looks(name: &str) -> String {
    const BLANK_BRAILLE: char = '\u{2800}';
    let seen = name.to_lowercase().replace(is_ignorable, "").replace(BLANK_BRAILLE, " ");
    Vec::from_iter(seen.split_whitespace()).join(" ")
}

/// Unicode's property `Default_Ignorable_Code_Point`.
fn is_ignorable(c: char) -> bool {
    matches!(
        u32::from(c),
        0xAD | 0x34F | 0x61C | 0x115F..=0x1160 | 0x17B4..=0x17B5 | 0x180B..=0x180F | 0x200B..=0x200F
            | 0x202A..=0x202E | 0x2060..=0x206F | 0x3164 | 0xFE00..=0xFE0F | 0xFEFF | 0xFFA0
            | 0xFFF0..=0xFFF8 | 0x1BCA0..=0x1BCA3 | 0x1D173..=0x1D17A | 0xE0000..=0xE0FFF
    )
}

/// What is kept of a name that is still being typed, so it may end in a space.
pub fn clean_partial(typed: &str) -> String {
    let shown = visible(typed);
    shown
        .trim_start()
        .graphemes(true)
        .filter(|character| is_small(character))
        .take(NAME_LIMIT)
        .collect()
}

fn visible(typed: &str) -> String {
    let shown: String = typed.replace('\t', " ").chars().filter(|&c| !is_control(c)).collect();
    shown.graphemes(true).filter(|character| character.width() > 0).collect()
}

fn is_small(character: &str) -> bool {
    character.len() <= CHARACTER_BYTES
}

/// The name of the player with this index: what they typed, or else `Player 1` and so on.
pub fn or_default(typed: &str, index: usize) -> String {
    match clean_partial(typed).trim() {
        "" => format!("Player {}", index + 1),
        name => name.to_owned(),
    }
}

/// Adds a typed character, if the name can take it.
pub fn push(name: &mut String, c: char) {
    *name = clean_partial(&format!("{name}{c}"));
}

/// Removes the last character, with its accents.
pub fn pop(name: &mut String) {
    name.truncate(name.grapheme_indices(true).next_back().map_or(0, |(start, _)| start));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_trimmed_cut_and_made_harmless() {
        assert_eq!(or_default("\u{feff} Ann\t\r", 0), "Ann");
        assert_eq!(or_default("\x1b[2JA\u{202e}nn\u{9b}", 0), "[2JAnn");
        assert_eq!(or_default(" \u{200b}\x07", 1), "Player 2");
        assert_eq!(or_default(&"e\u{301}".repeat(40), 0), "e\u{301}".repeat(30));
        assert_eq!(or_default(&"魚".repeat(31), 0), "魚".repeat(30));
    }

    #[test]
    fn a_checked_name_is_as_typed_or_refused() {
        assert_eq!(checked("\u{feff} Mary\u{a0} Ann\r\n").as_deref(), Ok("Mary Ann"));
        assert_eq!(checked(&"👩‍👩‍👧".repeat(30)), Ok("👩‍👩‍👧".repeat(30)));
        assert_eq!(checked(" \u{200b}"), Err(NameError::Empty));
        assert_eq!(checked(&"x".repeat(46)), Err(NameError::TooLong(46)));
        assert_eq!(checked(&format!("e{}", "\u{301}".repeat(30))), Err(NameError::TooManyAccents));
    }

    #[test]
    fn what_cannot_be_seen_makes_no_other_name() {
        for disguised in
            ["A\u{200d}nn", "ann\u{fe0f}", "Ann \u{2800}", "\u{115f}Ann", "An\u{34f}n\u{e0041}"]
        {
            assert!(is_same(&checked(disguised).unwrap(), "Ann"), "{disguised:?}");
        }
        assert!(!is_same("Zoe\u{308}", "Zoe") && !is_same("Jo Ann", "Joann"));
        assert_eq!(checked("\u{2800}\u{115f}"), Err(NameError::Empty));
    }

    #[test]
    fn editing_keeps_characters_whole() {
        let mut name = String::new();
        "Zoe\u{308}".chars().for_each(|c| push(&mut name, c));
        pop(&mut name);
        assert_eq!(name, "Zo");
    }
}
