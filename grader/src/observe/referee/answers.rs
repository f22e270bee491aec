//! What the program makes of the ranks that are typed: it refuses those that are not held, and no others.

use gofish::{Rank, Seat};

use super::{
    line::{self, Line, words},
    quoting::{missing, quote},
    record::{Refusal, Run},
    verdicts::{Place, Verdicts, ending_in, suspects},
};
use crate::{
    observe::adapter::Keys,
    rubric::{Check, Flaw, Function, Moment, Observation, Slip, Symptom, Verdict},
};

pub const ERROR: &str = "Error - must have at least one card from rank to play";

fn place_in(run: &Run, end: usize) -> Place<'_> {
    Place { run, game: run.games.iter().rposition(|game| game.text.start < end).unwrap_or(0), end }
}

fn error_in(text: &str) -> Option<&str> {
    text.lines().find(|text| line::parse(text) == Some(Line::Error)).map(str::trim)
}

pub fn check_the_wrong_ranks(run: &Run, verdicts: &mut Verdicts) {
    for wrong in &run.wrong_ranks {
        let (place, text) = (place_in(run, wrong.text.end), &run.transcript[wrong.text.clone()]);
        let typing = format!("typing {}", wrong.rank);
        match &wrong.instead {
            None => verdicts.show(Check::WrongRank, Moment::Refusal),
            Some(state) => {
                let observation = place.observation(
                    Check::WrongRank,
                    Verdict::Failed,
                    &format!("{typing}: expected to be asked again; {state}"),
                );
                let suspects = suspects(Symptom::TakesAnyRank, |_| wrong.was_in_user_play);
                verdicts.note(ending_in(state, Observation { suspects, ..observation }));
            }
        }
        let ends_with_the_error = text.ends_with('\n')
            && text.trim_end().lines().last().and_then(line::parse) == Some(Line::Error);
        match (error_in(text), &wrong.instead) {
            (None, Some(_)) => {}
            (None, None) => {
                let reply = text.split_once('\n').map_or("", |(_, reply)| reply);
                verdicts.fail_the_text(Check::ErrorText, place, &typing, missing(ERROR, reply));
            }
            (Some(error), None) if ends_with_the_error => {
                let message = format!(
                    "{typing}: expected a new prompt; it prints nothing after {}",
                    quote(error)
                );
                verdicts.fail(Check::ErrorText, place, Vec::new(), &message);
            }
            (Some(_), _) => verdicts.show(Check::ErrorText, Moment::Refusal),
        }
    }
}

/// `wrong_ranks` are the runs that have shown its error, which must not follow a rank that is held.
pub fn check_the_right_ranks(runs: &[Run], wrong_ranks: &[Run], verdicts: &mut Verdicts) {
    let mut replies = wrong_ranks
        .iter()
        .flat_map(|run| run.wrong_ranks.iter().map(|wrong| &run.transcript[wrong.text.clone()]));
    let Some(error) = replies.find_map(error_in) else { return };
    for run in runs {
        let is_a_reply = |at: usize| run.refusals.iter().any(|refusal| refusal.text.contains(&at));
        let is_stuck = |at: usize| {
            run.games.iter().any(|game| game.unfinished.is_some() && game.text.contains(&at))
        };
        // Where the hand cannot be read, the rank that was typed may well not be in it.
        let follows_a_guess = |at: usize| {
            let asks = run.games.iter().flat_map(|game| &game.asks);
            let last = asks.rev().find(|ask| ask.mover == Seat::FIRST && ask.at <= at);
            last.is_some_and(|ask| ask.rank.is_none())
        };
        if let Some((at, _)) = run
            .transcript
            .match_indices(error)
            .find(|&(at, _)| !is_a_reply(at) && !is_stuck(at) && !follows_a_guess(at))
        {
            let message = format!(
                "after a rank that is held: expected no error; it prints {}. It seems to read what was left over from an earlier answer",
                quote(error)
            );
            let place = place_in(run, at + error.len());
            verdicts.note(Observation {
                suspected_slips: vec![Slip::InputLeftUnread],
                inside: Some(Function::UserPlay),
                ..place.observation(Check::ErrorText, Verdict::Failed, &message)
            });
        }
        // The spellings of ten are tried in turn, so one of those may be refused.
        let is_wrongly_refused = |refusal: &&Refusal| {
            refusal.held.is_some_and(|rank| rank != Rank::TEN)
                && refusal.is_watched
                && !is_stuck(refusal.text.start)
                && run.transcript[refusal.text.clone()].contains(error)
        };
        if let Some(refusal) = run.refusals.iter().find(is_wrongly_refused) {
            verdicts.note(wrongly_refused(run, refusal, Check::UserHeldRank, ""));
        }
    }
}

