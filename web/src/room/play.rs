//! The deal and the moves, and the bots that keep a game going.

use gofish::{
    Ask, Deck, Level, RecordedGame, Rules, Seat,
    table::{SeatingError, Table},
};
use rand::Rng;

use super::{Chair, Id, Member, Room, Time};
use crate::{
    message::{LeftOut, Moment},
    refusal::Refusal,
};

/// How long a turn may last before anybody can call a bot for it.
pub const PATIENCE: Time = 30_000;
const STAND_IN: Level = Level::Memory;

impl Room {
    pub fn moment(&self) -> Option<Moment> {
        Some(Moment { game: self.game, asks_made: self.table.as_ref()?.asks_made() })
    }

    pub(super) fn is_playing(&self) -> bool {
        self.table.as_ref().is_some_and(|table| !table.is_over())
    }

    /// Whether they have a seat in a game that is not over.
    pub(super) fn is_in_play(&self, id: Id) -> bool {
        self.is_playing() && self.seat_of(id).is_some()
    }

    /// Whether they have a seat in a game, which may be over.
    pub(super) fn is_dealt_in(&self, id: Id) -> bool {
        self.table.is_some() && self.seat_of(id).is_some()
    }

    /// The rules by which these chairs would play.
    pub(super) fn check_deal(&self, chairs: &[Chair]) -> Result<Rules, Refusal> {
        if chairs.len() < 2 {
            return Err(Refusal::TooFew);
        }
        let rules = self.choices.for_players(chairs.len());
        rules.check().map_err(SeatingError::from)?;
        Ok(rules)
    }

    pub(super) fn start(
        &mut self,
        dealer: Id,
        now: Time,
        rng: &mut impl Rng,
    ) -> Result<(), Refusal> {
        if !self.may_deal(dealer, now) {
            return Err(Refusal::NotHost);
        }
        if self.is_playing() {
            return Err(Refusal::GameOn);
        }
        let chairs = self.chairs_for_a_deal(dealer, now);
        let rules = self.check_deal(&chairs)?;
        let record = RecordedGame::deal(rules, Deck::shuffled(rng)).map_err(SeatingError::from)?;
        for member in &mut self.members {
            let is_dealt_in = chairs.contains(&Chair::Person(member.id));
            let why = if member.is_present(now) { LeftOut::Full } else { LeftOut::Away };
            member.left_out = (!is_dealt_in).then_some(why);
            member.has_stand_in &= !is_dealt_in;
            member.had_stand_in = false;
        }
        self.chairs = chairs;
        self.table = Some(Table::resume(self.players(), record, rng.next_u32(), Vec::new())?);
        self.game += 1;
        self.after_move(now);
        Ok(())
    }

    pub(super) fn ask(&mut self, id: Id, ask: Ask, now: Time) -> Result<(), Refusal> {
        let (seat, table) = self.seat_and_table(id)?;
        table.ask(seat, ask)?;
        self.dismiss_stand_in(id);
        self.after_move(now);
        Ok(())
    }

    pub(super) fn take_hint(&mut self, id: Id) -> Result<(), Refusal> {
        let (seat, table) = self.seat_and_table(id)?;
        table.take_hint(seat)?;
        self.dismiss_stand_in(id);
        Ok(())
    }

    /// It wins no time: the turn's clock runs on.
    pub(super) fn dismiss_stand_in(&mut self, id: Id) {
        if let Some(member) = self.member_mut(id) {
            member.has_stand_in = false;
        }
    }

    /// For someone who is gone, or who has kept the table waiting, however busy they are with their page.
    pub(super) fn may_call_bot(&self, member: &Member, now: Time) -> bool {
        let is_gone = !member.is_connected && !member.is_attentive(now);
        let is_slow = self.mover() == Some(member.id) && now >= self.end_of_patience();
        self.is_in_play(member.id) && !member.has_stand_in && (is_gone || is_slow)
    }

    /// On their turn the bot asks at once, so that nobody can stall by dismissing it again and again.
    pub(super) fn call_bot(&mut self, person: Id, now: Time) -> Result<(), Refusal> {
        let member = self.member(person).ok_or(Refusal::NoSuchPerson)?;
        if member.has_stand_in {
            return Ok(());
        }
        if !self.may_call_bot(member, now) {
            return Err(Refusal::NotIdle(member.shown_name().to_owned()));
        }
        if self.mover() == Some(person) {
            self.ask_by_bot(now);
        } else if let Some(member) = self.member_mut(person) {
            member.has_stand_in = true;
        }
        Ok(())
    }

    pub(super) fn end_of_patience(&self) -> Time {
        self.turn_began + PATIENCE
    }

    /// When the timer gives the mover's seat to a bot.
    pub(super) fn deadline(&self) -> Option<Time> {
        let is_timed = self.timer_seconds > 0 && !self.member(self.mover()?)?.has_stand_in;
        is_timed
            .then(|| self.turn_began.max(self.timer_set_at) + 1000 * Time::from(self.timer_seconds))
    }

    /// It says whether one was due.
    pub(super) fn move_a_bot(&mut self, now: Time, pace: Time) -> bool {
        let Some(mover) = self.mover() else { return false };
        let is_a_bots_turn = self.member(mover).is_none_or(|member| member.has_stand_in);
        let due = if is_a_bots_turn { Some(self.turn_began + pace) } else { self.deadline() };
        let is_due = due.is_some_and(|due| now >= due);
        if is_due {
            self.ask_by_bot(now);
        }
        is_due
    }

    pub(super) fn mover(&self) -> Option<Id> {
        Some(self.chairs.get(self.table.as_ref()?.turn()?.index())?.id())
    }

    /// The mover's own level asks, or a stand-in if the mover is a person.
    fn ask_by_bot(&mut self, now: Time) {
        if let Some(member) = self.mover().and_then(|id| self.member_mut(id)) {
            member.has_stand_in = true;
            member.had_stand_in = true;
        }
        if let Some(table) = &mut self.table {
            table.stand_in(table.bot_to_move().unwrap_or(STAND_IN));
        }
        self.after_move(now);
    }

    fn seat_and_table(&mut self, id: Id) -> Result<(Seat, &mut Table), Refusal> {
        self.seat_of(id).zip(self.table.as_mut()).ok_or(Refusal::NoSeat)
    }

    fn after_move(&mut self, now: Time) {
        self.turn_began = now;
        if !self.is_playing() {
            for seat in 0..self.chairs.len() {
                self.record_score(self.chairs[seat].id());
                self.record_pearls(self.chairs[seat].id());
            }
        }
    }
}
