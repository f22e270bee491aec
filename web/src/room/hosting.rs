//! Who is host, and what the host decides.

use gofish::{Level, Preset, Seat};

use super::{
    Chair, Choices, Id, MINUTE, Room, Time,
    former_places::Loss,
    member::{GRACE, Member, Standing},
    news::isolated,
};
use crate::{message::HostAction, refusal::Refusal};

pub const TIMER_CHOICES: [u16; 4] = [0, 15, 30, 60];
/// An owner who has not touched their page for so long gets a deputy.
pub const LONG_ABSENCE: Time = 10 * MINUTE;

/// What "For a young child" replaced.
#[derive(Debug)]
pub struct GrownUpGame {
    pub choices: Choices,
    /// The bots that it made easier, with their levels before.
    pub levels: Vec<(Id, Level)>,
}

impl Room {
    pub(super) fn host(&self) -> Option<Id> {
        self.deputy.or(self.owner)
    }

    /// While the host is not attentive, anybody who would get cards may deal them.
    pub(super) fn may_deal(&self, id: Id, now: Time) -> bool {
        let host = self.host().and_then(|host| self.member(host));
        // A room that has just been loaded knows of no attention, but the host may have left a moment ago.
        let is_awaited = |host: &Member| host.is_attentive(now) || now < host.touched_at + GRACE;
        self.may_host(id)
            || !host.is_some_and(is_awaited)
                && self.chairs_for_a_deal(id, now).contains(&Chair::Person(id))
    }

    /// The owner is host again as soon as they act.
    pub(super) fn may_host(&self, id: Id) -> bool {
        [self.owner, self.deputy].contains(&Some(id))
    }

    /// The role moves only to someone at hand, and to a player before a watcher.
    pub(super) fn choose_host(&mut self, now: Time) {
        let is_attentive =
            |id: &Id| self.member(*id).is_some_and(|member| member.is_attentive(now));
        let at_hand =
            self.members.iter().filter(|member| member.is_at_hand(now)).map(|member| member.id);
        let successor = self
            .deputy
            .filter(is_attentive)
            .or_else(|| at_hand.min_by_key(|&id| self.seat_of(id).is_none()));
        match self.owner.and_then(|id| self.member(id)).filter(|owner| owner.is_inside()) {
            Some(owner) => {
                let is_overdue = self.is_owner_long_away || now >= owner.touched_at + LONG_ABSENCE;
                self.is_owner_long_away = is_overdue && !owner.is_attentive(now);
                self.deputy = if self.is_owner_long_away { successor } else { None };
            }
            None => {
                if let (Some(_), Some(heir)) = (self.owner, successor) {
                    self.tell(heir, "The host has left, so you are the host now.");
                }
                (self.owner, self.deputy, self.is_owner_long_away) = (successor, None, false);
            }
        }
    }

    pub(super) fn act_as_host(
        &mut self,
        host: Id,
        action: HostAction,
        now: Time,
    ) -> Result<(), Refusal> {
        let rules_before = (self.choices.clone(), self.young_child, self.timer_seconds);
        self.carry_out(host, action, now)?;
        if rules_before != (self.choices.clone(), self.young_child, self.timer_seconds) {
            let news = format!("{} has changed the rules.", isolated(self.name_of(host)));
            self.tell_all_but(host, &news);
        }
        Ok(())
    }

    fn carry_out(&mut self, host: Id, action: HostAction, now: Time) -> Result<(), Refusal> {
        match action {
            HostAction::SetTimer { seconds } if TIMER_CHOICES.contains(&seconds) => {
                self.timer_seconds = seconds;
                self.timer_set_at = now;
            }
            HostAction::SetTimer { .. } => return Err(Refusal::NoSuchChoice),
            HostAction::HandOver { person } => self.hand_over(host, person, now)?,
            HostAction::Remove { person } => self.remove(host, person)?,
            HostAction::Readmit { person } => self.readmit(person),
            _ if self.is_playing() => return Err(Refusal::GameOn),
            HostAction::ToLobby => self.table = None,
            _ if self.table.is_some() => return Err(Refusal::GameOn),
            HostAction::AddBot { .. } if self.chairs.len() == Seat::MAX => {
                return Err(Refusal::SeatsFull);
            }
            HostAction::AddBot { level } => {
                let id = self.new_id();
                self.chairs.push(Chair::Bot { id, level, name: String::new() });
            }
            HostAction::SetBot { bot, level } => self.set_level(bot, level),
            HostAction::RemoveBot { bot } => {
                self.chairs.retain(|chair| chair.level().is_none() || chair.id() != bot)
            }
            HostAction::SetPreset { preset } => self.choices = Choices::of(preset),
            HostAction::SetRule { rule, value } => {
                if !self.choices.choose(rule, value) {
                    return Err(Refusal::NoSuchChoice);
                }
            }
            HostAction::SetYoungChild { on } => self.set_young_child(on),
        }
        Ok(())
    }

    /// The heir's ten minutes start now.
    fn hand_over(&mut self, host: Id, heir: Id, now: Time) -> Result<(), Refusal> {
        if self.owner != Some(host) {
            return Err(Refusal::NotHost);
        }
        let member = self.member_mut(heir).filter(|member| member.is_inside());
        member.ok_or(Refusal::NoSuchPerson)?.touched_at = now;
        self.owner = Some(heir);
        self.tell(heir, &format!("{} has made you the host.", isolated(self.name_of(host))));
        Ok(())
    }

    fn remove(&mut self, host: Id, person: Id) -> Result<(), Refusal> {
        let is_owner = self.owner == Some(person);
        let is_another = |it: &&mut Member| it.standing != Standing::AtTheDoor && it.id != host;
        let member = self.member_mut(person).filter(is_another).ok_or(Refusal::NoSuchPerson)?;
        if is_owner {
            return Err(Refusal::OwnsTheRoom(member.shown_name().to_owned()));
        }
        member.send_out(Standing::Removed);
        Ok(())
    }

    /// If the game still holds their seat, they are as one who left, and may come back to it.
    fn readmit(&mut self, person: Id) {
        let is_dealt_in = self.is_dealt_in(person);
        match self.member_mut(person).filter(|member| member.standing == Standing::Removed) {
            Some(member) if is_dealt_in => member.send_out(Standing::Left),
            Some(_) => self.forget(person, Loss::LetBackIn),
            None => {}
        }
    }

    fn set_young_child(&mut self, on: bool) {
        if self.young_child == on {
            return;
        }
        self.young_child = on;
        if on {
            let bots = self.chairs.iter().filter_map(|chair| Some((chair.id(), chair.level()?)));
            let levels = Vec::from_iter(bots.filter(|&(_, level)| level > Level::Forgetful));
            for &(bot, _) in &levels {
                self.set_level(bot, Level::Forgetful);
            }
            let choices = std::mem::replace(&mut self.choices, Choices::of(Preset::Pairs));
            self.grown_up_game = Some(GrownUpGame { choices, levels });
        } else {
            let usual = GrownUpGame { choices: Choices::of(Preset::Classic), levels: Vec::new() };
            let GrownUpGame { choices, levels } = self.grown_up_game.take().unwrap_or(usual);
            self.choices = choices;
            for (bot, level) in levels {
                self.set_level(bot, level);
            }
        }
    }

    fn set_level(&mut self, bot: Id, level: Level) {
        if let Some(chair) = self.chairs.iter_mut().find(|chair| chair.id() == bot) {
            chair.set_level(level);
        }
    }
}
