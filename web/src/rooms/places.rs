//! What has become of the places that a browser holds, for its home screen. Looking does not enter a room.

use super::Rooms;
use crate::{
    message::{HeldPlace, PlaceNews},
    refusal::Refusal,
    room::Time,
};

impl Rooms {
    /// A wrong code and a wrong token get the same answer, so this is no way to guess codes.
    pub(super) fn news_of(
        &self,
        HeldPlace { code, token }: &HeldPlace,
        now: Time,
    ) -> Result<PlaceNews, Refusal> {
        if let Some(live) = self.live.get(code) {
            return Ok(live.room.news_for(token));
        }
        match self.load(code, now) {
            Ok(Some(stored)) => Ok(stored.room.news_for(token)),
            Ok(None) | Err(Refusal::DamagedRoom) => Ok(PlaceNews::default()),
            Err(refusal) => Err(refusal),
        }
    }
}
