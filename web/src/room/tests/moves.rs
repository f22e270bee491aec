//! Moves, stand-ins and hidden cards.

use gofish::{Card, CardSet, Rank, Seat, table::MoveError};
use serde_json::{Value, json};

use super::*;
use crate::{
    message::Moment,
    room::{member::GRACE, play::PATIENCE},
};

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
        let mut party = Party::lobby(&["Ann", "Bob"]);
        for _ in 0..seed % 5 {
            party.host("Ann", HostAction::AddBot { level: Level::ALL[seed % 4] }).unwrap();
        }
        party.host("Ann", HostAction::SetPreset { preset: Preset::ALL[seed % 4] }).unwrap();
        party.room.game = seed as u32;
        party.deal("Ann");
        let watcher = party.arrive(Newcomer::Named("Cy"), "a token").unwrap();
        let viewers = [
            (party.id("Ann"), Seat::FIRST),
            (party.id("Bob"), Seat::SECOND),
            (watcher, Seat::FIRST),
        ];
        while party.room.is_playing() {
            let room = &mut party.room;
            assert_eq!(room.review(watcher), None);
            for (id, seat) in viewers {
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
            party.advance();
        }
        assert!(party.room.review(watcher).is_some());
    }
    assert!(frames > 5000, "only {frames} frames");
}

#[test]
fn a_repeated_stale_or_borrowed_move_does_nothing() {
    let mut party = Party::game(&["Ann", "Bob"]);
    party.join("Cy").unwrap();
    let first = party.next_ask();
    assert_eq!(party.act("Bob", first.clone()), Err(MoveError::OutOfTurn.into()));
    assert_eq!(party.act("Cy", first.clone()), Err(Refusal::NoSeat));
    assert_eq!(party.host("Bob", HostAction::ToLobby), Err(Refusal::NotHost));
    assert_eq!(party.host("Ann", HostAction::ToLobby), Err(Refusal::GameOn));
    party.act("Ann", first.clone()).unwrap();
    let after = party.room.to_stored();
    let last_game =
        Action::Ask { at: Moment { game: 0, asks_made: 1 }, target: Seat::FIRST, rank: Rank::ACE };
    for stale in [first, last_game, Action::Start { after_game: 0 }] {
        assert_eq!((party.act("Ann", stale), party.room.to_stored()), (Ok(()), after.clone()));
    }
}

#[test]
fn anybody_can_call_a_bot_for_a_host_who_keeps_them_waiting() {
    let mut party = Party::game(&["Ann", "Bob"]);
    let call = Action::CallBot { person: party.id("Ann") };
    party.wait(PATIENCE - 1);
    assert_eq!(party.act("Bob", call.clone()), Err(Refusal::NotIdle("Ann".to_owned())));
    assert!(party.room.tick(PATIENCE, PACE), "the pages hear that they now may");
    party.wait(1);
    party.act("Ann", Action::Resume).unwrap();
    party.act("Bob", call).unwrap();
    assert_eq!(party.table().asks_made(), 1);
    party.finish();
    assert_eq!(
        Vec::from_iter(party.room.take_new_scores().iter().map(|score| &*score.entry.name)),
        ["Bob"]
    );
}

#[test]
fn a_stand_in_plays_through_reconnections_and_restarts_until_its_person_acts() {
    let mut party = Party::game(&["Ann", "Bob"]);
    let call = Action::CallBot { person: party.id("Bob") };
    party.set_connected("Bob", false);
    assert!(party.act("Ann", call.clone()).is_err(), "it may be a reload");
    party.wait(GRACE);
    party.act("Ann", call).unwrap();
    party.set_connected("Bob", true);
    party.restart();
    party.touch("Bob");
    party.advance_to("Bob");
    assert!(party.member("Bob").has_stand_in);
    party.advance();
    party.advance_to("Bob");
    party.act("Bob", Action::Resume).unwrap();
    let before = party.room.moment();
    party.wait(HOUR);
    assert_eq!(party.room.moment(), before);
}

#[test]
fn the_timer_calls_a_bot_and_waits_while_nobody_is_there() {
    let mut party = Party::game(&["Ann", "Bob"]);
    party.wait(MINUTE);
    party.host("Ann", HostAction::SetTimer { seconds: 15 }).unwrap();
    party.wait(14_000);
    for is_connected in [false, true] {
        assert_eq!(party.table().asks_made(), 0);
        party.set_connected("Ann", is_connected);
        party.set_connected("Bob", is_connected);
        party.wait(14_999);
    }
    assert_eq!(party.table().asks_made(), 0);
    party.wait(1);
    assert!(party.table().asks_made() == 1 && party.member("Ann").has_stand_in);
}

#[test]
fn a_stored_room_goes_on_as_it_would_have() {
    let mut party = Party::game(&["Ann", "Bob"]);
    party.act("Ann", Action::Hint { at: Moment { game: 1, asks_made: 0 } }).unwrap();
    let before = json!(party.room.state(party.id("Ann"), None, 0));
    party.restart();
    party.touch("Ann");
    party.touch("Bob");
    assert_eq!(json!(party.room.state(party.id("Ann"), None, 0)), before);
}

#[test]
fn a_score_is_kept_at_once_and_keeps_its_key_under_each_name() {
    let mut party = Party::lobby(&[]);
    let me = party.arrive(Newcomer::Nameless, "me").unwrap();
    party.host("me", HostAction::AddBot { level: Level::Random }).unwrap();
    party.deal("me");
    party.finish();
    assert_eq!(party.room.take_new_scores().len(), 1);
    party.restart();
    let key = party.room.view(me, party.now).own_score.unwrap().key;
    for name in ["Ann", "Annie"] {
        party.act("me", Action::Rename { name: name.to_owned() }).unwrap();
        let [score] = party.room.take_new_scores().try_into().unwrap();
        assert_eq!((&score.key, &*score.entry.name), (&key, name));
    }
}

#[test]
fn a_pearl_waits_for_its_winner_through_a_rematch() {
    let mut party = Party::lobby(&["Ann"]);
    party.host("Ann", HostAction::AddBot { level: Level::Random }).unwrap();
    let (mut wins, mut losses) = (0, 0);
    for _ in 0..12 {
        party.deal("Ann");
        party.restart();
        assert_eq!(party.room.news_for("Ann").pearls, [Level::Random][..usize::from(wins > 0)]);
        party.finish();
        let has_won = party.table().record().game().winners().eq([Seat::FIRST]);
        assert_eq!(party.room.pearls_won_by(party.id("Ann")).len(), usize::from(has_won));
        *(if has_won { &mut wins } else { &mut losses }) += 1;
    }
    assert!(wins > 1 && losses > 0);
}
