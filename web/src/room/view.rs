//! What a member is shown. Every card in it comes from the table's picture of their own seat.

use gofish::{
    Preset, Rules,
    table::{Help, Review, Table, Voice},
};

use super::{
    Chair, EvictionPriority, Id, Loss, Room, Time,
    member::{Member, Standing},
};
use crate::{
    message::{
        ChairView, ClaimView, Moment, NextDeal, OtherPlayer, OwnScore, PersonView, PlaceNews,
        Presence, Reply, RoomView, UnfinishedGame,
    },
    refusal::Refusal,
    store::NewScore,
};

impl Room {
    /// `told` is the moment up to which this socket has had the scenes.
    pub fn state(&self, id: Id, told: Option<Moment>, now: Time) -> Reply<'_> {
        if let Some(claimant @ Member { standing: Standing::AtTheDoor, claim: Some(holder), .. }) =
            self.member(id)
        {
            let may_answer =
                |it: &&Member| it.is_inside() && self.may_answer_claim(it.id, claimant, now);
            let others = self.members.iter().filter(may_answer).filter(|it| it.id != *holder);
            return Reply::AtTheDoor {
                name: self.name_of(*holder),
                is_held: self.member(*holder).is_some_and(|it| it.holds_their_seat(now)),
                approvers: others.map(Member::shown_name).collect(),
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
                .map(|table| table.scenes_in(self.voice_for(id), seat, first_new))
                .unwrap_or_default(),
        }
    }

    /// `None` until the game is over.
    pub fn review(&self, id: Id) -> Option<Review> {
        self.table.as_ref()?.review_in(self.voice_for(id))
    }

    pub fn help(&self, id: Id, now: Time) -> Help {
        Help::new(self.rules(&self.chairs_for_a_deal(id, now)), self.voice_for(id))
    }

    pub fn news_for(&self, token: &str) -> PlaceNews {
        let member = self.members.iter().find(|member| member.token == token);
        let is_unfinished =
            |it: &&Member| it.is_inside() && self.eviction_priority() != EvictionPriority::Spent;
        PlaceNews {
            is_known: self.admit(token) != Err(Refusal::Stranger),
            was_claimed: self.loss_of(token) == Some(Loss::Claimed),
            pearls: member.map(|member| member.pearls.clone()).unwrap_or_default(),
            game: member.filter(is_unfinished).map(|member| self.unfinished_game(member.id)),
        }
    }

    fn unfinished_game(&self, id: Id) -> UnfinishedGame {
        let table = self.table.as_ref().filter(|table| !table.is_over());
        let books = |id| match table.zip(self.seat_of(id)) {
            Some((table, seat)) => table.record().game().view(seat).book_count(seat),
            None => 0,
        };
        let other = |chair| OtherPlayer {
            name: self.name_in(chair).to_owned(),
            bot: chair.level(),
            books: books(chair.id()),
        };
        UnfinishedGame {
            others: self.chairs.iter().filter(|chair| chair.id() != id).map(other).collect(),
            books: books(id),
            asks_made: table.map(Table::asks_made),
            is_my_turn: self.mover() == Some(id),
            is_owner: self.owner == Some(id),
            young_child: self.young_child,
            last_used: self.last_used,
        }
    }

    fn voice_for(&self, id: Id) -> Voice {
        Voice::default().addressed_to(self.seat_of(id)).with_creatures(self.young_child)
    }

    /// The game's rules, or in the lobby the rules by which the next deal's chairs would play.
    fn rules(&self, next_chairs: &[Chair]) -> Rules {
        self.table
            .as_ref()
            .map_or_else(|| self.choices.for_players(next_chairs.len()), Table::rules)
    }

    pub(super) fn view(&self, id: Id, now: Time) -> RoomView<'_> {
        let may_deal = !self.is_playing() && self.may_deal(id, now);
        let dealer = if may_deal { id } else { self.host().unwrap_or(id) };
        let next_chairs = self.chairs_for_a_deal(dealer, now);
        let (me, rules) = (self.member(id), self.rules(&next_chairs));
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
            link_key: me.map_or("", |member| &member.link_key),
            may_host: self.may_host(id),
            may_deal,
            chairs: self.chairs.iter().map(chair).collect(),
            people: people.map(|member| self.person(member, id, now)).collect(),
            claims: claims
                .filter_map(|claimant| {
                    Some(ClaimView { claimant: claimant.id, holder: claimant.claim? })
                })
                .collect(),
            my_claim: me.and_then(|member| member.claim),
            news: me.map_or(&[], |member| &member.news),
            pearls: me.map_or(&[], |member| &member.pearls),
            left_out: me.and_then(|member| member.left_out),
            has_name: me.is_some_and(|member| !member.name.is_empty()),
            own_score: self.score_of(id).map(|NewScore { key, entry }| OwnScore {
                key,
                list: entry.list(),
                pearls: self.pearls_won_by(id),
            }),
            preset: Preset::of(rules),
            rules: rules.numbers(),
            chosen_rules: self.choices.rules.iter().map(|&(rule, _)| rule).collect(),
            young_child: self.young_child,
            timer_seconds: self.timer_seconds,
            milliseconds_left: self.deadline().map(|deadline| deadline.saturating_sub(now)),
            next_deal: (!self.is_playing()).then(|| self.next_deal(&next_chairs, now)),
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

    fn next_deal(&self, chairs: &[Chair], now: Time) -> NextDeal {
        let is_left_out = |member: &&Member| {
            let expects_to_play =
                member.is_present(now) || member.is_inside() && self.seat_of(member.id).is_some();
            expects_to_play && !chairs.contains(&Chair::Person(member.id))
        };
        NextDeal {
            without: self.members.iter().filter(is_left_out).map(|member| member.id).collect(),
            problem: self.check_deal(chairs).err().map(|problem| problem.to_string()),
        }
    }
}
