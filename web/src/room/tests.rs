//! A room, without sockets.

use gofish::{Card, CardSet, Preset, Rank, Rule, seeded_rng};
use serde_json::{Value, json};

use super::*;
use crate::message::HostAction;

const PACE: Time = 1000;
const ANN: MemberId = MemberId(0);
const BOB: MemberId = MemberId(1);

fn room_of(names: &[&str]) -> Room {
    let mut room = Room::new(0);
    for name in names {
        room.join(name, format!("token of {name}"), 0).unwrap();
    }
    room
}

fn act(room: &mut Room, id: MemberId, action: Action) -> Result<(), Refusal> {
    room.act(id, action, 0, &mut seeded_rng(room.game.into()))
}

fn host(room: &mut Room, action: HostAction) {
    act(room, room.host, Action::Host(action)).unwrap();
}

fn started(names: &[&str]) -> Room {
    let mut room = room_of(names);
    host(&mut room, HostAction::Start { after_game: 0 });
    room
}

fn table(room: &Room) -> &Table {
    room.table.as_ref().unwrap()
}

/// The ask that a bot would make for the mover.
fn next_ask(room: &Room) -> Action {
    let Ask { target, rank } = Level::Memory.suggest(table(room).record(), 1).unwrap();
    Action::Ask { at: room.moment().unwrap(), target, rank }
}

/// One ask, by whoever is to move.
fn advance(room: &mut Room) {
    match room.mover().unwrap() {
        Chair::Person(id) if room.is_inside(id) => act(room, id, next_ask(room)).unwrap(),
        Chair::Person(_) | Chair::Bot(_) => assert!(room.tick(room.turn_began + PACE, PACE)),
    }
}

fn cards_in(sent: &Value) -> CardSet {
    match sent {
        Value::String(text) => text.parse::<Card>().into_iter().collect(),
        Value::Array(items) => items.iter().flat_map(|item| cards_in(item).iter()).collect(),
        Value::Object(fields) => fields.values().flat_map(|item| cards_in(item).iter()).collect(),
        Value::Null | Value::Bool(_) | Value::Number(_) => CardSet::EMPTY,
    }
}

/// A frame that is the same in a game with other hidden cards and another seed can betray neither.
#[test]
fn no_frame_depends_on_a_card_that_its_receiver_has_not_seen() {
    let mut frames = 0;
    for seed in 0..40 {
        let mut room = room_of(&["Ann", "Bob"]);
        for _ in 0..seed % 5 {
            host(&mut room, HostAction::AddBot { level: Level::ALL[seed % 4] });
        }
        host(&mut room, HostAction::SetPreset { preset: Preset::ALL[seed % 4] });
        room.game = seed as u32;
        host(&mut room, HostAction::Start { after_game: seed as u32 });
        let watcher = room.join("Cy", "token of Cy".to_owned(), 0).unwrap();
        while room.is_playing() {
            assert_eq!(room.review(), None);
            for (id, seat) in [(ANN, Seat::FIRST), (BOB, Seat::SECOND), (watcher, Seat::FIRST)] {
                let frame = json!(room.state(id, None, 0));
                let real = room.table.take().unwrap();
                let twin = gofish::Sampler::of(real.record(), seat).sample(&mut seeded_rng(frames));
                room.table = Table::resume(real.players().to_vec(), twin, 7, Vec::new()).ok();
                assert_eq!(json!(room.state(id, None, 0)), frame);
                assert!(!frame.to_string().contains("token"));
                if id == watcher {
                    let public = real.record().events().iter().map(|event| event.seen_by_all());
                    assert_eq!(
                        cards_in(&frame) - cards_in(&json!(Vec::from_iter(public))),
                        CardSet::EMPTY
                    );
                }
                room.table = Some(real);
                frames += 1;
            }
            advance(&mut room);
        }
        assert!(room.review().is_some());
    }
    assert!(frames > 5000, "only {frames} frames");
}

#[test]
fn a_repeated_stale_or_borrowed_move_does_nothing() {
    let mut room = started(&["Ann", "Bob"]);
    let watcher = room.join("Cy", String::new(), 0).unwrap();
    let first = next_ask(&room);
    assert_eq!(act(&mut room, BOB, first.clone()), Err(MoveError::OutOfTurn.into()));
    assert_eq!(act(&mut room, watcher, first.clone()), Err(Refusal::NoSeat));
    assert_eq!(act(&mut room, BOB, Action::Host(HostAction::ToLobby)), Err(Refusal::NotHost));
    assert_eq!(act(&mut room, ANN, Action::Host(HostAction::ToLobby)), Err(Refusal::GameOn));
    act(&mut room, ANN, first.clone()).unwrap();
    let after = room.to_stored();
    let last_game =
        Action::Ask { at: Moment { game: 0, asks_made: 1 }, target: Seat::FIRST, rank: Rank::ACE };
    for stale in [first, last_game, Action::Host(HostAction::Start { after_game: 0 })] {
        assert_eq!((act(&mut room, ANN, stale), room.to_stored()), (Ok(()), after.clone()));
    }
}

