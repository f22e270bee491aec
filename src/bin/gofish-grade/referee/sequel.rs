//! What follows a game: the question, a new game after Y, and the program's end after N.

use gofish::Seat;

use super::{
    line::{self, Line},
    record::{Sequel, Table, called_between},
    turns::Turns,
    verdicts::{Moment, Place, Verdicts, ending_in, suspects},
};
use crate::rubric::{Check, Flaw, Symptom, Verdict};

pub fn check_what_follows(place: Place<'_>, verdicts: &mut Verdicts) {
    let (verdict, expected, state) = match &place.game().sequel {
        Some(Sequel::NoQuestion(state)) => (
            Verdict::Failed,
            "after a game: expected it to ask whether to play again, and wait",
            state,
        ),
        Some(Sequel::No(state)) => {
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
        Some(Sequel::Yes) | None => return,
    };
    let place = place.at(place.run.transcript.len());
    verdicts.note(ending_in(
        state,
        place.observation(Check::Replay, verdict, &format!("{expected}; {state}")),
    ));
}

/// Whether the table has nothing left from the game before. A deal of the wrong size is another
/// fault, so it may be as large as that game's was.
fn starts_afresh(table: &Table, first_deal: Option<&Table>) -> bool {
    let size = |table: &Table, seat: Seat| {
        Some(table.hand(seat)?.len() + 4 * table.books[seat.index()].unwrap_or(0))
    };
    [Seat::FIRST, Seat::SECOND].into_iter().all(|seat| {
        let most = first_deal.and_then(|table| size(table, seat)).unwrap_or(0).max(7);
        size(table, seat).is_none_or(|size| size <= most)
            && table.books[seat.index()].unwrap_or(0) <= 1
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
    let is_stale = match dealt {
        Some(table) => !starts_afresh(table, first.asks.first().and_then(|ask| ask.table.as_ref())),
        None => {
            let lines = line::parse_all(&place.run.transcript[game.text.clone()]);
            lines.iter().any(|line| matches!(line, Line::Wins(Some(_), _)))
        }
    };
    let start = place.at(game.asks.first().map_or(game.text.end, |ask| ask.at));
    if is_stale || (turns.turns.is_empty() && game.sequel.is_some()) {
        let calls = [
            first.asks.last().map(|ask| &ask.calls),
            Some(game.asks.first().map_or(&game.last_calls, |ask| &ask.calls)),
        ];
        let called = calls[0]
            .zip(calls[1])
            .map_or(Vec::new(), |(before, after)| called_between(before, after));
        let message = "answering Y: expected a new game with seven cards and no books; it does not start afresh";
        verdicts.fail(
            Check::Replay,
            start,
            suspects(Symptom::NotAfresh, |function| called.contains(&function)),
            message,
        );
        return false;
    }
    if let Some(unfinished) = game.unfinished.as_ref().filter(|_| turns.turns.is_empty()) {
        let message = format!("answering Y: expected a new game; {unfinished}");
        verdicts.note(ending_in(
            &unfinished.state,
            start.observation(Check::Replay, Verdict::Failed, &message),
        ));
        return false;
    }
    verdicts.show(Check::Replay, Moment::Yes);
    true
}
