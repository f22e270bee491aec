//! Every way in which the server says no.

use gofish::table::{MoveError, SeatingError, name::NameError};

use crate::message::{RefusalKind, Reply};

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
    #[error("You have made a great many rooms. Wait a minute.")]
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
    #[error("You are out of that room for now, and may go back in.")]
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
    #[error("A game needs two players who are here. Invite a friend, or add a bot.")]
    TooFew,
    #[error("That player is no longer in the room.")]
    NoSuchPerson,
    #[error("{0} still has time to play.")]
    NotIdle(String),
    #[error("{0} is not at their screen. Ask them to tap it, and try again.")]
    NotAtHand(String),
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
            Refusal::Left => RefusalKind::Left,
            Refusal::Removed => RefusalKind::Removed,
            Refusal::Name(_) | Refusal::NameOfTheReader | Refusal::NameOfRemoved(_) => {
                RefusalKind::BadName
            }
            Refusal::NameTaken(_) => RefusalKind::NameTaken,
            Refusal::NotUnderstood => RefusalKind::Outdated,
            _ => RefusalKind::Other,
        }
    }
}
