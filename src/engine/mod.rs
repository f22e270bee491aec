//! The rules of the game. No I/O and no globals.

mod ask;
mod card;
mod card_set;
mod chance;
mod deck;
mod event;
mod game;
mod knowledge;
mod ledger;
mod preset;
mod rank;
mod rank_set;
mod record;
mod rule;
mod rules;
mod save;
mod seat;
#[cfg(feature = "serde")]
mod serial;
mod view;

pub use ask::{Ask, AskError};
pub use card::{Card, ParseCardError, Suit};
pub use card_set::CardSet;
pub(crate) use card_set::set_bits;
pub(crate) use chance::below;
#[doc(hidden)]
pub use chance::secret_rng;
pub use chance::{SeededRng, seeded_rng};
pub use deck::{Deck, DuplicateCard};
pub use event::{EndReason, Event, TableEvent};
pub use game::Game;
pub use knowledge::Knowledge;
pub use ledger::{Account, Counts, Ledger};
pub use preset::{Preset, UnknownPreset};
pub use rank::{ParseRankError, Rank};
pub use rank_set::RankSet;
pub use record::RecordedGame;
pub use rule::Rule;
pub use rules::{BookSize, EmptyHand, Ending, PassTo, Rules, RulesError};
pub use save::LoadError;
pub use seat::Seat;
#[cfg(feature = "serde")]
pub(crate) use serial::as_text;
pub use view::View;
