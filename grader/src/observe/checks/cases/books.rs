//! The functions that lay books, count them and clear them.

use gofish::{Card, CardSet, Rank};

use super::shown;
use crate::{
    observe::{
        adapter::{Gives, Notation, Slot, Value},
        checks::{
            case::{Case, Cases, Step, case, expect},
            fixture::{COMPUTER, Fixture, Input, Reply, USER, cards, names},
        },
        probe::Error,
    },
    rubric::{Check, Flaw, Function, Slip},
};

/// Hands grow this large where hits pass the turn.
const LARGE_HAND: &str = "2C 2D 3C 3D 3H 4C 4S 6D 6H 7C 9D 9H JC JS KD AC AH 8C 8D 8H 8S";

/// The result's type, where it is one that the template's contract holds for: a letter or a text.
fn result_slot(fixture: &Fixture<'_>) -> Option<Slot> {
    let signature = fixture.plan.adapter.signature(Function::CheckAddBook)?;
    let is_a_bool = matches!(&signature.gives, Gives::Number(integer) if integer.is_bool);
    signature.rank_out().filter(|slot| slot.is_lettered() && !is_a_bool)
}

fn gives_the_rank(fixture: &Fixture<'_>, reply: &Reply, rank: Rank) -> bool {
    let slot = fixture
        .plan
        .adapter
        .signature(Function::CheckAddBook)
        .and_then(|signature| signature.rank_out());
    let (Some(value), Some(slot)) = (&reply.rank, slot) else { return false };
    Notation::may_name(value, rank, &slot, &fixture.plan.card.ranks)
}

/// The last card of `hand` is the newest, and makes the book: the template says to look after each.
fn book(hand: Vec<Card>, earlier: usize) -> Case {
    let rank = hand[hand.len() - 1].rank();
    let left: Vec<Card> = hand.iter().copied().filter(|card| card.rank() != rank).collect();
    let before = match earlier {
        0 => String::new(),
        1 => " and one book".to_owned(),
        _ => format!(" and {earlier} books"),
    };
    let should =
        format!("add {rank} to the books, leave {} in the hand, and return the rank", names(&left));
    case(format!("with the hand {}{before}", names(&hand)), should, move |fixture| {
        fixture.give_books(USER, earlier)?;
        let old_books = fixture.books(USER)?;
        fixture.give(USER, &hand)?;
        let was_laid_by_add_card = fixture.hand(USER)?.len() < hand.len();
        let mut reply = Reply::default();
        for spelling in fixture.spellings(rank) {
            reply = fixture.test(&Input::of(USER).with_rank(rank, spelling))?;
            if fixture.hand(USER)?.len() < hand.len() {
                break;
            }
        }

        let is_recorded = fixture.number_of_books(USER)? > earlier;
        let is_returned = gives_the_rank(fixture, &reply, rank)
            && !reply.rank.as_ref().is_some_and(Value::is_nothing);
        if fixture.hand(USER)?.len() == hand.len() && (is_recorded || is_returned) {
            fixture.flaw(
                Flaw::BookStaysInHand,
                None,
                format!("it finds the book, but the hand still holds {}", names(&hand)),
            );
        } else {
            fixture.expect_hand(USER, "the hand", &left)?;
        }
        expect_the_record(fixture, rank, &old_books, earlier)?;
        if let Some(value) = &reply.rank
            && result_slot(fixture).is_some()
            && !was_laid_by_add_card
            && !gives_the_rank(fixture, &reply, rank)
        {
            fixture.flaw(Flaw::WrongResult, None, format!("it returned {value}"));
        }
        Ok(())
    })
}

