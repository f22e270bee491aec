use std::fmt;

/// A place at the table. The first seat is dealt first and starts; the next one is to its left.
///
/// It prints as people count: the seat with index 0 is `Player 1`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Seat(pub(super) u8);

impl Seat {
    /// The most seats that a table has.
    pub const MAX: usize = 6;
    /// Player 1.
    pub const FIRST: Seat = Seat(0);
    /// Player 2.
    pub const SECOND: Seat = Seat(1);

    /// The seat with this index, if it is below [`Seat::MAX`].
    pub fn from_index(index: usize) -> Option<Seat> {
        (index < Self::MAX).then_some(Seat(index as u8))
    }

    /// 0 for the first seat, and so on.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Player {}", self.0 + 1)
    }
}

impl fmt::Debug for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
