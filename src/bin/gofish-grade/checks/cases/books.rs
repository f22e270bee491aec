//! The functions that lay books, count them and clear them: 11 points.

use gofish::{Card, CardSet, Rank};

use super::shown;
use crate::{
    adapter::{Function, Gives, Notation, Slot, Value},
    checks::{
        bench::{Bench, COMPUTER, Input, Reply, USER, cards, names},
        check::{Case, Check, Flaw, Passes, Step, case, expect},
    },
    probe::Trouble,
};

/// Hands grow this large where hits pass the turn.
const LARGE_HAND: &str = "2C 2D 3C 3D 3H 4C 4S 6D 6H 7C 9D 9H JC JS KD AC AH 8C 8D 8H 8S";

/// The result's type, where it is one that the template's contract holds for: a letter or a text.
fn result_slot(bench: &Bench<'_>) -> Option<Slot> {
    let signature = bench.plan.adapter.signature(Function::CheckAddBook)?;
    let is_a_bool = matches!(&signature.gives, Gives::Number(integer) if integer.is_bool);
    signature.rank_out().filter(|slot| slot.is_lettered() && !is_a_bool)
}

fn gives_the_rank(bench: &Bench<'_>, reply: &Reply, rank: Rank) -> bool {
    let slot = bench.plan.adapter.signature(Function::CheckAddBook).and_then(|own| own.rank_out());
    let (Some(value), Some(slot)) = (&reply.rank, slot) else { return false };
    Notation::may_name(value, rank, &slot, &bench.plan.spelling.ranks)
}

/// The last card of `hand` is the newest, and makes the book: the template says to look after each.
fn book(hand: Vec<Card>, earlier: usize) -> Case {
    let rank = hand[hand.len() - 1].rank();
    let left: Vec<Card> = hand.iter().copied().filter(|card| card.rank() != rank).collect();
    let before = if earlier > 0 { format!(", with {earlier} books before") } else { String::new() };
    let description = format!(
        "on {}{before}: expected a book of rank {rank} and {} left",
        names(&hand),
        names(&left)
    );
    case(description, move |bench| {
        bench.give_books(USER, earlier)?;
        let old_books = bench.books(USER)?;
        bench.give(USER, &hand)?;
        let was_laid_by_add_card = bench.hand(USER)?.len() < hand.len();
        let mut reply = Reply::default();
        for spelling in bench.spellings(rank) {
            reply = bench.test(&Input::of(USER).with_rank(rank, spelling))?;
            if bench.hand(USER)?.len() < hand.len() {
                break;
            }
        }

        let is_recorded = bench.number_of_books(USER)? > earlier;
        let is_returned = gives_the_rank(bench, &reply, rank)
            && !reply.rank.as_ref().is_some_and(Value::is_nothing);
        if bench.hand(USER)?.len() == hand.len() && (is_recorded || is_returned) {
            bench.flaw(
                Flaw::BookStaysInHand,
                format!("it finds the book, but the hand still holds {}", names(&hand)),
            );
        } else {
            bench.expect_hand(USER, "the hand", &left)?;
        }
        expect_the_record(bench, rank, &old_books, earlier)?;
        if let Some(value) = reply.rank.as_ref().filter(|_| result_slot(bench).is_some())
            && !was_laid_by_add_card
            && !gives_the_rank(bench, &reply, rank)
        {
            bench.flaw(Flaw::Result, format!("it returned {value}"));
        }
        Ok(())
    })
}

fn expect_the_record(
    bench: &mut Bench<'_>,
    rank: Rank,
    old_books: &[Value],
    earlier: usize,
) -> Step {
    let layout = &bench.player_layout()?.books;
    let (now, number) = (bench.books(USER)?, bench.number_of_books(USER)?);
    let names_the_rank = |value: &Value| {
        Notation::may_name(value, rank, &layout.places[0].slot, &bench.plan.spelling.ranks)
    };
    let is_right = number == earlier + 1
        && old_books.iter().all(|book| now.contains(book))
        && (layout.are_flags() || now.len() == old_books.len() || now.iter().any(names_the_rank));
    // A ten that is kept as '0' cannot be told from a place that is marked unused by '0'.
    let may_be_unseen = rank == Rank::TEN
        && *bench.plan.spelling.ranks.value(rank.index()) == Value::Number('0' as i64);
    if layout.exist() && !is_right && !may_be_unseen {
        let list = now.iter().map(Value::to_string).collect::<Vec<_>>().join(" ");
        let happened = if now.is_empty() {
            "no book is recorded".to_owned()
        } else {
            format!("the books are then {list}")
        };
        bench.flaw(Flaw::BookNotRecorded, happened);
    }
    Ok(())
}

pub fn book_of(rank: Rank) -> Case {
    let other = cards(if rank == Rank::NINE { "3C" } else { "9C" });
    book(other.into_iter().chain(CardSet::FULL.of_rank(rank).iter()).collect(), 0)
}

