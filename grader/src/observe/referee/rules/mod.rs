//! Whether a game kept the rules.
//!
//! A game is judged up to the first thing that is wrong with its cards. After that it can only show that a rule holds.
//!
//! The assignment does not say what an empty hand does, so a turn that may leave one is not judged
//! on the cards that this hand then gains, nor on who plays next.

mod told;
mod watched;

use gofish::{Card, Rank, Seat};

use super::{
    line::Line,
    record::{Table, other},
    turns::{Turn, Turns},
    verdicts::{Place, Verdicts, suspects},
};
use crate::rubric::{Check, Function, Moment, Symptom};

/// What came of an ask.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    pub hit: bool,
    /// The cards that were handed over, where they are known.
    pub given: Option<Vec<Card>>,
    /// A card was due from the deck.
    pub draws: bool,
    pub drawn: Option<Card>,
    pub drew_the_rank: bool,
    pub new_books: Vec<Rank>,
    /// Whose hand is, or may be, left empty.
    pub emptied: Vec<Seat>,
    pub breach: Option<Breach>,
}

/// The check that a breach fails, and how a faulty function would show in it.
pub type Rule = (Check, Option<Symptom>);

const DEAL: Rule = (Check::MovingCards, Some(Symptom::WrongDeal));
const ASK: Rule = (Check::MovingCards, Some(Symptom::ComputerAsksForAnyRank));
const HAND_OVER: Rule = (Check::MovingCards, Some(Symptom::WrongHandOver));
const DRAW: Rule = (Check::MovingCards, Some(Symptom::WrongDraw));
const SOUND_DECK: Rule = (Check::MovingCards, Some(Symptom::DeckRunsOut));
const OTHER_CARDS: Rule = (Check::MovingCards, None);
const LAYING: Rule = (Check::Books, Some(Symptom::BookNotLaid));
const FOUR_CARDS: Rule = (Check::Books, Some(Symptom::BookOfFewerThanFour));

#[derive(Clone, Debug, PartialEq)]
pub struct Breach {
    pub rule: Rule,
    pub expected: String,
    pub happened: String,
}

impl Outcome {
    pub fn ran_out(&self) -> bool {
        !self.emptied.is_empty()
    }

    /// Unless `holds`, notes the turn's first breach.
    fn expect(
        &mut self,
        rule: Rule,
        holds: bool,
        expected: &str,
        happened: impl FnOnce() -> String,
    ) {
        if !holds && self.breach.is_none() {
            self.breach =
                Some(Breach { rule, expected: expected.to_owned(), happened: happened() });
        }
    }
}

/// A turn as the referee has followed it.
pub struct Followed {
    /// `None` where too little is known.
    pub outcome: Option<Outcome>,
    /// Each seat's books before the turn.
    pub books: [Vec<Rank>; 2],
    /// Something has gone wrong with the cards before, which may explain any later fault.
    pub follows_a_fault: bool,
}

pub struct Judged {
    pub turns: Vec<Followed>,
    /// Each seat's books at the end.
    pub score: [usize; 2],
    /// The checks that may have failed at the first thing that went wrong with the cards. Empty if nothing did.
    pub first_fault: Vec<Check>,
}

impl Judged {
    pub fn is_all_read(&self) -> bool {
        self.turns.iter().all(|turn| turn.outcome.is_some())
    }
}

impl Breach {
    fn record(
        &self,
        when: &str,
        was_called: impl Fn(Function) -> bool,
        place: Place<'_>,
        verdicts: &mut Verdicts,
    ) {
        let (check, symptom) = self.rule;
        let mut suspects = symptom.map_or(Vec::new(), |symptom| suspects(symptom, was_called));
        // What spoilt the deck was called long before.
        if self.rule == SOUND_DECK {
            suspects.extend(Symptom::DeckRunsOut.causes());
        }
        if self.rule == DEAL && place.game > 0 {
            suspects.extend(Symptom::NoSecondGame.causes());
        }
        verdicts.fail(
            check,
            place,
            suspects,
            &format!("{when}: expected {}; {}", self.expected, self.happened),
        );
    }
}

