//! Storing what has changed, and then telling the sockets.

use rusqlite::ErrorCode;

use super::Hall;
use crate::{room::Time, store::Change};

impl Hall {
    pub(super) fn store_and_publish(&mut self, now: Time) {
        let changed = std::mem::take(&mut self.changed);
        let mut rewritten = Vec::new();
        let mut scores = Vec::new();
        for code in &changed {
            let Some(venue) = self.venues.get_mut(code) else { continue };
            let json = venue.room.to_stored();
            scores.append(&mut venue.room.take_new_scores());
            if venue.stored.as_ref() != Some(&json) {
                rewritten.push((code, json));
            }
        }
        let expired = std::mem::take(&mut self.expired);
        if !(rewritten.is_empty() && expired.is_empty()) {
            let rooms = rewritten.iter().map(|(code, json)| Change::Room { code, json });
            let gone = expired.iter().map(|code| Change::Expired { code });
            let outcome =
                self.store.commit(rooms.chain(gone).chain(scores.iter().map(Change::Score)));
            self.settle(rewritten, outcome, now);
        }
        let mut lost = Vec::new();
        for code in &changed {
            lost.extend(
                self.venues.get_mut(code).map(|venue| venue.publish(code, now)).unwrap_or_default(),
            );
        }
        for (socket, reply) in std::mem::take(&mut self.answers) {
            let venue = self.whereabouts.get(&socket).and_then(|code| self.venues.get(code));
            let guest =
                venue.and_then(|venue| venue.guests.iter().find(|guest| guest.socket == socket));
            lost.extend(guest.filter(|guest| !guest.outbox.send(&reply)).map(|_| socket));
        }
        for socket in lost {
            self.show_out(socket, now);
        }
    }

    fn settle(
        &mut self,
        rewritten: Vec<(&String, String)>,
        outcome: rusqlite::Result<()>,
        now: Time,
    ) {
        let was_storing = std::mem::replace(&mut self.is_storing, outcome.is_ok());
        let failure = outcome.err().map(|error| {
            if was_storing {
                tracing::error!("cannot store a change: {error}");
            }
            // A review among them might show the end of a game that is now undone.
            self.answers.clear();
            let is_full = error.sqlite_error_code() == Some(ErrorCode::DiskFull);
            let cause =
                if is_full { "disk is full" } else { "disk cannot be written, and may be full" };
            format!("The server's {cause}. The last change was undone; nothing before it is lost.")
        });
        for (code, json) in rewritten {
            let Some(venue) = self.venues.get_mut(code) else { continue };
            match &failure {
                None => venue.stored = Some(json),
                Some(reason) => venue.undo(reason, now),
            }
            if venue.stored.is_none() {
                self.venues.remove(code);
            }
        }
    }
}
