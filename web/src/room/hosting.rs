//! Who is host, and what the host decides.

use gofish::{Level, Preset, Seat};
use rand::Rng;

use super::{
    Chair, Choices, Id, Room, Time,
    member::{Member, Standing},
};
use crate::{message::HostAction, refusal::Refusal};

pub const TIMER_CHOICES: [u16; 4] = [0, 15, 30, 60];

impl Room {
    pub(super) fn host(&self) -> Option<Id> {
        self.deputy.or(self.owner)
    }

    /// The role moves only to someone at hand, and to a player before a watcher.
    pub(super) fn choose_host(&mut self, now: Time) {
        let is_attentive =
            |id: &Id| self.member(*id).is_some_and(|member| member.is_attentive(now));
        let at_hand =
            self.members.iter().filter(|member| member.is_at_hand(now)).map(|member| member.id);
        let deputy = self
            .deputy
            .filter(is_attentive)
            .or_else(|| at_hand.min_by_key(|&id| self.seat_of(id).is_none()));
        let owner = self.owner.filter(|&id| self.member(id).is_some_and(Member::is_inside));
        (self.owner, self.deputy) = match owner {
            None => (deputy, None),
            Some(id) if is_attentive(&id) => (owner, None),
            Some(_) => (owner, deputy),
        };
    }

    pub(super) fn act_as_host(
        &mut self,
        host: Id,
        action: HostAction,
        now: Time,
        rng: &mut impl Rng,
    ) -> Result<(), Refusal> {
        match action {
            HostAction::SetTimer { seconds } if TIMER_CHOICES.contains(&seconds) => {
                self.timer_seconds = seconds;
                self.timer_set_at = now;
            }
            HostAction::SetTimer { .. } => return Err(Refusal::NoSuchChoice),
            HostAction::HandOver { person } => self.hand_over(host, person, now)?,
            HostAction::Remove { person } => self.remove(host, person)?,
            HostAction::Readmit { person } => self.readmit(person),
            HostAction::Start { after_game } if after_game != self.game => {}
            _ if self.is_playing() => return Err(Refusal::GameOn),
            HostAction::Start { .. } => self.start(now, rng)?,
            HostAction::ToLobby => self.table = None,
            _ if self.table.is_some() => return Err(Refusal::GameOn),
            HostAction::AddBot { .. } if self.chairs.len() == Seat::MAX => {
                return Err(Refusal::SeatsFull);
            }
            HostAction::AddBot { level } => {
                let id = self.new_id();
                self.chairs.push(Chair::Bot { id, level, name: String::new() });
            }
            HostAction::SetBot { bot, level } => {
                let chair = self.chairs.iter_mut().find(|chair| chair.id() == bot);
                chair.ok_or(Refusal::NoSuchPerson)?.set_level(level);
            }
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

    /// A deputy hands on only what they have: the owner still gets it back.
    fn hand_over(&mut self, host: Id, heir: Id, now: Time) -> Result<(), Refusal> {
        let member =
            self.member(heir).filter(|member| member.is_inside()).ok_or(Refusal::NoSuchPerson)?;
        if !member.is_at_hand(now) {
            return Err(Refusal::NotAtHand(member.shown_name().to_owned()));
        }
        if self.owner == Some(host) {
            self.owner = Some(heir);
        } else {
            self.deputy = Some(heir);
        }
        Ok(())
    }

    fn remove(&mut self, host: Id, person: Id) -> Result<(), Refusal> {
        let member = self.member(person).filter(|member| member.standing != Standing::AtTheDoor);
        let member = member.filter(|_| person != host).ok_or(Refusal::NoSuchPerson)?;
        if self.owner == Some(person) {
            return Err(Refusal::OwnsTheRoom(member.shown_name().to_owned()));
        }
        self.send_out(person, Standing::Removed);
        Ok(())
    }

    /// They are then as one who left, and may come back.
    fn readmit(&mut self, person: Id) {
        if self.member(person).is_some_and(|member| member.standing == Standing::Removed) {
            self.send_out(person, Standing::Left);
        }
    }

    fn set_young_child(&mut self, on: bool) {
        self.young_child = on;
        if on {
            self.choices = Choices::of(Preset::Pairs);
            for chair in &mut self.chairs {
                if let Some(level) = chair.level() {
                    chair.set_level(level.min(Level::Forgetful));
                }
            }
        }
    }
}