fn expect_the_record(
    fixture: &mut Fixture<'_>,
    rank: Rank,
    old_books: &[Value],
    earlier: usize,
) -> Step {
    let layout = &fixture.player_layout()?.books;
    let (now, number) = (fixture.books(USER)?, fixture.number_of_books(USER)?);
    let names_the_rank = |value: &Value| {
        Notation::may_name(value, rank, &layout.places[0].slot, &fixture.plan.card.ranks)
    };
    let is_right = number == earlier + 1
        && old_books.iter().all(|book| now.contains(book))
        && (layout.are_flags || now.len() == old_books.len() || now.iter().any(names_the_rank));
    // A ten that is kept as '0' cannot be told from a place that is marked unused by '0'.
    let may_be_unseen = rank == Rank::TEN
        && *fixture.plan.card.ranks.value(rank.index()) == Value::Number('0' as i64);
    if layout.exist() && !is_right && !may_be_unseen {
        let list = now.iter().map(Value::to_string).collect::<Vec<_>>().join(" ");
        let happened = if now.is_empty() {
            "no book is recorded".to_owned()
        } else {
            format!(
                "afterwards the books are {list}, but it should have added {rank} and kept the others"
            )
        };
        fixture.flaw(Flaw::BookNotRecorded, None, happened);
    }
    Ok(())
}

pub fn book_of(rank: Rank) -> Case {
    let other = cards(if rank == Rank::NINE { "3C" } else { "9C" });
    book(other.into_iter().chain(CardSet::FULL.of_rank(rank).iter()).collect(), 0)
}

fn no_book(held: &'static str) -> Case {
    case(
        format!("with {}", shown(held)),
        "change nothing and return 0, because the hand does not have four of any rank",
        move |fixture| {
            fixture.give(USER, &cards(held))?;
            let five = fixture.spellings(Rank::FIVE).swap_remove(0);
            let reply = fixture.test(&Input::of(USER).with_rank(Rank::FIVE, five))?;
            fixture.expect_hand(USER, "the hand", &cards(held))?;
            expect(fixture.number_of_books(USER)? == 0, || "it recorded a book".to_owned())?;
            // Where ranks are numbered from 0, that cannot also mean none.
            let is_none =
                |value: &Value| value.is_nothing() || matches!(value, Value::Number(-1 | 255));
            if let Some(value) =
                reply.rank.filter(|value| result_slot(fixture).is_some() && !is_none(value))
            {
                if value == Value::Number(b'0'.into()) {
                    let happened =
                        "it returned the character '0' (48), not the number 0".to_owned();
                    fixture.flaw(Flaw::WrongResult, Some(Slip::DigitForZero), happened);
                } else {
                    fixture.flaw(Flaw::WrongResult, None, format!("it returned {value}"));
                }
            }
            Ok(())
        },
    )
}

pub fn check_add_book() -> Vec<Cases> {
    vec![
        Cases::all(
            Check::BookIsLaid,
            [book_of(Rank::FIVE), book(cards("9C KC 2D KD KH 9H KS"), 0)],
        ),
        Cases::all(
            Check::BookInAnyHand,
            ["5C 5D 5H 5S", "5C 5D 9C 5H 5S", LARGE_HAND].map(|held| book(cards(held), 0)),
        ),
        Cases::all(
            Check::BookOfEveryRank,
            Rank::all().filter(|&rank| rank != Rank::FIVE).map(book_of),
        ),
        Cases::all(
            Check::BookAfterOthers,
            [book(cards("9C KC KD KH KS"), 1), book(cards("9C KC KD KH KS"), 6)],
        ),
        Cases::all(Check::NoBook, ["5C 5D 9C 5H", "2C 3C 4C 6C", "5C", ""].map(no_book)),
    ]
}

pub fn is_over_with(books: usize) -> Case {
    let expected = books == 7;
    case(
        format!("with {books} book{}", if books == 1 { "" } else { "s" }),
        format!("return {}", u8::from(expected)),
        move |fixture| {
            fixture.give_books(USER, books)?;
            fixture.give(USER, &cards("KS"))?;
            fixture.give(COMPUTER, &cards("KD"))?;
            let reply = fixture.test(&Input::of(USER))?;
            let result = reply.number.unwrap_or_default();
            expect((result != 0) == expected, || format!("it returned {result}"))?;
            fixture.expect_result(&reply, expected.into());
            Ok(())
        },
    )
}

pub fn game_over() -> Vec<Cases> {
    vec![
        Cases::all(Check::OverAtSeven, [7, 0].map(is_over_with)),
        Cases::all(Check::NotOverBefore, [6, 1, 4, 5, 2, 3].map(is_over_with)),
    ]
}

