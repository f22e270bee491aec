//! All the rooms, on one thread. It takes whatever has come in, stores what that changed in one
//! transaction, and only then tells anybody. So whatever a player has seen is in the store.

mod door;
mod venue;

use std::{
    collections::{HashMap, HashSet},
    net::IpAddr,
    time::{Duration, SystemTime},
};

use door::Guesses;
use rusqlite::ErrorCode;
use tokio::sync::{mpsc, oneshot};
pub use venue::Outbox;
use venue::Venue;

use crate::{
    limits,
    message::{Action, Hello, HostAction, Reply, Request},
    room::{MemberId, Refusal, Room, Time},
    store::{Change, HighScore, Store},
};

pub const TICK: Duration = Duration::from_millis(100);
const LARGEST_BATCH: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SocketId(pub u64);

pub enum Errand {
    Hello {
        socket: SocketId,
        address: IpAddr,
        hello: Hello,
        outbox: Outbox,
    },
    Request(SocketId, Request),
    Closed(SocketId),
    HighScores(oneshot::Sender<Vec<HighScore>>),
    /// Answered with whether the last change could be stored.
    Health(oneshot::Sender<bool>),
    Tick,
    Stop,
}

pub struct Hall {
    store: Store,
    /// Milliseconds that a bot waits.
    pace: Time,
    venues: HashMap<String, Venue>,
    /// The code of each socket's room.
    whereabouts: HashMap<SocketId, String>,
    /// The rooms to store and publish.
    changed: HashSet<String>,
    expired: Vec<String>,
    /// Answers that wait for the store, because they may show what has changed.
    answers: Vec<(SocketId, Reply<'static>)>,
    guesses: Guesses,
    is_storing: bool,
}

fn now() -> Time {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as Time
}

impl Hall {
    pub fn open(store: Store, pace: Time) -> anyhow::Result<Hall> {
        let mut venues = HashMap::new();
        for (code, json) in store.rooms()? {
            match Room::from_stored(&json, now()) {
                Ok(room) => drop(
                    venues.insert(code, Venue { room, stored: Some(json), guests: Vec::new() }),
                ),
                Err(error) => tracing::warn!("a damaged room stays in the store, unused: {error}"),
            }
        }
        tracing::info!(rooms = venues.len(), "opened the store");
        Ok(Hall {
            store,
            pace,
            venues,
            whereabouts: HashMap::new(),
            changed: HashSet::new(),
            expired: Vec::new(),
            answers: Vec::new(),
            guesses: Guesses::new(),
            is_storing: true,
        })
    }

    /// Until [`Errand::Stop`], when every socket closes.
    pub fn run(mut self, mut errands: mpsc::Receiver<Errand>) {
        let (mut batch, mut is_stopping) = (Vec::new(), false);
        while !is_stopping && errands.blocking_recv_many(&mut batch, LARGEST_BATCH) > 0 {
            let now = now();
            for errand in batch.drain(..) {
                match errand {
                    Errand::Hello { socket, address, hello, outbox } => {
                        self.greet(socket, address, hello, outbox, now);
                    }
                    Errand::Request(socket, request) => self.serve(socket, request, now),
                    Errand::Closed(socket) => self.show_out(socket, now),
                    Errand::HighScores(reply) => {
                        if let Ok(scores) = self.store.high_scores() {
                            reply.send(scores).ok();
                        }
                    }
                    Errand::Health(reply) => drop(reply.send(self.is_storing)),
                    Errand::Tick => self.tick(now),
                    Errand::Stop => is_stopping = true,
                }
            }
            self.store_and_publish(now);
        }
    }

    fn greet(
        &mut self,
        socket: SocketId,
        address: IpAddr,
        hello: Hello,
        outbox: Outbox,
        now: Time,
    ) {
        let entered = match hello {
            Hello::Create { name, opponent, young_child } => {
                self.create(&name, opponent, young_child, now)
            }
            Hello::Join { code, name, token } => {
                self.join(door::tidy_code(&code), &name, token.as_deref(), address, now)
            }
        };
        match entered {
            Ok((code, member)) => {
                if let Some(venue) = self.venues.get_mut(&code) {
                    venue.admit(socket, member, outbox, now);
                }
                self.whereabouts.insert(socket, code.clone());
                self.changed.insert(code);
            }
            Err(reason) => drop(outbox.send(&Reply::refused(reason, true))),
        }
    }

    fn create(
        &mut self,
        name: &str,
        opponent: Option<gofish::Level>,
        young_child: bool,
        now: Time,
    ) -> anyhow::Result<(String, MemberId)> {
        anyhow::ensure!(
            self.venues.len() < limits::ROOMS,
            "This server has no room left. Try later."
        );
        let mut room = Room::new(now);
        let host = room.join(name, door::new_token(), now)?;
        let mut act = |action| room.act(host, Action::Host(action), now, &mut rand::rng());
        act(HostAction::SetYoungChild { on: young_child })?;
        if let Some(level) = opponent {
            act(HostAction::AddBot { level })?;
            act(HostAction::Start { after_game: 0 })?;
        }
        let mut code = door::new_code();
        while self.venues.contains_key(&code) {
            code = door::new_code();
        }
        self.venues.insert(code.clone(), Venue { room, stored: None, guests: Vec::new() });
        tracing::debug!(rooms = self.venues.len(), "made a room");
        Ok((code, host))
    }

