//! One turn, judged by what Player 1 is shown, where the program's memory cannot be read.

use gofish::{Card, CardSet, Rank, RankSet, Seat};

use super::{LAYING, OTHER_CARDS, Outcome, watched::count};
use crate::observe::{
    checks::names,
    referee::{line::Line, turns::Turn},
};

/// What is known of the computer's hand.
#[derive(Default)]
pub struct Computer {
    /// It holds at least this many cards.
    cards: usize,
    holds: RankSet,
    lacks: RankSet,
}

impl Computer {
    pub fn dealt(first: Option<&Turn<'_>>) -> Computer {
        let books = first.and_then(|turn| turn.before.books[Seat::SECOND.index()]).unwrap_or(0);
        Computer { cards: 7usize.saturating_sub(4 * books), ..Computer::default() }
    }
}

/// Player 1's cards around a turn of which enough was printed.
struct Seen<'a> {
    turn: &'a Turn<'a>,
    rank: Rank,
    before: CardSet,
    after: CardSet,
    /// The cards of the mover's new books.
    booked: CardSet,
}

/// Whether the text from this ask to the next tells of one turn, and no more. A turn of the computer's
/// in other words would otherwise be taken for this one's doing.
fn is_one_turn(turn: &Turn<'_>, next: Option<Seat>) -> bool {
    let count = |is_it: fn(&Line) -> bool| turn.trail.iter().filter(|line| is_it(line)).count();
    let mut hands =
        Vec::from_iter(turn.trail.iter().filter(|line| matches!(line, Line::Hand(Seat::FIRST, _))));
    hands.dedup();
    let misses = count(|line| matches!(line, Line::HasNo(..)));
    let hits = count(|line| matches!(line, Line::Has(..))).div_ceil(2);
    let skips_the_computer =
        next != Some(Seat::SECOND) && turn.trail.contains(&Line::NextTurn(Seat::SECOND));
    let says_who_is_next = count(|line| matches!(line, Line::AnotherTurn | Line::NextTurn(_))) > 0;
    let may_hide_the_computer =
        next == Some(Seat::FIRST) && turn.mover == Seat::FIRST && !says_who_is_next;
    hands.len() <= 1 && misses + hits <= 1 && !skips_the_computer && !may_hide_the_computer
}

/// `next` is who asks next. Adds the turn's books to `books`.
pub fn follow(
    turn: &Turn<'_>,
    next: Option<Seat>,
    computer: &mut Computer,
    books: &mut [Vec<Rank>; 2],
) -> Option<Outcome> {
    let new_books = new_books(turn, books);
    books[turn.mover.index()].extend(&new_books);
    let missed = turn.trail.iter().any(|line| matches!(line, Line::HasNo(..) | Line::GoFish(..)));
    let hit = turn.named_cards().is_some();
    let (Some(rank), Some(before), Some(after), true) = (
        turn.rank,
        turn.before.hand(Seat::FIRST),
        turn.after.hand(Seat::FIRST),
        (hit || missed) && is_one_turn(turn, next),
    ) else {
        *computer = Computer::default();
        return None;
    };
    let booked =
        new_books.iter().fold(CardSet::EMPTY, |cards, &rank| cards | CardSet::FULL.of_rank(rank));
    let set = |cards: &[Card]| cards.iter().copied().collect::<CardSet>();
    let seen = Seen { turn, rank, before: set(before), after: set(after), booked };
    let mut outcome = Outcome { hit, draws: !hit, new_books, ..Outcome::default() };
    seen.expect(&mut outcome, seen.after.len() == after.len(), "each card once");
    if turn.mover == Seat::FIRST {
        seen.persons_ask(computer, &mut outcome);
    } else {
        seen.computers_ask(computer, &mut outcome);
    }
    if computer.cards == 0 {
        outcome.emptied.push(Seat::SECOND);
        computer.lacks = RankSet::EMPTY;
    }

    let holds = || format!("Player 1 then holds {}", names(after));
    let have_left = books.iter().flatten().all(|&rank| count(after, rank) == 0);
    outcome.expect(LAYING, have_left, "a book's cards to leave the hand", holds);
    let are_laid = Rank::all().all(|rank| count(after, rank) < 4 || count(before, rank) >= 4);
    outcome.expect(LAYING, are_laid, "four of a rank to become a book at once", holds);
    Some(outcome)
}

