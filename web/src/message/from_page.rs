//! What a page sends.

use gofish::{Level, Preset, Rank, Rule, Seat};
use serde::Deserialize;

use crate::room::Id;

/// A socket's first message.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Hello {
    /// A new room. With an opponent the game starts at once, and needs no name.
    Make { name: String, opponent: Option<Level>, young_child: bool },
    /// To the token's place in the room. Without a place, `otherwise` says what to do. A page makes its own
    /// token for a new place, so that it has the place even if the answer is lost.
    Enter { code: String, token: Option<String>, otherwise: Option<Entrance> },
    /// It has a socket of its own, so that a page can send it again until it is answered.
    Leave { code: String, token: String },
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Entrance {
    Join {
        name: String,
    },
    /// Asks the players for the place of the person of this name.
    Claim {
        name: String,
    },
    /// After leaving a game that is still on.
    ComeBack,
    /// After the seat went to another device.
    TakeBack,
    /// Moves the seat whose private link has this key.
    Link {
        key: String,
        gives_up_own_place: bool,
    },
}

/// Any later message.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Request {
    Act(Action),
    Query(Query),
    Sign(Sign),
}

/// A sign that somebody is at the page. It gets no answer.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Sign {
    Touch,
    /// The page has shown its news up to this number.
    Shown {
        number: u32,
    },
}

/// A request that may change the room.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    /// Takes the seat back from a bot.
    Resume,
    CallBot {
        person: Id,
    },
    Rename {
        name: String,
    },
    /// A watcher asks for this person's place, or with none stops asking.
    Claim {
        person: Option<Id>,
    },
    AnswerClaim {
        claimant: Id,
        is_approved: bool,
    },
    /// The first game or a rematch, as the game after this one.
    Start {
        after_game: u32,
    },
    #[serde(untagged)]
    Host(HostAction),
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum HostAction {
    ToLobby,
    AddBot {
        level: Level,
    },
    SetBot {
        bot: Id,
        level: Level,
    },
    RemoveBot {
        bot: Id,
    },
    Remove {
        person: Id,
    },
    Readmit {
        person: Id,
    },
    HandOver {
        person: Id,
    },
    SetPreset {
        preset: Preset,
    },
    /// With no value, the rule follows the preset again.
    SetRule {
        rule: Rule,
        value: Option<u8>,
    },
    SetYoungChild {
        on: bool,
    },
    SetTimer {
        seconds: u16,
    },
}

/// A request that is answered to its socket alone.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Query {
    Ping,
    Help,
    Review,
    QrCode { link: String },
}

/// The point in a room's play for which a move is meant. At any other it does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Moment {
    pub game: u32,
    pub asks_made: usize,
}

/// A browser posts a list of them to `places`.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HeldPlace {
    pub code: String,
    pub token: String,
}
