//! Whether a game kept the rules, as far as Player 1 can see.
//!
//! The assignment does not say what an empty hand does, so a turn that may leave one is not judged on
//! what follows it.

use gofish::{CardSet, Rank, RankSet, Seat};

use super::{
    line::Line,
    turns::{Table, Turn},
    verdicts::{Item, Verdicts},
};

/// What is known of the computer's hand.
struct Computer {
    /// It holds at least this many cards.
    cards: usize,
    holds: RankSet,
    lacks: RankSet,
}

/// `hit_keeps_turn` is this program's choice, once any game has shown it.
pub fn check(
    turns: &[Turn<'_>],
    finished: bool,
    hit_keeps_turn: &mut Option<bool>,
    verdicts: &mut Verdicts,
) {
    let Some(first) = turns.first() else { return };
    let dealt_books = |seat: Seat| first.before.books[seat.index()].as_ref().map_or(0, Vec::len);
    if let Some(hand) = first.before.hand.as_ref().filter(|_| first.before.is_complete()) {
        let dealt = hand.len() + 4 * dealt_books(Seat::FIRST);
        verdicts.expect(Item::Cards, dealt == 7, || {
            format!("at the deal: expected 7 cards for Player 1; its hand and books make {dealt}")
        });
    }
    let mut computer = Computer {
        cards: 7usize.saturating_sub(4 * dealt_books(Seat::SECOND)),
        holds: RankSet::EMPTY,
        lacks: RankSet::EMPTY,
    };
    let mut ran_out = false;
    for (number, turn) in turns.iter().enumerate() {
        let next = turns.get(number + 1);
        let books = turn.new_books();
        let (Some(rank), Some(hit), Some(before), Some(after)) =
            (turn.rank, turn.hit(), turn.before.cards(), turn.after.cards())
        else {
            computer = Computer { cards: 0, holds: RankSet::EMPTY, lacks: RankSet::EMPTY };
            ran_out = turn.rank.is_none();
            continue;
        };
        check_table(turn, verdicts);
        let booked: CardSet =
            books.iter().fold(CardSet::EMPTY, |cards, &rank| cards | CardSet::FULL.of_rank(rank));
        let judged = Judged { turn, rank, hit, before, after, booked };
        let (person_ran_out, lucky) = if turn.mover == Seat::FIRST {
            judged.persons_ask(&mut computer, verdicts)
        } else {
            judged.computers_ask(&mut computer, verdicts)
        };
        ran_out = person_ran_out || computer.cards == 0;
        if computer.cards == 0 {
            computer.lacks = RankSet::EMPTY;
        }

        if let Some(next) = next.filter(|_| !ran_out) {
            let again = next.mover == turn.mover;
            let (expected, why) = match (books.is_empty(), hit, lucky) {
                (false, ..) => (true, "a book"),
                (_, true, _) => {
                    (*hit_keeps_turn.get_or_insert(again), "a hit, as after the earlier ones")
                }
                (_, _, true) => (true, "drawing the rank asked for"),
                _ => (false, "a miss"),
            };
            let [wanted, got] =
                [expected, again].map(|again| if again { "goes again" } else { "loses the turn" });
            verdicts.expect(Item::TurnOrder, again == expected, || {
                format!(
                    "{}: expected that the asker {wanted} after {why}; the asker {got}",
                    turn.describe()
                )
            });
        }
        if next.is_some() && most_books(&turn.after) >= 7 {
            verdicts.record(
                Item::Ending,
                Err("at seven books: expected the game to end; it goes on".to_owned()),
            );
        }
    }
    if finished {
        check_ending(turns, ran_out, verdicts);
    }
}

fn most_books(table: &Table) -> usize {
    table.books.iter().flatten().map(Vec::len).max().unwrap_or(0)
}

fn check_table(turn: &Turn<'_>, verdicts: &mut Verdicts) {
    let (hand, cards) =
        (turn.after.hand.as_deref().unwrap_or_default(), turn.after.cards().unwrap_or_default());
    let complain =
        |expected: &str, got: &str| format!("{}: expected {expected}; {got}", turn.describe());
    verdicts.expect(Item::Cards, hand.len() == cards.len(), || {
        complain("each card once", "the hand then holds one twice")
    });
    let books: Vec<Rank> = turn.after.books.iter().flatten().flatten().copied().collect();
    let distinct: RankSet = books.iter().copied().collect();
    verdicts.expect(Item::Books, distinct.len() == books.len(), || {
        complain("each rank to be booked once", "one is booked twice")
    });
    verdicts.expect(Item::Books, distinct.intersection(cards.ranks()).is_empty(), || {
        complain("a book's cards to leave the hand", "some are still in it")
    });
    let unlaid = cards.ranks().iter().any(|rank| cards.of_rank(rank).len() == 4);
    verdicts.expect(Item::Books, !unlaid, || {
        complain("four of a rank to become a book", "they stay in the hand")
    });
    let kept = turn.before.books.iter().flatten().flatten().all(|rank| distinct.contains(*rank));
    verdicts.expect(Item::Books, kept || !turn.after.is_complete(), || {
        complain("earlier books to stay", "one is gone")
    });
}

/// A turn of which enough was printed. Each method gives whether Player 1 ran out of cards, and
/// whether the mover drew the rank asked for.
struct Judged<'a> {
    turn: &'a Turn<'a>,
    rank: Rank,
    hit: bool,
    before: CardSet,
    after: CardSet,
    /// The cards of the mover's new books.
    booked: CardSet,
}

