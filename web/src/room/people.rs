//! People coming, going, and claiming a place that was theirs.

use gofish::table::name;

use super::{
    Id, Room, Time,
    member::{Member, Standing},
};
use crate::{limits, refusal::Refusal};

/// Who somebody new to the room says that they are.
pub enum Newcomer<'a> {
    Named(&'a str),
    /// One who starts a game alone needs no name.
    Nameless,
    /// The member of this name, on another device.
    Claiming(&'a str),
}

pub fn is_same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

impl Room {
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
                let holder = self
                    .called(&name::checked(typed)?)
                    .filter(|it| it.standing != Standing::Removed);
                (String::new(), Standing::AtTheDoor, Some(holder.ok_or(Refusal::NoSuchPerson)?.id))
            }
        };
        self.make_space(claim)?;
        let id = self.new_id();
        self.members.push(Member { claim, ..Member::new(id, token, name, standing) });
        self.touch(id, now);
        Ok(id)
    }

    /// Whose token it is, if they may see the room.
    pub fn admit(&self, token: &str) -> Result<Id, Refusal> {
        let member =
            self.members.iter().find(|member| member.token == token).ok_or(Refusal::Stranger)?;
        match member.standing {
            Standing::Inside | Standing::AtTheDoor => Ok(member.id),
            Standing::Left => Err(Refusal::Left),
            Standing::Removed => Err(Refusal::Removed),
        }
    }

    pub fn leave(&mut self, token: &str, now: Time) {
        if let Ok(id) = self.admit(token) {
            self.send_out(id, Standing::Left);
            self.settle(now);
        }
    }

    /// Someone who left takes their seat back, if a game still holds it.
    pub fn come_back(&mut self, token: &str, now: Time) {
        let has_left =
            |member: &&mut Member| member.token == token && member.standing == Standing::Left;
        if let Some(member) = self.members.iter_mut().find(has_left) {
            member.standing = Standing::Inside;
            member.has_stand_in = false;
            self.settle(now);
        }
    }

    pub(super) fn send_out(&mut self, id: Id, standing: Standing) {
        if let Some(member) = self.member_mut(id) {
            member.standing = standing;
            member.has_stand_in = true;
        }
    }

    pub(super) fn rename(&mut self, id: Id, typed: &str) -> Result<(), Refusal> {
        let name = self.free_name(typed, Some(id))?;
        self.member_mut(id).ok_or(Refusal::NoSuchPerson)?.name = name;
        self.record_score(id);
        Ok(())
    }

    /// `None` withdraws a claim.
    pub(super) fn claim(&mut self, id: Id, holder: Option<Id>) -> Result<(), Refusal> {
        if holder.is_some_and(|holder| !self.may_claim(id, holder)) {
            return Err(Refusal::CannotClaim);
        }
        self.member_mut(id).ok_or(Refusal::NoSuchPerson)?.claim = holder;
        Ok(())
    }

    /// A player has seen one hand, and so may claim no other.
    pub(super) fn may_claim(&self, id: Id, holder: Id) -> bool {
        let is_held = self
            .member(holder)
            .is_some_and(|holder| matches!(holder.standing, Standing::Inside | Standing::Left));
        is_held && id != holder && self.seat_of(id).is_none()
    }

    /// A holder who is at hand answers for themselves. Otherwise any player may.
    pub(super) fn may_answer_claim(&self, id: Id, claimant: &Member, now: Time) -> bool {
        let Some(holder) = claimant.claim.and_then(|holder| self.member(holder)) else {
            return false;
        };
        claimant.is_connected
            && (id == holder.id || !holder.is_at_hand(now) && self.seat_of(id).is_some())
    }

    /// On approval the place answers to the claimant's token, and no longer to its old one.
    pub(super) fn answer_claim(
        &mut self,
        id: Id,
        claimant: Id,
        is_approved: bool,
        now: Time,
    ) -> Result<(), Refusal> {
        let is_open =
            |member: &Member| member.id == claimant && self.may_answer_claim(id, member, now);
        let place = self.members.iter().position(is_open).ok_or(Refusal::NoSuchClaim)?;
        let claim = self.members[place].claim.take();
        if is_approved {
            let Member { token, .. } = self.members.remove(place);
            if let Some(holder) = claim.and_then(|holder| self.member_mut(holder)) {
                holder.token = token;
                holder.standing = Standing::Inside;
                holder.has_stand_in = false;
                holder.is_connected = true;
                let id = holder.id;
                self.touch(id, now);
            }
        }
        Ok(())
    }

    pub(super) fn forget_those_gone(&mut self) {
        let in_a_game = if self.table.is_some() { &self.chairs[..] } else { &[] };
        let removed = self.members.iter().filter(|member| member.standing == Standing::Removed);
        let mut too_many_removed = removed.count().saturating_sub(limits::REMOVED);
        self.members.retain(|member| match member.standing {
            _ if in_a_game.iter().any(|chair| chair.id() == member.id) => true,
            Standing::Left => false,
            Standing::Removed if too_many_removed > 0 => {
                too_many_removed -= 1;
                false
            }
            Standing::Inside | Standing::AtTheDoor | Standing::Removed => true,
        });
    }

    pub(super) fn drop_void_claims(&mut self) {
        for place in 0..self.members.len() {
            let Member { id, claim, standing, .. } = self.members[place];
            let may_stay = matches!(standing, Standing::Inside | Standing::AtTheDoor);
            self.members[place].claim =
                claim.filter(|&holder| may_stay && self.may_claim(id, holder));
        }
        self.members
            .retain(|member| member.standing != Standing::AtTheDoor || member.claim.is_some());
    }

    pub(super) fn called(&self, name: &str) -> Option<&Member> {
        let mut named = self.members.iter().filter(|member| member.standing != Standing::AtTheDoor);
        named.find(|member| is_same_name(member.shown_name(), name))
    }

    fn free_name(&self, typed: &str, asker: Option<Id>) -> Result<String, Refusal> {
        let name = name::checked(typed)?;
        if is_same_name(&name, "you") {
            return Err(Refusal::NameOfTheReader);
        }
        match self.called(&name).filter(|holder| Some(holder.id) != asker) {
            None => Ok(name),
            Some(holder) if holder.standing == Standing::Removed => {
                Err(Refusal::NameOfRemoved(name))
            }
            Some(holder) => Err(Refusal::NameTaken(holder.shown_name().to_owned())),
        }
    }

    /// In a full room, a watcher who is not connected gives way.
    fn make_space(&mut self, claimed: Option<Id>) -> Result<(), Refusal> {
        let counted = || self.members.iter().filter(|member| member.standing != Standing::Removed);
        if counted().count() >= limits::MEMBERS {
            let is_needed =
                |id| self.seat_of(id).is_some() || [self.owner, claimed].contains(&Some(id));
            let spare = counted().find(|member| !member.is_connected && !is_needed(member.id));
            let spare = spare.ok_or(Refusal::RoomFull)?.id;
            self.members.retain(|member| member.id != spare);
        }
        Ok(())
    }
}
