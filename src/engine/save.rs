//! A game as bytes. `docs/saved-games.md` gives the layout.

use super::{Ask, Card, Deck, Game, Rank, RecordedGame, Rule, Rules, Seat};

const MAGIC: &[u8; 6] = b"GOFISH";
const VERSION: u16 = 1;
const RULES: usize = 9;
const _: () = assert!(RULES == Rule::ALL.len(), "a new rule needs a new version of the format");
const HEADER: usize = MAGIC.len() + 2 + RULES + Card::COUNT + 2;
const CHECKSUM: usize = 4;
/// There are at most 52 draws and 52 hits, and the stalemate rule bounds each run of other misses.
const MOST_ASKS: usize = 2 * Card::COUNT + (Card::COUNT + 1) * Game::STALEMATE_MISSES as usize;

/// Why bytes are not a saved game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// They do not start as a saved game does.
    #[error("this is not a saved game")]
    NotAGame,
    /// They are in a later format.
    #[error("the saved game is in format {0}: it needs a newer gofish, or it is damaged")]
    NewerVersion(u16),
    /// They stop early.
    #[error("the saved game is cut short")]
    Truncated,
    /// They were altered, or describe a game that cannot be played.
    #[error("the saved game is damaged")]
    Damaged,
}

impl RecordedGame {
    /// The most bytes that [`to_bytes`](Self::to_bytes) gives.
    pub const MOST_BYTES: usize = HEADER + MOST_ASKS + CHECKSUM;

    /// The rules, the deck and every ask, in a form that every later release reads on any platform.
    /// It holds the hidden cards too.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        bytes.extend(self.game().rules().numbers());
        bytes.extend(self.game().deck().cards().map(|card| card.0));
        bytes.extend((self.asks().len() as u16).to_le_bytes());
        bytes.extend(self.asks().iter().map(|ask| ask.target.0 << 4 | ask.rank.0));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The game that [`to_bytes`](Self::to_bytes) wrote, replayed ask by ask.
    pub fn from_bytes(bytes: &[u8]) -> Result<RecordedGame, LoadError> {
        if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
            return Err(LoadError::NotAGame);
        }
        let mut rest = bytes;
        take::<{ MAGIC.len() }>(&mut rest)?;
        match u16::from_le_bytes(take(&mut rest)?) {
            0 => return Err(LoadError::Damaged),
            VERSION => {}
            newer => return Err(LoadError::NewerVersion(newer)),
        }
        let (rules, cards) = (take(&mut rest)?, take(&mut rest)?);
        let ask_count = usize::from(u16::from_le_bytes(take(&mut rest)?));
        if rest.len() < ask_count + CHECKSUM {
            return Err(LoadError::Truncated);
        }
        let (body, checksum) = bytes.split_at(HEADER + ask_count);
        if checksum != crc32fast::hash(body).to_le_bytes() {
            return Err(LoadError::Damaged);
        }
        replay(rules, cards, &body[HEADER..]).ok_or(LoadError::Damaged)
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], LoadError> {
    let (first, rest) = bytes.split_first_chunk().ok_or(LoadError::Truncated)?;
    *bytes = rest;
    Ok(*first)
}

fn replay(rules: [u8; RULES], cards: [u8; Card::COUNT], asks: &[u8]) -> Option<RecordedGame> {
    let rules = Rules::from_numbers(&rules)?;
    let cards: Vec<Card> =
        cards.iter().map(|&card| Card::from_index(card.into())).collect::<Option<_>>()?;
    let mut game = RecordedGame::deal(rules, Deck::starting_with(&cards).ok()?).ok()?;
    for byte in asks.iter().map(|&byte| usize::from(byte)) {
        game.ask(Ask { target: Seat::from_index(byte >> 4)?, rank: Rank::from_index(byte & 0xF)? })
            .ok()?;
    }
    Some(game)
}
