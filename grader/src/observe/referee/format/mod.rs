//! Whether a game reads like the assignment's sample, and says what really happened.

mod outcomes;
mod secrecy;
mod table;
mod wording;

use gofish::{Card, Seat};
pub use wording::Wording;

use super::{
    line::{self, Line},
    quoting::{TextMismatch, missing, quote},
    record::AfterTheGame,
    rules::{Followed, Judged},
    turns::{Turn, Turns, ranks, without},
    verdicts::{Place, Verdicts},
};
use crate::rubric::{Check, Moment};

/// `text` must have a line of this kind. `example` is the one that is due.
fn expect_a_line(
    text: &str,
    lines: &[Line],
    example: &str,
    is_it: impl Fn(&Line) -> bool,
) -> Option<TextMismatch> {
    (!lines.iter().any(is_it)).then(|| missing(example, text))
}

/// `line`, which is in `text`, tells something other than `expected`: a phrase, or a line in quotes.
fn untrue(text: &str, line: &Line, expected: &str) -> Option<TextMismatch> {
    let printed = text.lines().rfind(|printed| line::parse(printed).as_ref() == Some(line));
    let message =
        format!("expected {expected}; it prints {}", printed.map_or("otherwise".to_owned(), quote));
    let example = expected.strip_prefix('"').and_then(|line| line.strip_suffix('"'));
    Some(TextMismatch::new(message, example, printed))
}

/// A turn, and how far its text can be held to what is known of it.
#[derive(Clone, Copy)]
struct Reading<'a> {
    turn: &'a Turn<'a>,
    followed: &'a Followed,
    /// The cards are from memory, and nothing has gone wrong with them.
    knows_cards: bool,
    /// The suits in memory are the ones that are printed.
    knows_suits: bool,
    /// Who asks next; `None` in the last turn.
    next: Option<Seat>,
}

impl Reading<'_> {
    fn are_the_same(&self, shown: &[Card], held: &[Card]) -> bool {
        ranks(shown) == ranks(held) && (!self.knows_suits || without(shown, held).is_empty())
    }
}

pub fn check(
    game: Place<'_>,
    turns: &Turns<'_>,
    judged: &Judged,
    knows_suits: bool,
    verdicts: &mut Verdicts,
) {
    let record = |verdicts: &mut Verdicts,
                  check,
                  moment,
                  place,
                  when: &str,
                  shortfall: Option<TextMismatch>| match shortfall {
        None => verdicts.show(check, moment),
        Some(shortfall) => verdicts.fail_the_text(check, place, when, shortfall),
    };
    if let Some(first) = turns.turns.first() {
        let opening = game.at(game.game().text.start + turns.opening.len());
        let shortfall = expect_a_line(
            turns.opening,
            &line::parse_all(turns.opening),
            "Shuffling deck...",
            |line| *line == Line::Shuffling,
        );
        record(
            verdicts,
            Check::OpeningText,
            Moment::Turn,
            opening,
            "at the start of a game",
            shortfall,
        );
        secrecy::check_the_opening(first, turns.opening, knows_suits, opening, verdicts);
    }
    let shuffling =
        turns.opening.to_ascii_lowercase().find("shuffling").unwrap_or(turns.opening.len());
    let sound_turns = judged.turns.iter().skip(1).take_while(|turn| !turn.follows_a_fault).count();
    let end = match game.game().after_the_game {
        Some(_) if judged.first_fault.is_empty() => game.end,
        _ => turns.turns[..sound_turns].last().map_or(0, |turn| turn.end),
    };
    // What comes before the shuffle is a welcome.
    let text = game.run.transcript.get(game.game().text.start + shuffling..end);
    verdicts.wording.check(text.unwrap_or_default(), &game.run.answers);
    let mut may_have_run_out = false;
    for (number, (turn, followed)) in turns.turns.iter().zip(&judged.turns).enumerate() {
        let (place, when) = (game.at(turn.end), format!("when {}", turn.ask()));
        verdicts.follows_a_fault = followed.follows_a_fault;
        let next = turns.turns.get(number + 1).map(|next| next.mover);
        let reading = Reading {
            turn,
            followed,
            knows_cards: turns.is_watched && !followed.follows_a_fault,
            knows_suits,
            next,
        };
        let is_whole = next.is_some() || game.game().after_the_game.is_some();
        let has_cards =
            turn.before.hand(turn.mover).map_or(!turns.is_watched, |hand| !hand.is_empty());
        if (has_cards || (number == 0 && !turns.is_watched))
            && (is_whole || turn.mover == Seat::FIRST)
        {
            record(
                verdicts,
                Check::TableText,
                Moment::Turn,
                place,
                &when,
                table::table(reading, may_have_run_out),
            );
            record(verdicts, Check::PromptText, Moment::Turn, place, &when, table::prompt(reading));
        }
        if let Some(outcome) = &followed.outcome {
            verdicts.follows_a_fault |= outcome.breach.is_some();
            let shortfall = outcomes::outcome(reading, outcome);
            if shortfall.is_none() && !outcome.new_books.is_empty() {
                verdicts.show(Check::OutcomeText, Moment::Book);
            }
            record(
                verdicts,
                Check::OutcomeText,
                if outcome.hit { Moment::Hit } else { Moment::Miss },
                place,
                &when,
                shortfall,
            );
            outcomes::check_who_is_next(reading, outcome, place, verdicts);
            if next.is_some() {
                secrecy::check_the_turn(reading, outcome, place, verdicts);
            }
        } else if next.is_some() {
            secrecy::check_an_unread_turn(reading, place, verdicts);
        }
        may_have_run_out =
            followed.outcome.as_ref().is_none_or(|outcome| outcome.emptied.contains(&Seat::FIRST));
    }
    verdicts.follows_a_fault = !judged.first_fault.is_empty();
    if let (Some(after_the_game), Some(last)) = (&game.game().after_the_game, turns.turns.last()) {
        let told = last.trail.iter().rfind(|line| matches!(line, Line::Wins(Some(_), Some(_))));
        // A game that an empty hand or deck ends early has no ending in the sample.
        if judged.score.iter().any(|&books| books >= 7) || told.is_some() || !turns.is_watched {
            record(
                verdicts,
                Check::EndingText,
                Moment::End,
                game,
                "at the end of a game",
                ending(last, told, turns.is_watched, judged, after_the_game),
            );
        }
    }
    verdicts.follows_a_fault = false;
}

/// `told` is the line with the winner and the score.
fn ending(
    last: &Turn<'_>,
    told: Option<&Line>,
    is_watched: bool,
    judged: &Judged,
    after_the_game: &AfterTheGame,
) -> Option<TextMismatch> {
    let [first, second] = judged.score;
    let winner = if second > first { Seat::SECOND } else { Seat::FIRST };
    let is_known = judged.first_fault.is_empty()
        && first.max(second) == 7
        && (is_watched || judged.is_all_read());
    let example = if is_known {
        format!("{winner} Wins! 7-{}", first.min(second))
    } else {
        "Player 1 Wins! 7-6".to_owned()
    };
    match told {
        Some(line @ Line::Wins(_, Some(score)))
            if is_known && ![(first, second), (second, first)].contains(score) =>
        {
            untrue(last.trail_text, line, &format!("\"{example}\""))
        }
        None => Some(missing(&example, last.trail_text)),
        Some(_) if matches!(after_the_game, AfterTheGame::NoQuestion(_)) => None,
        Some(_) => expect_a_line(
            last.trail_text,
            &last.trail,
            "Do you want to play again [Y/N]:",
            |line| *line == Line::PlayAgain,
        ),
    }
}
