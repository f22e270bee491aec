//! A room with its open sockets.

use gofish::table::wording::{how_to_play, how_to_score};
use tokio::sync::mpsc;

use super::SocketId;
use crate::{
    link,
    message::{Moment, Query, Reply},
    room::{MemberId, Room, Time},
};

/// To drop it closes the socket, once what it holds has been sent.
pub struct Outbox(pub mpsc::Sender<String>);

impl Outbox {
    /// It never waits. `false` if the socket is closed, or too far behind.
    pub fn send(&self, reply: &Reply<'_>) -> bool {
        self.0.try_send(reply.to_json()).is_ok()
    }
}

pub struct Guest {
    pub socket: SocketId,
    pub member: MemberId,
    pub outbox: Outbox,
    is_welcomed: bool,
    told: Option<Moment>,
}

pub struct Venue {
    pub room: Room,
    /// What the store holds of it. `None` until it is first stored.
    pub stored: Option<String>,
    pub guests: Vec<Guest>,
}

impl Venue {
    pub fn admit(&mut self, socket: SocketId, member: MemberId, outbox: Outbox, now: Time) {
        self.guests.push(Guest { socket, member, outbox, is_welcomed: false, told: None });
        self.room.arrive(member, now);
    }

    pub fn show_out(&mut self, socket: SocketId, now: Time) {
        let Some(place) = self.guests.iter().position(|guest| guest.socket == socket) else {
            return;
        };
        let Guest { member, .. } = self.guests.remove(place);
        if self.guests.iter().all(|guest| guest.member != member) {
            self.room.depart(member, now);
        }
    }

    /// Tells every socket how things stand, and gives those that could not take it.
    pub fn publish(&mut self, code: &str, now: Time) -> Vec<SocketId> {
        let (room, mut lost) = (&self.room, Vec::new());
        for guest in &mut self.guests {
            let token = room.token_of(guest.member).filter(|_| room.is_inside(guest.member));
            let Some(token) = token else {
                guest.outbox.send(&Reply::refused("You are no longer in that room.", true));
                lost.push(guest.socket);
                continue;
            };
            if !std::mem::replace(&mut guest.is_welcomed, true) {
                guest.outbox.send(&Reply::Welcome { code, token });
            }
            if !guest.outbox.send(&room.state(guest.member, guest.told, now)) {
                lost.push(guest.socket);
            }
            guest.told = room.moment();
        }
        lost
    }

    /// Goes back to what is stored, and tells everyone why.
    pub fn undo(&mut self, reason: &str, now: Time) {
        let stored = self.stored.as_deref().and_then(|json| Room::from_stored(json, now).ok());
        self.room = stored.unwrap_or_else(|| Room::new(now));
        self.guests.retain(|guest| {
            let is_known = self.room.is_inside(guest.member);
            guest.outbox.send(&Reply::refused(reason, !is_known));
            is_known
        });
        for guest in &self.guests {
            self.room.arrive(guest.member, now);
        }
    }

    pub fn answer(&self, query: &Query) -> Reply<'static> {
        let rules = self.room.rules();
        match query {
            Query::Ping => Reply::Pong,
            Query::Help => Reply::Help { paragraphs: [how_to_play(rules), how_to_score(rules)] },
            Query::Review => Reply::Review { review: self.room.review() },
            Query::QrCode { link } => Reply::QrCode { rows: link::qr_rows(link) },
        }
    }
}
