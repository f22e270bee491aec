//! What a member is shown. Every card in it comes from the table's picture of their own seat.

use gofish::{
    Preset, Rules,
    table::{Review, Table},
};

use super::{
    Chair, Id, Room, Time, Worth,
    member::{Member, Standing},
    seats::Occasion,
};
use crate::{
    message::{
        ChairView, ClaimView, Moment, NextDeal, OwnScore, PersonView, PlaceNews, Presence, Reply,
        RoomView,
    },
    refusal::Refusal,
    store::{NewScore, list_of},
};

impl Room {
    /// `told` is the moment up to which this socket has had the scenes.
    pub fn state(&self, id: Id, told: Option<Moment>, now: Time) -> Reply<'_> {
        if let Some(claimant @ Member { standing: Standing::AtTheDoor, claim: Some(holder), .. }) =
            self.member(id)
        {
            let approvers = self.members.iter().filter(|member| {
                let is_asked = member.id != *holder || member.is_connected;
                member.is_inside() && is_asked && self.may_answer_claim(member.id, claimant, now)
            });
            return Reply::AtTheDoor {
                name: self.name_of(*holder),
                approvers: approvers.map(Member::shown_name).collect(),
            };
        }
        let seat = self.seat_of(id);
        let first_new =
            told.filter(|told| told.game == self.game).map_or(0, |told| told.asks_made + 1);
        let table = self.table.as_ref();
        Reply::State {
            room: Box::new(self.view(id, now)),
            picture: table.map(|table| Box::new(table.picture(seat))),
            scenes: table
                .map(|table| table.scenes_addressed_to(seat, first_new))
                .unwrap_or_default(),
        }
    }

    /// `None` until the game is over.
    pub fn review(&self, id: Id) -> Option<Review> {
        self.table.as_ref()?.review_addressed_to(self.seat_of(id))
    }

    /// Those of the game, or in the lobby those by which it would be dealt now.
    pub fn rules(&self, now: Time) -> Rules {
        let planned = || self.choices.for_players(self.seat_people(Occasion::Deal, now).len());
        self.table.as_ref().map_or_else(planned, Table::rules)
    }

    pub fn news_for(&self, token: &str) -> PlaceNews {
        let id = match self.admit(token) {
            Ok(id) => id,
            Err(Refusal::Stranger) => return PlaceNews::Gone,
            Err(_) => return PlaceNews::Quiet,
        };
        let is_over_for_good = self.worth() == Worth::Spent;
        if is_over_for_good || !self.member(id).is_some_and(Member::is_inside) {
            return PlaceNews::Quiet;
        }
        let others = self.chairs.iter().filter(|chair| chair.id() != id);
        PlaceNews::Unfinished {
            others: others.map(|chair| (self.name_in(chair).to_owned(), chair.level())).collect(),
            asks_made: self.table.as_ref().filter(|_| self.is_playing()).map(Table::asks_made),
            is_my_turn: self.mover() == Some(id),
            last_used: self.last_used,
        }
    }

    pub(super) fn view(&self, id: Id, now: Time) -> RoomView<'_> {
        let (me, rules) = (self.member(id), self.rules(now));
        let chair = |chair| ChairView {
            id: Chair::id(chair),
            name: self.name_in(chair),
            bot: chair.level(),
        };
        let people = self.members.iter().filter(|member| member.standing != Standing::AtTheDoor);
        let claims =
            self.members.iter().filter(|claimant| self.may_answer_claim(id, claimant, now));
        RoomView {
            game: self.game,
            me: id,
            host: self.host(),
            owner: self.owner,
            chairs: self.chairs.iter().map(chair).collect(),
            people: people.map(|member| self.person(member, id, now)).collect(),
            claims: claims
                .filter_map(|claimant| {
                    Some(ClaimView { claimant: claimant.id, holder: claimant.claim? })
                })
                .collect(),
            my_claim: me.and_then(|member| member.claim),
            left_out: me.and_then(|member| member.left_out),
            has_name: me.is_some_and(|member| !member.name.is_empty()),
            own_score: self.score_of(id).map(|NewScore { key, entry }| OwnScore {
                key,
                list: list_of(&entry),
                total: entry.score,
            }),
            preset: Preset::of(rules),
            rules: rules.numbers(),
            chosen_rules: self.choices.rules.iter().map(|&(rule, _)| rule).collect(),
            young_child: self.young_child,
            timer_seconds: self.timer_seconds,
            milliseconds_left: self.deadline().map(|deadline| deadline.saturating_sub(now)),
            next_deal: (!self.is_playing()).then(|| self.next_deal(now)),
        }
    }

    fn person<'a>(&self, member: &'a Member, viewer: Id, now: Time) -> PersonView<'a> {
        let presence = match member.standing {
            Standing::Removed => Presence::Removed,
            Standing::Left | Standing::AtTheDoor => Presence::Left,
            Standing::Inside if !member.is_connected => Presence::Away,
            Standing::Inside if !member.is_attentive(now) => Presence::Idle,
            Standing::Inside => Presence::Here,
        };
        PersonView {
            id: member.id,
            name: member.shown_name(),
            presence,
            has_stand_in: member.has_stand_in && self.is_in_play(member.id),
            may_call_bot: member.id != viewer && self.may_call_bot(member, now),
            may_claim: self.may_claim(viewer, member.id),
        }
    }

    fn next_deal(&self, now: Time) -> NextDeal {
        let chairs = self.seat_people(Occasion::Deal, now);
        let is_left_out = |member: &&Member| {
            let expects_to_play =
                member.is_present(now) || member.is_inside() && self.seat_of(member.id).is_some();
            expects_to_play && !chairs.contains(&Chair::Person(member.id))
        };
        NextDeal {
            without: self.members.iter().filter(is_left_out).map(|member| member.id).collect(),
            problem: self.check_deal(&chairs).err().map(|problem| problem.to_string()),
        }
    }

    fn name_of(&self, id: Id) -> &str {
        self.member(id).map_or("", Member::shown_name)
    }
}
