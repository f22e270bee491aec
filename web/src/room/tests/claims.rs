//! A seat belongs to its holder.

use gofish::Seat;

use super::*;

fn lost(loss: Loss) -> Result<Id, Refusal> {
    Err(Refusal::PlaceLost(loss))
}

#[test]
fn another_player_can_give_a_seat_away_only_a_minute_after_its_holder_has_gone() {
    let mut party = Party::game(&["Ann", "Bob"]);
    party.join("Cy").unwrap();
    assert_eq!(
        party.arrive(Newcomer::Named("bob"), "new"),
        Err(Refusal::NameTaken("Bob".to_owned()))
    );
    let claimant = party.arrive(Newcomer::Claiming("bob"), "new").unwrap();
    let approve = Action::AnswerClaim { claimant, is_approved: true };
    party.wait(HOUR);
    assert_eq!(party.act("Ann", approve.clone()), Err(Refusal::NoSuchClaim), "Bob's page is open");
    party.set_connected("Bob", false);
    party.wait(SEAT_HELD - 1);
    assert_eq!(party.act("Ann", approve.clone()), Err(Refusal::NoSuchClaim));
    assert!(party.room.tick(party.now + 1, PACE), "the pages hear that they now may");
    party.wait(1);
    assert_eq!(party.act("Cy", approve.clone()), Err(Refusal::NoSuchClaim), "a watcher has no say");
    assert_eq!(party.act("new", approve.clone()), Err(Refusal::NoSeat));
    let bobs_seat = Action::Claim { person: Some(party.id("Bob")) };
    assert_eq!(party.act("Ann", bobs_seat), Err(Refusal::CannotClaim));
    party.act("Ann", approve).unwrap();
    assert_eq!(party.room.seat_of(party.id("new")), Some(Seat::SECOND));
    assert_eq!(party.news("Cy"), ["Bob's seat has moved to another device."]);

    party.restart();
    assert_eq!(party.room.admit("Bob"), lost(Loss::Claimed));
    party.enter("Bob", Entrance::TakeBack).unwrap();
    assert_eq!(party.room.seat_of(party.id("Bob")), Some(Seat::SECOND));
    assert_eq!(party.enter("new", Entrance::TakeBack), Err(Refusal::PlaceLost(Loss::TakenBack)));
}

#[test]
fn a_restart_does_not_free_a_seat_at_once() {
    let mut party = Party::game(&["Ann", "Bob"]);
    party.wait(HOUR + 5 * MINUTE);
    party.connected.retain(|token| token != "Bob");
    party.restart();
    let claimant = party.arrive(Newcomer::Claiming("Bob"), "new").unwrap();
    let approve = Action::AnswerClaim { claimant, is_approved: true };
    assert_eq!(party.act("Ann", approve.clone()), Err(Refusal::NoSuchClaim));
    party.wait(SEAT_HELD);
    party.act("Ann", approve).unwrap();
}

#[test]
fn a_private_link_moves_the_seat_once_and_the_old_device_cannot_leave_for_the_new() {
    let mut party = Party::game(&["Ann", "Bob"]);
    let link = party.link_of("Bob", false);
    assert_eq!(party.enter("Ann", link.clone()), Err(Refusal::HasAnotherPlace));
    for _ in 0..2 {
        party.enter("new", link.clone()).unwrap();
    }
    party.room.leave("Bob", party.now);
    assert_eq!(party.room.admit("Bob"), lost(Loss::Moved));
    assert!(party.member("new").is_inside());
    assert_eq!(party.enter("third", link), Err(Refusal::DeadLink));
}

#[test]
fn the_first_holder_gets_the_seat_back_however_often_it_has_moved() {
    let mut party = Party::game(&["Ann", "Bob"]);
    let mut holder = "Bob".to_owned();
    for number in 0..2 * crate::limits::FORMER_PLACES {
        party.enter(&number.to_string(), party.link_of(&holder, false)).unwrap();
        holder = number.to_string();
    }
    party.room.leave(&holder, party.now);
    party.enter("Bob", Entrance::TakeBack).unwrap();
    assert!(party.member("Bob").is_inside());
    assert_eq!(party.room.admit("150"), lost(Loss::TakenBack));
}

#[test]
fn a_refused_claim_is_told_and_none_is_offered_that_nobody_can_approve() {
    let mut party = Party::game(&["Ann", "Bob"]);
    let (bob, cy) = (party.id("Bob"), party.join("Cy").unwrap());
    party.act("Cy", Action::Claim { person: Some(bob) }).unwrap();
    for claimant in [cy, party.arrive(Newcomer::Claiming("Bob"), "new").unwrap()] {
        party.act("Bob", Action::AnswerClaim { claimant, is_approved: false }).unwrap();
    }
    assert_eq!(party.room.admit("new"), lost(Loss::ClaimRefused));
    assert_eq!(party.news("Cy"), [Loss::ClaimRefused.to_string()]);

    party.room.leave("Ann", party.now);
    party.set_connected("Bob", false);
    assert_eq!(party.join("bob"), Err(Refusal::NameOfTheOnlyPlayer("Bob".to_owned())));
    assert!(!party.room.may_claim(cy, bob));
}

#[test]
fn a_seat_that_comes_home_by_a_link_cannot_be_taken_by_the_borrowed_phone() {
    let mut party = Party::game(&["Ann", "Bob"]);
    party.enter("borrowed", party.link_of("Bob", false)).unwrap();
    party.enter("Bob", party.link_of("borrowed", false)).unwrap();
    assert_eq!(party.room.admit("borrowed"), lost(Loss::TakenBack));
}
