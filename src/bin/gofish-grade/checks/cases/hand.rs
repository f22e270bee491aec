//! The functions that move cards and look for them: 18 points.

use gofish::{Card, Rank};

use super::shown;
use crate::{
    checks::{
        bench::{Bench, COMPUTER, Input, USER, cards, names},
        check::{Case, Check, Flaw, Passes, Step, case, expect},
    },
    probe::Trouble,
};

fn add(held: &'static str, name: &'static str) -> Case {
    case(format!("{name} to {}: expected it in the hand", shown(held)), move |bench| {
        let (mut hand, card) = (cards(held), cards(name)[0]);
        bench.give(USER, &hand)?;
        let reply = bench.test(&Input::of(USER).with_card(card))?;
        // A hand that keeps the caller's card, and no copy, shows it now.
        if let Some(given) = reply
            .given_card
            .filter(|_| bench.player_layout().is_ok_and(|own| own.hand.copies_cards()))
        {
            bench.probe.memory.write(given, &vec![0; bench.card_layout()?.size])?;
        }
        hand.push(card);
        bench.expect_hand(USER, "the hand", &hand)?;
        bench.expect_success(&reply);
        Ok(())
    })
}

pub fn add_card() -> Vec<Check> {
    let null = case("with NULL: expected an error", |bench| {
        let reply = bench.test(&Input { has_no_player: true, ..Input::of(USER) })?;
        expect(!bench.gives_an_int() || reply.number != Some(0), || "it returned 0".to_owned())
    });
    vec![
        Check::of(2, [add("9D", "5C"), add("2H 5D KS", "5C")]),
        Check::of(2, [add("", "5C"), add("", "10D")]),
        Check::of(0, [null]),
    ]
}

#[derive(Clone, Copy, PartialEq)]
enum Given {
    TheCardInTheHand,
    AnEqualCopy,
}

fn remove(held: &'static str, name: &'static str, given: Given) -> Case {
    let card = cards(name)[0];
    let left: Vec<Card> = cards(held).into_iter().filter(|&own| own != card).collect();
    let how = if given == Given::AnEqualCopy { "an equal copy" } else { "the card in the hand" };
    case(format!("{name} from {held}, given {how}: expected {} left", names(&left)), move |bench| {
        bench.give(USER, &cards(held))?;
        let own = bench
            .held(USER)?
            .into_iter()
            .find(|&(own, _)| own == card && given == Given::TheCardInTheHand);
        let input = Input {
            card_address: own.map(|(_, address)| address),
            ..Input::of(USER).with_card(card)
        };
        let reply = bench.test(&input)?;
        bench.expect_hand(USER, "the hand", &left)?;
        bench.expect_success(&reply);
        Ok(())
    })
}

fn remove_absent(held: &'static str) -> Case {
    case(format!("KS from {}: expected an error and no change", shown(held)), move |bench| {
        bench.give(USER, &cards(held))?;
        let reply = bench.test(&Input::of(USER).with_card(cards("KS")[0]))?;
        bench.expect_hand(USER, "the hand", &cards(held))?;
        if bench.gives_an_int() && reply.number == Some(0) {
            bench.flaw(Flaw::Result, "it returned 0".to_owned());
        }
        Ok(())
    })
}

pub fn remove_card() -> Vec<Check> {
    use Given::{AnEqualCopy, TheCardInTheHand};
    let anywhere = [("5C 9D KH", "9D"), ("5C 9D", "5C"), ("5C 9D", "9D"), ("5C", "5C")];
    vec![
        Check::of(2, anywhere.map(|(held, name)| remove(held, name, TheCardInTheHand))),
        Check::of(
            1,
            [remove("5C 9D KH", "9D", AnEqualCopy), remove("5C 10C KC", "10C", AnEqualCopy)],
        ),
        Check::of(1, [remove("5C 5D 5H", "5D", TheCardInTheHand)]),
        Check::of(1, [remove_absent("5C 9D"), remove_absent("")]).passing(Passes::BesideAnother),
    ]
}

