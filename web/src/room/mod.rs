//! One room, as a state machine with no socket and no clock. An event records facts about people. Then
//! [`Room::settle`] works out from the facts who sits where and who is host, and nothing else does.

mod choices;
mod claims;
mod former_places;
mod hosting;
mod member;
mod news;
mod people;
mod play;
mod scores;
mod seats;
mod stored;
mod stored_v1;
#[cfg(test)]
mod tests;
mod view;

use choices::Choices;
use former_places::FormerPlace;
pub use former_places::Loss;
use gofish::{Preset, table::Table};
pub use hosting::TIMER_CHOICES;
use hosting::{GrownUpGame, LONG_ABSENCE};
pub use member::Id;
use member::{ATTENTION, GRACE, Member, SEAT_HELD};
pub use people::Newcomer;
use rand::Rng;
use seats::Chair;

use crate::{message::Action, refusal::Refusal, store::NewScore};

/// Milliseconds since 1970.
pub type Time = u64;

const MINUTE: Time = 60_000;
const HOUR: Time = 60 * MINUTE;
const UNPLAYED_ROOM_LASTS: Time = 2 * HOUR;
const ROOM_LASTS: Time = 72 * HOUR;
/// How often a room that is in use notes the time. To note it at each change would make a mere reconnection
/// wait for the disk.
const RENEW_EVERY: Time = 10 * MINUTE;

#[derive(Debug)]
pub struct Room {
    members: Vec<Member>,
    /// Oldest first.
    former_places: Vec<FormerPlace>,
    /// It numbers people, bots and news.
    next_id: u32,
    /// The maker, or whoever it was handed to.
    owner: Option<Id>,
    is_owner_long_away: bool,
    /// The host while the owner is long away.
    deputy: Option<Id>,
    /// In the order of the seats.
    chairs: Vec<Chair>,
    choices: Choices,
    young_child: bool,
    /// While the room is set for a young child.
    grown_up_game: Option<GrownUpGame>,
    /// 0 for no timer.
    timer_seconds: u16,
    /// How many games have been dealt.
    game: u32,
    /// `None` in the lobby.
    table: Option<Table>,
    last_used: Time,
    turn_began: Time,
    /// A new timer starts afresh for the turn that is on.
    timer_set_at: Time,
    settled_at: Time,
    /// Scores that have yet to be stored.
    new_scores: Vec<NewScore>,
}

/// What it would cost to lose a room. A full store drops the least first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EvictionPriority {
    /// Everyone has left, or one person's game is over.
    Spent = 0,
    OnePerson = 1,
    Friends = 2,
}

impl Room {
    /// An empty room. Whoever joins first owns it.
    pub fn new(now: Time) -> Room {
        Room {
            members: Vec::new(),
            former_places: Vec::new(),
            next_id: 0,
            owner: None,
            is_owner_long_away: false,
            deputy: None,
            chairs: Vec::new(),
            choices: Choices::of(Preset::Classic),
            young_child: false,
            grown_up_game: None,
            timer_seconds: 0,
            game: 0,
            table: None,
            last_used: now,
            turn_began: now,
            timer_set_at: now,
            settled_at: now,
            new_scores: Vec::new(),
        }
    }

    /// Somebody has touched their page. It says whether that changes what anybody is shown.
    pub fn touch(&mut self, id: Id, now: Time) -> bool {
        let is_in_play = self.is_in_play(id);
        let Some(member) = self.member_mut(id) else { return false };
        let was_attentive = member.is_attentive(now);
        (member.touched_at, member.attentive_until) = (now, now + ATTENTION);
        member.has_stand_in &= is_in_play;
        if !was_attentive {
            self.settle(now);
        }
        !was_attentive
    }

