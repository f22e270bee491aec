//! Players' names: any script, a bounded length, and nothing that a terminal would obey.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// The longest name, in characters as a reader counts them.
pub const NAME_LIMIT: usize = 30;
/// Room for the longest emoji, but not for a tower of accents.
const CHARACTER_BYTES: usize = 40;

/// Whether a terminal may act on `c`, or reorder the text around it, rather than show it.
pub fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// What is kept of a name that is still being typed, so it may end in a space.
pub fn clean_partial(typed: &str) -> String {
    let shown: String = typed.replace('\t', " ").chars().filter(|&c| !is_control(c)).collect();
    let is_visible = |character: &&str| character.width() > 0 && character.len() <= CHARACTER_BYTES;
    shown.trim_start().graphemes(true).filter(is_visible).take(NAME_LIMIT).collect()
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
    fn editing_keeps_characters_whole() {
        let mut name = String::new();
        "Zoe\u{308}".chars().for_each(|c| push(&mut name, c));
        pop(&mut name);
        assert_eq!(name, "Zo");
    }
}
