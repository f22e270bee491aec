//! Every way in which the server says no.

use gofish::table::{MoveError, SeatingError, name::NameError};

use crate::{
    message::{RefusalKind, Reply},
    room::Loss,
};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("A room's code has 8 letters and digits, such as ABCD-2345.")]
    NotACode,
    #[error(
        "No room has that code. Check it, or ask for a new link: a room that nobody uses expires."
    )]
    NoRoom,
    #[error("Too many wrong codes. Wait a minute.")]
    TooManyGuesses,
    #[error("That room is damaged, and cannot be opened.")]
    DamagedRoom,
    #[error("You have made too many rooms. Wait a minute.")]
    TooManyRooms,
    #[error("Too many pages are open from your network. Close some.")]
    TooManySockets,
    #[error("This server is full. Try later.")]
    ServerFull,
    #[error("This game is now open in other tabs.")]
    Replaced,
    #[error("The server does not understand this page. Reload it.")]
    NotUnderstood,
    #[error("Too many messages. Slow down.")]
    TooFast,
    #[error("The server's disk is full. The last change was undone; nothing before it is lost.")]
    DiskFull,
    #[error(
        "The server's disk cannot be used, and may be full. The last change was undone; nothing before it is lost."
    )]
    DiskFailed,

    #[error("This browser has no place in that room.")]
    Stranger,
    #[error(transparent)]
    PlaceLost(Loss),
    #[error(
        "That private link does not work. It has been used already, or it was not copied whole."
    )]
    DeadLink,
    #[error("This browser already has a place in that room, and can hold only one.")]
    HasAnotherPlace,
    #[error("You are not in that room now, but the game has kept your seat.")]
    Left,
    #[error("The host has removed you from that room.")]
    Removed,
    #[error("This room is full.")]
    RoomFull,
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("The game calls everyone \"you\", so choose another name.")]
    NameOfTheReader,
    #[error("Somebody in this room is already called {0}.")]
    NameTaken(String),
    #[error(
        "{0} is already in this room. If that is you, open the game on your other device and choose \"Move to another device\"."
    )]
    NameOfTheOnlyPlayer(String),
    #[error("The host has removed {0} from this room.")]
    NameOfRemoved(String),

    #[error("Only the host can do that.")]
    NotHost,
    #[error("You are watching, and have no seat.")]
    NoSeat,
    #[error("That has to wait until the game is over.")]
    GameOn,
    #[error("All six seats are taken.")]
    SeatsFull,
    #[error("A game needs two players who are here.")]
    TooFew,
    #[error("That player is no longer in the room.")]
    NoSuchPerson,
    #[error("{0} still has time to play.")]
    NotIdle(String),
    #[error("This is {0}'s room, so nobody can remove them.")]
    OwnsTheRoom(String),
    #[error("You cannot ask for that seat.")]
    CannotClaim,
    #[error("That request is no longer waiting for you.")]
    NoSuchClaim,
    #[error("That is not one of the choices.")]
    NoSuchChoice,
    #[error("The game cannot start: {0}.")]
    Seating(#[from] SeatingError),
    #[error("You cannot do that: {0}.")]
    Move(#[from] MoveError),
}

impl Refusal {
    /// The socket stays open.
    pub fn reply(&self) -> Reply<'static> {
        Reply::Refused { kind: self.kind(), reason: self.to_string() }
    }

    /// The socket closes after it.
    pub fn last_reply(&self) -> Reply<'static> {
        Reply::Closed { kind: self.kind(), reason: self.to_string() }
    }

    fn kind(&self) -> RefusalKind {
        match self {
            Refusal::NotACode | Refusal::NoRoom => RefusalKind::NoRoom,
            Refusal::Stranger => RefusalKind::Stranger,
            Refusal::PlaceLost(loss) if loss.can_be_taken_back() => RefusalKind::SeatMoved,
            Refusal::PlaceLost(_)
            | Refusal::DeadLink
            | Refusal::CannotClaim
            | Refusal::NoSuchPerson => RefusalKind::PlaceLost,
            Refusal::HasAnotherPlace => RefusalKind::HasAnotherPlace,
            Refusal::Left => RefusalKind::Left,
            Refusal::Removed => RefusalKind::Removed,
            Refusal::Name(_)
            | Refusal::NameOfTheReader
            | Refusal::NameOfRemoved(_)
            | Refusal::NameOfTheOnlyPlayer(_) => RefusalKind::BadName,
            Refusal::NameTaken(_) => RefusalKind::NameTaken,
            Refusal::NotUnderstood => RefusalKind::Outdated,
            _ => RefusalKind::Other,
        }
    }
}
