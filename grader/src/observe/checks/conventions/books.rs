//! Where a player's books are kept, and how they are written.

use gofish::{CardSet, Rank};

use crate::{
    observe::{
        adapter::{Books, CardLayout, Field, Notation, PlayerLayout, Value},
        checks::{
            cases::is_over_with,
            fixture::{Fixture, Input, USER, cards},
            runner::{CaseRunner, Trial},
        },
        probe::Error,
    },
    rubric::Function,
};

/// The ten comes last, since some solutions cannot lay it.
const LAID: [Rank; 3] = [Rank::FIVE, Rank::KING, Rank::TEN];

/// A player's numbers and arrays at one moment.
struct Snapshot {
    numbers: Vec<i64>,
    arrays: Vec<Vec<Option<Value>>>,
}

/// The numbers that could count the books.
fn spare_numbers(player: &PlayerLayout) -> Vec<Field> {
    let mut numbers = Field::numbers(&player.members);
    numbers.retain(|number| Some(number) != player.hand.count.as_ref());
    numbers
}

/// One snapshot before any book, and one after each. A crash ends them early.
fn lay_books(
    fixture: &mut Fixture<'_>,
    numbers: &[Field],
    arrays: &[Books],
    snapshots: &mut Vec<Snapshot>,
) -> Result<(), Error> {
    let player = fixture.player(USER);
    let snapshot = |fixture: &Fixture<'_>| Snapshot {
        numbers: fixture.numbers(numbers, player),
        arrays: arrays.iter().map(|books| books.values(&fixture.probe.memory, player)).collect(),
    };
    fixture.give(USER, &cards("9C"))?;
    snapshots.push(snapshot(fixture));
    for rank in LAID {
        for card in CardSet::FULL.of_rank(rank).iter() {
            fixture.add(USER, card)?;
        }
        let spelling = fixture.spellings(rank).swap_remove(0);
        fixture.test(&Input::of(USER).with_rank(rank, spelling))?;
        snapshots.push(snapshot(fixture));
    }
    Ok(())
}

/// `written` has, for each book in turn, the places that it changed and what they then held.
fn read_the_form(mut books: Books, written: &[Vec<(usize, Value)>], card: &CardLayout) -> Books {
    let slot = books.places[0].slot.clone();
    let names = |value: &Value, rank| Notation::may_name(value, rank, &slot, &card.ranks);
    let [five, king, rest @ ..] = written else { return books };
    if let ([(first, _)], [(second, _)]) = (&five[..], &king[..]) {
        books.are_flags = books.places.len() >= Rank::COUNT && *second > first + 1;
    }
    let is_named =
        |written: &[(usize, Value)], rank| written.iter().any(|(_, value)| names(value, rank));
    if slot.is_lettered()
        && !books.are_flags
        && is_named(five, Rank::FIVE)
        && is_named(king, Rank::KING)
    {
        let values = five.iter().chain(king).map(|(_, value)| value);
        let others = values.filter(|value| {
            !value.is_nothing() && !names(value, Rank::FIVE) && !names(value, Rank::KING)
        });
        books.separators = others.cloned().collect();
        let is_in_the_ten = |digit: u8| {
            rest.iter().flatten().any(|(_, value)| *value == Value::Number(digit.into()))
        };
        books.has_a_long_ten = is_in_the_ten(b'1') && is_in_the_ten(b'0');
    }
    books
}

/// The array that changes as `check_add_book` lays books, and the number that grows with them.
pub fn learn(runner: &mut CaseRunner<'_>) -> anyhow::Result<()> {
    let Some(player) = runner.adapter.layouts.player.as_ref() else { return Ok(()) };
    let numbers = spare_numbers(player);
    let arrays = player.arrays(&runner.adapter.program.declarations, runner.card());
    for variant in runner.variants(Function::CheckAddBook, &[]) {
        let mut snapshots = Vec::new();
        runner.observe(Trial::plain(Function::CheckAddBook, &variant), |fixture| {
            lay_books(fixture, &numbers, &arrays, &mut snapshots)
        })?;
        let [before, after, ..] = &snapshots[..] else { continue };
        let count = (0..numbers.len())
            .find(|&place| after.numbers[place].wrapping_sub(before.numbers[place]) == 1);
        let array = (0..arrays.len()).find(|&place| before.arrays[place] != after.arrays[place]);
        if count.is_none() && array.is_none() {
            continue;
        }
        let in_array = |place: usize| {
            let written = snapshots.windows(2).map(|pair| {
                let places = pair[0].arrays[place].iter().zip(&pair[1].arrays[place]).enumerate();
                let changed = places.filter(|(_, (before, after))| before != after);
                changed.filter_map(|(index, (_, after))| Some((index, after.clone()?))).collect()
            });
            read_the_form(arrays[place].clone(), &Vec::from_iter(written), runner.card())
        };
        let books = Books {
            count: count.map(|place| numbers[place].clone()),
            ..array.map(in_array).unwrap_or_default()
        };
        set_the_books(runner, books);
        break;
    }
    Ok(())
}

/// `main` may record the books, or count them. So if `game_over` does not see seven books where they
/// are thought to be, each other place is tried, and last that they are somewhere unknown.
pub fn confirm(runner: &mut CaseRunner<'_>) -> anyhow::Result<()> {
    let Some(player) = runner.adapter.layouts.player.clone() else { return Ok(()) };
    let arrays = player.arrays(&runner.adapter.program.declarations, runner.card());
    let with_count = |count| Books { count: Some(count), ..player.books.clone() };
    let with_array = |array| Books { count: player.books.count.clone(), ..array };
    let candidates = [player.books.clone()]
        .into_iter()
        .chain(spare_numbers(&player).into_iter().map(with_count))
        .chain(arrays.into_iter().map(with_array))
        .chain([Books::default()]);
    for books in candidates {
        set_the_books(runner, books);
        let variants = runner.variants(Function::GameOver, &[]);
        if runner.can_pass(Function::GameOver, &variants, &is_over_with(7))?
            && runner.can_pass(Function::GameOver, &variants, &is_over_with(0))?
        {
            return Ok(());
        }
    }
    set_the_books(runner, player.books);
    Ok(())
}

fn set_the_books(runner: &mut CaseRunner<'_>, books: Books) {
    if let Some(player) = &mut runner.adapter.layouts.player {
        player.books = books;
    }
}
