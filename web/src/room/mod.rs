//! One room: its people, its seats and its game. It has no socket and no clock; the time is passed in.

mod hosting;
mod members;
mod stored;
#[cfg(test)]
mod tests;
mod view;

use gofish::{
    Ask, Level, Rules, Seat,
    table::{Entry, MoveError, SeatingError, Table},
};
pub use hosting::TIMER_CHOICES;
use rand::Rng;

use crate::message::{Action, Moment};

/// Milliseconds since 1970.
pub type Time = u64;

/// A reload or a short sleep does not cost the host the room.
const HOST_GRACE: Time = 15_000;
const HOUR: Time = 3_600_000;
const UNPLAYED_ROOM_LASTS: Time = 2 * HOUR;
const ROOM_LASTS: Time = 72 * HOUR;
const STAND_IN: Level = Level::Memory;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemberId(u32);

#[derive(Debug)]
struct Member {
    id: MemberId,
    /// The secret that proves who they are.
    token: String,
    name: String,
    /// They chose to go, and keep their seat only until this game is over.
    has_left: bool,
    /// A bot is playing their seat.
    has_stand_in: bool,
    /// One has in this game, so their score is not all their own.
    had_stand_in: bool,
    /// `None` while they are connected.
    away_since: Option<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Chair {
    Person(MemberId),
    Bot(Level),
}

#[derive(Debug)]
pub struct Room {
    members: Vec<Member>,
    next_member: u32,
    host: MemberId,
    /// In the order of the seats.
    chairs: Vec<Chair>,
    /// For as many players as there are chairs, but at least two.
    rules: Rules,
    young_child: bool,
    /// 0 for no timer.
    timer_seconds: u16,
    /// How many games have been dealt.
    game: u32,
    /// `None` in the lobby.
    table: Option<Table>,
    last_used: Time,
    turn_began: Time,
    /// Scores that have yet to be stored.
    new_scores: Vec<Entry>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("Only the host can do that.")]
    NotHost,
    #[error("You are watching, and have no seat.")]
    NoSeat,
    #[error("That has to wait until the game is over.")]
    GameOn,
    #[error("This room is full.")]
    RoomFull,
    #[error("All six seats are taken.")]
    SeatsFull,
    #[error("A game needs two players. Invite a friend, or add a bot.")]
    TooFew,
    #[error("A bot can stand in only for someone who is away.")]
    NotAway,
    #[error("That is not one of the choices.")]
    NoSuchChoice,
    #[error("The game cannot start: {0}.")]
    Seating(#[from] SeatingError),
    #[error("You cannot do that: {0}.")]
    Move(#[from] MoveError),
}

impl Room {
    /// An empty room. Whoever joins first is its host.
    pub fn new(now: Time) -> Room {
        Room {
            members: Vec::new(),
            next_member: 0,
            host: MemberId(0),
            chairs: Vec::new(),
            rules: Rules::CLASSIC,
            young_child: false,
            timer_seconds: 0,
            game: 0,
            table: None,
            last_used: now,
            turn_began: now,
            new_scores: Vec::new(),
        }
    }

    /// A refusal changes nothing.
    pub fn act(
        &mut self,
        id: MemberId,
        action: Action,
        now: Time,
        rng: &mut impl Rng,
    ) -> Result<(), Refusal> {
        match action {
            Action::Ask { at, .. } | Action::Hint { at } if Some(at) != self.moment() => {
                return Ok(());
            }
            Action::Ask { target, rank, .. } => {
                let (seat, table) = self.seat_and_table(id)?;
                table.ask(seat, Ask { target, rank })?;
                self.take_seat_back(id, now);
                self.after_move(now);
            }
            Action::Hint { .. } => {
                let (seat, table) = self.seat_and_table(id)?;
                table.take_hint(seat)?;
            }
            Action::Rename { name } => self.rename(id, &name)?,
            Action::Resume => self.take_seat_back(id, now),
            Action::Leave => self.leave(id, now),
            Action::Host(_) if id != self.host => return Err(Refusal::NotHost),
            Action::Host(action) => self.act_as_host(action, now, rng)?,
        }
        self.last_used = now;
        Ok(())
    }

    /// Does whatever is due, and says whether anything was. A bot waits `pace` before it asks.
    pub fn tick(&mut self, now: Time, pace: Time) -> bool {
        // With nobody there, the game waits.
        if self.members.iter().all(|member| member.away_since.is_some()) {
            self.turn_began = now;
            return false;
        }
        let host_is_gone = self.member(self.host).is_none_or(|host| {
            host.away_since.is_some_and(|since| host.has_left || now >= since + HOST_GRACE)
        });
        if host_is_gone {
            self.pass_the_host_on();
        }
        self.move_a_bot(now, pace) || host_is_gone
    }

    pub fn has_expired(&self, now: Time) -> bool {
        now > self.last_used + if self.game == 0 { UNPLAYED_ROOM_LASTS } else { ROOM_LASTS }
    }

    pub fn take_new_scores(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.new_scores)
    }

    pub fn moment(&self) -> Option<Moment> {
        Some(Moment { game: self.game, asks_made: self.table.as_ref()?.asks_made() })
    }

    fn is_playing(&self) -> bool {
        self.table.as_ref().is_some_and(|table| !table.is_over())
    }

    fn seat_and_table(&mut self, id: MemberId) -> Result<(Seat, &mut Table), Refusal> {
        self.seat_of(id).zip(self.table.as_mut()).ok_or(Refusal::NoSeat)
    }

    fn mover(&self) -> Option<Chair> {
        self.chairs.get(self.table.as_ref()?.turn()?.index()).copied()
    }

    /// When the timer gives the mover's seat to a bot.
    fn deadline(&self) -> Option<Time> {
        let Chair::Person(id) = self.mover()? else { return None };
        let is_timed = self.timer_seconds > 0 && !self.member(id)?.has_stand_in;
        is_timed.then(|| self.turn_began + 1000 * Time::from(self.timer_seconds))
    }

    fn move_a_bot(&mut self, now: Time, pace: Time) -> bool {
        let is_ready = now >= self.turn_began + pace;
        let level = match self.mover() {
            Some(Chair::Bot(level)) if is_ready => level,
            Some(Chair::Person(id)) => {
                let is_out_of_time = self.deadline().is_some_and(|deadline| now >= deadline);
                let Some(member) = self.member_mut(id) else { return false };
                if !(is_out_of_time || member.has_stand_in && is_ready) {
                    return false;
                }
                member.has_stand_in = true;
                member.had_stand_in = true;
                STAND_IN
            }
            Some(Chair::Bot(_)) | None => return false,
        };
        let has_moved = self.table.as_mut().is_some_and(|table| table.stand_in(level));
        self.after_move(now);
        has_moved
    }

    fn after_move(&mut self, now: Time) {
        self.turn_began = now;
        let mut entries = self.table.as_ref().map(Table::entries).unwrap_or_default();
        entries.retain(|entry| match self.chairs[entry.seat.index()] {
            Chair::Person(id) => self.member(id).is_some_and(|member| !member.had_stand_in),
            Chair::Bot(_) => false,
        });
        self.new_scores.extend(entries);
    }
}
