//! A room as the JSON that schema version 2 stores. Who is connected or attentive is not part of it.
//! A field with a default may be missing.

use anyhow::ensure;
use gofish::{Level, Preset, Rule, Seat, table::stored::StoredTable};
use serde::{Deserialize, Serialize};

use super::{
    Chair, Choices, FormerPlace, GrownUpGame, Id, Loss, RENEW_EVERY, Room, Time,
    member::{Member, Standing},
};
use crate::{
    codes,
    message::{LeftOut, News},
};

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
    #[serde(default)]
    pub is_owner_long_away: bool,
    #[serde(default)]
    pub former_places: Vec<StoredFormerPlace>,
    #[serde(default)]
    pub grown_up_game: Option<StoredGrownUpGame>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredFormerPlace {
    token: String,
    member: u32,
    #[serde(with = "StoredLoss")]
    loss: Loss,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Loss", rename_all = "snake_case")]
enum StoredLoss {
    Claimed,
    Moved,
    TakenBack,
    SeatGone,
    ClaimRefused,
    ClaimLapsed,
    Left,
    LetBackIn,
    CrowdedOut,
}

#[derive(Serialize, Deserialize)]
pub struct StoredGrownUpGame {
    preset: Preset,
    chosen_rules: Vec<(Rule, u8)>,
    levels: Vec<(u32, Level)>,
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
    #[serde(default = "codes::new_token")]
    pub link_key: String,
    /// The number and the text of each.
    #[serde(default)]
    pub news: Vec<(u32, String)>,
    #[serde(default)]
    pub pearls: Vec<Level>,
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
        let former_place = |place: &FormerPlace| StoredFormerPlace {
            token: place.token.clone(),
            member: place.member.0,
            loss: place.loss,
        };
        let grown_up_game = |GrownUpGame { choices, levels }: &GrownUpGame| StoredGrownUpGame {
            preset: choices.preset,
            chosen_rules: choices.rules.clone(),
            levels: levels.iter().map(|&(bot, level)| (bot.0, level)).collect(),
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
            is_owner_long_away: self.is_owner_long_away,
            former_places: self.former_places.iter().map(former_place).collect(),
            grown_up_game: self.grown_up_game.as_ref().map(grown_up_game),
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
        let grown_up_game = match self.grown_up_game {
            Some(StoredGrownUpGame { preset, chosen_rules, levels }) => Some(GrownUpGame {
                choices: choices(preset, chosen_rules)?,
                levels: levels.into_iter().map(|(bot, level)| (Id(bot), level)).collect(),
            }),
            None => None,
        };
        let former_place = |StoredFormerPlace { token, member, loss }| FormerPlace {
            token,
            member: Id(member),
            loss,
        };
        // This is the latest that anybody can have been here.
        let seen_at = self.last_used + RENEW_EVERY;
        let chair = |chair| match chair {
            StoredChair::Person(id) => Chair::Person(Id(id)),
            StoredChair::Bot { id, level, name } => Chair::Bot { id: Id(id), level, name },
        };
        let mut room = Room {
            members: self.members.into_iter().map(|member| member.into_member(seen_at)).collect(),
            former_places: self.former_places.into_iter().map(former_place).collect(),
            is_owner_long_away: self.is_owner_long_away,
            grown_up_game,
            next_id: self.next_id,
            owner: self.owner.map(Id),
            chairs: self.chairs.into_iter().map(chair).collect(),
            choices: choices(self.preset, self.chosen_rules)?,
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

fn choices(preset: Preset, chosen_rules: Vec<(Rule, u8)>) -> anyhow::Result<Choices> {
    let mut choices = Choices::of(preset);
    for (rule, value) in chosen_rules {
        ensure!(choices.choose(rule, Some(value)), "a rule is out of range");
    }
    Ok(choices)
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
            link_key: member.link_key.clone(),
            news: member.news.iter().map(|news| (news.number, news.text.clone())).collect(),
            pearls: member.pearls.clone(),
        }
    }

    fn into_member(self, seen_at: Time) -> Member {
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
            link_key: self.link_key,
            news: self.news.into_iter().map(|(number, text)| News { number, text }).collect(),
            pearls: self.pearls,
            ..Member::new(Id(self.id), self.token, self.name, standing, seen_at)
        }
    }
}
