//! Seats, the host, names and rules, as people come and go.

use gofish::{Rule, table::name::NameError};

use super::*;
use crate::{limits, message::LeftOut};

#[test]
fn while_the_maker_is_away_others_may_only_deal_until_ten_minutes_have_passed() {
    let mut party = Party::lobby(&["Ann", "Bob", "Cy"]);
    let [ann, bob, cy] = ["Ann", "Bob", "Cy"].map(|name| party.id(name));
    assert_eq!(party.act("Bob", Action::Start { after_game: 0 }), Err(Refusal::NotHost));
    party.set_connected("Ann", false);
    party.wait(LONG_ABSENCE - 1);
    assert!(party.room.view(cy, party.now).may_deal, "Cy has waited quietly");
    assert_eq!(party.host("Bob", HostAction::Remove { person: cy }), Err(Refusal::NotHost));
    party.wait(1);
    party.restart();
    party.host("Bob", HostAction::SetTimer { seconds: 15 }).unwrap();
    let owns = Err(Refusal::OwnsTheRoom("Ann".to_owned()));
    assert_eq!(party.host("Bob", HostAction::Remove { person: ann }), owns);
    assert_eq!(party.host("Bob", HostAction::HandOver { person: cy }), Err(Refusal::NotHost));
    party.deal("Bob");
    assert_eq!(party.seated(), ["Ann", "Bob", "Cy"]);

    party.set_connected("Ann", true);
    assert_eq!(party.host_name(), "Bob", "an unattended phone does not count");
    party.touch("Ann");
    assert_eq!(party.news("Ann"), ["Bob has changed the rules."]);
    party.host("Ann", HostAction::HandOver { person: cy }).unwrap();
    party.restart();
    assert_eq!(party.host("Ann", HostAction::Remove { person: bob }), Err(Refusal::NotHost));
    party.room.leave("Cy", party.now);
    assert_eq!(party.news("Ann"), ["The host has left, so you are the host now."]);
}

#[test]
fn a_room_that_comes_from_the_store_still_waits_a_moment_for_its_maker() {
    let mut party = Party::lobby(&["Ann"]);
    party.wait(MINUTE);
    party.set_connected("Ann", false);
    party.restart();
    let bob = party.join("Bob").unwrap();
    assert!(!party.room.may_deal(bob, party.now));
    assert!(
        party.room.tick(party.now + GRACE, PACE) && party.room.may_deal(bob, party.now + GRACE)
    );
}

#[test]
fn nobody_is_offered_a_rematch_without_themselves() {
    let mut party = Party::game(&["Ann", "Bob", "Cy"]);
    party.wait(ATTENTION);
    party.act("Bob", Action::CallBot { person: party.id("Ann") }).unwrap();
    party.finish();
    let left_out = |token| party.room.view(party.id(token), party.now).next_deal.unwrap().without;
    assert_eq!([left_out("Ann"), left_out("Bob")], [vec![], vec![party.id("Ann")]]);
}

#[test]
fn unticking_the_childs_setting_brings_back_the_rules_and_the_bots() {
    let mut party = Party::lobby(&["Ann"]);
    party.host("Ann", HostAction::SetPreset { preset: Preset::Pagat }).unwrap();
    party.host("Ann", HostAction::SetRule { rule: Rule::HandSize, value: Some(9) }).unwrap();
    for level in [Level::Expert, Level::Random] {
        party.host("Ann", HostAction::AddBot { level }).unwrap();
    }
    let before = party.room.to_stored();
    for on in [true, true, false, false] {
        party.host("Ann", HostAction::SetYoungChild { on }).unwrap();
        party.restart();
        assert_eq!(party.room.chairs[1].level() == Some(Level::Forgetful), on);
    }
    let game = |json: &str| {
        let room: serde_json::Value = serde_json::from_str(json).unwrap();
        ["chairs", "preset", "chosen_rules"].map(|part| room[part].clone())
    };
    assert_eq!(game(&party.room.to_stored()), game(&before));
}

#[test]
fn a_removal_names_a_person_who_stays_out_until_readmitted() {
    let mut party = Party::game(&["Ann", "Bob", "Cy"]);
    let person = party.id("Bob");
    for _ in 0..2 {
        party.host("Ann", HostAction::Remove { person }).unwrap();
    }
    assert_eq!(party.enter("Bob", Entrance::ComeBack), Err(Refusal::Removed));
    party.restart();
    assert_eq!(party.room.admit("Bob"), Err(Refusal::Removed));
    assert_eq!(
        party.arrive(Newcomer::Named("BOB"), "new"),
        Err(Refusal::NameOfRemoved("BOB".to_owned()))
    );
    assert_eq!(party.arrive(Newcomer::Claiming("Bob"), "new"), Err(Refusal::CannotClaim));
    party.finish();
    party.deal("Ann");
    assert_eq!(party.seated(), ["Ann", "Cy"]);
    party.host("Ann", HostAction::Readmit { person }).unwrap();
    assert_eq!(party.room.admit("Bob"), Err(Refusal::PlaceLost(Loss::LetBackIn)));
    party.join("Bob").unwrap();
    party.room.leave("Bob", party.now);
    assert_eq!(party.room.admit("Bob"), Err(Refusal::PlaceLost(Loss::Left)));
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
fn a_rematch_with_too_few_is_refused_and_the_result_stays() {
    let mut party = Party::game(&["Ann", "Bob"]);
    party.finish();
    party.set_connected("Bob", false);
    assert_eq!(party.act("Ann", Action::Start { after_game: 1 }), Err(Refusal::TooFew));
    assert!(party.table().is_over());
    let problem = party.room.view(party.id("Ann"), party.now).next_deal.unwrap().problem;
    assert_eq!(problem, Some(Refusal::TooFew.to_string()));
}

#[test]
fn a_name_is_as_typed_or_refused_and_a_bot_gives_way() {
    let mut party = Party::lobby(&["Ann"]);
    party.host("Ann", HostAction::AddBot { level: Level::Forgetful }).unwrap();
    assert_eq!(party.join(" a\u{200d}NN\u{202e}"), Err(Refusal::NameTaken("Ann".to_owned())));
    assert_eq!(party.join("you"), Err(Refusal::NameOfTheReader));
    assert_eq!(party.join(" "), Err(NameError::Empty.into()));
    assert_eq!(party.join(&"魚".repeat(46)), Err(NameError::TooLong(46).into()));
    party.join("goldie").unwrap();
    assert_eq!(party.seated(), ["Ann", "Puddle", "goldie"]);
    assert_eq!(party.news("Ann"), ["A player is called Goldie, so the bot Goldie is now Puddle."]);
    party.deal("Ann");
    for name in ["Puddle", "Finn", "Dab", "Molly", "Bubbles"] {
        party.join(name).unwrap();
    }
    assert!(party.news("Ann").contains(&"Bubbles has come to watch.".to_owned()));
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
    assert_eq!(party.room.choices.for_players(4).hand_size, 7);
    set(&mut party, Rule::HandSize, None).unwrap();
    assert_eq!(party.room.choices.for_players(4), Preset::Classic.rules(4));
    assert_eq!(set(&mut party, Rule::Players, Some(3)), Err(Refusal::NoSuchChoice));
    set(&mut party, Rule::HandSize, Some(14)).unwrap();
    let refusal = party.act("Ann", Action::Start { after_game: 0 }).unwrap_err();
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
