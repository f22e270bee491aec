//! What must hold after any order of joins, drops, idling, claims, links, removals, leaves, rematches and restarts.

use std::collections::{BTreeMap, HashMap, HashSet};

use gofish::{CardSet, Rule, Seat};
use rand::{RngExt, seq::IndexedRandom};

use super::*;
use crate::{
    message::Reply,
    room::{member::Standing, play::PATIENCE},
};

const SEEDS: u64 = 150;
const STEPS: usize = 250;
const NAMES: &[&str] =
    &["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Molly", "guppy", "Minnow", ""];

/// A room, and what an outside observer has seen of it.
struct Trial {
    party: Party,
    /// Every token that was ever given out.
    tokens: Vec<String>,
    removed: HashSet<String>,
    /// The seat whose cards each token was shown, by game.
    seen: HashMap<(String, u32), Seat>,
    /// When each token was last connected.
    connected_at: HashMap<String, Time>,
    /// The tokens that have lost a seat to a claim, and have not been used since. Each held it before any other did.
    robbed: HashMap<String, Id>,
    /// The seats that have moved.
    moved: Vec<Id>,
}

impl Trial {
    /// One event at random. It gives the event's name if the room took it.
    fn step(&mut self, rng: &mut impl Rng) -> Option<&'static str> {
        let party = &mut self.party;
        let name = *NAMES.choose(rng).unwrap();
        let any_token = self.tokens.choose(rng).cloned().unwrap_or_default();
        match rng.random_range(0..27) {
            kind @ 0..=2 => {
                let token = format!("token {}", self.tokens.len());
                let newcomer =
                    if kind == 0 { Newcomer::Claiming(name) } else { Newcomer::Named(name) };
                party.arrive(newcomer, &token).ok()?;
                self.tokens.push(token);
                Some("join")
            }
            3..=6 => {
                party.set_connected(&any_token, rng.random_bool(0.6));
                Some("drop or reconnect")
            }
            7 | 8 => {
                party.wait(*[1000, 16_000, 31_000, 61_000, 61_000, 601_000].choose(rng).unwrap());
                Some("idle")
            }
            9 => {
                party.restart();
                Some("restart")
            }
            10 => {
                party.room.leave(&any_token, party.now);
                Some("leave")
            }
            11 => {
                party.enter(&any_token, Entrance::ComeBack).ok()?;
                Some("come back")
            }
            13 => {
                party.room.admit(&any_token).ok()?;
                let (id, link) = (party.id(&any_token), party.link_of(&any_token, false));
                let token = format!("token {}", self.tokens.len());
                party.enter(&token, link).ok()?;
                assert_eq!(party.room.admit(&any_token), Err(Refusal::PlaceLost(Loss::Moved)));
                self.tokens.push(token);
                self.moved.push(id);
                Some("follow a link")
            }
            14 => {
                let could = party.room.loss_of(&any_token).is_some_and(Loss::can_be_taken_back);
                could.then(|| party.enter(&any_token, Entrance::TakeBack).unwrap())?;
                self.robbed.remove(&any_token);
                Some("take back")
            }
            12 if party.room.is_playing() && rng.random_bool(0.5) => {
                // As if everyone had played it out.
                while party.room.table.as_mut()?.stand_in(Level::Random) {}
                Some("finish")
            }
            _ => self.act(name, rng),
        }
    }

    fn act(&mut self, name: &str, rng: &mut impl Rng) -> Option<&'static str> {
        let (room, now) = (&self.party.room, self.party.now);
        let connected = Vec::from_iter(room.members.iter().filter(|member| member.is_connected));
        let host = connected.iter().find(|member| Some(member.id) == room.host());
        let actor = host.filter(|_| rng.random_bool(0.5)).or(connected.choose(rng))?;
        let token = actor.token.clone();
        room.admit(&token).ok()?;
        let other = room.members.choose(rng)?;
        let (person, others_token) = (other.id, other.token.clone());
        let claimant =
            room.view(actor.id, now).claims.first().map_or(person, |claim| claim.claimant);
        let level = *Level::ALL[..3].choose(rng)?;
        let (event, action) = match rng.random_range(0..17) {
            0 if room.is_playing() => ("ask", self.party.next_ask()),
            0 | 1 => ("resume", Action::Resume),
            2 | 3 => ("call a bot", Action::CallBot { person }),
            4 => ("rename", Action::Rename { name: name.to_owned() }),
            5 => ("claim", Action::Claim { person: Some(person) }),
            6 | 7 => ("approve", Action::AnswerClaim { claimant, is_approved: true }),
            8 => ("decline", Action::AnswerClaim { claimant, is_approved: false }),
            9 | 10 => ("deal", Action::Start { after_game: room.game }),
            11 => ("to the lobby", Action::Host(HostAction::ToLobby)),
            12 => ("add a bot", Action::Host(HostAction::AddBot { level })),
            13 => ("remove", Action::Host(HostAction::Remove { person })),
            14 => ("readmit", Action::Host(HostAction::Readmit { person })),
            15 => ("hand over", Action::Host(HostAction::HandOver { person })),
            _ => (
                "timer",
                Action::Host(HostAction::SetTimer { seconds: *TIMER_CHOICES.choose(rng)? }),
            ),
        };
        let holder = room.member(claimant).and_then(|it| room.member(it.claim?));
        let holder = holder.map(|it| (it.id, it.token.clone(), it.is_inside()));
        let (id, is_hosting) = (actor.id, matches!(action, Action::Host(_)));
        self.party.touch(&token);
        let room = &self.party.room;
        let view = room.view(id, now);
        let is_offered = match event {
            "deal" => view.may_deal && view.next_deal.is_some_and(|deal| deal.problem.is_none()),
            "claim" => view.people.iter().any(|it| it.id == person && it.may_claim),
            _ => false,
        };
        let owner = room.owner.and_then(|owner| room.member(owner));
        let owner = owner.map(|it| (it.id, room.seat_of(it.id).is_some()));
        let before = room.to_stored();
        if self.party.act(&token, action).is_err() {
            assert!(!is_offered || !self.party.member(&token).is_inside(), "`{event}` was offered");
            assert_eq!(self.party.room.to_stored(), before, "a refused `{event}` changed the room");
            return None;
        }
        let room = &self.party.room;
        if let Some((owner, had_a_seat)) = owner.filter(|&(owner, _)| owner != id) {
            let is_long_away = now >= self.touched_at(owner) + LONG_ABSENCE;
            assert!(!is_hosting || is_long_away, "a guest could `{event}`");
            let is_first_deal = event == "deal" && room.game == 1;
            assert!(!(is_first_deal && had_a_seat) || room.seat_of(owner).is_some());
        }
        match event {
            "approve" => {
                let (seat, holder, was_inside) = holder?;
                let is_held = was_inside
                    && self.connected_at.get(&holder).is_some_and(|at| now < at + SEAT_HELD);
                assert!(holder == token || !is_held, "a seat was given away under its holder");
                if !self.moved.contains(&seat) {
                    self.robbed.insert(holder, seat);
                }
                self.moved.push(seat);
            }
            "remove" => drop(self.removed.insert(others_token)),
            "readmit" => drop(self.removed.remove(&others_token)),
            _ => {}
        }
        Some(event)
    }

    /// As the room knows it, but for what a restart has made it forget.
    fn touched_at(&self, id: Id) -> Time {
        self.party
            .room
            .member(id)
            .map_or(0, |member| member.attentive_until.saturating_sub(ATTENTION))
    }

    fn check_tokens(&mut self) {
        let Party { room, now, connected } = &self.party;
        self.connected_at.extend(connected.iter().map(|token| (token.clone(), *now)));
        for (token, &seat) in &self.robbed {
            let is_there = room.member(seat).is_some_and(|it| it.standing != Standing::Removed);
            assert_eq!(
                room.loss_of(token),
                Some(if is_there { Loss::Claimed } else { Loss::SeatGone })
            );
        }
    }

    fn check_seats(&self) {
        let Party { room, now, .. } = &self.party;
        let names: HashSet<String> =
            self.party.seated().iter().map(|name| name.to_lowercase()).collect();
        let sitters: HashSet<u32> = room.chairs.iter().map(|chair| chair.id().0).collect();
        assert_eq!([names.len(), sitters.len()], [room.chairs.len(); 2], "somebody has two seats");
        let people_seated = room.chairs.iter().filter(|chair| chair.level().is_none()).count();
        let is_waiting =
            |member: &Member| member.is_present(*now) && room.seat_of(member.id).is_none();
        if room.table.is_none() && room.members.iter().any(is_waiting) {
            assert_eq!(people_seated, Seat::MAX, "a watcher waits beside a free seat, or a bot's");
        }
        for token in &self.removed {
            assert_eq!(room.admit(token), Err(Refusal::Removed));
            assert!(room.table.is_some() || room.seat_of(self.party.id(token)).is_none());
        }
    }

    fn check_cards(&mut self) {
        let Party { room, now, .. } = &self.party;
        let mut shown = CardSet::EMPTY;
        for token in &self.tokens {
            let Ok(id) = room.admit(token) else { continue };
            let Reply::State { picture: Some(picture), .. } = room.state(id, room.moment(), *now)
            else {
                continue;
            };
            assert_eq!(picture.hand - shown, picture.hand, "two tokens see one card");
            shown |= picture.hand;
            if let Some(seat) = picture.viewer {
                let first = *self.seen.entry((token.clone(), room.game)).or_insert(seat);
                assert_eq!(first, seat, "one token has seen two hands");
            }
        }
    }

    /// Someone attentive, using only what their page offers, gets to the next ask or deal. Whoever else has a
    /// page open keeps dismissing their stand-in, if `others_resist`, but never asks.
    fn move_the_game_on(&mut self, token: &str, others_resist: bool) {
        let (me, party) = (self.party.id(token), &mut self.party);
        let before = party.room.moment();
        let bound = if party.room.is_playing() { PATIENCE } else { LONG_ABSENCE + ATTENTION };
        for _ in 0..=bound / PACE + 1 {
            party.touch(token);
            let mover = party.room.mover();
            let view = party.room.view(me, party.now);
            let stalling =
                view.people.iter().find(|person| person.may_call_bot && Some(person.id) == mover);
            if mover == Some(me) {
                party.act(token, party.next_ask()).unwrap();
            } else if let Some(person) = stalling.map(|person| person.id) {
                party.act(token, Action::CallBot { person }).unwrap();
            } else if let Some(deal) = view.next_deal
                && (view.may_host || view.may_deal && deal.problem.is_none())
            {
                if deal.problem.is_some() {
                    party.host(token, HostAction::ToLobby).unwrap();
                    party
                        .host(token, HostAction::SetRule { rule: Rule::HandSize, value: None })
                        .unwrap();
                    party.host(token, HostAction::AddBot { level: Level::Random }).unwrap();
                }
                party.deal(token);
            }
            if party.room.moment().is_some_and(|moment| Some(moment) != before) {
                return;
            }
            let resister = mover
                .and_then(|id| party.room.member(id))
                .filter(|it| others_resist && it.is_connected);
            if let Some(resister) = resister.map(|member| member.token.clone()) {
                party.act(&resister, Action::Resume).ok();
            }
            party.wait(PACE);
        }
        panic!("{token} is stuck in {:#?}", party.room.members);
    }
}

#[test]
fn no_order_of_events_loses_a_seat_shows_a_hand_or_stalls_the_game() {
    let mut taken = BTreeMap::new();
    for seed in 0..SEEDS {
        let mut rng = seeded_rng(seed);
        let mut trial = Trial {
            party: Party::lobby(&[]),
            tokens: Vec::new(),
            removed: HashSet::new(),
            seen: HashMap::new(),
            connected_at: HashMap::new(),
            robbed: HashMap::new(),
            moved: Vec::new(),
        };
        for step in 0..STEPS {
            let event = trial.step(&mut rng);
            println!("seed {seed}, step {step}: {event:?}");
            *taken.entry(event).or_insert(0) += 1;
            let members = trial.party.room.members.iter();
            let inside = Vec::from_iter(
                members.filter(|it| it.standing == Standing::Inside && it.is_connected),
            );
            if let Some(token) =
                inside.choose(&mut rng).filter(|_| step % 25 == 24).map(|it| it.token.clone())
            {
                trial.move_the_game_on(&token, rng.random_bool(0.5));
            }
            trial.check_tokens();
            trial.check_seats();
            trial.check_cards();
        }
    }
    assert!(taken.len() == 24 && taken.values().all(|&count| count >= 20), "{taken:#?}");
}
