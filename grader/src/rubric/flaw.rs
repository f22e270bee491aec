//! What costs less than a whole check, and the caps.

use serde::{Deserialize, Serialize};

/// The games that share the worth of [`Check::WholeGames`](super::Check::WholeGames).
pub const SCORED_GAMES: u32 = 9;
/// The assignment does not say what an empty hand does, so all that goes wrong then costs no more.
pub const EMPTY_HAND_CAP: u32 = 2;
/// What [hidden](Flaw::is_hidden) flaws may cost in one part. They tend to share a cause, such as a
/// rank's array with no room for its NUL.
pub const HIDDEN_FLAW_CAP: u32 = 2;

/// Something wrong beside the main work. Each kind costs a topic once, however often it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Flaw {
    BookStaysInHand,
    BookNotRecorded,
    WrongResult,
    StaleCount,
    BadAccess,
    Uninitialised,
    Leak,
    /// A leak that keeps `reset_player` from freeing the hand.
    LeakUnderReset,
    /// A rank that is held is refused when it is typed as it was shown.
    RefusesWhatItShows,
    IgnoresNo,
    FailureStatus,
    SameDeal,
}

impl Flaw {
    pub fn cost(self) -> u32 {
        match self {
            Flaw::BookStaysInHand => 3,
            Flaw::BookNotRecorded | Flaw::IgnoresNo => 2,
            Flaw::WrongResult
            | Flaw::StaleCount
            | Flaw::BadAccess
            | Flaw::Uninitialised
            | Flaw::LeakUnderReset
            | Flaw::RefusesWhatItShows
            | Flaw::FailureStatus
            | Flaw::SameDeal => 1,
            Flaw::Leak => 0,
        }
    }

    /// It changed no result.
    pub fn is_hidden(self) -> bool {
        matches!(self, Flaw::BadAccess | Flaw::Uninitialised)
    }

    /// If `add_card` has it, it shows again wherever a card is added or counted.
    pub fn spreads_from_add_card(self) -> bool {
        matches!(self, Flaw::StaleCount | Flaw::Uninitialised)
    }
}
