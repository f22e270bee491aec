//! What is printed before an ask: the hand, the books and the prompt.

use gofish::{Card, Rank, Seat};

use super::{Reading, TextMismatch, expect_a_line, untrue};
use crate::observe::{
    checks::names,
    referee::{line::Line, turns::without},
};

/// `may_have_run_out`: the hand may have been empty when it was shown, and refilled since.
pub(super) fn table(reading: Reading<'_>, may_have_run_out: bool) -> Option<TextMismatch> {
    let turn = reading.turn;
    // Where `computer_play` prints the table itself, that comes after the ask.
    let outcome = if turn.mover == Seat::SECOND {
        turn.trail.iter().position(Line::is_an_outcome)
    } else {
        None
    };
    let lines = [&turn.lead[..], &turn.trail[..outcome.unwrap_or(0)]].concat();
    let expect = |example: &str, is_it: &dyn Fn(&Line) -> bool| {
        expect_a_line(turn.lead_text, &lines, example, is_it)
    };
    let books = |seat: Seat| {
        expect(
            &format!("{seat}'s Book -"),
            &|line| matches!(line, Line::Books(owner, _) if *owner == seat),
        )
    };
    expect("Player 1's Hand -", &|line| matches!(line, Line::Hand(Seat::FIRST, _)))
        .or_else(|| books(Seat::FIRST))
        .or_else(|| books(Seat::SECOND))
        .or_else(|| hand(reading, &lines, may_have_run_out))
        .or_else(|| listed_books(reading, &lines, Seat::FIRST))
        .or_else(|| listed_books(reading, &lines, Seat::SECOND))
}

fn hand(reading: Reading<'_>, lines: &[Line], may_have_run_out: bool) -> Option<TextMismatch> {
    let held = if reading.knows_cards { reading.turn.before.hand(Seat::FIRST) } else { None };
    let mut last = None;
    for line in lines {
        let Line::Hand(Seat::FIRST, cards) = line else { continue };
        let shown: Vec<Card> = cards.iter().map(|(card, _)| *card).collect();
        let is_true = held.map_or(!shown.is_empty(), |held| reading.are_the_same(&shown, held));
        if is_true || (shown.is_empty() && may_have_run_out) {
            return None;
        }
        last = Some(line);
    }
    // In the order in which they were printed, so that the first difference is a real one.
    let in_order = |held: &[Card]| {
        let Some(Line::Hand(_, shown)) = last else { return held.to_vec() };
        let mut held = held.to_vec();
        held.sort_by_key(|card| {
            shown.iter().position(|(other, _)| other == card).unwrap_or(usize::MAX)
        });
        held
    };
    let expected = held.map_or("the hand's line to show its cards".to_owned(), |held| {
        format!("\"Player 1's Hand - {}\"", names(&in_order(held)))
    });
    untrue(reading.turn.lead_text, last?, &expected)
}

fn listed_books(reading: Reading<'_>, lines: &[Line], seat: Seat) -> Option<TextMismatch> {
    let (line, listed) = lines.iter().rev().find_map(|line| match line {
        Line::Books(owner, ranks) if *owner == seat && reading.knows_cards => Some((line, ranks)),
        _ => None,
    })?;
    // A ten that is printed as 0 or X cannot be told from an unused place.
    let but_tens =
        |ranks: &[Rank]| Vec::from_iter(ranks.iter().copied().filter(|&rank| rank != Rank::TEN));
    let laid = &reading.followed.books[seat.index()];
    let recorded = reading.turn.before.books[seat.index()].unwrap_or(usize::MAX).max(laid.len());
    let has_too_many = !laid.is_empty() && but_tens(listed).len() > recorded;
    if without(&but_tens(laid), listed).is_empty() && !has_too_many {
        return None;
    }
    let laid = Vec::from_iter(laid.iter().map(Rank::to_string)).join(" ");
    untrue(reading.turn.lead_text, line, &format!("\"{seat}'s Book - {laid}\""))
}

pub(super) fn prompt(reading: Reading<'_>) -> Option<TextMismatch> {
    let turn = reading.turn;
    let is_its_prompt = |line: &Line| matches!(line, Line::Prompt(seat, _) if *seat == turn.mover);
    if turn.mover == Seat::FIRST {
        return expect_a_line(
            turn.lead_text,
            &turn.lead,
            "Player 1's turn, enter a Rank:",
            is_its_prompt,
        );
    }
    let rank = if reading.followed.follows_a_fault { None } else { turn.rank };
    let example = format!(
        "Player 2's turn, enter a Rank:{}",
        rank.map_or(String::new(), |rank| format!(" {rank}"))
    );
    let lines = Vec::from_iter(turn.lead.last().into_iter().chain(&turn.trail).cloned());
    expect_a_line(turn.trail_text, &lines, &example, |line| {
        is_its_prompt(line) && (rank.is_none() || *line == Line::Prompt(Seat::SECOND, rank))
    })
}
