//! One person in a room. That they are connected, attentive, seated or host are separate facts: the first two
//! are here, and the room has the others.

use gofish::Level;
use serde::{Deserialize, Serialize};

use super::Time;
use crate::{
    codes,
    message::{LeftOut, News},
};

/// How long a touch of the page shows that somebody is there.
pub const ATTENTION: Time = 60_000;
/// What is left of that when they disconnect: enough for a reload or a tunnel.
pub const GRACE: Time = 15_000;
/// For so long after they disconnect, nobody else can give their seat away.
pub const SEAT_HELD: Time = 60_000;

/// A person or a bot. A room never uses one twice, so a late message cannot fall on somebody else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Id(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Inside,
    /// They have come only to claim a seat.
    AtTheDoor,
    /// They chose to go. They are remembered while a game holds their seat.
    Left,
    /// They are remembered so that they stay out.
    Removed,
}

#[derive(Debug)]
pub struct Member {
    pub id: Id,
    /// The secret that proves who they are.
    pub token: String,
    /// The secret in their private link. It moves their seat once, and is then replaced.
    pub link_key: String,
    /// Empty for someone at the door, and for one who started a game alone without giving any.
    pub name: String,
    pub standing: Standing,
    /// Whose place they say is theirs.
    pub claim: Option<Id>,
    /// A bot plays for them until they act.
    pub has_stand_in: bool,
    /// One has asked for them in this game, so their score is not all their own.
    pub had_stand_in: bool,
    /// Why the latest deal had no seat for them.
    pub left_out: Option<LeftOut>,
    pub is_connected: bool,
    /// When they were last known to be connected.
    pub connected_at: Time,
    pub touched_at: Time,
    pub attentive_until: Time,
    /// What their page has yet to show them.
    pub news: Vec<News>,
    /// The levels that they have beaten in this room.
    pub pearls: Vec<Level>,
}

impl Member {
    pub fn new(id: Id, token: String, name: String, standing: Standing, now: Time) -> Member {
        Member {
            id,
            token,
            link_key: codes::new_token(),
            name,
            standing,
            claim: None,
            has_stand_in: false,
            had_stand_in: false,
            left_out: None,
            is_connected: false,
            connected_at: now,
            touched_at: now,
            attentive_until: 0,
            news: Vec::new(),
            pearls: Vec::new(),
        }
    }

    pub fn is_inside(&self) -> bool {
        self.standing == Standing::Inside
    }

    pub fn is_attentive(&self, now: Time) -> bool {
        self.is_inside() && now < self.attentive_until
    }

    /// Whether they can answer at once.
    pub fn is_at_hand(&self, now: Time) -> bool {
        self.is_connected && self.is_attentive(now)
    }

    /// Whether a deal should count them. One who waits quietly is present, but not one who wandered off and
    /// left the page to a bot.
    pub fn is_present(&self, now: Time) -> bool {
        let has_wandered_off = self.has_stand_in && !self.is_attentive(now);
        self.is_inside() && self.is_connected && !has_wandered_off
    }

    /// Whether they alone can give their seat away.
    pub fn holds_their_seat(&self, now: Time) -> bool {
        self.is_inside() && (self.is_connected || now < self.connected_at + SEAT_HELD)
    }

    pub fn set_connected(&mut self, is_connected: bool, now: Time) {
        if self.is_connected && !is_connected {
            self.attentive_until = self.attentive_until.min(now + GRACE);
            self.connected_at = now;
        }
        self.is_connected = is_connected;
    }

    pub fn send_out(&mut self, standing: Standing) {
        self.standing = standing;
        self.has_stand_in = true;
    }

    /// Only the first member can be nameless.
    pub fn shown_name(&self) -> &str {
        if self.name.is_empty() { "Player 1" } else { &self.name }
    }
}