/// `hit_keeps_turn` is this program's choice, once any game has shown it.
pub fn judge(
    whole: Place<'_>,
    turns: &Turns<'_>,
    hit_keeps_turn: &mut Option<bool>,
    verdicts: &mut Verdicts,
) -> Judged {
    let game = whole.game();
    let mut judged = Judged { turns: Vec::new(), score: [0; 2], first_fault: Vec::new() };
    if !game.has_a_sound_deck {
        judged.first_fault.push(Check::ShuffleWholeDeck);
    }
    let mut books: [Vec<Rank>; 2] = Default::default();
    let mut computer = told::Computer::dealt(turns.turns.first());
    if let Some(breach) = check_the_deal(turns)
        && judged.first_fault.is_empty()
    {
        let calls = game.asks.first().map_or(&[][..], |ask| &ask.calls);
        let was_called = |function: Function| calls.get(function.index()) > Some(&0);
        breach.record("at the deal", was_called, whole.at(turns.turns[0].end), verdicts);
        judged.first_fault.push(breach.rule.0);
    }

    for (number, turn) in turns.turns.iter().enumerate() {
        let (place, next) = (whole.at(turn.end), turns.turns.get(number + 1));
        let (books_before, follows_a_fault) = (books.clone(), !judged.first_fault.is_empty());
        let outcome = if turns.is_watched {
            watched::follow(turn, &mut books)
        } else {
            told::follow(turn, next.map(|next| next.mover), &mut computer, &mut books)
        };
        for (seat, score) in judged.score.iter_mut().enumerate() {
            *score = books[seat].len().max(turn.after.books[seat].unwrap_or(*score));
        }
        if let Some(outcome) = &outcome {
            // A game that stops early, say on an empty deck, may leave its last draw out.
            let ends_early = next.is_none() && judged.score.iter().all(|&score| score < 7);
            match &outcome.breach {
                Some(breach) if !ends_early && !follows_a_fault => {
                    // `computer_play` is called just before its turn begins.
                    let is_its_choice = |function| {
                        function == Function::ComputerPlay
                            && turns.is_watched
                            && turn.mover == Seat::SECOND
                    };
                    breach.record(
                        &turn.describe(),
                        |function| turn.called.contains(&function) || is_its_choice(function),
                        place,
                        verdicts,
                    );
                    judged.first_fault.push(breach.rule.0);
                }
                _ => show_the_cards(outcome, verdicts),
            }
            if let Some(next) = next
                && !outcome.ran_out()
            {
                let is_sound = outcome.breach.is_none() && !follows_a_fault;
                check_the_order(
                    turn,
                    outcome,
                    next.mover,
                    is_sound,
                    hit_keeps_turn,
                    place,
                    verdicts,
                );
            }
        }
        // It costs nothing by itself, since a lawful program may keep its hands in a way that cannot be read.
        let is_readable = |table: &Table| table.hand(turn.mover).is_some();
        let breaks_a_hand = turns.is_watched
            && next.is_some()
            && is_readable(&turn.before)
            && !is_readable(&turn.after);
        if breaks_a_hand && judged.first_fault.is_empty() {
            judged.first_fault.push(Check::MovingCards);
            for symptom in [Symptom::WrongHandOver, Symptom::WrongDraw] {
                judged
                    .first_fault
                    .extend(suspects(symptom, |function| turn.called.contains(&function)));
            }
        }
        if next.is_some()
            && judged.score.iter().any(|&score| score >= 7)
            && judged.first_fault.is_empty()
        {
            verdicts.fail(
                Check::Ending,
                place,
                suspects_of_the_end(turn),
                "at seven books: expected the game to end; it goes on",
            );
            judged.first_fault.push(Check::Ending);
        }
        judged.turns.push(Followed { outcome, books: books_before, follows_a_fault });
    }
    if let Some(last) = turns.turns.last()
        && game.after_the_game.is_some()
    {
        check_the_ending(last, turns.is_watched, &judged, whole.at(last.end), verdicts);
    }
    judged
}

fn suspects_of_the_end(turn: &Turn<'_>) -> Vec<Check> {
    suspects(Symptom::WrongEnd, |function| turn.called.contains(&function))
}

fn show_the_cards(outcome: &Outcome, verdicts: &mut Verdicts) {
    let breached = outcome.breach.as_ref().map(|breach| breach.rule.0);
    if breached != Some(Check::MovingCards) {
        verdicts.show(Check::MovingCards, if outcome.hit { Moment::Hit } else { Moment::Miss });
    }
    if breached != Some(Check::Books) && !outcome.new_books.is_empty() {
        verdicts.show(Check::Books, Moment::Book);
    }
}

