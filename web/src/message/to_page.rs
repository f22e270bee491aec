//! What a page is sent.

use gofish::{
    Level, Preset, Rule,
    table::{Help, Picture, Review, Scene},
};
use serde::Serialize;

use crate::room::Id;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Reply<'a> {
    Welcome {
        code: &'a str,
        token: &'a str,
    },
    /// `scenes` are those that this socket has not had.
    State {
        room: Box<RoomView<'a>>,
        picture: Option<Box<Picture>>,
        scenes: Vec<Scene>,
    },
    /// A claim to this person's place waits for an answer.
    AtTheDoor {
        name: &'a str,
        /// For now only that person can answer.
        is_held: bool,
        /// The other players who can.
        approvers: Vec<&'a str>,
    },
    Refused {
        kind: RefusalKind,
        reason: String,
    },
    /// The socket closes, and to send the same hello at once would not help.
    Closed {
        kind: RefusalKind,
        reason: String,
    },
    /// The new name was accepted.
    Renamed,
    Pong,
    Help {
        help: Box<Help>,
    },
    Review {
        review: Option<Review>,
    },
    /// A `#` for each dark module.
    QrCode {
        rows: Vec<String>,
    },
}

impl Reply<'_> {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a reply has only text for keys")
    }
}

/// The refusals to which a page offers a way forward of their own.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum RefusalKind {
    NoRoom,
    Stranger,
    /// The browser has no place, and the reason says why.
    PlaceLost,
    /// It can take the seat back.
    SeatMoved,
    HasAnotherPlace,
    Left,
    Removed,
    BadName,
    NameTaken,
    Outdated,
    Other,
}

/// A room, for one of its members.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Room"))]
pub struct RoomView<'a> {
    pub game: u32,
    pub me: Id,
    pub host: Option<Id>,
    /// The one who is host as soon as they act.
    pub owner: Option<Id>,
    /// The secret in this member's private link.
    pub link_key: &'a str,
    pub may_host: bool,
    pub may_deal: bool,
    pub chairs: Vec<ChairView<'a>>,
    /// Players, watchers, and those who are kept out.
    pub people: Vec<PersonView<'a>>,
    /// The claims that this member may answer.
    pub claims: Vec<ClaimView>,
    pub my_claim: Option<Id>,
    /// What this member has yet to be shown.
    pub news: &'a [News],
    /// The levels that this member has beaten in this room.
    pub pearls: &'a [Level],
    /// Why the latest deal had no seat for this member.
    pub left_out: Option<LeftOut>,
    /// `false` for someone who started a game alone without giving one.
    pub has_name: bool,
    /// At the end of a game that this member played with no stand-in.
    pub own_score: Option<OwnScore>,
    pub preset: Option<Preset>,
    /// A number for each rule.
    pub rules: Vec<u8>,
    pub chosen_rules: Vec<Rule>,
    pub young_child: bool,
    pub timer_seconds: u16,
    /// Until the timer runs out.
    pub milliseconds_left: Option<u64>,
    /// None while a game is on.
    pub next_deal: Option<NextDeal>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Chair"))]
pub struct ChairView<'a> {
    pub id: Id,
    pub name: &'a str,
    pub bot: Option<Level>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Person"))]
pub struct PersonView<'a> {
    pub id: Id,
    pub name: &'a str,
    pub presence: Presence,
    pub has_stand_in: bool,
    /// Whether the member who is shown this may call a bot for them.
    pub may_call_bot: bool,
    /// Whether that member may claim their place.
    pub may_claim: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Here,
    /// Connected, but not attentive.
    Idle,
    Away,
    Left,
    Removed,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Claim"))]
pub struct ClaimView {
    pub claimant: Id,
    pub holder: Id,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum LeftOut {
    Away,
    /// People had all six seats.
    Full,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NextDeal {
    /// The people who have a seat but are not present, or are present but would get no seat.
    pub without: Vec<Id>,
    /// Why no game can start.
    pub problem: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OwnScore {
    /// The key of its row, if it is among the high scores.
    pub key: String,
    pub list: &'static str,
    /// The pearls that this game won, weakest first.
    pub pearls: Vec<Level>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct News {
    /// Later news has a higher number.
    pub number: u32,
    pub text: String,
}

/// The answer to a [`HeldPlace`](super::HeldPlace).
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlaceNews {
    /// Whether this server has that room, and the room knows the token.
    pub is_known: bool,
    /// The seat was given to another device, and this one can take it back.
    pub was_claimed: bool,
    pub pearls: Vec<Level>,
    /// None if there is nothing to go back to.
    pub game: Option<UnfinishedGame>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct UnfinishedGame {
    pub others: Vec<OtherPlayer>,
    pub books: usize,
    /// None between games.
    pub asks_made: Option<usize>,
    pub is_my_turn: bool,
    pub is_owner: bool,
    pub young_child: bool,
    pub last_used: u64,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OtherPlayer {
    pub name: String,
    pub bot: Option<Level>,
    pub books: usize,
}
