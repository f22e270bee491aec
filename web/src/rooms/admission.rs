//! A new socket's way into a room.

use gofish::Level;

use super::{LiveRoom, Outbox, Rooms, SocketId};
use crate::{
    clients::Client,
    codes,
    message::{Action, Entrance, Hello, HostAction},
    refusal::Refusal,
    room::{Newcomer, Room, Time},
};

impl Rooms {
    pub(super) fn greet(
        &mut self,
        socket: SocketId,
        client: Client,
        hello: Hello,
        outbox: Outbox,
        now: Time,
    ) {
        let entered = match hello {
            Hello::Make { name, opponent, young_child } => {
                self.make(client, &name, opponent, young_child, now)
            }
            Hello::Enter { code, token, otherwise } => {
                self.enter(client, &code, token, otherwise, now)
            }
            Hello::Leave { code, token } => {
                // The socket is told that it has left only once that is stored.
                self.find(client, &code, &token, now).map(|(code, room)| {
                    room.leave(&token, now);
                    (code, token)
                })
            }
        };
        match entered {
            Ok((code, token)) => {
                if let Some(live) = self.live.get_mut(&code) {
                    live.connect(socket, token, outbox, now);
                }
                self.room_of.insert(socket, code.clone());
                self.changed.insert(code);
            }
            Err(refusal) => drop(outbox.send(&refusal.last_reply())),
        }
    }

    /// It gives the code and the maker's token.
    fn make(
        &mut self,
        client: Client,
        name: &str,
        opponent: Option<Level>,
        young_child: bool,
        now: Time,
    ) -> Result<(String, String), Refusal> {
        if !self.new_rooms.has_room(client) {
            return Err(Refusal::TooManyRooms);
        }
        let (mut room, token) = (Room::new(now), codes::new_token());
        let maker = match room.join(Newcomer::Named(name), token.clone(), now) {
            Ok(maker) => maker,
            // A game alone needs no name, so a bad one does not keep it from starting.
            Err(refusal) if opponent.is_some() => {
                let maker = room.join(Newcomer::Nameless, token.clone(), now)?;
                if !name.trim().is_empty() {
                    room.tell(maker, &format!("{refusal} You are playing with no name."));
                }
                maker
            }
            Err(refusal) => return Err(refusal),
        };
        room.see_who_is_connected(|_| true, now);
        let mut act = |action| room.act(maker, action, now, &mut rand::rng());
        act(Action::Host(HostAction::SetYoungChild { on: young_child }))?;
        if let Some(level) = opponent {
            act(Action::Host(HostAction::AddBot { level }))?;
            act(Action::Start { after_game: 0 })?;
        }
        let mut code = codes::new_code();
        while self.live.contains_key(&code) || self.stored_room(&code)?.is_some() {
            code = codes::new_code();
        }
        self.live.insert(code.clone(), LiveRoom::new(room, None));
        self.new_rooms.spend(client);
        self.made_since_sweep += 1;
        Ok((code, token))
    }

    /// It gives the code and the token that has a place in the room.
    fn enter(
        &mut self,
        client: Client,
        typed_code: &str,
        token: Option<String>,
        otherwise: Option<Entrance>,
        now: Time,
    ) -> Result<(String, String), Refusal> {
        let token = token.unwrap_or_default();
        let (code, room) = self.find(client, typed_code, &token, now)?;
        let is_usable = codes::is_token(&token) || room.admit(&token) != Err(Refusal::Stranger);
        let token = if is_usable { token } else { codes::new_token() };
        room.enter(&token, otherwise.as_ref(), now)?;
        Ok((code, token))
    }

    /// A token is past guessing, so its holder finds the room however many wrong codes others have tried.
    fn find(
        &mut self,
        client: Client,
        typed_code: &str,
        token: &str,
        now: Time,
    ) -> Result<(String, &mut Room), Refusal> {
        let code = codes::read_code(typed_code).ok_or(Refusal::NotACode)?;
        if !self.live.contains_key(&code)
            && let Some(stored) = self.load(&code, now)?
        {
            self.live.insert(code.clone(), stored);
        }
        let room = self.live.get_mut(&code).map(|live| &mut live.room);
        let is_known =
            room.as_ref().is_some_and(|room| room.admit(token) != Err(Refusal::Stranger));
        if !is_known && !self.guesses.may_try(client) {
            return Err(Refusal::TooManyGuesses);
        }
        if room.is_none() {
            self.guesses.count_wrong(client);
        }
        Ok((code, room.ok_or(Refusal::NoRoom)?))
    }

    /// The room in the store, unless it has expired.
    pub(super) fn load(&self, code: &str, now: Time) -> Result<Option<LiveRoom>, Refusal> {
        let Some(json) = self.stored_room(code)? else { return Ok(None) };
        let room = Room::from_stored(&json).map_err(|error| {
            tracing::warn!("a damaged room stays in the store, unused: {error}");
            Refusal::DamagedRoom
        })?;
        Ok((now <= room.expires()).then(|| LiveRoom::new(room, Some(json))))
    }

    fn stored_room(&self, code: &str) -> Result<Option<String>, Refusal> {
        self.store.room(code).map_err(|error| {
            tracing::error!("cannot read a room: {error}");
            Refusal::DiskFailed
        })
    }
}
