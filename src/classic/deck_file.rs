//! A stacked deck, written as card names from the top down.

use std::io::{self, Read};

use rand::Rng;

use crate::{Card, Deck, ParseCardError};

/// The largest deck file, in bytes.
pub const DECK_FILE_LIMIT: usize = 64 * 1024;
/// Characters of an unknown name that an error repeats.
const NAME_SHOWN: usize = 20;

/// What is wrong with a deck file. Lines count from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message shows its fields")]
pub enum DeckFileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("a deck file may have at most {} KiB", DECK_FILE_LIMIT / 1024)]
    TooLarge,
    #[error("line {line}: unknown card {name:?}: {ParseCardError}")]
    UnknownCard { name: String, line: usize },
    #[error("line {line}: duplicate card {card}, first listed on line {first_line}")]
    DuplicateCard { card: Card, line: usize, first_line: usize },
    #[error("it has no cards in it; list them from the top down, as in 5S 10H JC")]
    Empty,
}

/// Reads card names in any case, separated by blanks, commas, semicolons or lines, and shuffles the
/// cards that are not named underneath them. It must name at least one.
pub fn read_deck_file(file: impl Read, rng: &mut dyn Rng) -> Result<Deck, DeckFileError> {
    let mut bytes = Vec::new();
    file.take(DECK_FILE_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > DECK_FILE_LIMIT {
        return Err(DeckFileError::TooLarge);
    }
    let text = decode(&bytes).replace("\r\n", "\n");
    let (mut cards, mut lines) = (Vec::new(), Vec::new());
    for (line, names) in (1..).zip(text.split(['\n', '\r'])) {
        for name in names.split(is_separator).filter(|name| !name.is_empty()) {
            cards.push(name.parse::<Card>().map_err(|_| DeckFileError::UnknownCard {
                name: name.chars().take(NAME_SHOWN).collect(),
                line,
            })?);
            lines.push(line);
        }
    }
    if cards.is_empty() {
        return Err(DeckFileError::Empty);
    }
    Deck::stacked(&cards, rng).map_err(|twice| {
        let first = cards.iter().take_while(|&&card| card != twice.card).count();
        DeckFileError::DuplicateCard {
            card: twice.card,
            line: lines[twice.position],
            first_line: lines[first],
        }
    })
}

/// Spreadsheets add the semicolons and quotes, and Windows the byte-order mark.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{feff}')
}

/// UTF-8, or the UTF-16 that PowerShell and Notepad write.
fn decode(bytes: &[u8]) -> String {
    let unit: fn([u8; 2]) -> u16 = match (bytes, bytes.len() % 2) {
        ([0xFF, 0xFE, ..], 0) => u16::from_le_bytes,
        ([0xFE, 0xFF, ..], 0) => u16::from_be_bytes,
        _ => return String::from_utf8_lossy(bytes).into_owned(),
    };
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}
