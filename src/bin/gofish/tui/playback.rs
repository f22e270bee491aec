//! One ask, acted out over a second or so.

use std::time::Duration;

use gofish::table::Picture;

use super::setup::Pace;

pub const FLIGHT_FRAMES: u16 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beat {
    /// The question hangs in the air.
    Question,
    /// The answer is out, and the cards are this many frames on their way.
    Flight(u16),
    /// They have landed. A person whose turn is over gets a last look before their cards are hidden.
    LastLook,
}

pub struct Playback {
    pub beat: Beat,
    /// On show until the cards land.
    pub before: Picture,
}

impl Beat {
    pub fn next(self) -> Option<Beat> {
        match self {
            Beat::Question => Some(Beat::Flight(0)),
            Beat::Flight(frame) if frame + 1 < FLIGHT_FRAMES => Some(Beat::Flight(frame + 1)),
            Beat::Flight(_) => Some(Beat::LastLook),
            Beat::LastLook => None,
        }
    }

    pub fn length(self, pace: Pace) -> Duration {
        match self {
            Beat::Question => pace.wait() * 2 / 5,
            Beat::Flight(_) => pace.wait() / 30,
            Beat::LastLook => pace.wait(),
        }
    }
}
