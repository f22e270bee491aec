//! People coming and going, and their names.

use gofish::table::name;

use super::{
    Id, Room, Time,
    former_places::Loss,
    member::{Member, Standing},
    news::isolated,
};
use crate::{limits, message::Entrance, refusal::Refusal};

/// Who somebody new to the room says that they are.
pub enum Newcomer<'a> {
    Named(&'a str),
    /// One who starts a game alone needs no name.
    Nameless,
    /// The member of this name, on another device.
    Claiming(&'a str),
}

impl Room {
    /// Afterwards the token has a place. To enter twice is to enter once, so a page may repeat it.
    pub fn enter(
        &mut self,
        token: &str,
        entrance: Option<&Entrance>,
        now: Time,
    ) -> Result<(), Refusal> {
        match (self.admit(token), entrance) {
            (Err(Refusal::Removed), _) => return Err(Refusal::Removed),
            (_, Some(Entrance::Link { key, gives_up_own_place })) => {
                self.follow_link(token, key, *gives_up_own_place, now)?;
            }
            (Ok(_), _) => {}
            (Err(Refusal::Left), Some(_)) => self.come_back(token),
            (Err(Refusal::PlaceLost(loss)), Some(Entrance::TakeBack))
                if loss.can_be_taken_back() =>
            {
                self.take_back(token, now);
            }
            (Err(_), Some(Entrance::Join { name })) => {
                self.join(Newcomer::Named(name), token.to_owned(), now)?;
            }
            (Err(_), Some(Entrance::Claim { name })) => {
                self.join(Newcomer::Claiming(name), token.to_owned(), now)?;
            }
            (Err(refusal), None | Some(Entrance::ComeBack | Entrance::TakeBack)) => {
                return Err(refusal);
            }
        }
        self.settle(now);
        Ok(())
    }

    pub fn join(
        &mut self,
        newcomer: Newcomer<'_>,
        token: String,
        now: Time,
    ) -> Result<Id, Refusal> {
        let (name, standing, claim) = match newcomer {
            Newcomer::Named(typed) => (self.free_name(typed, None)?, Standing::Inside, None),
            Newcomer::Nameless => (String::new(), Standing::Inside, None),
            Newcomer::Claiming(typed) => {
                let holder = self.called(&name::checked(typed)?).ok_or(Refusal::NoSuchPerson)?.id;
                if !self.could_be_approved(holder) {
                    return Err(Refusal::CannotClaim);
                }
                (String::new(), Standing::AtTheDoor, Some(holder))
            }
        };
        self.make_space(claim)?;
        self.forget_former_place(&token);
        let id = self.new_id();
        if self.table.is_some() && standing == Standing::Inside {
            self.tell_all_but(id, &format!("{} has come to watch.", isolated(&name)));
        }
        self.members.push(Member { claim, ..Member::new(id, token, name, standing, now) });
        self.touch(id, now);
        Ok(id)
    }

    /// Whose token it is, if they may see the room.
    pub fn admit(&self, token: &str) -> Result<Id, Refusal> {
        let Some(member) = self.members.iter().find(|member| member.token == token) else {
            return Err(self.loss_of(token).map_or(Refusal::Stranger, Refusal::PlaceLost));
        };
        match member.standing {
            Standing::Inside | Standing::AtTheDoor => Ok(member.id),
            Standing::Left => Err(Refusal::Left),
            Standing::Removed => Err(Refusal::Removed),
        }
    }

    /// Someone at the door only withdraws their claim.
    pub fn leave(&mut self, token: &str, now: Time) {
        self.members.retain(|it| it.token != token || it.standing != Standing::AtTheDoor);
        if let Some(member) = self.admit(token).ok().and_then(|id| self.member_mut(id)) {
            member.send_out(Standing::Left);
        }
        self.settle(now);
    }

    /// Someone who left takes their seat again, while a game still holds it.
    fn come_back(&mut self, token: &str) {
        if let Some(member) = self.members.iter_mut().find(|member| member.token == token) {
            member.standing = Standing::Inside;
            member.has_stand_in = false;
        }
    }

    pub(super) fn rename(&mut self, id: Id, typed: &str) -> Result<(), Refusal> {
        let name = self.free_name(typed, Some(id))?;
        self.member_mut(id).ok_or(Refusal::NoSuchPerson)?.name = name;
        self.record_score(id);
        Ok(())
    }

    pub(super) fn forget_those_gone(&mut self) {
        let not_in_a_game = |standing| {
            let members = self.members.iter().filter(|it| it.standing == standing);
            Vec::from_iter(members.map(|it| it.id).filter(|&id| !self.is_dealt_in(id)))
        };
        let (left, removed) = (not_in_a_game(Standing::Left), not_in_a_game(Standing::Removed));
        let too_long_ago = &removed[..removed.len().saturating_sub(limits::REMOVED)];
        self.members.retain(|member| !too_long_ago.contains(&member.id));
        for id in left {
            self.forget(id, Loss::Left);
        }
    }

    pub(super) fn called(&self, name: &str) -> Option<&Member> {
        let mut named = self.members.iter().filter(|member| member.standing != Standing::AtTheDoor);
        named.find(|member| name::is_same(member.shown_name(), name))
    }

    fn free_name(&self, typed: &str, asker: Option<Id>) -> Result<String, Refusal> {
        let name = name::checked(typed)?;
        if name::is_same(&name, "you") {
            return Err(Refusal::NameOfTheReader);
        }
        let Some(holder) = self.called(&name).filter(|holder| Some(holder.id) != asker) else {
            return Ok(name);
        };
        let holders_name = holder.shown_name().to_owned();
        Err(if holder.standing == Standing::Removed {
            Refusal::NameOfRemoved(name)
        } else if asker.is_some() || self.could_be_approved(holder.id) {
            Refusal::NameTaken(holders_name)
        } else {
            Refusal::NameOfTheOnlyPlayer(holders_name)
        })
    }

    /// In a full room, a watcher who is not connected gives way.
    fn make_space(&mut self, claimed: Option<Id>) -> Result<(), Refusal> {
        let counted = || self.members.iter().filter(|member| member.standing != Standing::Removed);
        if counted().count() >= limits::MEMBERS {
            let is_needed =
                |id| self.seat_of(id).is_some() || [self.owner, claimed].contains(&Some(id));
            let spare = counted().find(|member| !member.is_connected && !is_needed(member.id));
            self.forget(spare.ok_or(Refusal::RoomFull)?.id, Loss::CrowdedOut);
        }
        Ok(())
    }
}
