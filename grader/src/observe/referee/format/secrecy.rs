//! Whether the computer's cards stay hidden.

use gofish::{Card, Seat};

use super::Reading;
use crate::{
    observe::referee::{
        line::{self, Line},
        quoting::{TextMismatch, quote},
        record::Table,
        rules::Outcome,
        turns::{Turn, ranks, without},
        verdicts::{Place, Verdicts},
    },
    rubric::{Check, Moment, Verdict},
};

/// A line of other things is all but sure not to hold this many of a hand's ranks by chance.
const TELLING_HAND: usize = 5;
/// Instructions may name a card or two as examples.
const EXAMPLES: usize = 2;

/// Whether the line lists the computer's hand, in any notation, and little else.
fn lists_the_hand(text: &str, table: &Table) -> bool {
    let (Some(own), Some(hidden)) = (table.hand(Seat::FIRST), table.hand(Seat::SECOND)) else {
        return false;
    };
    let named = line::ranks_named(text);
    let has_all = |hand: &[Card]| without(&ranks(hand), &named).is_empty();
    hidden.len() >= TELLING_HAND
        && has_all(hidden)
        && named.len() <= hidden.len() + 1
        && (own.is_empty() || !has_all(own))
}

fn fail(when: &str, text: &str, place: Place<'_>, verdicts: &mut Verdicts) {
    let message = format!(
        "expected the computer's cards to stay hidden; what it holds is shown in {}",
        quote(text)
    );
    verdicts.fail_the_text(
        Check::HiddenCards,
        place,
        when,
        TextMismatch::new(message, None, Some(text)),
    );
}

pub(super) fn check_the_opening(
    first: &Turn<'_>,
    opening: &str,
    knows_suits: bool,
    place: Place<'_>,
    verdicts: &mut Verdicts,
) {
    let hand = |seat| first.before.hand(seat).unwrap_or_default();
    let is_hidden = |card: &Card| {
        knows_suits && hand(Seat::SECOND).contains(card) && !hand(Seat::FIRST).contains(card)
    };
    let hidden_in = |text| line::cards_named(text).filter(is_hidden).count();
    let gives_away = |text: &&str| {
        matches!(line::parse(text), Some(Line::Hand(Seat::SECOND, cards)) if !cards.is_empty())
            || lists_the_hand(text, &first.before)
            || (hidden_in(opening) > EXAMPLES
                && line::cards_named(text).any(|card| is_hidden(&card)))
    };
    if let Some(text) = opening.lines().find(gives_away) {
        fail("at the deal", text, place, verdicts);
    }
}

/// Where the rank that was asked for is not known, any one card may be rightly shown.
pub(super) fn check_an_unread_turn(
    reading: Reading<'_>,
    place: Place<'_>,
    verdicts: &mut Verdicts,
) {
    let turn = reading.turn;
    let in_play =
        |table: &Table| Some(table.hand(Seat::FIRST)?.len() + table.hand(Seat::SECOND)?.len());
    let Some((before, after)) =
        in_play(&turn.before).zip(in_play(&turn.after)).filter(|_| reading.knows_cards)
    else {
        return;
    };
    let gives_away = |text: &&str| {
        [&turn.before, &turn.after].into_iter().any(|table| lists_the_hand(text, table))
    };
    if let Some(text) = turn.trail_text.lines().find(gives_away) {
        fail(&format!("when {}", turn.ask()), text, place, verdicts);
    } else if turn.mover == Seat::SECOND && after > before {
        verdicts.show(Check::HiddenCards, Moment::ComputersDraw);
    }
}

/// The cards of the rank that was asked for are no secret, once they are handed over or drawn.
pub(super) fn check_the_turn(
    reading: Reading<'_>,
    outcome: &Outcome,
    place: Place<'_>,
    verdicts: &mut Verdicts,
) {
    let turn = reading.turn;
    let is_sound = reading.knows_cards && outcome.breach.is_none();
    let hidden = turn
        .after
        .hand(Seat::SECOND)
        .filter(|_| is_sound && reading.knows_suits)
        .unwrap_or_default();
    let drawn = if turn.mover == Seat::SECOND && !outcome.hit { turn.shown_draw() } else { None };
    let gives_away = |text: &&str| {
        let listed = match line::parse(text) {
            Some(Line::Has(Seat::SECOND, _))
                if is_sound && !outcome.hit && outcome.new_books.is_empty() =>
            {
                return true;
            }
            Some(Line::Hand(Seat::SECOND, cards)) => {
                cards.into_iter().map(|(card, _)| card).collect()
            }
            Some(Line::GoFish(_, card)) => Vec::from_iter(card.filter(|_| card == drawn)),
            _ => Vec::new(),
        };
        let mut cards = line::cards_named(text).filter(|card| hidden.contains(card)).chain(listed);
        cards
            .any(|card| Some(card.rank()) != turn.rank && !outcome.new_books.contains(&card.rank()))
            || (is_sound
                && [&turn.before, &turn.after].into_iter().any(|table| lists_the_hand(text, table)))
    };
    if let Some(text) = turn.trail_text.lines().find(gives_away) {
        return fail(&format!("when {}", turn.ask()), text, place, verdicts);
    }
    if turn.mover == Seat::FIRST || !outcome.draws {
        return;
    }
    verdicts.show(Check::HiddenCards, Moment::ComputersDraw);
    let hides = turn.shown_draw().is_none() && turn.trail_text.to_lowercase().contains("draws a");
    if let Some(card) =
        outcome.drawn.filter(|_| hides && outcome.drew_the_rank && is_sound && reading.knows_suits)
        && !line::cards_named(turn.trail_text).any(|named| named == card)
    {
        let message = format!(
            "{}: expected it to show {card}, which it drew and asked for; it does not",
            turn.ask()
        );
        verdicts.note(place.observation(Check::HiddenCards, Verdict::Remark, &message));
    }
}
