//! The functions that move cards and look for them.

use gofish::{Card, Rank};

use super::shown;
use crate::{
    observe::{
        checks::{
            case::{Case, Cases, Step, case, expect},
            fixture::{COMPUTER, Fixture, Input, USER, cards, names},
        },
        probe::Error,
    },
    rubric::{Check, Flaw},
};

fn add(held: &'static str, name: &'static str) -> Case {
    case(format!("{name} to {}: expected it in the hand", shown(held)), move |fixture| {
        let (mut hand, card) = (cards(held), cards(name)[0]);
        fixture.give(USER, &hand)?;
        let reply = fixture.test(&Input::of(USER).with_card(card))?;
        // A hand that keeps the caller's card, and no copy, shows it now.
        if let Some(given) = reply
            .given_card
            .filter(|_| fixture.player_layout().is_ok_and(|player| player.hand.copies_cards()))
        {
            fixture.probe.memory.write(given, &vec![0; fixture.plan.card.size])?;
        }
        hand.push(card);
        fixture.expect_hand(USER, "the hand", &hand)?;
        fixture.expect_success(&reply);
        Ok(())
    })
}

pub fn add_card() -> Vec<Cases> {
    let null = case("with NULL: expected an error", |fixture| {
        let reply = fixture.test(&Input { has_no_player: true, ..Input::of(USER) })?;
        expect(!fixture.gives_an_int() || reply.number != Some(0), || "it returned 0".to_owned())
    });
    vec![
        Cases::all(Check::AddToAHand, [add("9D", "5C"), add("2H 5D KS", "5C")]),
        Cases::all(Check::AddToAnEmptyHand, [add("", "5C"), add("", "10D")]),
        Cases::all(Check::AddNull, [null]),
    ]
}

#[derive(Clone, Copy, PartialEq)]
enum Given {
    TheCardInTheHand,
    AnEqualCopy,
}

fn remove(held: &'static str, name: &'static str, given: Given) -> Case {
    let card = cards(name)[0];
    let left: Vec<Card> = cards(held).into_iter().filter(|&other| other != card).collect();
    let how = if given == Given::AnEqualCopy { "an equal copy" } else { "the card in the hand" };
    case(
        format!("{name} from {held}, given {how}: expected {} left", names(&left)),
        move |fixture| {
            fixture.give(USER, &cards(held))?;
            let own = fixture
                .held(USER)?
                .into_iter()
                .find(|&(other, _)| other == card && given == Given::TheCardInTheHand);
            let input = Input {
                card_address: own.map(|(_, address)| address),
                ..Input::of(USER).with_card(card)
            };
            let reply = fixture.test(&input)?;
            fixture.expect_hand(USER, "the hand", &left)?;
            fixture.expect_success(&reply);
            Ok(())
        },
    )
}

fn remove_absent(held: &'static str) -> Case {
    case(format!("KS from {}: expected an error and no change", shown(held)), move |fixture| {
        fixture.give(USER, &cards(held))?;
        let reply = fixture.test(&Input::of(USER).with_card(cards("KS")[0]))?;
        fixture.expect_hand(USER, "the hand", &cards(held))?;
        if fixture.gives_an_int() && reply.number == Some(0) {
            fixture.flaw(Flaw::WrongResult, "it returned 0".to_owned());
        }
        Ok(())
    })
}

pub fn remove_card() -> Vec<Cases> {
    use Given::{AnEqualCopy, TheCardInTheHand};
    let anywhere = [("5C 9D KH", "9D"), ("5C 9D", "5C"), ("5C 9D", "9D"), ("5C", "5C")];
    vec![
        Cases::all(
            Check::RemoveAnyPlace,
            anywhere.map(|(held, name)| remove(held, name, TheCardInTheHand)),
        ),
        Cases::all(
            Check::RemoveEqualCopy,
            [remove("5C 9D KH", "9D", AnEqualCopy), remove("5C 10C KC", "10C", AnEqualCopy)],
        ),
        Cases::all(Check::RemoveRightSuit, [remove("5C 5D 5H", "5D", TheCardInTheHand)]),
        Cases::all(Check::RemoveAbsent, [remove_absent("5C 9D"), remove_absent("")]),
    ]
}

