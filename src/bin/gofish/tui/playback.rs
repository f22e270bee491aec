//! One ask, acted out over a second or so.

use std::time::Duration;

use gofish::table::Picture;

use super::setup::Pace;

pub const FLIGHT_FRAMES: u16 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnimationStep {
    /// The question hangs in the air.
    Question,
    /// The answer is out, and the cards are this many frames on their way.
    Flight(u16),
    /// They have landed. A person whose turn is over gets a last look before their cards are hidden.
    LastLook,
}

pub struct Playback {
    pub beat: AnimationStep,
    /// On show until the cards land.
    pub before: Picture,
}

impl AnimationStep {
    pub fn next(self) -> Option<AnimationStep> {
        match self {
            AnimationStep::Question => Some(AnimationStep::Flight(0)),
            AnimationStep::Flight(frame) if frame + 1 < FLIGHT_FRAMES => {
                Some(AnimationStep::Flight(frame + 1))
            }
            AnimationStep::Flight(_) => Some(AnimationStep::LastLook),
            AnimationStep::LastLook => None,
        }
    }

    pub fn length(self, pace: Pace) -> Duration {
        match self {
            AnimationStep::Question => pace.wait() * 2 / 5,
            AnimationStep::Flight(_) => pace.wait() / 30,
            AnimationStep::LastLook => pace.wait(),
        }
    }
}
