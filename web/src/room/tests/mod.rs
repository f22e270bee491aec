//! A room, without sockets. Each person's token is their first name.

mod any_order;
mod claims;
mod moves;
mod people;

use gofish::{Ask, Level, seeded_rng};

use super::*;
use crate::message::{Entrance, HostAction};

const PACE: Time = 1000;

/// A room, its clock and its connections.
struct Party {
    room: Room,
    now: Time,
    connected: Vec<String>,
}

impl Party {
    fn lobby(names: &[&str]) -> Party {
        let mut party = Party { room: Room::new(0), now: 0, connected: Vec::new() };
        for name in names {
            party.join(name).unwrap();
        }
        party
    }

    fn game(names: &[&str]) -> Party {
        let mut party = Party::lobby(names);
        party.deal(names[0]);
        party
    }

    fn join(&mut self, name: &str) -> Result<Id, Refusal> {
        self.arrive(Newcomer::Named(name), name)
    }

    fn arrive(&mut self, newcomer: Newcomer<'_>, token: &str) -> Result<Id, Refusal> {
        let id = self.room.join(newcomer, token.to_owned(), self.now)?;
        self.set_connected(token, true);
        Ok(id)
    }

    fn enter(&mut self, token: &str, entrance: Entrance) -> Result<(), Refusal> {
        self.room.enter(token, Some(&entrance), self.now)?;
        self.set_connected(token, true);
        Ok(())
    }

    /// The way in that this person's private link gives.
    fn link_of(&self, token: &str, gives_up_own_place: bool) -> Entrance {
        Entrance::Link { key: self.member(token).link_key.clone(), gives_up_own_place }
    }

    /// What this person has not yet been shown, without the marks round names.
    fn news(&mut self, token: &str) -> Vec<String> {
        let news = self.member(token).news.iter();
        let texts = news.map(|news| news.text.replace(['\u{2068}', '\u{2069}'], "")).collect();
        self.room.note_shown(self.id(token), u32::MAX);
        texts
    }

    fn set_connected(&mut self, token: &str, is_connected: bool) {
        self.connected.retain(|other| other != token);
        if is_connected {
            self.connected.push(token.to_owned());
        }
        self.room.see_who_is_connected(
            |token| self.connected.iter().any(|open| open == token),
            self.now,
        );
    }

    /// Every page reconnects, and nobody touches one.
    fn restart(&mut self) {
        self.room = Room::from_stored(&self.room.to_stored()).unwrap();
        self.set_connected("", false);
    }

    fn id(&self, token: &str) -> Id {
        self.room.members.iter().find(|member| member.token == token).unwrap().id
    }

    fn member(&self, token: &str) -> &Member {
        self.room.member(self.id(token)).unwrap()
    }

    fn touch(&mut self, token: &str) {
        self.room.touch(self.id(token), self.now);
    }

    fn act(&mut self, token: &str, action: Action) -> Result<(), Refusal> {
        let mut rng = seeded_rng(self.room.game.into());
        self.room.act(self.id(token), action, self.now, &mut rng)
    }

    fn host(&mut self, token: &str, action: HostAction) -> Result<(), Refusal> {
        self.act(token, Action::Host(action))
    }

    fn deal(&mut self, token: &str) {
        self.act(token, Action::Start { after_game: self.room.game }).unwrap();
    }

    fn wait(&mut self, milliseconds: Time) {
        let end = self.now + milliseconds;
        while self.now < end {
            self.now = end.min(self.now + PACE);
            self.room.tick(self.now, PACE);
        }
    }

    fn table(&self) -> &Table {
        self.room.table.as_ref().unwrap()
    }

    fn seated(&self) -> Vec<&str> {
        self.room.chairs.iter().map(|chair| self.room.name_in(chair)).collect()
    }

    fn host_name(&self) -> &str {
        &self.room.member(self.room.host().unwrap()).unwrap().name
    }

    /// The ask that a bot would make for the mover.
    fn next_ask(&self) -> Action {
        let Ask { target, rank } = Level::Memory.suggest(self.table().record(), 1).unwrap();
        Action::Ask { at: self.room.moment().unwrap(), target, rank }
    }

    /// One ask, by whoever is to move.
    fn advance(&mut self) {
        let before = self.room.moment();
        match self.room.member(self.room.mover().unwrap()).filter(|member| !member.has_stand_in) {
            Some(member) => self.act(&member.token.clone(), self.next_ask()).unwrap(),
            None => self.wait(PACE),
        }
        assert_ne!(self.room.moment(), before);
    }

    fn advance_to(&mut self, token: &str) {
        while self.room.mover() != Some(self.id(token)) {
            self.advance();
        }
    }

    fn finish(&mut self) {
        while self.room.is_playing() {
            self.advance();
        }
    }
}