fn check_the_deal(turns: &Turns<'_>) -> Option<Breach> {
    let first = turns.turns.first()?;
    // The computer may have gone first, in words that are not the sample's.
    let tables = first.lead.iter().filter(|line| matches!(line, Line::Hand(Seat::FIRST, _)));
    if !turns.is_watched
        && (tables.count() > 1
            || first
                .lead
                .iter()
                .any(|line| line.is_an_outcome() || matches!(line, Line::NextTurn(_))))
    {
        return None;
    }
    let mut outcome = Outcome::default();
    let mut seen: Vec<Card> = Vec::new();
    for seat in [Seat::FIRST, Seat::SECOND] {
        // A hand that is not shown may be there all the same.
        let Some(hand) =
            first.before.hand(seat).filter(|hand| turns.is_watched || !hand.is_empty())
        else {
            continue;
        };
        // Three are left where a book was dealt and laid.
        let has_a_book = first.before.books[seat.index()].is_none_or(|books| books > 0);
        let is_whole = hand.len() == 7 || (hand.len() == 3 && has_a_book);
        outcome.expect(DEAL, is_whole, "seven cards each", || format!("{seat} has {}", hand.len()));
        for &card in hand {
            outcome.expect(DEAL, !seen.contains(&card), "each card once", || {
                format!("{card} is dealt twice")
            });
            seen.push(card);
        }
    }
    outcome.breach
}

fn check_the_order(
    turn: &Turn<'_>,
    outcome: &Outcome,
    next: Seat,
    is_sound: bool,
    hit_keeps_turn: &mut Option<bool>,
    place: Place<'_>,
    verdicts: &mut Verdicts,
) {
    let again = next == turn.mover;
    let (expected, moment, why) = if !outcome.new_books.is_empty() {
        (true, Moment::Book, "a book")
    } else if outcome.hit {
        let usual = if is_sound { *hit_keeps_turn.get_or_insert(again) } else { again };
        (usual, Moment::Hit, "a hit, as after the earlier ones")
    } else if outcome.drew_the_rank {
        (true, Moment::LuckyDraw, "drawing the rank asked for")
    } else {
        (false, Moment::Miss, "a miss")
    };

    if again == expected {
        verdicts.show(Check::TurnOrder, moment);
    } else if is_sound {
        let [wanted, got] =
            [expected, again].map(|again| if again { "goes again" } else { "loses the turn" });
        let message = format!(
            "{}: expected that the asker {wanted} after {why}; the asker {got}",
            turn.describe()
        );
        verdicts.fail(Check::TurnOrder, place, Vec::new(), &message);
    }
}

fn check_the_ending(
    last: &Turn<'_>,
    is_watched: bool,
    judged: &Judged,
    place: Place<'_>,
    verdicts: &mut Verdicts,
) {
    let leader = if judged.score[1] > judged.score[0] { Seat::SECOND } else { Seat::FIRST };
    let [most, fewest] = [leader, other(leader)].map(|seat| judged.score[seat.index()]);
    let named = last
        .trail
        .iter()
        .rev()
        .find_map(|line| if let Line::Wins(seat, _) = *line { seat } else { None });
    let last_outcome = judged.turns.last().and_then(|turn| turn.outcome.as_ref());
    let has_no_cards = |seat| last.after.hand(seat).is_some_and(<[Card]>::is_empty);
    let may_end_early = last_outcome.is_some_and(Outcome::ran_out)
        || has_no_cards(Seat::FIRST)
        || has_no_cards(Seat::SECOND);
    // Without its memory, a book may have gone by in a turn that could not be read.
    let knows_the_books = is_watched || judged.is_all_read();
    let fault = if most < 7 && !may_end_early && knows_the_books {
        Some(format!("expected a player to have seven books; the most is {most}"))
    } else {
        let wrong =
            named.filter(|&seat| seat != leader && most > fewest && (most >= 7 || is_watched));
        wrong.map(|seat| {
            format!("expected {leader} to win, with {most} books to {fewest}; {seat} is said to")
        })
    };
    match fault {
        Some(fault) if judged.first_fault.is_empty() => {
            verdicts.fail(
                Check::Ending,
                place,
                suspects_of_the_end(last),
                &format!("when the game ends: {fault}"),
            );
        }
        None if most >= 7 => verdicts.show(Check::Ending, Moment::End),
        _ => {}
    }
}
