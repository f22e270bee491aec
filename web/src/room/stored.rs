//! A room as the JSON that schema version 2 stores. Who is connected or attentive is not part of it.

use anyhow::ensure;
use gofish::{Level, Preset, Rule, Seat, table::stored::StoredTable};
use serde::{Deserialize, Serialize};

use super::{
    Chair, Choices, Id, Room, Time,
    member::{Member, Standing},
};
use crate::message::LeftOut;

#[derive(Serialize, Deserialize)]
pub struct StoredRoom {
    pub members: Vec<StoredMember>,
    pub next_id: u32,
    pub owner: Option<u32>,
    pub chairs: Vec<StoredChair>,
    pub preset: Preset,
    pub chosen_rules: Vec<(Rule, u8)>,
    pub young_child: bool,
    pub timer_seconds: u16,
    pub game: u32,
    pub table: Option<StoredTable>,
    pub last_used: Time,
}

#[derive(Serialize, Deserialize)]
pub struct StoredMember {
    pub id: u32,
    pub token: String,
    pub name: String,
    pub standing: StoredStanding,
    pub claim: Option<u32>,
    pub has_stand_in: bool,
    pub had_stand_in: bool,
    pub left_out: Option<StoredLeftOut>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredStanding {
    Inside,
    AtTheDoor,
    Left,
    Removed,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredLeftOut {
    Away,
    Full,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredChair {
    Person(u32),
    Bot { id: u32, level: Level, name: String },
}

impl Room {
    pub fn to_stored(&self) -> String {
        let chair = |chair: &Chair| match chair.clone() {
            Chair::Person(id) => StoredChair::Person(id.0),
            Chair::Bot { id, level, name } => StoredChair::Bot { id: id.0, level, name },
        };
        let stored = StoredRoom {
            members: self.members.iter().map(StoredMember::of).collect(),
            next_id: self.next_id,
            owner: self.owner.map(|id| id.0),
            chairs: self.chairs.iter().map(chair).collect(),
            preset: self.choices.preset,
            chosen_rules: self.choices.rules.clone(),
            young_child: self.young_child,
            timer_seconds: self.timer_seconds,
            game: self.game,
            table: self.table.as_ref().map(StoredTable::of),
            last_used: self.last_used,
        };
        serde_json::to_string(&stored).expect("a room has only text for keys")
    }

    /// Nobody in it is connected or attentive.
    pub fn from_stored(json: &str) -> anyhow::Result<Room> {
        serde_json::from_str::<StoredRoom>(json)?.into_room()
    }
}

impl StoredRoom {
    pub fn into_room(self) -> anyhow::Result<Room> {
        ensure!(self.chairs.len() <= Seat::MAX, "it has too many seats");
        let mut choices = Choices::of(self.preset);
        for (rule, value) in self.chosen_rules {
            ensure!(choices.choose(rule, Some(value)), "a rule is out of range");
        }
        let chair = |chair| match chair {
            StoredChair::Person(id) => Chair::Person(Id(id)),
            StoredChair::Bot { id, level, name } => Chair::Bot { id: Id(id), level, name },
        };
        let mut room = Room {
            members: self.members.into_iter().map(StoredMember::into_member).collect(),
            next_id: self.next_id,
            owner: self.owner.map(Id),
            chairs: self.chairs.into_iter().map(chair).collect(),
            choices,
            young_child: self.young_child,
            timer_seconds: self.timer_seconds,
            game: self.game,
            ..Room::new(self.last_used)
        };
        if let Some(table) = self.table {
            room.table = Some(table.resume(room.players()).map_err(anyhow::Error::from_boxed)?);
        }
        Ok(room)
    }
}

impl StoredMember {
    fn of(member: &Member) -> StoredMember {
        StoredMember {
            id: member.id.0,
            token: member.token.clone(),
            name: member.name.clone(),
            standing: match member.standing {
                Standing::Inside => StoredStanding::Inside,
                Standing::AtTheDoor => StoredStanding::AtTheDoor,
                Standing::Left => StoredStanding::Left,
                Standing::Removed => StoredStanding::Removed,
            },
            claim: member.claim.map(|id| id.0),
            has_stand_in: member.has_stand_in,
            had_stand_in: member.had_stand_in,
            left_out: member.left_out.map(|why| match why {
                LeftOut::Away => StoredLeftOut::Away,
                LeftOut::Full => StoredLeftOut::Full,
            }),
        }
    }

    fn into_member(self) -> Member {
        let standing = match self.standing {
            StoredStanding::Inside => Standing::Inside,
            StoredStanding::AtTheDoor => Standing::AtTheDoor,
            StoredStanding::Left => Standing::Left,
            StoredStanding::Removed => Standing::Removed,
        };
        Member {
            claim: self.claim.map(Id),
            has_stand_in: self.has_stand_in,
            had_stand_in: self.had_stand_in,
            left_out: self.left_out.map(|why| match why {
                StoredLeftOut::Away => LeftOut::Away,
                StoredLeftOut::Full => LeftOut::Full,
            }),
            ..Member::new(Id(self.id), self.token, self.name, standing)
        }
    }
}