    /// To act is to be attentive. Beyond that, a refusal changes nothing.
    pub fn act(
        &mut self,
        id: Id,
        action: Action,
        now: Time,
        rng: &mut impl Rng,
    ) -> Result<(), Refusal> {
        self.touch(id, now);
        if !self.member(id).is_some_and(Member::is_inside) {
            return Err(Refusal::NoSeat);
        }
        match action {
            Action::Ask { at, .. } | Action::Hint { at } if Some(at) != self.moment() => {}
            Action::Ask { target, rank, .. } => self.ask(id, gofish::Ask { target, rank }, now)?,
            Action::Hint { .. } => self.take_hint(id)?,
            Action::Resume => self.dismiss_stand_in(id),
            Action::CallBot { person } => self.call_bot(person, now)?,
            Action::Rename { name } => self.rename(id, &name)?,
            Action::Claim { person } => self.claim(id, person)?,
            Action::AnswerClaim { claimant, is_approved } => {
                self.answer_claim(id, claimant, is_approved, now)?;
            }
            Action::Start { after_game } if after_game != self.game => {}
            Action::Start { .. } => self.start(id, now, rng)?,
            Action::Host(_) if !self.may_host(id) => return Err(Refusal::NotHost),
            Action::Host(action) => self.act_as_host(id, action, now)?,
        }
        self.settle(now);
        Ok(())
    }

    /// `has_socket` tells of each token.
    pub fn see_who_is_connected(&mut self, has_socket: impl Fn(&str) -> bool, now: Time) {
        // The game waited while nobody was there.
        if self.is_deserted() {
            self.turn_began = now;
        }
        for member in &mut self.members {
            member.set_connected(has_socket(&member.token), now);
        }
        self.settle(now);
    }

    /// Does whatever is due, and says whether anything was. A bot waits `pace` before it asks.
    pub fn tick(&mut self, now: Time, pace: Time) -> bool {
        if self.is_deserted() {
            return false;
        }
        let lapses = self.members.iter().flat_map(|member| {
            [
                member.attentive_until,
                member.connected_at + SEAT_HELD,
                member.touched_at + GRACE,
                member.touched_at + LONG_ABSENCE,
            ]
        });
        let mut due = lapses.chain([self.end_of_patience(), self.last_used + RENEW_EVERY]);
        let is_due = due.any(|time| self.settled_at < time && time <= now);
        let has_changed = self.move_a_bot(now, pace) || is_due;
        if has_changed {
            self.settle(now);
        }
        has_changed
    }

    pub fn expires(&self) -> Time {
        self.last_used + RENEW_EVERY + if self.game == 0 { UNPLAYED_ROOM_LASTS } else { ROOM_LASTS }
    }

    pub fn last_used(&self) -> Time {
        self.last_used
    }

    pub fn eviction_priority(&self) -> EvictionPriority {
        match self.members.iter().filter(|member| member.is_inside()).count() {
            0 => EvictionPriority::Spent,
            1 if self.table.as_ref().is_some_and(Table::is_over) => EvictionPriority::Spent,
            1 => EvictionPriority::OnePerson,
            _ => EvictionPriority::Friends,
        }
    }

    /// It follows every change.
    fn settle(&mut self, now: Time) {
        // A room from the store knows these times only roughly, and may have put them in the future.
        for member in &mut self.members {
            member.connected_at = member.connected_at.min(now);
            member.touched_at = member.touched_at.min(now);
        }
        self.forget_those_gone();
        if self.table.is_none() {
            self.chairs = self.chairs_for_the_lobby(now);
        }
        self.drop_void_claims();
        self.keep_names_apart();
        self.choose_host(now);
        self.settled_at = now;
        if now >= self.last_used + RENEW_EVERY {
            self.last_used = now;
        }
    }

    fn is_deserted(&self) -> bool {
        !self.members.iter().any(|member| member.is_inside() && member.is_connected)
    }

    fn new_id(&mut self) -> Id {
        self.next_id += 1;
        Id(self.next_id - 1)
    }

    fn member(&self, id: Id) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    fn member_mut(&mut self, id: Id) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.id == id)
    }
}
