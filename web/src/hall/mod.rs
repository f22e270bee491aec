//! All the rooms, on one thread. It takes whatever has come in, stores what that changed in one
//! transaction, and only then tells anybody. So whatever a player has seen is in the store.

mod admission;
mod door;
mod publishing;
#[cfg(test)]
mod tests;
mod venue;

use std::{
    collections::{HashMap, HashSet},
    net::IpAddr,
    time::{Duration, SystemTime},
};

use door::Guesses;
use tokio::sync::{mpsc, oneshot};
pub use venue::Outbox;
use venue::Venue;

use crate::{
    message::{Hello, Reply, Request},
    room::{Refusal, Room, Time},
    store::{HighScore, Store},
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
    /// Answered with whether a change can be stored.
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
                    Errand::Health(reply) => {
                        // The disk may have recovered with nobody playing.
                        self.is_storing = self.is_storing || self.store.try_a_write().is_ok();
                        reply.send(self.is_storing).ok();
                    }
                    Errand::Tick => self.tick(now),
                    Errand::Stop => is_stopping = true,
                }
            }
            self.store_and_publish(now);
        }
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
}
