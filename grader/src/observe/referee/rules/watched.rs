//! One turn, judged by both hands before and after it.

use gofish::{Card, Rank, Seat};

use super::{ASK, DRAW, FOUR_CARDS, HAND_OVER, LAYING, OTHER_CARDS, Outcome, SOUND_DECK};
use crate::{
    observe::{
        checks::names,
        referee::{
            record::other,
            turns::{Turn, without},
        },
    },
    rubric::Check,
};

/// With so few cards due to be left, a deck from which two deals took too many may already be empty.
const NEARLY_EMPTY: usize = 14;

pub fn count(cards: &[Card], rank: Rank) -> usize {
    cards.iter().filter(|card| card.rank() == rank).count()
}

fn only(cards: &[Card], keeps: impl Fn(Rank) -> bool) -> Vec<Card> {
    cards.iter().copied().filter(|card| keeps(card.rank())).collect()
}

/// One player's cards before and after the turn.
#[derive(Clone, Copy)]
struct Hand<'a> {
    before: &'a [Card],
    after: &'a [Card],
}

/// Adds the turn's books to `books`.
pub fn follow(turn: &Turn<'_>, books: &mut [Vec<Rank>; 2]) -> Option<Outcome> {
    let (mover, asked) = (turn.mover, other(turn.mover));
    let hand = |seat| Some(Hand { before: turn.before.hand(seat)?, after: turn.after.hand(seat)? });
    let (own, theirs) = (hand(mover)?, hand(asked)?);
    let (in_play, earlier_books) = ([own.before, theirs.before].concat(), books.concat());
    let left_in_the_deck = Card::COUNT.saturating_sub(in_play.len() + 4 * earlier_books.len());

    // A rank that has left both hands was laid: by the mover, unless the other was late with four.
    let has_left = |&rank: &Rank| {
        count(&in_play, rank) > 1 && count(own.after, rank) + count(theirs.after, rank) == 0
    };
    let laid: Vec<Rank> = Rank::all().filter(has_left).collect();
    let (late, new_books): (Vec<Rank>, Vec<Rank>) =
        laid.iter().partition(|&&rank| count(theirs.before, rank) >= 4 && Some(rank) != turn.rank);
    books[mover.index()].extend(&new_books);
    books[asked.index()].extend(late);

    // A book that is laid late has been held against the turn in which it was due.
    let is_usual =
        |hand: &[Card]| !hand.is_empty() && Rank::all().all(|rank| count(hand, rank) < 4);
    if !is_usual(own.before) || !is_usual(theirs.before) {
        return None;
    }
    let rank = turn.rank?;
    let given = only(theirs.before, |held| held == rank);
    let pile = [own.before, &given].concat();
    let kept = only(&pile, |rank| !laid.contains(&rank));
    let their_rest = only(theirs.before, |held| held != rank);
    let gained = without(own.after, &kept);
    let drawn_into_books: usize =
        new_books.iter().map(|&rank| 4usize.saturating_sub(count(&pile, rank))).sum();
    let mut outcome = Outcome {
        hit: !given.is_empty(),
        draws: given.is_empty() && left_in_the_deck > 0,
        drawn: if gained.len() == 1 && drawn_into_books == 0 {
            gained.first().copied()
        } else {
            None
        },
        drew_the_rank: given.is_empty() && (count(&gained, rank) > 0 || new_books.contains(&rank)),
        emptied: [(mover, kept.is_empty()), (asked, their_rest.is_empty())]
            .into_iter()
            .filter_map(|(seat, is_empty)| is_empty.then_some(seat))
            .collect(),
        given: Some(given),
        new_books,
        ..Outcome::default()
    };

    let holds = |seat, hand: Hand<'_>| format!("{seat} then holds {}", names(hand.after));
    let recorded =
        |seat: Seat| turn.after.books[seat.index()]?.checked_sub(turn.before.books[seat.index()]?);
    let moving = if outcome.hit { HAND_OVER } else { DRAW };
    let is_a_book = if recorded(mover) > Some(0) { FOUR_CARDS } else { moving };
    let due = usize::from(outcome.draws);
    outcome.expect(
        ASK,
        count(own.before, rank) > 0,
        "it to ask only for a rank that it holds",
        || "it does not".to_owned(),
    );
    let all_left =
        !theirs.after.iter().any(|card| card.rank() == rank && theirs.before.contains(card));
    outcome.expect(HAND_OVER, all_left, "every card of the rank to be handed over", || {
        holds(asked, theirs)
    });
    let is_unchanged = their_rest.is_empty() || theirs.after == their_rest;
    outcome.expect(
        if outcome.hit { HAND_OVER } else { OTHER_CARDS },
        is_unchanged,
        &format!("no other change to {asked}'s hand"),
        || holds(asked, theirs),
    );
    let keeps_all = without(&kept, own.after).is_empty();
    outcome.expect(
        is_a_book,
        keeps_all,
        "the asker to keep its cards and get those handed over",
        || holds(mover, own),
    );
    // After a miss, a short book cannot be told from a draw of two.
    outcome.expect(
        is_a_book,
        drawn_into_books == 0 || !outcome.hit,
        "only four of a rank to leave the hand",
        || holds(mover, own),
    );
    let expected = if outcome.draws { "one card to be drawn" } else { "no card to be drawn" };
    outcome.expect(
        if outcome.draws && gained.is_empty() && left_in_the_deck <= NEARLY_EMPTY {
            SOUND_DECK
        } else {
            moving
        },
        kept.is_empty() || gained.len() + drawn_into_books.min(due) == due,
        expected,
        || holds(mover, own),
    );
    for card in &gained {
        let is_new = !in_play.contains(card) && !earlier_books.contains(&card.rank());
        outcome.expect(SOUND_DECK, is_new, "a card from the deck", || {
            format!("it gets {card}, which was already out")
        });
    }

    // Four that came into an empty hand may wait.
    let is_unlaid = |&rank: &Rank| count(own.after, rank) >= 4 && !kept.is_empty();
    let unlaid = Rank::all().find(is_unlaid);
    outcome.expect(LAYING, unlaid.is_none(), "four of a rank to become a book at once", || {
        holds(mover, own)
    });
    if let (Some(own), Some(theirs)) = (recorded(mover), recorded(asked))
        && own + theirs > 0
        && !outcome.ran_out()
    {
        let is_right = own == outcome.new_books.len() && own + theirs == laid.len();
        let happened = || format!("{mover} gains {own} and {asked} {theirs}");
        outcome.expect(
            if theirs == 0 { LAYING } else { (Check::Books, None) },
            is_right,
            "one book, for its maker, for each four that are laid",
            happened,
        );
    }
    Some(outcome)
}
