//! A room as schema version 1 stored it. Only the store's migration reads it.

use anyhow::Context;
use gofish::{
    Level, Preset, Rule, Rules,
    table::{Character, stored::StoredTable},
};
use serde::Deserialize;

use super::{
    Room, Time,
    stored::{StoredChair, StoredMember, StoredRoom, StoredStanding},
};

#[derive(Deserialize)]
struct RoomV1 {
    members: Vec<MemberV1>,
    next_member: u32,
    host: u32,
    chairs: Vec<ChairV1>,
    rules: Vec<u8>,
    young_child: bool,
    timer_seconds: u16,
    game: u32,
    table: Option<StoredTable>,
    last_used: Time,
}

#[derive(Deserialize)]
struct MemberV1 {
    id: u32,
    token: String,
    name: String,
    has_left: bool,
    has_stand_in: bool,
    had_stand_in: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum ChairV1 {
    Person(u32),
    Bot(Level),
}

impl Room {
    pub fn from_stored_v1(json: &str) -> anyhow::Result<Room> {
        let old: RoomV1 = serde_json::from_str(json)?;
        let rules = Rules::from_numbers(&old.rules).context("a rule is out of range")?;
        // House rules were stored whole, so each counts as chosen.
        let is_chosen = |rule: &&Rule| Preset::of(rules).is_none() && **rule != Rule::Players;
        let mut next_id = old.next_member;
        let mut chairs = Vec::new();
        for (seat, chair) in old.chairs.into_iter().enumerate() {
            chairs.push(match chair {
                ChairV1::Person(id) => StoredChair::Person(id),
                ChairV1::Bot(level) => {
                    let name =
                        *Character::of(level).names.get(seat).context("it has too many seats")?;
                    next_id += 1;
                    StoredChair::Bot { id: next_id - 1, level, name: name.to_owned() }
                }
            });
        }
        let member = |member: MemberV1| StoredMember {
            id: member.id,
            token: member.token,
            name: member.name,
            standing: if member.has_left { StoredStanding::Left } else { StoredStanding::Inside },
            claim: None,
            has_stand_in: member.has_stand_in,
            had_stand_in: member.had_stand_in,
            left_out: None,
            link_key: crate::codes::new_token(),
            news: Vec::new(),
            pearls: Vec::new(),
        };
        let stored = StoredRoom {
            members: old.members.into_iter().map(member).collect(),
            next_id,
            owner: Some(old.host),
            chairs,
            preset: Preset::of(rules).unwrap_or(Preset::Classic),
            chosen_rules: Rule::ALL
                .iter()
                .filter(is_chosen)
                .map(|&rule| (rule, rules.get(rule)))
                .collect(),
            young_child: old.young_child,
            timer_seconds: old.timer_seconds,
            game: old.game,
            table: old.table,
            last_used: old.last_used,
            is_owner_long_away: false,
            former_places: Vec::new(),
            grown_up_game: None,
        };
        stored.into_room()
    }
}
