//! What a page and the server say to each other. `page/types.js` is the page's copy.

use gofish::{
    Level, Preset, Rank, Rule, Seat,
    table::{Picture, Review, Scene},
};
use serde::{Deserialize, Serialize};

/// A socket's first message.
#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Hello {
    /// With an opponent, the game starts at once.
    Create {
        name: String,
        opponent: Option<Level>,
        young_child: bool,
    },
    Join {
        code: String,
        name: String,
        token: Option<String>,
    },
}

/// Any later message.
#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum Request {
    Act(Action),
    Query(Query),
}

/// A request that may change the room.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Action {
    Ask {
        at: Moment,
        target: Seat,
        rank: Rank,
    },
    Hint {
        at: Moment,
    },
    Rename {
        name: String,
    },
    /// Takes the seat back from a bot.
    Resume,
    Leave,
    #[serde(untagged)]
    Host(HostAction),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum HostAction {
    /// The first game or a rematch, as the game after this one.
    Start {
        after_game: u32,
    },
    ToLobby,
    AddBot {
        level: Level,
    },
    SetBot {
        seat: Seat,
        level: Level,
    },
    Unseat {
        seat: Seat,
    },
    SetPreset {
        preset: Preset,
    },
    SetRule {
        rule: Rule,
        value: u8,
    },
    SetYoungChild {
        on: bool,
    },
    SetTimer {
        seconds: u16,
    },
    StandIn {
        seat: Seat,
    },
}

/// A request that is answered to its socket alone.
#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Query {
    Ping,
    Help,
    Review,
    QrCode { link: String },
}

/// The point in a room's play for which a move is meant. At any other it does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Moment {
    pub game: u32,
    pub asks_made: usize,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Reply<'a> {
    Welcome {
        code: &'a str,
        token: &'a str,
    },
    /// `scenes` are those that this socket has not had.
    State {
        room: RoomView<'a>,
        picture: Option<Box<Picture>>,
        scenes: Vec<Scene>,
    },
    /// After a `last` one the socket closes, and to try again would not help.
    Refused {
        reason: String,
        last: bool,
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
    pub fn refused(reason: impl ToString, last: bool) -> Reply<'static> {
        Reply::Refused { reason: reason.to_string(), last }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a reply has only text for keys")
    }
}

/// A room, for one of its members.
#[derive(Debug, Serialize)]
pub struct RoomView<'a> {
    pub game: u32,
    pub name: &'a str,
    pub seat: Option<Seat>,
    pub is_host: bool,
    pub host: &'a str,
    pub chairs: Vec<ChairView<'a>>,
    pub watchers: Vec<&'a str>,
    pub preset: Option<Preset>,
    /// A number for each rule.
    pub rules: Vec<u8>,
    pub young_child: bool,
    pub timer_seconds: u16,
    /// Until the timer runs out.
    pub milliseconds_left: Option<u64>,
    /// Why no game can start.
    pub problem: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct ChairView<'a> {
    pub name: &'a str,
    pub bot: Option<Level>,
    pub away: bool,
    pub stand_in: bool,
}
