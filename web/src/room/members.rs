//! People coming, going and coming back.

use gofish::{
    Level, Seat,
    table::{Character, name},
};

use super::{Chair, Member, MemberId, Refusal, Room, Time};
use crate::limits;

impl Room {
    /// A new member, who takes a free seat in the lobby and otherwise watches.
    pub fn join(
        &mut self,
        typed_name: &str,
        token: String,
        now: Time,
    ) -> Result<MemberId, Refusal> {
        if self.members.len() >= limits::MEMBERS {
            let is_idle =
                |member: &&Member| member.away_since.is_some() && self.seat_of(member.id).is_none();
            let absent_watcher = self.members.iter().find(is_idle).ok_or(Refusal::RoomFull)?.id;
            self.remove(absent_watcher);
        }
        let id = MemberId(self.next_member);
        self.next_member += 1;
        self.members.push(Member {
            id,
            token,
            name: self.free_name(typed_name, id),
            has_left: false,
            has_stand_in: false,
            had_stand_in: false,
            away_since: None,
        });
        if self.table.is_none() && self.chairs.len() < Seat::MAX {
            self.chairs.push(Chair::Person(id));
            self.fit_rules_to_chairs();
        }
        self.last_used = now;
        Ok(id)
    }

    pub fn member_with(&self, token: &str) -> Option<MemberId> {
        self.members.iter().find(|member| member.token == token).map(|member| member.id)
    }

    pub fn token_of(&self, id: MemberId) -> Option<&str> {
        Some(&self.member(id)?.token)
    }

    /// Whether their sockets may stay open.
    pub fn is_inside(&self, id: MemberId) -> bool {
        self.member(id).is_some_and(|member| !member.has_left)
    }

    pub fn arrive(&mut self, id: MemberId, now: Time) {
        if let Some(member) = self.member_mut(id) {
            member.away_since = None;
            member.has_left = false;
        }
        self.take_seat_back(id, now);
    }

    /// Their last socket has closed.
    pub fn depart(&mut self, id: MemberId, now: Time) {
        if let Some(member) = self.member_mut(id) {
            member.away_since.get_or_insert(now);
        }
    }

    pub(super) fn take_seat_back(&mut self, id: MemberId, now: Time) {
        let had_stand_in =
            self.member_mut(id).is_some_and(|member| std::mem::take(&mut member.has_stand_in));
        if had_stand_in && self.mover() == Some(Chair::Person(id)) {
            self.turn_began = now;
        }
    }

    pub(super) fn leave(&mut self, id: MemberId, now: Time) {
        let is_at_the_table = self.table.is_some() && self.seat_of(id).is_some();
        match self.member_mut(id) {
            Some(member) if is_at_the_table => {
                member.has_left = true;
                member.has_stand_in = true;
                member.away_since = Some(now);
            }
            Some(_) | None => self.remove(id),
        }
        if id == self.host {
            self.pass_the_host_on();
        }
    }

    pub(super) fn rename(&mut self, id: MemberId, typed_name: &str) -> Result<(), Refusal> {
        if self.table.is_some() && self.seat_of(id).is_some() {
            return Err(Refusal::GameOn);
        }
        let name = self.free_name(typed_name, id);
        if let Some(member) = self.member_mut(id) {
            member.name = name;
        }
        Ok(())
    }

    /// To someone who is here: a player before a watcher.
    pub(super) fn pass_the_host_on(&mut self) {
        let present = self.members.iter().filter(|member| member.away_since.is_none());
        if let Some(heir) = present.min_by_key(|member| self.seat_of(member.id).is_none()) {
            self.host = heir.id;
        }
    }

    pub(super) fn remove(&mut self, id: MemberId) {
        self.members.retain(|member| member.id != id);
        self.chairs.retain(|&chair| chair != Chair::Person(id));
        if self.table.is_none() {
            self.fit_rules_to_chairs();
        }
    }

    pub(super) fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub(super) fn member_mut(&mut self, id: MemberId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.id == id)
    }

    pub(super) fn seat_of(&self, id: MemberId) -> Option<Seat> {
        Seat::from_index(self.chairs.iter().position(|&chair| chair == Chair::Person(id))?)
    }

    /// The typed name, numbered if another member or any bot has it.
    fn free_name(&self, typed: &str, id: MemberId) -> String {
        let place = self.members.iter().position(|member| member.id == id);
        let wanted = name::or_default(typed, place.unwrap_or(self.members.len()));
        let others = self.members.iter().filter(|member| member.id != id);
        let bots = Level::ALL.iter().flat_map(|&level| Character::of(level).names);
        let taken: Vec<String> = others
            .map(|member| member.name.to_lowercase())
            .chain(bots.map(str::to_lowercase))
            .collect();
        let mut stem = wanted.clone();
        while name::clean_partial(&format!("{stem} 99")) != format!("{stem} 99") && !stem.is_empty()
        {
            name::pop(&mut stem);
        }
        let numbered = (2..).map(|number| format!("{} {number}", stem.trim_end()));
        let mut names = std::iter::once(wanted).chain(numbered);
        names.find(|name| !taken.contains(&name.to_lowercase())).unwrap_or_default()
    }
}