    /// A token is past guessing, so its holder gets in however many wrong codes others have tried.
    fn join(
        &mut self,
        code: String,
        name: &str,
        token: Option<&str>,
        address: IpAddr,
        now: Time,
    ) -> anyhow::Result<(String, MemberId)> {
        let venue = self.venues.get_mut(&code);
        if let Some(venue) = &venue
            && let Some(member) = token.and_then(|token| venue.room.member_with(token))
        {
            let open = venue.guests.iter().filter(|guest| guest.member == member).count();
            anyhow::ensure!(open < limits::SOCKETS_A_MEMBER, "This game is open in too many tabs.");
            return Ok((code, member));
        }
        anyhow::ensure!(self.guesses.may_try(address), "Too many wrong codes. Wait a minute.");
        let Some(venue) = venue else {
            self.guesses.count_wrong(address);
            anyhow::bail!("No room has that code. It may have expired.");
        };
        Ok((code, venue.room.join(name, door::new_token(), now)?))
    }

    fn serve(&mut self, socket: SocketId, request: Request, now: Time) {
        let Some(code) = self.whereabouts.get(&socket) else { return };
        let Some(venue) = self.venues.get_mut(code) else { return };
        let Some(guest) = venue.guests.iter().find(|guest| guest.socket == socket) else { return };
        let outcome: Result<(), Refusal> = match request {
            Request::Query(query) => return self.answers.push((socket, venue.answer(&query))),
            Request::Act(action) => venue.room.act(guest.member, action, now, &mut rand::rng()),
        };
        match outcome {
            Ok(()) => drop(self.changed.insert(code.clone())),
            Err(refusal) => self.answers.push((socket, Reply::refused(refusal, false))),
        }
    }

    fn show_out(&mut self, socket: SocketId, now: Time) {
        if let Some(code) = self.whereabouts.remove(&socket)
            && let Some(venue) = self.venues.get_mut(&code)
        {
            venue.show_out(socket, now);
            self.changed.insert(code);
        }
    }

    fn tick(&mut self, now: Time) {
        self.venues.retain(|code, venue| {
            if venue.room.tick(now, self.pace) {
                self.changed.insert(code.clone());
            }
            let has_expired = venue.guests.is_empty() && venue.room.has_expired(now);
            self.expired.extend(has_expired.then(|| code.clone()));
            !has_expired
        });
    }

    fn store_and_publish(&mut self, now: Time) {
        let changed = std::mem::take(&mut self.changed);
        let mut rewritten = Vec::new();
        let mut scores = Vec::new();
        for code in &changed {
            let Some(venue) = self.venues.get_mut(code) else { continue };
            let json = venue.room.to_stored();
            scores.append(&mut venue.room.take_new_scores());
            if venue.stored.as_ref() != Some(&json) {
                rewritten.push((code, json));
            }
        }
        let expired = std::mem::take(&mut self.expired);
        if !(rewritten.is_empty() && expired.is_empty()) {
            let rooms = rewritten.iter().map(|(code, json)| Change::Room { code, json });
            let gone = expired.iter().map(|code| Change::Expired { code });
            let outcome =
                self.store.commit(rooms.chain(gone).chain(scores.iter().map(Change::Score)));
            self.settle(rewritten, outcome, now);
        }
        let mut lost = Vec::new();
        for code in &changed {
            lost.extend(
                self.venues.get_mut(code).map(|venue| venue.publish(code, now)).unwrap_or_default(),
            );
        }
        for (socket, reply) in std::mem::take(&mut self.answers) {
            let venue = self.whereabouts.get(&socket).and_then(|code| self.venues.get(code));
            let guest =
                venue.and_then(|venue| venue.guests.iter().find(|guest| guest.socket == socket));
            lost.extend(guest.filter(|guest| !guest.outbox.send(&reply)).map(|_| socket));
        }
        for socket in lost {
            self.show_out(socket, now);
        }
    }

    fn settle(
        &mut self,
        rewritten: Vec<(&String, String)>,
        outcome: rusqlite::Result<()>,
        now: Time,
    ) {
        let was_storing = std::mem::replace(&mut self.is_storing, outcome.is_ok());
        let failure = outcome.err().map(|error| {
            if was_storing {
                tracing::error!("cannot store a change: {error}");
            }
            // A review among them might show the end of a game that is now undone.
            self.answers.clear();
            let is_full = error.sqlite_error_code() == Some(ErrorCode::DiskFull);
            let cause =
                if is_full { "disk is full" } else { "disk cannot be written, and may be full" };
            format!("The server's {cause}. The last change was undone; nothing before it is lost.")
        });
        for (code, json) in rewritten {
            let Some(venue) = self.venues.get_mut(code) else { continue };
            match &failure {
                None => venue.stored = Some(json),
                Some(reason) => venue.undo(reason, now),
            }
            if venue.stored.is_none() {
                self.venues.remove(code);
            }
        }
    }
}
