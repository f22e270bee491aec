//! Tokens that no longer have a place in the room, and why. Their browsers are told the real reason, and one
//! whose seat went to another device can take it back.

use super::{Id, Room, member::Standing};
use crate::limits;

#[derive(Debug)]
pub struct FormerPlace {
    pub token: String,
    /// Whose token it was.
    pub member: Id,
    pub loss: Loss,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Loss {
    #[error("Someone asked for your seat from another device, and was given it.")]
    Claimed,
    #[error("Your private link has moved your seat to another device.")]
    Moved,
    #[error("Your seat is back on a device that had it before this one.")]
    TakenBack,
    #[error("Your seat went to another device, and its player is no longer in the room.")]
    SeatGone,
    #[error("Your request for that seat was refused.")]
    ClaimRefused,
    #[error("The seat that you asked for is no longer in the room.")]
    ClaimLapsed,
    #[error("You left this room. You can join it again.")]
    Left,
    #[error("The host has let you back in.")]
    LetBackIn,
    #[error("The room filled up while you were away, and someone else got your place.")]
    CrowdedOut,
}

impl Loss {
    pub fn can_be_taken_back(self) -> bool {
        matches!(self, Loss::Claimed | Loss::Moved)
    }
}

impl Room {
    pub(super) fn loss_of(&self, token: &str) -> Option<Loss> {
        let &FormerPlace { member, loss, .. } =
            self.former_places.iter().find(|place| place.token == token)?;
        let is_gone = self.member(member).is_none_or(|it| it.standing == Standing::Removed);
        Some(if loss.can_be_taken_back() && is_gone { Loss::SeatGone } else { loss })
    }

    /// Takes them out of the room for good.
    pub(super) fn forget(&mut self, id: Id, loss: Loss) {
        if let Some(place) = self.members.iter().position(|member| member.id == id) {
            let token = self.members.remove(place).token;
            self.note_former_place(FormerPlace { token, member: id, loss });
        }
    }

    /// However often a seat moves, its first holder is remembered.
    pub(super) fn note_former_place(&mut self, place: FormerPlace) {
        self.former_places.push(place);
        if self.former_places.len() > limits::FORMER_PLACES {
            let places = &self.former_places;
            let is_first_holder = |index: usize| {
                let member = places[index].member;
                let first = places.iter().position(|place| place.member == member);
                first == Some(index) && self.member(member).is_some()
            };
            let oldest = (0..places.len()).find(|&index| !is_first_holder(index));
            self.former_places.remove(oldest.unwrap_or(0));
        }
    }

    /// The token is about to have a place again.
    pub(super) fn forget_former_place(&mut self, token: &str) {
        self.former_places.retain(|place| place.token != token);
    }
}
