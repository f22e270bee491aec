//! A room as the JSON that schema version 1 stores.

use anyhow::{Context, ensure};
use gofish::{
    Level, RecordedGame, Rules, Seat,
    table::{HintTaken, Table},
};
use serde::{Deserialize, Serialize};

use super::{Chair, Member, MemberId, Room, Time};

#[derive(Serialize, Deserialize)]
struct StoredRoom {
    members: Vec<StoredMember>,
    next_member: u32,
    host: u32,
    chairs: Vec<StoredChair>,
    rules: Vec<u8>,
    young_child: bool,
    timer_seconds: u16,
    game: u32,
    table: Option<StoredTable>,
    last_used: Time,
}

#[derive(Serialize, Deserialize)]
struct StoredMember {
    id: u32,
    token: String,
    name: String,
    has_left: bool,
    has_stand_in: bool,
    had_stand_in: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredChair {
    Person(u32),
    Bot(Level),
}

#[derive(Serialize, Deserialize)]
struct StoredTable {
    /// The engine's saved game.
    record: Vec<u8>,
    bot_seed: u32,
    /// For each hint taken, the seat and the number of asks made by then.
    hints: Vec<(Seat, usize)>,
}

impl Room {
    pub fn to_stored(&self) -> String {
        let member = |member: &Member| StoredMember {
            id: member.id.0,
            token: member.token.clone(),
            name: member.name.clone(),
            has_left: member.has_left,
            has_stand_in: member.has_stand_in,
            had_stand_in: member.had_stand_in,
        };
        let chair = |chair: &Chair| match *chair {
            Chair::Person(id) => StoredChair::Person(id.0),
            Chair::Bot(level) => StoredChair::Bot(level),
        };
        let table = |table: &Table| StoredTable {
            record: table.record().to_bytes(),
            bot_seed: table.bot_seed(),
            hints: table.hints_taken().iter().map(|hint| (hint.seat, hint.asks_made)).collect(),
        };
        let stored = StoredRoom {
            members: self.members.iter().map(member).collect(),
            next_member: self.next_member,
            host: self.host.0,
            chairs: self.chairs.iter().map(chair).collect(),
            rules: self.rules.numbers(),
            young_child: self.young_child,
            timer_seconds: self.timer_seconds,
            game: self.game,
            table: self.table.as_ref().map(table),
            last_used: self.last_used,
        };
        serde_json::to_string(&stored).expect("a room has only text for keys")
    }

    /// Everyone in it is away since `now`.
    pub fn from_stored(json: &str, now: Time) -> anyhow::Result<Room> {
        let stored: StoredRoom = serde_json::from_str(json)?;
        ensure!(stored.chairs.len() <= Seat::MAX, "it has too many seats");
        let member = |member: StoredMember| Member {
            id: MemberId(member.id),
            token: member.token,
            name: member.name,
            has_left: member.has_left,
            has_stand_in: member.has_stand_in,
            had_stand_in: member.had_stand_in,
            away_since: Some(now),
        };
        let chair = |chair| match chair {
            StoredChair::Person(id) => Chair::Person(MemberId(id)),
            StoredChair::Bot(level) => Chair::Bot(level),
        };
        let mut room = Room {
            members: stored.members.into_iter().map(member).collect(),
            next_member: stored.next_member,
            host: MemberId(stored.host),
            chairs: stored.chairs.into_iter().map(chair).collect(),
            rules: Rules::from_numbers(&stored.rules).context("a rule is out of range")?,
            young_child: stored.young_child,
            timer_seconds: stored.timer_seconds,
            game: stored.game,
            last_used: stored.last_used,
            ..Room::new(now)
        };
        if let Some(StoredTable { record, bot_seed, hints }) = stored.table {
            let seating = room.seating();
            let seats = (0..room.chairs.len()).filter_map(Seat::from_index);
            room.table = Some(Table::resume(
                seats.map(|seat| seating.player(seat)).collect(),
                RecordedGame::from_bytes(&record)?,
                bot_seed,
                hints.into_iter().map(|(seat, asks_made)| HintTaken { seat, asks_made }).collect(),
            )?);
        }
        Ok(room)
    }
}
