//! Seats, the host, names and rules, as people come and go.

use gofish::{Rule, Seat, table::name::NameError};

use super::*;
use crate::{limits, message::LeftOut, room::member::GRACE};

#[test]
fn the_maker_has_the_room_back_and_can_hand_it_to_someone_attentive() {
    let mut party = Party::lobby(&["Ann", "Bob", "Cy"]);
    let [ann, bob, cy] = ["Ann", "Bob", "Cy"].map(|name| party.id(name));
    party.wait(ATTENTION);
    assert_eq!(party.host_name(), "Ann", "nobody else is attentive either");
    party.touch("Cy");
    assert_eq!(party.host_name(), "Cy");
    assert_eq!(
        party.host("Cy", HostAction::Remove { person: ann }),
        Err(Refusal::OwnsTheRoom("Ann".to_owned()))
    );
    assert_eq!(
        party.host("Ann", HostAction::HandOver { person: bob }),
        Err(Refusal::NotAtHand("Bob".to_owned()))
    );

    party.set_connected("Ann", false);
    party.wait(GRACE - 1);
    assert_eq!(party.host_name(), "Ann");
    party.wait(1);
    party.set_connected("Ann", true);
    assert_eq!(party.host_name(), "Cy", "an unattended phone does not count");
    party.touch("Ann");
    assert_eq!(party.host_name(), "Ann");
    party.host("Ann", HostAction::HandOver { person: cy }).unwrap();
    party.restart();
    party.touch("Cy");
    assert_eq!(party.host("Ann", HostAction::ToLobby), Err(Refusal::NotHost));
}

#[test]
fn a_seat_is_claimed_with_a_players_approval_and_its_old_token_dies() {
    let mut party = Party::game(&["Ann", "Bob"]);
    party.join("Cy").unwrap();
    assert_eq!(
        party.arrive(Newcomer::Named("bob"), "new"),
        Err(Refusal::NameTaken("Bob".to_owned()))
    );
    let claimant = party.arrive(Newcomer::Claiming("bob"), "new").unwrap();
    let approve = Action::AnswerClaim { claimant, is_approved: true };
    assert_eq!(
        party.act("Ann", approve.clone()),
        Err(Refusal::NoSuchClaim),
        "Bob is there to answer"
    );
    party.set_connected("Bob", false);
    assert_eq!(party.act("Cy", approve.clone()), Err(Refusal::NoSuchClaim), "a watcher has no say");
    assert_eq!(party.act("new", approve.clone()), Err(Refusal::NoSeat));
    assert_eq!(
        party.act("Ann", Action::Claim { person: Some(party.id("Bob")) }),
        Err(Refusal::CannotClaim)
    );
    party.act("Ann", approve).unwrap();
    assert_eq!(party.room.seat_of(party.id("new")), Some(Seat::SECOND));
    assert_eq!(party.room.admit("Bob"), Err(Refusal::Stranger));

    let claimant = party.arrive(Newcomer::Claiming("Bob"), "false").unwrap();
    party.act("new", Action::AnswerClaim { claimant, is_approved: false }).unwrap();
    assert_eq!(party.room.admit("false"), Err(Refusal::Stranger));
}

#[test]
fn a_removal_names_a_person_who_stays_out_until_readmitted() {
    let mut party = Party::game(&["Ann", "Bob", "Cy"]);
    let person = party.id("Bob");
    for _ in 0..2 {
        party.host("Ann", HostAction::Remove { person }).unwrap();
    }
    party.room.come_back("Bob", 0);
    party.restart();
    assert_eq!(party.room.admit("Bob"), Err(Refusal::Removed));
    assert_eq!(
        party.arrive(Newcomer::Named("BOB"), "new"),
        Err(Refusal::NameOfRemoved("BOB".to_owned()))
    );
    assert_eq!(party.arrive(Newcomer::Claiming("Bob"), "new"), Err(Refusal::NoSuchPerson));
    party.finish();
    party.deal("Ann");
    assert_eq!(party.seated(), ["Ann", "Cy"]);
    party.host("Ann", HostAction::Readmit { person }).unwrap();
    party.join("Bob").unwrap();
}

