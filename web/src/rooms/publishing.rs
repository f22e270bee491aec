//! Storing what has changed, and then telling the sockets.

use std::collections::HashSet;

use rusqlite::ErrorCode;

use super::Rooms;
use crate::{
    message::Reply,
    refusal::Refusal,
    room::Time,
    store::{Change, RoomRow},
};

impl Rooms {
    pub(super) fn store_and_publish(&mut self, now: Time) {
        let changed = std::mem::take(&mut self.changed);
        self.store_or_undo(&changed, now);
        let mut closing = Vec::new();
        for code in &changed {
            if let Some(live) = self.live.get_mut(code) {
                closing.extend(live.publish(code, now));
            }
        }
        for (socket, reply) in std::mem::take(&mut self.answers) {
            let live = self.room_of.get(&socket).and_then(|code| self.live.get(code));
            if !live.is_some_and(|live| live.send(socket, &reply)) {
                closing.push(socket);
            }
        }
        for socket in closing {
            self.disconnect(socket, now);
        }
    }

    fn store_or_undo(&mut self, changed: &HashSet<String>, now: Time) {
        let (mut rows, mut scores) = (Vec::new(), Vec::new());
        for code in changed {
            let Some(live) = self.live.get_mut(code) else { continue };
            scores.append(&mut live.room.take_new_scores());
            let row = RoomRow::of(code, &live.room);
            if live.stored.as_ref() != Some(&row.json) {
                rows.push(row);
            }
        }
        if rows.is_empty() {
            return;
        }
        let outcome = self
            .store
            .commit(rows.iter().map(Change::Room).chain(scores.iter().map(Change::Score)));
        let failure = outcome.err().map(|error| {
            if self.is_storing {
                tracing::error!("cannot store a change: {error}");
            }
            let is_full = error.sqlite_error_code() == Some(ErrorCode::DiskFull);
            if is_full { Refusal::DiskFull } else { Refusal::DiskFailed }
        });
        self.is_storing = failure.is_none();
        if failure.is_some() {
            // These may tell of the end of a game, or of a new name, that is now undone.
            self.answers
                .retain(|(_, reply)| !matches!(reply, Reply::Review { .. } | Reply::Renamed));
        }
        for row in rows {
            let Some(live) = self.live.get_mut(row.code) else { continue };
            match &failure {
                None => live.stored = Some(row.json),
                Some(why) => live.undo(why, now),
            }
            if live.stored.is_none() {
                self.live.remove(row.code);
            }
        }
    }
}