#[test]
fn a_bot_stands_in_for_an_absent_or_slow_person_until_they_are_back() {
    let mut room = started(&["Ann", "Bob"]);
    let stand_in = Action::Host(HostAction::StandIn { seat: Seat::SECOND });
    assert_eq!(act(&mut room, ANN, stand_in.clone()), Err(Refusal::NotAway));
    room.depart(BOB, 0);
    assert!(room.view(ANN, 0).chairs[1].away);
    act(&mut room, ANN, stand_in).unwrap();
    while room.mover() == Some(Chair::Person(ANN)) {
        advance(&mut room);
    }
    assert!(!room.tick(PACE - 1, PACE) && room.tick(PACE, PACE));
    room.arrive(BOB, PACE);
    assert!(!room.tick(HOUR, PACE));

    host(&mut room, HostAction::SetTimer { seconds: 15 });
    let Some(Chair::Person(slow)) = room.mover() else { panic!() };
    assert!(!room.tick(14_999, PACE) && room.tick(15_000, PACE));
    assert!(room.member(slow).unwrap().has_stand_in);
    act(&mut room, slow, Action::Resume).unwrap();
    assert!(!room.member(slow).unwrap().has_stand_in);
    while room.is_playing() {
        advance(&mut room);
    }
    assert!(room.take_new_scores().iter().all(|entry| entry.name != "Bob"));
}

#[test]
fn the_host_passes_on_and_a_rematch_seats_the_watchers() {
    let mut room = started(&["Ann", "Bob"]);
    let watcher = room.join("Cy", String::new(), 0).unwrap();
    room.depart(ANN, 0);
    assert!(!room.tick(HOST_GRACE - 1, PACE) && room.tick(HOST_GRACE, PACE));
    assert_eq!(room.host, BOB);
    room.arrive(ANN, HOST_GRACE);
    act(&mut room, BOB, Action::Leave).unwrap();
    assert_eq!((room.host, room.seat_of(watcher)), (ANN, None));
    while room.is_playing() {
        advance(&mut room);
    }
    assert_eq!(room.take_new_scores().len(), 1);
    host(&mut room, HostAction::Start { after_game: 1 });
    assert_eq!(Vec::from_iter(table(&room).players().iter().map(|it| &*it.name)), ["Ann", "Cy"]);
}

#[test]
fn a_lobby_keeps_names_apart_and_says_why_it_cannot_start() {
    let long = "魚".repeat(30);
    let mut room = room_of(&["Ann"]);
    assert_eq!(room.check_seating(), Err(Refusal::TooFew));
    for name in [" aNN\u{202e}", "Mako", &long, &long, "", "Late"] {
        room.join(name, String::new(), 0).unwrap();
    }
    let names = Vec::from_iter(room.members.iter().map(|member| member.name.clone()));
    let shortened = format!("{} 2", "魚".repeat(27));
    assert_eq!(names, ["Ann", "aNN 2", "Mako 2", &long, &shortened, "Player 6", "Late"]);
    assert_eq!((room.view(ANN, 0).watchers, room.rules), (vec!["Late"], Preset::Classic.rules(6)));
    host(&mut room, HostAction::SetRule { rule: Rule::HandSize, value: 9 });
    assert!(room.view(ANN, 0).problem.unwrap().contains("6 hands of 9"));
    while room.join("More", String::new(), 0).is_ok() {}
    assert_eq!(room.members.len(), crate::limits::MEMBERS);
}

#[test]
fn a_stored_room_goes_on_as_it_would_have_and_expires_when_unused() {
    let mut room = started(&["Ann", "Bob"]);
    act(&mut room, ANN, Action::Hint { at: Moment { game: 1, asks_made: 0 } }).unwrap();
    let mut restored = Room::from_stored(&room.to_stored(), 0).unwrap();
    restored.arrive(ANN, 0);
    restored.arrive(BOB, 0);
    assert_eq!(json!(restored.state(ANN, None, 0)), json!(room.state(ANN, None, 0)));
    assert!(!room.has_expired(ROOM_LASTS) && room.has_expired(ROOM_LASTS + 1));
    assert!(room_of(&["Ann"]).has_expired(UNPLAYED_ROOM_LASTS + 1));
}