fn reset(held: &'static str) -> Case {
    case(format!("with {}", shown(held)), "leave an empty hand", move |fixture| {
        fixture.give(USER, &cards(held))?;
        let reply = fixture.test(&Input::of(USER))?;
        fixture.expect_hand(USER, "the hand", &[])?;
        fixture.expect_success(&reply);
        Ok(())
    })
}

/// Old books may stay in their places, if a count or an end mark puts them out of use.
fn clears_the_books(fixture: &mut Fixture<'_>) -> Step {
    fixture.give_books(USER, 7)?;
    fixture.give(USER, &cards("KS"))?;
    let old_books = fixture.books(USER)?;
    fixture.test(&Input::of(USER))?;
    let (layout, player) = (&fixture.player_layout()?.books, fixture.player(USER));
    if let (Some(field), Some(count)) =
        (&layout.count, layout.counted(&fixture.probe.memory, player))
    {
        expect(count == 0, || format!("{} is {count}", field.name))?;
    }
    let places = layout.values(&fixture.probe.memory, player);
    let is_old =
        |place: &Option<Value>| place.as_ref().is_some_and(|value| old_books.contains(value));
    let kept = places.iter().filter(|place| is_old(place)).count();
    let is_out_of_use = |fixture: &mut Fixture<'_>| {
        let is_marked = layout.count.is_some() || !places.first().is_some_and(is_old);
        Ok::<_, Error>(
            is_marked
                && fixture.can_call(Function::GameOver)
                && fixture.call(Function::GameOver, &Input::of(USER))?.number == Some(0),
        )
    };
    let happened =
        || format!("{kept} of the books {} still there", if kept == 1 { "is" } else { "are" });
    expect(kept == 0 || is_out_of_use(fixture)?, happened)?;
    // An end mark must move on with each new book, or the old ones count again.
    if let Some(first_old) = places.iter().position(is_old)
        && layout.count.is_none()
    {
        let scene = fixture.scene.clone();
        let comes_back =
            old_book_comes_back(fixture, first_old, &places[first_old]).unwrap_or(false);
        fixture.scene = scene;
        expect(!comes_back, happened)?;
    }
    Ok(())
}

/// Whether the old book at this place is still there once new books fill the places before it.
fn old_book_comes_back(
    fixture: &mut Fixture<'_>,
    place: usize,
    old: &Option<Value>,
) -> Result<bool, Error> {
    for rank in Rank::all().rev().take(place) {
        for card in CardSet::FULL.of_rank(rank).iter() {
            fixture.add(USER, card)?;
        }
        let stored = fixture.plan.card.ranks.value(rank.index()).clone();
        fixture.call(Function::CheckAddBook, &Input::of(USER).with_rank(rank, stored))?;
    }
    let now = fixture.player_layout()?.books.values(&fixture.probe.memory, fixture.player(USER));
    Ok(now[place] == *old && now[..place].iter().flatten().all(|book| !book.is_nothing()))
}

pub fn reset_player() -> Vec<Cases> {
    let frees = case("with the hand 5C 9D KH", "free the memory of each card", |fixture| {
        fixture.give(USER, &cards("5C 9D KH"))?;
        fixture.probe.count_leaks(0)?;
        fixture.test(&Input::of(USER))?;
        let leaked = fixture.probe.count_leaks(0)?;
        expect(leaked == 0, || {
            format!("it leaks {leaked} block{}", if leaked == 1 { "" } else { "s" })
        })?;
        let hand = fixture.hand(USER).unwrap_or_default();
        expect(hand.len() < 3, || format!("the hand then holds {}", names(&hand)))
    });
    vec![
        Cases::all(
            Check::ResetHand,
            [reset("5C 9D"), reset(""), reset("5C"), reset("5C 9D KH 2S AC")],
        ),
        Cases::all(
            Check::ResetBooks,
            [case("with seven books", "leave no books", clears_the_books)],
        ),
        Cases::all(Check::ResetFrees, [frees]),
    ]
}
