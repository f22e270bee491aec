//! A new socket's way into a room.

use std::net::IpAddr;

use super::{Hall, Outbox, SocketId, Venue, door};
use crate::{
    limits,
    message::{Action, Hello, HostAction, Reply},
    room::{MemberId, Room, Time},
};

impl Hall {
    pub(super) fn greet(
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
}