impl Judged<'_> {
    fn expect(&self, verdicts: &mut Verdicts, holds: bool, expected: &str) {
        let now: Vec<_> = self.after.iter().map(|card| card.to_string()).collect();
        verdicts.expect(Item::Cards, holds, || {
            format!(
                "{}: expected {expected}; Player 1 then holds {}",
                self.turn.describe(),
                now.join(" ")
            )
        });
    }

    fn persons_ask(&self, computer: &mut Computer, verdicts: &mut Verdicts) -> (bool, bool) {
        let rank = self.rank;
        let gained = (self.after | self.booked) - self.before;
        let ran_out = (self.before - self.booked).is_empty();
        self.expect(
            verdicts,
            (self.before - self.after - self.booked).is_empty(),
            "Player 1 to lose no card",
        );
        if self.hit {
            let named = self.turn.lines.iter().find_map(|line| {
                if let Line::Has(Seat::SECOND, cards) = line { Some(cards) } else { None }
            });
            let all_came = named
                .into_iter()
                .flatten()
                .all(|&card| card.rank() != rank || (self.after | self.booked).contains(card));
            self.expect(
                verdicts,
                all_came && !gained.of_rank(rank).is_empty(),
                "all of Player 2's cards of the rank to come over",
            );
            self.expect(
                verdicts,
                ran_out || gained == gained.of_rank(rank),
                "only cards of that rank to come over",
            );
            self.expect(
                verdicts,
                !computer.lacks.contains(rank),
                "a miss, as Player 2 had none and has not drawn since",
            );
            computer.cards = computer.cards.saturating_sub(gained.of_rank(rank).len());
        } else {
            self.expect(
                verdicts,
                !computer.holds.contains(rank),
                "a hit, as Player 2 asked for that rank before",
            );
            let shown_came = self.turn.shown_draw().is_none_or(|card| gained.contains(card));
            // An empty-handed computer's skipped turn may pass unseen, and the deck may then run dry.
            self.expect(
                verdicts,
                ran_out
                    || (shown_came && gained.len() == 1)
                    || (computer.cards == 0 && gained.is_empty()),
                "one card to be drawn",
            );
        }
        computer.holds.remove(rank);
        computer.lacks.insert(rank);
        (ran_out, !gained.of_rank(rank).is_empty())
    }

    fn computers_ask(&self, computer: &mut Computer, verdicts: &mut Verdicts) -> (bool, bool) {
        let (rank, given) = (self.rank, self.before.of_rank(self.rank));
        let was_booked = self.turn.before.books.iter().flatten().any(|books| books.contains(&rank));
        self.expect(
            verdicts,
            !was_booked && !computer.lacks.contains(rank),
            "Player 2 to ask only for a rank that it holds",
        );
        self.expect(
            verdicts,
            self.hit != given.is_empty(),
            if given.is_empty() { "a miss" } else { "a hit" },
        );
        let ran_out = given == self.before;
        self.expect(
            verdicts,
            ran_out || self.after == self.before - given,
            "Player 1 to lose its cards of that rank, and no others",
        );
        computer.holds.insert(rank);
        computer.cards =
            (computer.cards.max(1) + given.len().max(1)).saturating_sub(self.booked.len());
        self.booked.ranks().iter().for_each(|rank| computer.holds.remove(rank));
        if !self.hit {
            computer.lacks = RankSet::EMPTY;
        }
        (ran_out, self.turn.shown_draw().is_some_and(|card| card.rank() == rank))
    }
}

fn check_ending(turns: &[Turn<'_>], ran_out: bool, verdicts: &mut Verdicts) {
    let lines = || turns.iter().flat_map(|turn| turn.lines);
    let Some(&Line::Wins(Some(winner), score)) =
        lines().find(|line| matches!(line, Line::Wins(..)))
    else {
        return;
    };
    // The last table may be from before the last book, or from after the players were reset.
    let books = |seat: Seat| {
        let tables = turns.iter().flat_map(|turn| [&turn.before, &turn.after]);
        let listed =
            tables.filter_map(|table| table.books[seat.index()].as_ref()).flatten().copied();
        let announced = lines().filter_map(|line| {
            if let Line::Booked(by, rank) = *line { rank.filter(|_| by == seat) } else { None }
        });
        listed.chain(announced).collect::<RankSet>().len()
    };
    let loser = if winner == Seat::FIRST { Seat::SECOND } else { Seat::FIRST };
    let (won, lost) = (books(winner), books(loser));
    verdicts.expect(Item::Ending, won == 7 || (ran_out && won >= lost && won < 7), || {
        format!("{winner} is said to win: expected it to have seven books; it has {won}")
    });
    let is_right = score.is_none_or(|score| score == (won, lost) || score == (lost, won));
    verdicts.expect(Item::Ending, is_right, || {
        format!("{winner} is said to win: expected the score {won}-{lost}; another is printed")
    });
}