fn no_book(held: &'static str) -> Case {
    case(format!("on {}: expected 0 and no change", shown(held)), move |bench| {
        bench.give(USER, &cards(held))?;
        let five = bench.spellings(Rank::FIVE).swap_remove(0);
        let reply = bench.test(&Input::of(USER).with_rank(Rank::FIVE, five))?;
        bench.expect_hand(USER, "the hand", &cards(held))?;
        expect(bench.number_of_books(USER)? == 0, || "it recorded a book".to_owned())?;
        // Where ranks are numbered from 0, that cannot also mean none.
        let is_none =
            |value: &Value| value.is_nothing() || matches!(value, Value::Number(-1 | 255));
        if let Some(value) =
            reply.rank.filter(|value| result_slot(bench).is_some() && !is_none(value))
        {
            bench.flaw(Flaw::Result, format!("it returned {value}"));
        }
        Ok(())
    })
}

pub fn check_add_book() -> Vec<Check> {
    vec![
        Check::of(2, [book_of(Rank::FIVE), book(cards("9C KC 2D KD KH 9H KS"), 0)]),
        Check::of(
            1,
            ["5C 5D 5H 5S", "5C 5D 9C 5H 5S", LARGE_HAND].map(|held| book(cards(held), 0)),
        ),
        Check::of(1, Rank::all().filter(|&rank| rank != Rank::FIVE).map(book_of)),
        Check::of(1, [book(cards("9C KC KD KH KS"), 1), book(cards("9C KC KD KH KS"), 6)]),
        Check::of(1, ["5C 5D 9C 5H", "2C 3C 4C 6C", "5C", ""].map(no_book))
            .passing(Passes::BesideAnother),
    ]
}

fn is_over_with(books: usize) -> Case {
    let expected = books == 7;
    case(format!("with {books} books: expected {}", u8::from(expected)), move |bench| {
        bench.give_books(USER, books)?;
        bench.give(USER, &cards("KS"))?;
        bench.give(COMPUTER, &cards("KD"))?;
        let reply = bench.test(&Input::of(USER))?;
        let result = reply.number.unwrap_or_default();
        expect((result != 0) == expected, || format!("it returned {result}"))?;
        bench.expect_result(&reply, expected.into());
        Ok(())
    })
}

pub fn game_over() -> Vec<Check> {
    vec![
        Check::of(1, [7, 0].map(is_over_with)),
        Check::of(1, [6, 1, 4].map(is_over_with)).passing(Passes::BesideAnother),
    ]
}

fn reset(held: &'static str) -> Case {
    case(format!("on {}: expected no cards left", shown(held)), move |bench| {
        bench.give(USER, &cards(held))?;
        let reply = bench.test(&Input::of(USER))?;
        bench.expect_hand(USER, "the hand", &[])?;
        bench.expect_success(&reply);
        Ok(())
    })
}

/// Old books may stay in their places, if a count or an end mark puts them out of use.
fn clears_the_books(bench: &mut Bench<'_>) -> Step {
    bench.give_books(USER, 7)?;
    bench.give(USER, &cards("KS"))?;
    let old_books = bench.books(USER)?;
    bench.test(&Input::of(USER))?;
    let (layout, player) = (&bench.player_layout()?.books, bench.player(USER));
    if let (Some(field), Some(count)) = (&layout.count, layout.counted(&bench.probe.memory, player))
    {
        expect(count == 0, || format!("{} is {count}", field.name))?;
    }
    let places = layout.values(&bench.probe.memory, player);
    let is_old =
        |place: &Option<Value>| place.as_ref().is_some_and(|value| old_books.contains(value));
    let kept = places.iter().filter(|place| is_old(place)).count();
    let is_out_of_use = |bench: &mut Bench<'_>| {
        let is_marked = layout.count.is_some() || !places.first().is_some_and(is_old);
        Ok::<_, Trouble>(
            is_marked && bench.call(Function::GameOver, &Input::of(USER))?.number == Some(0),
        )
    };
    expect(kept == 0 || is_out_of_use(bench)?, || format!("{kept} are still there"))
}

pub fn reset_player() -> Vec<Check> {
    let frees = case("on 5C 9D KH: expected their memory freed", |bench| {
        bench.give(USER, &cards("5C 9D KH"))?;
        bench.probe.count_leaks(0)?;
        bench.test(&Input::of(USER))?;
        let leaked = bench.probe.count_leaks(0)?;
        expect(leaked == 0, || format!("{leaked} leaked"))?;
        let hand = bench.hand(USER).unwrap_or_default();
        expect(hand.len() < 3, || format!("the hand holds {}", names(&hand)))
    });
    vec![
        Check::of(1, [reset("5C 9D"), reset("")]),
        Check::of(1, [case("with seven books: expected none left", clears_the_books)]),
        Check::of(1, [frees]),
    ]
}