#[test]
fn those_present_play_ahead_of_bots_and_the_rest_are_told_why() {
    let mut party = Party::lobby(&["Ann", "Bob"]);
    for _ in 0..4 {
        party.host("Ann", HostAction::AddBot { level: Level::Random }).unwrap();
    }
    party.join("Cy").unwrap();
    assert_eq!(party.seated(), ["Ann", "Bob", "Minnow", "Tetra", "Smelt", "Cy"]);
    party.deal("Ann");
    for name in ["Di", "Ed", "Flo", "Gus", "Hal"] {
        party.join(name).unwrap();
    }
    party.finish();
    party.set_connected("Bob", false);
    assert_eq!(
        party.room.view(party.id("Ann"), party.now).next_deal.unwrap().without,
        [party.id("Bob"), party.id("Hal")]
    );
    party.deal("Ann");
    assert_eq!(party.seated(), ["Ann", "Gus", "Flo", "Ed", "Cy", "Di"]);
    assert_eq!(
        ["Bob", "Hal"].map(|name| party.member(name).left_out),
        [Some(LeftOut::Away), Some(LeftOut::Full)]
    );
}

#[test]
fn a_rematch_with_too_few_goes_to_the_lobby_which_says_so() {
    let mut party = Party::game(&["Ann", "Bob"]);
    party.finish();
    party.set_connected("Bob", false);
    party.deal("Ann");
    assert!(party.room.table.is_none());
    assert_eq!(party.seated(), ["Ann", "Bob"]);
    let problem = party.room.view(party.id("Ann"), party.now).next_deal.unwrap().problem;
    assert_eq!(problem, Some(Refusal::TooFew.to_string()));
}

#[test]
fn a_name_is_as_typed_or_refused_and_a_bot_gives_way() {
    let mut party = Party::lobby(&["Ann"]);
    party.host("Ann", HostAction::AddBot { level: Level::Forgetful }).unwrap();
    assert_eq!(party.join(" aNN\u{202e}"), Err(Refusal::NameTaken("Ann".to_owned())));
    assert_eq!(party.join("you"), Err(Refusal::NameOfTheReader));
    assert_eq!(party.join(" "), Err(NameError::Empty.into()));
    assert_eq!(party.join(&"魚".repeat(46)), Err(NameError::TooLong(46).into()));
    party.join("goldie").unwrap();
    assert_eq!(party.seated(), ["Ann", "Puddle", "goldie"]);
    party.deal("Ann");
    for name in ["Puddle", "Finn", "Dab", "Molly", "Bubbles"] {
        party.join(name).unwrap();
    }
    party.act("Ann", Action::Rename { name: "ANN".to_owned() }).unwrap();
    assert_eq!(
        Vec::from_iter(party.table().players().iter().map(|it| &*it.name)),
        ["ANN", "Goldie 2", "goldie"]
    );
}

#[test]
fn a_full_room_makes_space_only_by_forgetting_a_watcher_who_is_gone() {
    let mut party = Party::lobby(&[]);
    for number in 0..limits::MEMBERS {
        party.join(&number.to_string()).unwrap();
    }
    party.set_connected("1", false);
    assert_eq!(party.join("Late"), Err(Refusal::RoomFull));
    party.set_connected("9", false);
    party.join("Late").unwrap();
    assert!(party.room.admit("1").is_ok() && party.room.admit("9").is_err());
}

#[test]
fn a_chosen_rule_stays_and_the_others_follow_the_preset() {
    let mut party = Party::lobby(&["Ann", "Bob", "Cy"]);
    let set =
        |party: &mut Party, rule, value| party.host("Ann", HostAction::SetRule { rule, value });
    set(&mut party, Rule::HandSize, Some(7)).unwrap();
    party.join("Di").unwrap();
    party.restart();
    assert_eq!(party.room.rules(0).hand_size, 7);
    set(&mut party, Rule::HandSize, None).unwrap();
    assert_eq!(party.room.rules(0), Preset::Classic.rules(4));
    assert_eq!(set(&mut party, Rule::Players, Some(3)), Err(Refusal::NoSuchChoice));
    set(&mut party, Rule::HandSize, Some(14)).unwrap();
    let refusal = party.host("Ann", HostAction::Start { after_game: 0 }).unwrap_err();
    assert!(refusal.to_string().contains("4 hands of 14"));
}

#[test]
fn a_room_expires_only_when_nobody_has_it_open() {
    for (mut party, lasts) in
        [(Party::lobby(&["Ann"]), UNPLAYED_ROOM_LASTS), (Party::game(&["Ann", "Bob"]), ROOM_LASTS)]
    {
        party.wait(lasts + HOUR + 1234);
        let expires = Room::from_stored(&party.room.to_stored()).unwrap().expires();
        assert!((lasts..=lasts + RENEW_EVERY).contains(&(expires - party.now)));
        party.set_connected("Ann", false);
        party.set_connected("Bob", false);
        party.wait(HOUR);
        assert_eq!(party.room.expires(), expires);
    }
}
