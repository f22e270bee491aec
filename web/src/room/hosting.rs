//! What the host decides.

use gofish::{
    Rule, Seat,
    table::{Player, Seating},
};
use rand::Rng;

use super::{Chair, MemberId, Refusal, Room, Time};
use crate::message::HostAction;

pub const TIMER_CHOICES: [u16; 4] = [0, 15, 30, 60];

impl Room {
    pub(super) fn act_as_host(
        &mut self,
        action: HostAction,
        now: Time,
        rng: &mut impl Rng,
    ) -> Result<(), Refusal> {
        match action {
            HostAction::SetTimer { seconds } if TIMER_CHOICES.contains(&seconds) => {
                self.timer_seconds = seconds;
                self.turn_began = now;
            }
            HostAction::SetTimer { .. } => return Err(Refusal::NoSuchChoice),
            HostAction::StandIn { seat } => self.stand_in_for(seat)?,
            HostAction::Start { after_game } if after_game != self.game => {}
            _ if self.is_playing() => return Err(Refusal::GameOn),
            HostAction::Start { .. } => self.start(now, rng)?,
            HostAction::ToLobby => self.clear_the_table(),
            _ if self.table.is_some() => return Err(Refusal::GameOn),
            HostAction::AddBot { .. } if self.chairs.len() == Seat::MAX => {
                return Err(Refusal::SeatsFull);
            }
            HostAction::AddBot { level } => {
                self.chairs.push(Chair::Bot(level));
                self.fit_rules_to_chairs();
            }
            HostAction::SetBot { seat, level } => match self.chairs.get_mut(seat.index()) {
                Some(Chair::Bot(old)) => *old = level,
                Some(Chair::Person(_)) | None => return Err(Refusal::NoSuchChoice),
            },
            HostAction::Unseat { seat } => self.unseat(seat)?,
            HostAction::SetPreset { preset } => self.rules = preset.rules(self.rules.players),
            HostAction::SetRule { rule, value } => {
                let changed = self.rules.with(rule, value).filter(|_| rule != Rule::Players);
                self.rules = changed.ok_or(Refusal::NoSuchChoice)?;
            }
            HostAction::SetYoungChild { on } => self.set_young_child(on),
        }
        Ok(())
    }

    pub(super) fn seating(&self) -> Seating {
        let mut seating = Seating { rules: self.rules, ..Seating::default() };
        for (player, &chair) in seating.seats.iter_mut().zip(&self.chairs) {
            *player = match chair {
                Chair::Bot(level) => Player { name: String::new(), bot: Some(level) },
                Chair::Person(id) => {
                    let name =
                        self.member(id).map(|member| member.name.clone()).unwrap_or_default();
                    Player { name, bot: None }
                }
            };
        }
        seating
    }

    pub(super) fn check_seating(&self) -> Result<(), Refusal> {
        if self.chairs.len() < 2 {
            return Err(Refusal::TooFew);
        }
        Ok(self.seating().check()?)
    }

    pub(super) fn fit_rules_to_chairs(&mut self) {
        let mut seating = self.seating();
        seating.set_rule(Rule::Players, self.chairs.len().max(2) as u8);
        self.rules = seating.rules;
    }

    fn start(&mut self, now: Time, rng: &mut impl Rng) -> Result<(), Refusal> {
        if self.table.is_some() {
            self.clear_the_table();
            if self.check_seating().is_err() {
                // Those who came or went have spoilt the seating, and the lobby says how.
                return Ok(());
            }
        }
        self.check_seating()?;
        self.table = Some(self.seating().deal(rng)?);
        self.game += 1;
        self.after_move(now);
        Ok(())
    }

    /// Those who left give up their seats, and watchers who are here take the free ones.
    fn clear_the_table(&mut self) {
        self.table = None;
        let gone: Vec<MemberId> =
            self.members.iter().filter(|member| member.has_left).map(|member| member.id).collect();
        for id in gone {
            self.remove(id);
        }
        for member in &mut self.members {
            member.has_stand_in = false;
            member.had_stand_in = false;
        }
        self.seat_the_watchers();
    }

    fn seat_the_watchers(&mut self) {
        for member in self.members.iter().filter(|member| member.away_since.is_none()) {
            if self.chairs.len() < Seat::MAX && !self.chairs.contains(&Chair::Person(member.id)) {
                self.chairs.push(Chair::Person(member.id));
            }
        }
        self.fit_rules_to_chairs();
    }

    fn unseat(&mut self, seat: Seat) -> Result<(), Refusal> {
        match self.chairs.get(seat.index()) {
            Some(Chair::Bot(_)) => drop(self.chairs.remove(seat.index())),
            Some(&Chair::Person(id)) if id != self.host => self.remove(id),
            Some(Chair::Person(_)) | None => return Err(Refusal::NoSuchChoice),
        }
        self.seat_the_watchers();
        Ok(())
    }

    fn stand_in_for(&mut self, seat: Seat) -> Result<(), Refusal> {
        let Some(&Chair::Person(id)) = self.chairs.get(seat.index()) else {
            return Err(Refusal::NoSuchChoice);
        };
        let is_playing = self.is_playing();
        let absent = self.member_mut(id).filter(|member| is_playing && member.away_since.is_some());
        absent.ok_or(Refusal::NotAway)?.has_stand_in = true;
        Ok(())
    }

    fn set_young_child(&mut self, on: bool) {
        self.young_child = on;
        if !on {
            return;
        }
        let mut seating = self.seating();
        seating.suit_a_young_child();
        self.rules = seating.rules;
        for (chair, player) in self.chairs.iter_mut().zip(seating.seats) {
            if let (Chair::Bot(level), Some(easier)) = (chair, player.bot) {
                *level = easier;
            }
        }
    }
}
