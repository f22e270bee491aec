//! A room with its open sockets. A socket holds only a token, and the room says each time whose that is.

use tokio::sync::mpsc;

use super::SocketId;
use crate::{
    limits, link,
    message::{Moment, Query, Reply},
    refusal::Refusal,
    room::{Id, Room, Time},
};

/// To drop it closes the socket, once what it holds has been sent.
pub struct Outbox(pub mpsc::Sender<String>);

impl Outbox {
    /// It never waits. `false` if the socket is closed, or too far behind.
    pub fn send(&self, reply: &Reply<'_>) -> bool {
        self.0.try_send(reply.to_json()).is_ok()
    }
}

struct Socket {
    id: SocketId,
    token: String,
    outbox: Outbox,
    is_welcomed: bool,
    told: Option<Moment>,
}

pub struct LiveRoom {
    pub room: Room,
    /// What the store holds of it. `None` until it is first stored.
    pub stored: Option<String>,
    /// Oldest first.
    sockets: Vec<Socket>,
}

impl LiveRoom {
    pub fn new(room: Room, stored: Option<String>) -> LiveRoom {
        LiveRoom { room, stored, sockets: Vec::new() }
    }

    pub fn has_sockets(&self) -> bool {
        !self.sockets.is_empty()
    }

    pub fn member_at(&self, id: SocketId) -> Option<Id> {
        self.room.admit(&self.socket(id)?.token).ok()
    }

    /// A connection that died unnoticed looks like an open tab, so the newest replaces the oldest.
    pub fn connect(&mut self, id: SocketId, token: String, outbox: Outbox, now: Time) {
        let same_token =
            self.sockets.iter().enumerate().filter(|(_, socket)| socket.token == token);
        if let Some((oldest, _)) = same_token.rev().nth(limits::SOCKETS_A_MEMBER - 1) {
            self.sockets.remove(oldest).outbox.send(&Refusal::Replaced.last_reply());
        }
        self.sockets.push(Socket { id, token, outbox, is_welcomed: false, told: None });
        self.report_sockets(now);
    }

    pub fn disconnect(&mut self, id: SocketId, now: Time) {
        self.sockets.retain(|socket| socket.id != id);
        self.report_sockets(now);
    }

    /// `false` if the socket could not take it.
    pub fn send(&self, id: SocketId, reply: &Reply<'_>) -> bool {
        self.socket(id).is_some_and(|socket| socket.outbox.send(reply))
    }

    /// Tells every socket how things stand, and gives those that must close.
    pub fn publish(&mut self, code: &str, now: Time) -> Vec<SocketId> {
        let mut closing = Vec::new();
        for socket in &mut self.sockets {
            let member = match self.room.admit(&socket.token) {
                Ok(member) => member,
                Err(refusal) => {
                    socket.outbox.send(&refusal.last_reply());
                    closing.push(socket.id);
                    continue;
                }
            };
            if !socket.is_welcomed {
                socket.outbox.send(&Reply::Welcome { code, token: &socket.token });
                socket.is_welcomed = true;
            }
            let state = self.room.state(member, socket.told, now);
            if matches!(state, Reply::State { .. }) {
                socket.told = self.room.moment();
            }
            if !socket.outbox.send(&state) {
                closing.push(socket.id);
            }
        }
        closing
    }

    /// Goes back to what is stored, and tells everyone why.
    pub fn undo(&mut self, why: &Refusal, now: Time) {
        let stored = self.stored.as_deref().and_then(|json| Room::from_stored(json).ok());
        self.room = stored.unwrap_or_else(|| Room::new(now));
        self.sockets.retain(|socket| {
            let may_stay = self.room.admit(&socket.token).is_ok();
            socket.outbox.send(&if may_stay { why.reply() } else { why.last_reply() });
            may_stay
        });
        self.report_sockets(now);
    }

    pub fn answer(&self, member: Id, query: &Query, now: Time) -> Reply<'static> {
        match query {
            Query::Ping => Reply::Pong,
            Query::Help => Reply::Help { help: Box::new(self.room.help(member, now)) },
            Query::Review => Reply::Review { review: self.room.review(member) },
            Query::QrCode { link } => Reply::QrCode { rows: link::qr_rows(link) },
        }
    }

    fn socket(&self, id: SocketId) -> Option<&Socket> {
        self.sockets.iter().find(|socket| socket.id == id)
    }

    fn report_sockets(&mut self, now: Time) {
        self.room.see_who_is_connected(
            |token| self.sockets.iter().any(|socket| socket.token == token),
            now,
        );
    }
}
