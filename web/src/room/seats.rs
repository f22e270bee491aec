//! Who sits where.

use gofish::{
    Level, Seat,
    table::{Character, Player, Table, name},
};

use super::{Id, Member, Room, Time};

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
    /// In the lobby a seat waits for someone who is away.
    pub(super) fn chairs_for_the_lobby(&self, now: Time) -> Vec<Chair> {
        self.seat_people(Member::is_inside, |member| member.is_present(now))
    }

    /// Those who are present play, and to deal is to be present. The first deal keeps the owner's seat too.
    pub(super) fn chairs_for_a_deal(&self, dealer: Id, now: Time) -> Vec<Chair> {
        let plays = |member: &Member| {
            let is_awaited = self.game == 0 && Some(member.id) == self.owner;
            member.is_present(now) || member.is_inside() && (member.id == dealer || is_awaited)
        };
        self.seat_people(plays, plays)
    }

    /// Whoever wants a seat takes a free one, or else a bot's, in order of arrival.
    fn seat_people(
        &self,
        keeps_seat: impl Fn(&Member) -> bool,
        wants_seat: impl Fn(&Member) -> bool,
    ) -> Vec<Chair> {
        let mut chairs = self.chairs.clone();
        chairs.retain(|chair| {
            chair.level().is_some() || self.member(chair.id()).is_some_and(&keeps_seat)
        });
        for member in self.members.iter().filter(|member| wants_seat(member)) {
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
            let Chair::Bot { id, level, name: old } = self.chairs[seat].clone() else { continue };
            if !old.is_empty() && self.called(&old).is_none() {
                continue;
            }
            let name = self.name_for_a_bot(level, seat);
            if !old.is_empty() {
                let news = format!("A player is called {old}, so the bot {old} is now {name}.");
                self.tell_all_but(id, &news);
            }
            self.chairs[seat] = Chair::Bot { id, level, name };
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
            Chair::Person(id) => self.name_of(*id),
            Chair::Bot { name, .. } => name,
        }
    }

    pub(super) fn name_of(&self, id: Id) -> &str {
        self.member(id).map_or("", Member::shown_name)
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
                && !self.chairs.iter().any(|chair| name::is_same(self.name_in(chair), name))
        };
        plain.chain(numbered).find(is_free).unwrap_or_default()
    }
}
