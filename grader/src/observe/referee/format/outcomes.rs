//! What is printed after an ask: the cards handed over or drawn, any book, and who is next.

use gofish::{Card, Seat};

use super::{Reading, TextMismatch, expect_a_line, untrue};
use crate::{
    observe::{
        checks::names,
        referee::{
            line::Line,
            record::other,
            rules::Outcome,
            turns::without,
            verdicts::{Place, Verdicts},
        },
    },
    rubric::{Check, Symptom},
};

/// After a breach of the rules, its lines need only be there.
fn is_sound(reading: Reading<'_>, outcome: &Outcome) -> bool {
    outcome.breach.is_none() && !reading.followed.follows_a_fault
}

pub(super) fn outcome(reading: Reading<'_>, outcome: &Outcome) -> Option<TextMismatch> {
    let turn = reading.turn;
    let told = if outcome.hit { hit(reading, outcome) } else { miss(reading, outcome) };
    told.or_else(|| books(reading, outcome)).or_else(|| {
        if outcome.ran_out() {
            return None;
        }
        let next = reading.next?;
        let example = if next == turn.mover {
            format!("{next} gets another turn")
        } else {
            format!("{next}'s turn")
        };
        expect_a_line(turn.trail_text, &turn.trail, &example, |line| {
            matches!(line, Line::AnotherTurn | Line::NextTurn(_))
        })
    })
}

fn hit(reading: Reading<'_>, outcome: &Outcome) -> Option<TextMismatch> {
    let (turn, asked) = (reading.turn, other(reading.turn.mover));
    let given = outcome.given.as_deref();
    let example = format!("{asked} has {}", given.map_or("...".to_owned(), names));
    let names_them = |line: &Line| match (line, given.filter(|_| is_sound(reading, outcome))) {
        (Line::Has(holder, cards), given) => {
            *holder == asked && given.is_none_or(|given| reading.are_the_same(cards, given))
        }
        _ => false,
    };
    expect_a_line(turn.trail_text, &turn.trail, &example, names_them).or_else(|| {
        if !is_sound(reading, outcome) {
            return None;
        }
        let rank = turn.rank?;
        // The mover's own line may come before the cards are handed over, or after.
        let held = if reading.knows_cards && reading.knows_suits { turn.before.hand(turn.mover).zip(given) } else { None };
        let is_untrue = |cards: &[Card]| match held {
            Some((held, given)) => !without(cards, &[held, given].concat()).is_empty(),
            None => cards.iter().all(|card| card.rank() != rank),
        };
        let line = turn.trail.iter().find(|line| matches!(line, Line::Has(holder, cards) if *holder == turn.mover && is_untrue(cards)))?;
        untrue(turn.trail_text, line, &format!("{}'s own cards of rank {rank}", turn.mover))
    })
}

fn miss(reading: Reading<'_>, outcome: &Outcome) -> Option<TextMismatch> {
    let (turn, mover, asked) = (reading.turn, reading.turn.mover, other(reading.turn.mover));
    let is_sound = is_sound(reading, outcome);
    let example =
        format!("{asked} has no {}'s", turn.rank.map_or("...".to_owned(), |rank| rank.to_string()));
    let denies = |line: &Line| match line {
        Line::HasNo(seat, rank) => {
            !is_sound || (*seat == asked && (rank.is_none() || *rank == turn.rank))
        }
        _ => false,
    };
    expect_a_line(turn.trail_text, &turn.trail, &example, denies).or_else(|| {
        // A game's last draw may be left out, and after cards were lost the deck may be empty.
        reading.next.filter(|_| outcome.draws && !reading.followed.follows_a_fault)?;
        let drawn = if is_sound && !outcome.ran_out() { outcome.drawn } else { None };
        let shown = if mover == Seat::FIRST || outcome.drew_the_rank { drawn } else { None };
        let example = format!(
            "Go Fish, {mover} draws {}",
            shown.map_or("a card".to_owned(), |card| card.to_string())
        );
        let is_the_card = |named: Option<Card>| match (named, drawn) {
            (Some(named), Some(drawn)) => reading.are_the_same(&[named], &[drawn]),
            (None, Some(_)) => mover == Seat::SECOND,
            (_, None) => true,
        };
        expect_a_line(turn.trail_text, &turn.trail, &example, |line| match *line {
            Line::GoFish(seat, card) => (!is_sound || seat != Some(asked)) && is_the_card(card),
            _ => false,
        })
    })
}

fn books(reading: Reading<'_>, outcome: &Outcome) -> Option<TextMismatch> {
    let turn = reading.turn;
    if !is_sound(reading, outcome) {
        return None;
    }
    if let Some(rank) = outcome.new_books.first() {
        return expect_a_line(
            turn.trail_text,
            &turn.trail,
            &format!("{} books {rank}", turn.mover),
            |line| matches!(line, Line::Booked(seat, rank) if *seat == turn.mover && rank.is_none_or(|rank| outcome.new_books.contains(&rank))),
        );
    }
    // A book that is announced while its rank is still in a hand was never made.
    let held =
        [Seat::FIRST, Seat::SECOND].into_iter().filter_map(|seat| turn.after.hand(seat)).flatten();
    let held = Vec::from_iter(held.map(|card| card.rank()));
    let is_untrue =
        |line: &&Line| matches!(line, Line::Booked(_, Some(rank)) if held.contains(rank));
    let line =
        turn.trail.iter().find(is_untrue).filter(|_| reading.knows_cards && !outcome.ran_out())?;
    untrue(turn.trail_text, line, "no \"books\" line, since no book was made")
}

/// A player who is told of another turn, and does not get it, may be the rules' fault and not the text's.
pub(super) fn check_who_is_next(
    reading: Reading<'_>,
    outcome: &Outcome,
    place: Place<'_>,
    verdicts: &mut Verdicts,
) {
    let turn = reading.turn;
    let Some(next) = reading
        .next
        .filter(|_| reading.knows_cards && is_sound(reading, outcome) && !outcome.ran_out())
    else {
        return;
    };
    let named = |line: &Line| match *line {
        Line::AnotherTurn => Some(turn.mover),
        Line::NextTurn(seat) => Some(seat),
        _ => None,
    };
    let last = turn.trail.iter().rfind(|line| named(line).is_some());
    if let Some(line) = last.filter(|line| named(line) != Some(next))
        && let Some(shortfall) =
            untrue(turn.trail_text, line, &format!("{next}, who asks next, to be named"))
    {
        verdicts.fail(
            Check::OutcomeText,
            place,
            Symptom::WrongPlayerNamed.causes(),
            &format!("when {}: {}", turn.ask(), shortfall.message),
        );
    }
}
