//! All the rooms, on one thread. It takes whatever has come in, stores what that changed in one
//! transaction, and only then tells anybody. So whatever a player has seen is in the store, and a room needs
//! to be in memory only while it has a socket.

mod admission;
mod live_room;
mod places;
mod publishing;
#[cfg(test)]
mod tests;

use std::{
    collections::{HashMap, HashSet},
    time::{Duration, SystemTime},
};

use live_room::LiveRoom;
pub use live_room::Outbox;
use tokio::sync::{mpsc, oneshot};

use crate::{
    clients::{Allowances, Client},
    codes::Guesses,
    limits,
    message::{Action, HeldPlace, Hello, PlaceNews, Reply, Request, Sign},
    room::Time,
    store::{HighScore, Store},
};

pub const TICK: Duration = Duration::from_millis(100);
const LARGEST_BATCH: usize = 256;
/// The store is swept after so many milliseconds, or so many new rooms.
const SWEEP_EVERY: Time = 60_000;
const SWEEP_AFTER_ROOMS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SocketId(pub u64);

pub enum Command {
    Hello {
        socket: SocketId,
        client: Client,
        hello: Hello,
        outbox: Outbox,
    },
    Request(SocketId, Request),
    Closed(SocketId),
    HighScores(oneshot::Sender<Vec<HighScore>>),
    Places(Vec<HeldPlace>, oneshot::Sender<Vec<PlaceNews>>),
    /// Answered with whether a change can be stored.
    Health(oneshot::Sender<bool>),
    Tick,
    Stop,
}

pub struct Rooms {
    store: Store,
    /// Milliseconds that a bot waits.
    pace: Time,
    /// By code.
    live: HashMap<String, LiveRoom>,
    /// The code of each socket's room.
    room_of: HashMap<SocketId, String>,
    /// The rooms to store and publish.
    changed: HashSet<String>,
    /// Answers that wait for the store, because they may show what has changed.
    answers: Vec<(SocketId, Reply<'static>)>,
    guesses: Guesses,
    new_rooms: Allowances,
    made_since_sweep: usize,
    swept_at: Time,
    is_storing: bool,
}

fn now() -> Time {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as Time
}

impl Rooms {
    pub fn new(store: Store, pace: Time) -> Rooms {
        Rooms {
            store,
            pace,
            live: HashMap::new(),
            room_of: HashMap::new(),
            changed: HashSet::new(),
            answers: Vec::new(),
            guesses: Guesses::new(),
            new_rooms: Allowances::new(limits::NEW_ROOMS_FROM_ONE_CLIENT),
            made_since_sweep: 0,
            swept_at: 0,
            is_storing: true,
        }
    }

    /// Until [`Command::Stop`], when every socket closes.
    pub fn run(mut self, mut commands: mpsc::Receiver<Command>) {
        let (mut batch, mut is_stopping) = (Vec::new(), false);
        while !is_stopping && commands.blocking_recv_many(&mut batch, LARGEST_BATCH) > 0 {
            let now = now();
            for command in batch.drain(..) {
                match command {
                    Command::Hello { socket, client, hello, outbox } => {
                        self.greet(socket, client, hello, outbox, now)
                    }
                    Command::Request(socket, request) => self.serve(socket, request, now),
                    Command::Closed(socket) => self.disconnect(socket, now),
                    Command::HighScores(reply) => {
                        if let Ok(scores) = self.store.high_scores() {
                            reply.send(scores).ok();
                        }
                    }
                    Command::Places(places, reply) => {
                        if let Ok(news) =
                            places.iter().map(|place| self.news_of(place, now)).collect()
                        {
                            reply.send(news).ok();
                        }
                    }
                    Command::Health(reply) => {
                        // The disk may have recovered with nobody playing.
                        self.is_storing = self.is_storing || self.store.try_a_write().is_ok();
                        reply.send(self.is_storing).ok();
                    }
                    Command::Tick => self.tick(now),
                    Command::Stop => is_stopping = true,
                }
            }
            self.store_and_publish(now);
        }
    }

    fn serve(&mut self, socket: SocketId, request: Request, now: Time) {
        let Some(code) = self.room_of.get(&socket) else { return };
        let Some(live) = self.live.get_mut(code) else { return };
        let Some(member) = live.member_at(socket) else { return };
        let has_changed = match request {
            Request::Query(query) => {
                self.answers.push((socket, live.answer(member, &query, now)));
                false
            }
            Request::Sign(Sign::Touch) => live.room.touch(member, now),
            Request::Sign(Sign::Shown { number }) => {
                live.room.note_shown(member, number);
                true
            }
            Request::Act(action) => {
                let is_a_rename = matches!(action, Action::Rename { .. });
                match live.room.act(member, action, now, &mut rand::rng()) {
                    Ok(()) if is_a_rename => self.answers.push((socket, Reply::Renamed)),
                    Ok(()) => {}
                    Err(refusal) => self.answers.push((socket, refusal.reply())),
                }
                true
            }
        };
        if has_changed {
            self.changed.insert(code.clone());
        }
    }

    fn disconnect(&mut self, socket: SocketId, now: Time) {
        if let Some(code) = self.room_of.remove(&socket)
            && let Some(live) = self.live.get_mut(&code)
        {
            live.disconnect(socket, now);
            self.changed.insert(code);
        }
    }

    fn tick(&mut self, now: Time) {
        self.live.retain(|code, live| {
            if live.room.tick(now, self.pace) {
                self.changed.insert(code.clone());
            }
            live.has_sockets() || self.changed.contains(code)
        });
        if self.made_since_sweep >= SWEEP_AFTER_ROOMS || now.abs_diff(self.swept_at) >= SWEEP_EVERY
        {
            self.sweep(now);
        }
    }

    fn sweep(&mut self, now: Time) {
        (self.swept_at, self.made_since_sweep) = (now, 0);
        self.guesses.forget_unused();
        self.new_rooms.forget_unused();
        if let Err(error) =
            self.store.sweep(now, limits::STORED_ROOMS, |code| self.live.contains_key(code))
        {
            tracing::warn!("cannot drop old rooms from the store: {error}");
        }
    }
}
