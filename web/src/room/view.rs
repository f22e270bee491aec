//! What a member is shown. Every card in it comes from the table's picture of their own seat.

use gofish::{
    Preset, Rules,
    table::{Character, Review, Table},
};

use super::{Chair, MemberId, Room, Time};
use crate::message::{ChairView, Moment, Reply, RoomView};

impl Room {
    /// `told` is the moment up to which this socket has had the scenes.
    pub fn state(&self, id: MemberId, told: Option<Moment>, now: Time) -> Reply<'_> {
        let seat = self.seat_of(id);
        let first_new =
            told.filter(|told| told.game == self.game).map_or(0, |told| told.asks_made + 1);
        let table = self.table.as_ref();
        Reply::State {
            room: self.view(id, now),
            picture: table.map(|table| Box::new(table.picture(seat))),
            scenes: table.map(|table| table.scenes(seat, first_new)).unwrap_or_default(),
        }
    }

    /// `None` until the game is over.
    pub fn review(&self) -> Option<Review> {
        self.table.as_ref().and_then(Table::review)
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub(super) fn view(&self, id: MemberId, now: Time) -> RoomView<'_> {
        let name_of = |id| self.member(id).map_or("", |member| member.name.as_str());
        let present = self.members.iter().filter(|member| member.away_since.is_none());
        let watchers = present.filter(|member| self.seat_of(member.id).is_none());
        let problem = if self.table.is_none() { self.check_seating().err() } else { None };
        RoomView {
            game: self.game,
            name: name_of(id),
            seat: self.seat_of(id),
            is_host: id == self.host,
            host: name_of(self.host),
            chairs: self
                .chairs
                .iter()
                .enumerate()
                .map(|(seat, &it)| self.chair(seat, it))
                .collect(),
            watchers: watchers.map(|member| member.name.as_str()).collect(),
            preset: Preset::of(self.rules),
            rules: self.rules.numbers(),
            young_child: self.young_child,
            timer_seconds: self.timer_seconds,
            milliseconds_left: self.deadline().map(|deadline| deadline.saturating_sub(now)),
            problem: problem.map(|problem| problem.to_string()),
        }
    }

    fn chair(&self, seat: usize, chair: Chair) -> ChairView<'_> {
        match chair {
            Chair::Bot(level) => {
                let name = Character::of(level).names[seat];
                ChairView { name, bot: Some(level), away: false, stand_in: false }
            }
            Chair::Person(id) => {
                let member = self.member(id);
                ChairView {
                    name: member.map_or("", |member| &member.name),
                    bot: None,
                    away: member.is_none_or(|member| member.away_since.is_some()),
                    stand_in: member.is_some_and(|member| member.has_stand_in),
                }
            }
        }
    }
}
