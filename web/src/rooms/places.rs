//! What has become of the places that a browser holds, for its home screen. Looking does not enter a room.

use super::Rooms;
use crate::{
    message::{HeldPlace, PlaceNews},
    room::{Room, Time},
};

impl Rooms {
    /// A wrong code and a wrong token get the same answer, so this is no way to guess codes.
    pub(super) fn news_of(&self, HeldPlace { code, token }: &HeldPlace, now: Time) -> PlaceNews {
        if let Some(live) = self.live.get(code) {
            return live.room.news_for(token);
        }
        let Ok(stored) = self.store.room(code) else { return PlaceNews::Quiet };
        let room = stored
            .and_then(|json| Room::from_stored(&json).ok())
            .filter(|room| now <= room.expires());
        room.map_or(PlaceNews::Gone, |room| room.news_for(token))
    }
}
