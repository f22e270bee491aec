//! The functions that move cards and look for them.

use gofish::{Card, Rank};

use super::shown;
use crate::{
    observe::{
        checks::{
            case::{Case, Cases, Step, case, expect},
            fixture::{COMPUTER, Fixture, Input, Reply, USER, cards, names},
        },
        probe::Error,
    },
    rubric::{Check, Flaw},
};

/// Adds the cards one after another.
fn add(held: &'static str, added: &'static str) -> Case {
    case(format!("adding {added} to {}", shown(held)), "", move |fixture| {
        let mut hand = cards(held);
        fixture.give(USER, &hand)?;
        for card in cards(added) {
            hand.push(card);
            fixture.should(format!("leave {} in the hand", names(&hand)));
            let reply = fixture.test(&Input::of(USER).with_card(card))?;
            // A hand that keeps the caller's card, and no copy, shows it now.
            if let Some(given) = reply.given_card
                && fixture.player_layout()?.hand.copies_cards()
            {
                fixture.probe.memory.write(given, &vec![0; fixture.plan.card.size])?;
            }
            fixture.expect_hand(USER, "the hand", &hand)?;
            fixture.expect_success(&reply);
        }
        Ok(())
    })
}

pub fn add_card() -> Vec<Cases> {
    let null = case("with NULL for the player", "return an error, such as -1", |fixture| {
        let reply = fixture.test(&Input { has_no_player: true, ..Input::of(USER) })?;
        expect(!fixture.gives_an_int() || reply.number != Some(0), || "it returned 0".to_owned())
    });
    vec![
        Cases::all(
            Check::AddToAHand,
            [add("9D", "5C"), add("2H 5D KS", "5C"), add("9D", "KH 2S AC 6D")],
        ),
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
    let (how, copy) = match given {
        Given::AnEqualCopy => (
            "an equal copy",
            ". The card that it is given here is a copy, with the same rank and suit",
        ),
        Given::TheCardInTheHand => ("the card in the hand", ""),
    };
    case(
        format!("removing {name} from {}, given {how}", shown(held)),
        format!("leave {} in the hand{copy}", names(&left)),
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
    case(
        format!("removing KS from {}", shown(held)),
        "change nothing, and return an error such as -1",
        move |fixture| {
            fixture.give(USER, &cards(held))?;
            let reply = fixture.test(&Input::of(USER).with_card(cards("KS")[0]))?;
            fixture.expect_hand(USER, "the hand", &cards(held))?;
            if fixture.gives_an_int() && reply.number == Some(0) {
                fixture.flaw(Flaw::WrongResult, None, "it returned 0".to_owned());
            }
            Ok(())
        },
    )
}

pub fn remove_card() -> Vec<Cases> {
    use Given::{AnEqualCopy, TheCardInTheHand};
    let anywhere = [
        ("5C 9D KH", "9D"),
        ("5C 9D", "5C"),
        ("5C 9D", "9D"),
        ("5C", "5C"),
        ("5C 9D KH 2S", "KH"),
        ("5C 9D KH 2S", "2S"),
        ("5C 9D KH", "5C"),
    ];
    vec![
        Cases::all(
            Check::RemoveAnyPlace,
            anywhere.map(|(held, name)| remove(held, name, TheCardInTheHand)),
        ),
        Cases::all(
            Check::RemoveEqualCopy,
            [remove("5C 9D KH", "9D", AnEqualCopy), remove("5C 10C KC", "10C", AnEqualCopy)],
        ),
        Cases::all(
            Check::RemoveRightSuit,
            ["5D", "5H"].map(|name| remove("5C 5D 5H", name, TheCardInTheHand)),
        ),
        Cases::all(Check::RemoveAbsent, [remove_absent("5C 9D"), remove_absent("")]),
    ]
}

/// What `search` gives for the rank: the first result above 0 for some way of writing it, or else the first.
fn searching(fixture: &mut Fixture<'_>, rank: Rank) -> Result<Reply, Error> {
    let mut spellings = fixture.spellings(rank).into_iter();
    let first =
        spellings.next().map(|it| Input::of(USER).with_rank(rank, it)).unwrap_or(Input::of(USER));
    let reply = fixture.test(&first)?;
    let scene = fixture.scene.clone();
    for spelling in spellings.filter(|_| !says_yes(&reply)) {
        let other = fixture.test(&Input::of(USER).with_rank(rank, spelling))?;
        if says_yes(&other) {
            return Ok(other);
        }
    }
    fixture.scene = scene;
    Ok(reply)
}

fn says_yes(reply: &Reply) -> bool {
    reply.number.or(reply.card.map(u64::cast_signed)).is_some_and(|result| result > 0)
}

fn search_in(held: &'static str, ranks: Vec<Rank>) -> Case {
    case(format!("with {}", shown(held)), "", move |fixture| {
        let hand = cards(held);
        fixture.give(USER, &hand)?;
        for &rank in &ranks {
            let count = hand.iter().filter(|card| card.rank() == rank).count() as i64;
            fixture.should(match count {
                0 => format!("return 0, because the hand has no {rank}"),
                _ => format!("return 1, because the hand has rank {rank}"),
            });
            let reply = searching(fixture, rank)?;
            expect(says_yes(&reply) == (count > 0), || {
                format!(
                    "it returned {} for rank {rank}",
                    reply.number.unwrap_or(says_yes(&reply).into())
                )
            })?;
            // The number of cards says yes as well as 1 does.
            if reply.number != Some(count) {
                fixture.expect_result(&reply, count.min(1));
            }
            fixture.should("leave the hand as it is");
            fixture.expect_hand(USER, "the hand", &hand)?;
        }
        Ok(())
    })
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
    let should = match moved.len() {
        0 => "move nothing, and return 0".to_owned(),
        count => format!("move {} from src to dest, and return {count}", names(&moved)),
    };
    case(format!("taking rank {rank} from {}", shown(held)), should, move |fixture| {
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
    fixture.expect_hand(COMPUTER, "dest", &received)?;
    if let Some(reply) = last_reply {
        fixture.expect_result(&reply, moved.len() as i64);
    }
    Ok(())
}

pub fn transfer_cards() -> Vec<Cases> {
    let fives = |held| transfer(Rank::FIVE, held, "KS");
    vec![
        Cases::all(Check::TransferOneCard, [fives("9C 5C 2D")]),
        Cases::all(
            Check::TransferAnyPlace,
            [
                fives("5C"),
                fives("5C 9C"),
                fives("9C 5C"),
                transfer(Rank::FIVE, "9C 2D 5C", "5S KS 3H"),
                transfer(Rank::FIVE, "9C 5C", ""),
            ],
        ),
        Cases::all(
            Check::TransferSeveral,
            [fives("5C 9C 5D 5H"), fives("5C 5D 9C"), fives("5C 5D 5H"), fives("9C 2D 5C KH 5D")],
        ),
        Cases::all(
            Check::TransferTenAndAce,
            [transfer(Rank::TEN, "9C 10C 2D", "KS"), transfer(Rank::ACE, "9C AC 2D", "AS")],
        ),
        Cases::all(Check::TransferNothing, [fives("9C"), fives("")]),
    ]
}
