//! Who sits where.

use gofish::{
    Level, Seat,
    table::{Character, Player, Table},
};

use super::{Id, Member, Room, Time, people::is_same_name};

#[derive(Clone, Debug, PartialEq)]
pub enum Chair {
    Person(Id),
    /// An empty name is yet to be chosen.
    Bot {
        id: Id,
        level: Level,
        name: String,
    },
}

#[derive(Clone, Copy)]
pub enum Occasion {
    /// A seat waits for someone who is away.
    Lobby,
    /// Only those who are present play.
    Deal,
}

impl Chair {
    pub fn id(&self) -> Id {
        match *self {
            Chair::Person(id) | Chair::Bot { id, .. } => id,
        }
    }

    pub fn level(&self) -> Option<Level> {
        match *self {
            Chair::Person(_) => None,
            Chair::Bot { level, .. } => Some(level),
        }
    }

    /// A bot of another level is another character, with another name.
    pub fn set_level(&mut self, new_level: Level) {
        if let Chair::Bot { level, name, .. } = self
            && *level != new_level
        {
            *level = new_level;
            name.clear();
        }
    }
}

impl Room {
    /// The chairs as they should be. Whoever is present takes a free one, or else a bot's, in order of arrival.
    pub(super) fn seat_people(&self, occasion: Occasion, now: Time) -> Vec<Chair> {
        let keeps_seat = |member: &Member| match occasion {
            Occasion::Lobby => member.is_inside(),
            Occasion::Deal => member.is_present(now),
        };
        let mut chairs = self.chairs.clone();
        chairs.retain(|chair| {
            chair.level().is_some() || self.member(chair.id()).is_some_and(keeps_seat)
        });
        for member in self.members.iter().filter(|member| member.is_present(now)) {
            let chair = Chair::Person(member.id);
            if chairs.contains(&chair) {
                continue;
            }
            if chairs.len() < Seat::MAX {
                chairs.push(chair);
            } else if let Some(bots) = chairs.iter_mut().rfind(|chair| chair.level().is_some()) {
                *bots = chair;
            }
        }
        chairs
    }

    /// A bot gives up its name to a person, also in the middle of a game.
    pub(super) fn keep_names_apart(&mut self) {
        for seat in 0..self.chairs.len() {
            let Chair::Bot { id, level, name } = &self.chairs[seat] else { continue };
            if name.is_empty() || self.called(name).is_some() {
                self.chairs[seat] =
                    Chair::Bot { id: *id, level: *level, name: self.name_for_a_bot(*level, seat) };
            }
        }
        let is_renamed = |table: &&Table| {
            let names = table.players().iter().map(|player| player.name.as_str());
            !names.eq(self.chairs.iter().map(|chair| self.name_in(chair)))
        };
        if let Some(table) = self.table.as_ref().filter(is_renamed)
            && let Ok(renamed) = Table::resume(
                self.players(),
                table.record().clone(),
                table.bot_seed(),
                table.hints_taken().to_vec(),
            )
        {
            self.table = Some(renamed);
        }
    }

    pub(super) fn players(&self) -> Vec<Player> {
        let player = |chair| Player { name: self.name_in(chair).to_owned(), bot: chair.level() };
        self.chairs.iter().map(player).collect()
    }

    pub(super) fn name_in<'a>(&'a self, chair: &'a Chair) -> &'a str {
        match chair {
            Chair::Person(id) => self.member(*id).map_or("", Member::shown_name),
            Chair::Bot { name, .. } => name,
        }
    }

    pub(super) fn seat_of(&self, id: Id) -> Option<Seat> {
        Seat::from_index(self.chairs.iter().position(|chair| chair.id() == id)?)
    }

    /// The character's name for that seat if it is free, and otherwise another of its names.
    fn name_for_a_bot(&self, level: Level, seat: usize) -> String {
        let names = Character::of(level).names;
        let plain = names.iter().cycle().skip(seat).take(names.len()).map(|&name| name.to_owned());
        let numbered = (2..).map(|number| format!("{} {number}", names[seat]));
        let is_free = |name: &String| {
            self.called(name).is_none()
                && !self.chairs.iter().any(|chair| is_same_name(self.name_in(chair), name))
        };
        plain.chain(numbered).find(is_free).unwrap_or_default()
    }
}