/// The mover's books that are announced, or that the table gains.
fn new_books(turn: &Turn<'_>, books: &mut [Vec<Rank>; 2]) -> Vec<Rank> {
    let named = |lines: &[Line], wanted: Seat| -> RankSet {
        let ranks = lines.iter().flat_map(|line| match line {
            Line::Booked(seat, rank) if *seat == wanted => Vec::from_iter(*rank),
            Line::Books(seat, ranks) if *seat == wanted => ranks.clone(),
            _ => Vec::new(),
        });
        ranks.collect()
    };
    for seat in [Seat::FIRST, Seat::SECOND] {
        let known = &mut books[seat.index()];
        let dealt: Vec<Rank> =
            named(&turn.lead, seat).iter().filter(|rank| !known.contains(rank)).collect();
        known.extend(dealt);
    }
    named(&turn.trail, turn.mover)
        .iter()
        .filter(|rank| !books[turn.mover.index()].contains(rank))
        .collect()
}

impl Seen<'_> {
    fn expect(&self, outcome: &mut Outcome, holds: bool, expected: &str) {
        let happened = || {
            format!(
                "Player 1 then holds {}",
                names(self.turn.after.hand(Seat::FIRST).unwrap_or_default())
            )
        };
        outcome.expect(OTHER_CARDS, holds, expected, happened);
    }

    fn persons_ask(&self, computer: &mut Computer, outcome: &mut Outcome) {
        let rank = self.rank;
        let gained = (self.after | self.booked) - self.before;
        let ran_out = (self.before - self.booked).is_empty();
        self.expect(
            outcome,
            (self.before - self.after - self.booked).is_empty(),
            "Player 1 to lose no card",
        );
        if let Some(named) = self.turn.named_cards() {
            let all_came = named
                .iter()
                .all(|&card| card.rank() != rank || (self.after | self.booked).contains(card));
            let expected = "every card of the rank to be handed over";
            self.expect(outcome, all_came && !gained.of_rank(rank).is_empty(), expected);
            self.expect(
                outcome,
                ran_out || gained == gained.of_rank(rank),
                "only cards of that rank to come over",
            );
            self.expect(
                outcome,
                !computer.lacks.contains(rank),
                "a miss, as Player 2 had none and has not drawn since",
            );
            computer.cards = computer.cards.saturating_sub(gained.of_rank(rank).len());
        } else {
            self.expect(
                outcome,
                !computer.holds.contains(rank),
                "a hit, as Player 2 asked for that rank before",
            );
            // An empty-handed computer's skipped turn may pass unseen, and the deck may then run dry.
            let is_one = gained.len() == 1 || (computer.cards == 0 && gained.is_empty());
            self.expect(outcome, ran_out || is_one, "one card to be drawn");
            outcome.drawn = if gained.len() == 1 { gained.iter().next() } else { None };
            outcome.drew_the_rank = !gained.of_rank(rank).is_empty();
        }
        computer.holds.remove(rank);
        computer.lacks.insert(rank);
        outcome.emptied.extend(ran_out.then_some(Seat::FIRST));
    }

    fn computers_ask(&self, computer: &mut Computer, outcome: &mut Outcome) {
        let (rank, given) = (self.rank, self.before.of_rank(self.rank));
        self.expect(
            outcome,
            !computer.lacks.contains(rank),
            "it to ask only for a rank that it holds",
        );
        self.expect(
            outcome,
            outcome.hit != given.is_empty(),
            if given.is_empty() { "a miss" } else { "a hit" },
        );
        outcome.emptied.extend((given == self.before).then_some(Seat::FIRST));
        let is_right = given == self.before || self.after == self.before - given;
        self.expect(outcome, is_right, "Player 1 to lose its cards of that rank, and no others");
        computer.holds.insert(rank);
        computer.cards =
            (computer.cards.max(1) + given.len().max(1)).saturating_sub(self.booked.len());
        for rank in self.booked.ranks().iter() {
            computer.holds.remove(rank);
        }
        if !outcome.hit {
            computer.lacks = RankSet::EMPTY;
            outcome.drawn = self.turn.shown_draw();
            // A draw that is not shown, after which the computer is said to go on, may be the rank.
            let goes_on = self.turn.trail.contains(&Line::AnotherTurn);
            outcome.drew_the_rank = outcome.drawn.map_or(goes_on, |card| card.rank() == rank);
        }
    }
}