/// Whether `search` says that the rank is held, for some way of writing it.
fn finds(fixture: &mut Fixture<'_>, rank: Rank) -> Result<bool, Error> {
    for spelling in fixture.spellings(rank) {
        let reply = fixture.test(&Input::of(USER).with_rank(rank, spelling))?;
        if reply.number.or(reply.card.map(u64::cast_signed)).is_some_and(|result| result > 0) {
            fixture.expect_result(&reply, 1);
            return Ok(true);
        }
        fixture.expect_result(&reply, 0);
    }
    Ok(false)
}

fn search_in(held: &'static str, ranks: Vec<Rank>) -> Case {
    case(
        format!("in {}: expected 1 for a rank that is held and 0 for any other", shown(held)),
        move |fixture| {
            let hand = cards(held);
            fixture.give(USER, &hand)?;
            for &rank in &ranks {
                let is_held = hand.iter().any(|card| card.rank() == rank);
                let is_found = finds(fixture, rank)?;
                expect(is_found == is_held, || {
                    format!("rank {rank} is {}found", if is_found { "" } else { "not " })
                })?;
            }
            let now = fixture.hand(USER)?;
            expect(now.len() == hand.len(), || format!("the hand then holds {}", names(&now)))
        },
    )
}

pub fn search() -> Vec<Cases> {
    let but_ten = || Rank::all().filter(|&rank| rank != Rank::TEN).collect();
    vec![
        Cases::all(Check::SearchOneCard, [search_in("5C", vec![Rank::FIVE, Rank::KING])]),
        Cases::all(
            Check::SearchManyCards,
            [
                search_in("5C 9D 9H AS KH", but_ten()),
                search_in("2C 10D", vec![Rank::TEN, Rank::TWO]),
            ],
        ),
        Cases::all(Check::SearchEmptyHand, [search_in("", vec![Rank::FIVE])]),
    ]
}

fn transfer(rank: Rank, held: &'static str, others: &'static str) -> Case {
    let (moved, left): (Vec<Card>, Vec<Card>) =
        cards(held).into_iter().partition(|card| card.rank() == rank);
    let plural = if moved.len() == 1 { "" } else { "s" };
    let description =
        format!("rank {rank} from {}: expected {} card{plural} moved", shown(held), moved.len());
    case(description, move |fixture| {
        fixture.give(USER, &cards(held))?;
        fixture.give(COMPUTER, &cards(others))?;
        transfers(fixture, rank, &moved, &left, others)
    })
}

fn transfers(
    fixture: &mut Fixture<'_>,
    rank: Rank,
    moved: &[Card],
    left: &[Card],
    others: &str,
) -> Step {
    let before = fixture.hand(USER)?;
    let mut last_reply = None;
    for spelling in fixture.spellings(rank) {
        last_reply = Some(fixture.test(&Input::of(USER).with_rank(rank, spelling))?);
        if fixture.hand(USER)? != before {
            break;
        }
    }
    fixture.expect_hand(USER, "src", left)?;
    let received = [&cards(others), moved].concat();
    fixture.expect_hand(
        COMPUTER,
        &format!("dest, which held {},", names(&cards(others))),
        &received,
    )?;
    if let Some(reply) = last_reply {
        fixture.expect_result(&reply, moved.len() as i64);
    }
    Ok(())
}

pub fn transfer_cards() -> Vec<Cases> {
    let fives = |held| transfer(Rank::FIVE, held, "KS");
    vec![
        Cases::all(Check::TransferOneCard, [fives("9C 5C 2D")]),
        Cases::all(Check::TransferAnyPlace, [fives("5C"), fives("5C 9C"), fives("9C 5C")]),
        Cases::all(Check::TransferSeveral, [fives("5C 9C 5D 5H"), fives("5C 5D 9C")]),
        Cases::all(
            Check::TransferTenAndAce,
            [transfer(Rank::TEN, "9C 10C 2D", "KS"), transfer(Rank::ACE, "9C AC 2D", "AS")],
        ),
        Cases::all(Check::TransferNothing, [fives("9C"), fives("")]),
    ]
}