fn wrongly_refused(run: &Run, refusal: &Refusal, suspect: Check, more: &str) -> Observation {
    let observation = place_in(run, refusal.text.end).observation(
        Check::WrongRank,
        Verdict::Flawed(Flaw::RefusesWhatItShows),
        "",
    );
    let message = format!(
        "a rank that is held, typing {} as the hand shows it: expected it to be taken; it is refused{more}",
        refusal.typed
    );
    let suspected_slips = if suspect == Check::UserTen {
        vec![Slip::TenIsTwoCharacters, Slip::TenIsRefused]
    } else {
        Vec::new()
    };
    Observation {
        message,
        suspects: vec![suspect],
        suspected_slips,
        inside: Some(Function::UserPlay),
        ..observation
    }
}

/// What the program takes for a ten, if that is neither `10` nor what it shows, and it never says so.
pub fn ten_that_differs(runs: &[Run]) -> Option<&'static str> {
    let (run, taken, shown) =
        runs.iter().find_map(|run| Some((run, run.taken_ten?, run.shown_ten?)))?;
    let tells_of_it = |text: &str| {
        let words = words(text);
        let has = |wanted: &str| words.iter().any(|word| word.eq_ignore_ascii_case(wanted));
        matches!(line::parse(text), None | Some(Line::Prompt(..)))
            && has(taken)
            && (has("10") || has("ten"))
    };
    let before_any_answer = &run.transcript[..run.games[0].asks.first().map_or(0, |ask| ask.at)];
    (taken != "10" && taken != shown && !before_any_answer.lines().any(tells_of_it))
        .then_some(taken)
}

/// Says whether the run got as far as typing a ten.
pub fn check_the_shown_ten(run: &Run, taken: &str, verdicts: &mut Verdicts) -> bool {
    let refusal = run.refusals.iter().find(|refusal| refusal.held == Some(Rank::TEN));
    if let Some(refusal) = refusal {
        verdicts.note(wrongly_refused(
            run,
            refusal,
            Check::UserTen,
            &format!(", and only {taken} is taken for a ten"),
        ));
    }
    refusal.is_some() || run.taken_ten.is_some()
}

/// A program may take other keys than the sample's, if it shows them or says so.
pub fn check_the_keys(runs: &[Run], keys: Keys, verdicts: &mut Verdicts) {
    let openings = runs.iter().filter_map(|run| {
        Some((run, run.games[0].asks.iter().find(|ask| ask.mover == Seat::FIRST)?.at))
    });
    let openings = Vec::from_iter(openings);
    let is_told = openings.iter().any(|&(run, end)| keys.are_told_in(&run.transcript[..end]));
    if let Some(&(run, end)) = openings.first()
        && keys != Keys::Capitals
        && !is_told
    {
        let message = format!(
            "a king must be typed as {}, but the game neither shows it so nor says so",
            keys.of(Rank::KING)
        );
        let observation = place_in(run, end).observation(
            Check::WrongRank,
            Verdict::Flawed(Flaw::RefusesWhatItShows),
            "",
        );
        verdicts.note(Observation { message, inside: Some(Function::UserPlay), ..observation });
    }
}
