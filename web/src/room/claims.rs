//! The three ways in which a seat goes to another device: a claim, a private link, and taking it back.

use super::{
    Id, Room, Time,
    former_places::{FormerPlace, Loss},
    member::{Member, Standing},
    news::isolated,
};
use crate::{codes, refusal::Refusal};

impl Room {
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
        id != holder && self.seat_of(id).is_none() && self.could_be_approved(holder)
    }

    /// Whether there is anybody to answer a claim to this person's place.
    pub(super) fn could_be_approved(&self, holder: Id) -> bool {
        let is_another_player =
            |it: &Member| it.id != holder && it.is_inside() && self.seat_of(it.id).is_some();
        self.claimable(holder)
            .is_some_and(|it| it.is_connected || self.members.iter().any(is_another_player))
    }

    /// While the holder holds the seat they answer for themselves. After that any player may.
    pub(super) fn may_answer_claim(&self, id: Id, claimant: &Member, now: Time) -> bool {
        let Some(holder) = claimant.claim.and_then(|holder| self.member(holder)) else {
            return false;
        };
        claimant.is_connected
            && (id == holder.id || !holder.holds_their_seat(now) && self.seat_of(id).is_some())
    }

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
        let holder = self.members[place].claim.take().ok_or(Refusal::NoSuchClaim)?;
        if is_approved {
            let token = self.members.remove(place).token;
            self.move_seat(holder, token, Loss::Claimed, now);
        } else if self.members[place].is_inside() {
            self.tell(claimant, &Loss::ClaimRefused.to_string());
        } else {
            self.forget(claimant, Loss::ClaimRefused);
        }
        Ok(())
    }

    pub(super) fn drop_void_claims(&mut self) {
        let claims = self.members.iter().filter_map(|it| Some((it.id, it.standing, it.claim?)));
        for (id, standing, holder) in Vec::from_iter(claims) {
            let is_void = self.claimable(holder).is_none() || self.seat_of(id).is_some();
            match standing {
                Standing::AtTheDoor if is_void => self.forget(id, Loss::ClaimLapsed),
                Standing::AtTheDoor => {}
                Standing::Inside if !is_void => {}
                Standing::Inside | Standing::Left | Standing::Removed => drop(self.claim(id, None)),
            }
        }
    }

    /// A browser can hold one place in a room, so one that has another must give that up.
    pub(super) fn follow_link(
        &mut self,
        token: &str,
        key: &str,
        gives_up_own_place: bool,
        now: Time,
    ) -> Result<(), Refusal> {
        let holder = self.members.iter().find(|it| it.link_key == key && it.is_inside());
        let own = self.members.iter().find(|it| it.token == token);
        let (has_a_place, own) = (own.is_some_and(Member::is_inside), own.map(|it| it.id));
        let Some(holder) = holder.map(|it| it.id).filter(|&holder| Some(holder) != own) else {
            // It has been followed before, or it is their own.
            return if has_a_place { Ok(()) } else { Err(Refusal::DeadLink) };
        };
        if has_a_place && !gives_up_own_place {
            return Err(Refusal::HasAnotherPlace);
        }
        if let Some(own) = own.and_then(|own| self.member_mut(own)) {
            own.token = codes::new_token();
            own.send_out(Standing::Left);
        }
        self.move_seat(holder, token.to_owned(), Loss::Moved, now);
        Ok(())
    }

    pub(super) fn take_back(&mut self, token: &str, now: Time) {
        if let Some(place) = self.former_places.iter().find(|place| place.token == token) {
            self.move_seat(place.member, token.to_owned(), Loss::TakenBack, now);
        }
    }

    /// The place then answers to this token, and no longer to its old one or its old link.
    ///
    /// If the token has held the seat before, no device that has had it since can take it back in turn. So the first
    /// holder has the last word, by whichever way the seat came home.
    fn move_seat(&mut self, id: Id, token: String, mut loss: Loss, now: Time) {
        let holders = self.former_places.iter_mut().filter(|place| place.member == id);
        let mut since = holders.skip_while(|place| place.token != token);
        if since.next().is_some_and(|own| own.loss.can_be_taken_back()) {
            since.for_each(|later| later.loss = Loss::TakenBack);
            loss = Loss::TakenBack;
        }
        self.forget_former_place(&token);
        let Some(member) = self.member_mut(id) else { return };
        let token = std::mem::replace(&mut member.token, token);
        member.link_key = codes::new_token();
        member.standing = Standing::Inside;
        member.has_stand_in = false;
        member.is_connected = true;
        let name = isolated(member.shown_name());
        self.note_former_place(FormerPlace { token, member: id, loss });
        let news = match loss {
            Loss::TakenBack => format!("{name}'s seat is back on the device that had it before."),
            _ => format!("{name}'s seat has moved to another device."),
        };
        self.tell_all_but(id, &news);
        self.touch(id, now);
    }

    fn claimable(&self, holder: Id) -> Option<&Member> {
        self.member(holder).filter(|it| matches!(it.standing, Standing::Inside | Standing::Left))
    }
}
