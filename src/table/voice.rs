use super::{Line, Phrase, line::sentence};
use crate::Seat;

/// Whether a story calls one seat "you", or names everybody.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Voice {
    pub you: Option<Seat>,
}

impl Voice {
    /// In the middle of a sentence.
    pub fn name(self, seat: Seat) -> Phrase {
        self.choose(seat, "you".into(), seat.into())
    }

    /// The start of a sentence: "You ask", or "Ann asks".
    pub fn does(self, seat: Seat, with_you: &str, with_a_name: &str) -> Line {
        self.choose(
            seat,
            sentence![format!("You {with_you}")],
            sentence![seat, format!(" {with_a_name}")],
        )
    }

    pub fn choose<T>(self, seat: Seat, for_you: T, for_another: T) -> T {
        if self.you == Some(seat) { for_you } else { for_another }
    }
}
