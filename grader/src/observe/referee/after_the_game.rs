//! What follows a game: the question, a new game after Y, and the program's end after N.

use gofish::{Rank, Seat};

use super::{
    line::{self, Line},
    record::{AfterTheGame, Table, called_between},
    turns::Turns,
    verdicts::{Place, Verdicts, ending_in, suspects},
};
use crate::rubric::{Check, Flaw, Moment, Observation, Slip, Symptom, Verdict};

/// `first_fault` has the checks that had gone wrong in the game before.
pub fn check_what_follows(place: Place<'_>, first_fault: &[Check], verdicts: &mut Verdicts) {
    let (verdict, expected, state) = match &place.game().after_the_game {
        Some(AfterTheGame::NoQuestion(state)) => (
            Verdict::Failed,
            "after a game: expected it to ask whether to play again, and wait",
            state,
        ),
        Some(AfterTheGame::No(state)) => {
            verdicts.show(Check::Replay, Moment::No);
            match state.exit_status() {
                Some(0) => return,
                Some(_) => (
                    Verdict::Flawed(Flaw::FailureStatus),
                    "answering N: expected the status 0, for success",
                    state,
                ),
                None => (
                    Verdict::Flawed(Flaw::IgnoresNo),
                    "answering N: expected the program to end",
                    state,
                ),
            }
        }
        Some(AfterTheGame::Yes) | None => return,
    };
    let place = place.at(place.run.transcript.len());
    let has_asked = matches!(place.game().after_the_game, Some(AfterTheGame::NoQuestion(_)))
        && line::parse_all(&place.run.transcript[place.game().text.start..])
            .contains(&Line::PlayAgain);
    let has_not_waited = has_asked && state.exit_status().is_some();
    let hint = if has_not_waited {
        ", and does not wait for an answer. It seems to read what was left over from an earlier answer"
    } else {
        ""
    };
    let message = format!("{expected}; {state}{hint}");
    let observation = Observation {
        suspects: if state.is_fatal() { first_fault.to_vec() } else { Vec::new() },
        suspected_slips: Vec::from_iter(has_not_waited.then_some(Slip::InputLeftUnread)),
        ..place.observation(Check::Replay, verdict, &message)
    };
    verdicts.note(ending_in(state, observation));
}

/// What the table has left from the game before. A deal of the wrong size is another fault, so it may be
/// as large as that game's was. One book may come of a deal.
fn left_over(table: &Table, first_deal: Option<&Table>, lines: &[Line]) -> Option<String> {
    let size = |table: &Table, seat: Seat| {
        Some(table.hand(seat)?.len() + 4 * table.books[seat.index()].unwrap_or(0))
    };
    [Seat::FIRST, Seat::SECOND].into_iter().find_map(|seat| {
        let shown = lines.iter().rev().find_map(|line| match line {
            // A ten that is printed as 0 or X cannot be told from an unused place.
            Line::Books(owner, ranks) if *owner == seat => {
                Some(ranks.iter().filter(|&&rank| rank != Rank::TEN).count())
            }
            _ => None,
        });
        let books = table.books[seat.index()].max(shown).filter(|&books| books > 1);
        let most = first_deal.and_then(|table| size(table, seat)).unwrap_or(0).max(7);
        let cards = if size(table, seat) > Some(most) { table.hand(seat) } else { None };
        (books.map(|books| format!("{seat} has {books} books")))
            .or(cards.map(|cards| format!("{seat} holds {} cards", cards.len())))
    })
}

/// Says whether the game after a Y is a new one, which can be judged as the first was.
pub fn check_the_new_game(place: Place<'_>, turns: &Turns<'_>, verdicts: &mut Verdicts) -> bool {
    let (first, game) = (&place.run.games[0], place.game());
    let dealt = turns
        .turns
        .first()
        .map(|turn| &turn.before)
        .or(game.last_table.as_ref().filter(|_| game.is_watched));
    let start = place.at(game.asks.first().map_or(game.text.end, |ask| ask.at));
    let lines = line::parse_all(&place.run.transcript[game.text.start..start.end]);
    let first_deal = first.asks.first().and_then(|ask| ask.table.as_ref());
    let is_won = lines.iter().any(|line| matches!(line, Line::Wins(Some(_), _)));
    let is_over = turns.turns.is_empty() && (game.after_the_game.is_some() || is_won);
    let left_over = dealt.and_then(|table| left_over(table, first_deal, &lines));
    if let Some(why) = left_over.or(is_over.then(|| "it is over at once".to_owned())) {
        let calls = [
            first.asks.last().map(|ask| &ask.calls),
            Some(game.asks.first().map_or(&game.last_calls, |ask| &ask.calls)),
        ];
        let called = calls[0]
            .zip(calls[1])
            .map_or(Vec::new(), |(before, after)| called_between(before, after));
        let message = format!(
            "answering Y: expected a new game with seven cards and no books; it keeps something from the last game: {why}"
        );
        verdicts.fail(
            Check::Replay,
            start,
            suspects(Symptom::NotAfresh, |function| called.contains(&function)),
            &message,
        );
        return false;
    }
    if let Some(unfinished) = game.unfinished.as_ref()
        && turns.turns.is_empty()
    {
        let message = format!("answering Y: expected a new game; {unfinished}");
        let suspects = Symptom::NoSecondGame.causes();
        let observation = start.observation(Check::Replay, Verdict::Failed, &message);
        verdicts.note(ending_in(&unfinished.state, Observation { suspects, ..observation }));
        return false;
    }
    verdicts.show(Check::Replay, Moment::Yes);
    true
}
