//! What a page is sent.

use gofish::{
    Level, Preset, Rule,
    table::{Picture, Review, Scene},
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
    /// A claim to this person's place waits for an answer from one of `approvers`.
    AtTheDoor {
        name: &'a str,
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
    Pong,
    Help {
        paragraphs: [String; 2],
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
    pub chairs: Vec<ChairView<'a>>,
    /// Players, watchers, and those who are kept out.
    pub people: Vec<PersonView<'a>>,
    /// Those that this member may answer.
    pub claims: Vec<ClaimView>,
    pub my_claim: Option<Id>,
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
    /// Those who have a seat but are not present, or are present but would get no seat.
    pub without: Vec<Id>,
    /// Why no game can start.
    pub problem: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OwnScore {
    /// That of its row, if it is among the high scores.
    pub key: String,
    pub list: &'static str,
    pub total: u32,
}

/// The answer to a [`HeldPlace`](super::HeldPlace).
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum PlaceNews {
    /// The token is of no more use.
    Gone,
    /// There is nothing to go back to, but the token still says who this is.
    Quiet,
    Unfinished {
        /// The name of each other seat, and its level if it is a bot's.
        others: Vec<(String, Option<Level>)>,
        /// None between games.
        asks_made: Option<usize>,
        is_my_turn: bool,
        last_used: u64,
    },
}