/// Whether `search` says that the rank is held, for some way of writing it.
fn finds(bench: &mut Bench<'_>, rank: Rank) -> Result<bool, Trouble> {
    for spelling in bench.spellings(rank) {
        let reply = bench.test(&Input::of(USER).with_rank(rank, spelling))?;
        if reply.number.or(reply.card.map(u64::cast_signed)).is_some_and(|result| result > 0) {
            bench.expect_result(&reply, 1);
            return Ok(true);
        }
        bench.expect_result(&reply, 0);
    }
    Ok(false)
}

fn search_in(held: &'static str, ranks: Vec<Rank>) -> Case {
    case(
        format!("in {}: expected 1 for a rank that is held and 0 for any other", shown(held)),
        move |bench| {
            let hand = cards(held);
            bench.give(USER, &hand)?;
            for &rank in &ranks {
                let is_held = hand.iter().any(|card| card.rank() == rank);
                let is_found = finds(bench, rank)?;
                expect(is_found == is_held, || {
                    format!("rank {rank} is {}found", if is_found { "" } else { "not " })
                })?;
            }
            let now = bench.hand(USER)?;
            expect(now.len() == hand.len(), || format!("the hand then holds {}", names(&now)))
        },
    )
}

pub fn search() -> Vec<Check> {
    let but_ten = || Rank::all().filter(|&rank| rank != Rank::TEN).collect();
    vec![
        Check::of(1, [search_in("5C", vec![Rank::FIVE, Rank::KING])]),
        Check::of(
            1,
            [
                search_in("5C 9D 9H AS KH", but_ten()),
                search_in("2C 10D", vec![Rank::TEN, Rank::TWO]),
            ],
        ),
        Check::of(1, [search_in("", vec![Rank::FIVE])]).passing(Passes::BesideAnother),
    ]
}

fn transfer(rank: Rank, held: &'static str, others: &'static str) -> Case {
    let (moved, left): (Vec<Card>, Vec<Card>) =
        cards(held).into_iter().partition(|card| card.rank() == rank);
    let plural = if moved.len() == 1 { "" } else { "s" };
    let description =
        format!("rank {rank} from {}: expected {} card{plural} moved", shown(held), moved.len());
    case(description, move |bench| {
        bench.give(USER, &cards(held))?;
        bench.give(COMPUTER, &cards(others))?;
        transfers(bench, rank, &moved, &left, others)
    })
}

fn transfers(
    bench: &mut Bench<'_>,
    rank: Rank,
    moved: &[Card],
    left: &[Card],
    others: &str,
) -> Step {
    let before = bench.hand(USER)?;
    let mut last_reply = None;
    for spelling in bench.spellings(rank) {
        last_reply = Some(bench.test(&Input::of(USER).with_rank(rank, spelling))?);
        if bench.hand(USER)? != before {
            break;
        }
    }
    bench.expect_hand(USER, "src", left)?;
    let received = [&cards(others), moved].concat();
    bench.expect_hand(
        COMPUTER,
        &format!("dest, which held {},", names(&cards(others))),
        &received,
    )?;
    if let Some(reply) = last_reply {
        bench.expect_result(&reply, moved.len() as i64);
    }
    Ok(())
}

pub fn transfer_cards() -> Vec<Check> {
    let fives = |held| transfer(Rank::FIVE, held, "KS");
    vec![
        Check::of(1, [fives("9C 5C 2D")]),
        Check::of(1, [fives("5C"), fives("5C 9C"), fives("9C 5C")]),
        Check::of(2, [fives("5C 9C 5D 5H"), fives("5C 5D 9C")]),
        Check::of(
            1,
            [transfer(Rank::TEN, "9C 10C 2D", "KS"), transfer(Rank::ACE, "9C AC 2D", "AS")],
        ),
        Check::of(1, [fives("9C"), fives("")]).passing(Passes::BesideAnother),
    ]
}
