use super::{Rank, Seat};

/// A move: "`target`, have you any of `rank`?"
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Ask {
    /// Who is asked.
    pub target: Seat,
    /// What is asked for.
    pub rank: Rank,
}

/// Why an ask is refused. A refused ask changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AskError {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The mover holds no card of the rank.
    #[error("must have at least one card from rank to play")]
    RankNotHeld,
    /// The target is the mover.
    #[error("a player cannot ask themselves")]
    OwnSeat,
    /// Nobody sits in the target's seat.
    #[error("nobody sits in that seat")]
    NoSuchSeat,
    /// The target holds no cards, and another opponent does.
    #[error("that player has no cards")]
    TargetHasNoCards,
}
