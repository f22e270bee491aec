//! How the program behaves around its games: finishing them, playing again, and a wrong rank.

use gofish::Seat;

use super::{
    line::{self, Line},
    record::{Breakdown, Game, Run, Sequel, Table},
    script::GAME_RUNS,
    verdicts::{Item, Moment, Place, Verdicts},
};
use crate::{
    marks::{Marks, Part},
    probe::without_callers,
    topic::Topic,
};

pub const WHOLE_GAMES: Topic =
    Topic { part: Part::Gameplay, name: "whole games", worth: *GAME_RUNS.end() };
/// The assignment does not say what an empty hand does, so all that goes wrong then costs no more.
const EMPTY_HAND_POINTS: u32 = 2;

impl Breakdown {
    fn describe(&self) -> String {
        match self.empty_hand {
            Some(seat) => format!("once {seat} has an empty hand, {}", self.account),
            None => self.account.clone(),
        }
    }

    /// The same fault, even if it is reached from another line.
    fn is_like(&self, other: &Breakdown) -> bool {
        match (self.empty_hand, other.empty_hand) {
            (None, None) => without_callers(&self.account) == without_callers(&other.account),
            (own, theirs) => own == theirs,
        }
    }
}

pub fn first_breakdown(run: &Run) -> Option<&Breakdown> {
    run.games.first()?.breakdown.as_ref()
}

/// Games that broke down for one reason.
struct Cause<'a> {
    run: &'a Run,
    breakdown: &'a Breakdown,
    games: u32,
    /// Those of them that are worth a point.
    scored_games: u32,
}

/// A point for each of the scored games that broke down, and one for a cause that only other games
/// show. What no second game gets past is the replay's fault.
pub fn mark_the_breakdowns(runs: &[Run], marks: &mut Marks) {
    let replays = some_second_game_finishes(runs);
    let mut causes: Vec<Cause<'_>> = Vec::new();
    let mut played = 0;
    for run in runs {
        for (number, game) in run.games.iter().enumerate() {
            played += 1;
            let counts = |own: &&Breakdown| number == 0 || replays || own.empty_hand.is_some();
            let Some(breakdown) = game.breakdown.as_ref().filter(counts) else { continue };
            let place = causes
                .iter()
                .position(|known| known.breakdown.is_like(breakdown))
                .unwrap_or_else(|| {
                    causes.push(Cause { run, breakdown, games: 0, scored_games: 0 });
                    causes.len() - 1
                });
            causes[place].games += 1;
            causes[place].scored_games += u32::from(number == 0 && GAME_RUNS.contains(&run.number));
        }
    }
    let mut empty_hand_points = EMPTY_HAND_POINTS;
    for Cause { run, breakdown, games, scored_games } in causes {
        let mut points = scored_games.max(1);
        if breakdown.empty_hand.is_some() {
            points = points.min(empty_hand_points);
            empty_hand_points -= points;
        }

        let message = format!(
            "whole games, in {games} of {played}: expected the game to finish; {}",
            breakdown.describe()
        );
        marks.deduct_with(WHOLE_GAMES, points, &message, Some(run.evidence(breakdown.at)));
    }
}

fn some_second_game_finishes(runs: &[Run]) -> bool {
    runs.iter().filter_map(|run| run.games.get(1)).any(|game| game.sequel.is_some())
}

/// Whether a second game starts without the cards and books of the first.
pub fn starts_afresh(table: &Table) -> bool {
    let is_new = |seat: Seat| {
        let (cards, books) =
            (table.hand(seat).map(<[_]>::len), table.books[seat.index()].unwrap_or(0));
        cards.is_none_or(|cards| cards + 4 * books <= 7) && books <= 1
    };
    is_new(Seat::FIRST) && is_new(Seat::SECOND)
}

pub fn check_the_sequel(run: &Run, game: &Game, verdicts: &mut Verdicts) {
    let place = Place { run, end: run.transcript.len() };
    match &game.sequel {
        Some(Sequel::NoQuestion(instead)) => verdicts.fail(Item::Replay, place, || {
            format!("after a game: expected it to ask whether to play again, and wait; {instead}")
        }),
        Some(Sequel::No(Ok(0))) => verdicts.show(Item::Replay, Moment::No),
        Some(Sequel::No(Ok(status))) => verdicts.fail_by(Item::Replay, 1, place, || {
            format!(
                "answering N: expected the status 0, for success; it exits with status {status}"
            )
        }),
        Some(Sequel::No(Err(instead))) => {
            verdicts.fail_by(Item::Replay, 2, place, || {
                format!("answering N: expected the program to end; {instead}")
            });
        }
        Some(Sequel::Yes) | None => {}
    }
}

/// `dealt` is the second game's first table. `runs` are those that tell whether a fault is its own.
pub fn check_the_second_game(
    run: &Run,
    dealt: Option<&Table>,
    runs: &[Run],
    verdicts: &mut Verdicts,
) {
    let Some(game) = run.games.get(1) else { return };
    let place = Place { run, end: game.text.end };
    let is_its_own = |breakdown: &&Breakdown| {
        breakdown.empty_hand.is_none()
            && !some_second_game_finishes(runs)
            && !runs.iter().filter_map(first_breakdown).any(|known| known.is_like(breakdown))
    };
    let is_stale = dealt.map_or_else(
        || {
            line::parse_all(&run.transcript[game.text.clone()])
                .iter()
                .any(|line| matches!(line, Line::Wins(Some(_), _)))
        },
        |table| !starts_afresh(table),
    );
    match (dealt, game.breakdown.as_ref()) {
        _ if is_stale => {
            let place = Place { run, end: game.asks.first().map_or(game.text.end, |ask| ask.at) };
            verdicts.fail(Item::Replay, place, || {
                "answering Y: expected a new game with seven cards and no books; it does not start afresh".to_owned()
            });
        }
        (None, breakdown) => verdicts.fail(Item::Replay, place, || {
            let instead = breakdown.map_or("there is none".to_owned(), Breakdown::describe);
            format!("answering Y: expected a new game; {instead}")
        }),
        (Some(_), breakdown) => match breakdown.filter(is_its_own) {
            Some(own) => verdicts.fail(Item::Replay, place, || {
                format!("in the second game: expected it to finish; {}", own.account)
            }),
            None => verdicts.show(Item::Replay, Moment::Yes),
        },
    }
}

pub fn check_the_wrong_ranks(run: &Run, verdicts: &mut Verdicts) {
    for wrong in &run.wrong_ranks {
        let place = Place { run, end: wrong.text.end };
        let typing = format!("typing {}, which is not held", wrong.rank);
        verdicts.expect(Item::WrongRank, Moment::Any, wrong.fault.is_none(), place, || {
            format!(
                "{typing}: expected to be asked again; {}",
                wrong.fault.as_deref().unwrap_or_default()
            )
        });
        let text = &run.transcript[wrong.text.clone()];
        let errs = line::parse_all(text).contains(&Line::Error);
        let prompts = text.trim_end().lines().last().and_then(line::parse) != Some(Line::Error)
            || !text.ends_with('\n');
        if errs || wrong.fault.is_none() {
            verdicts.expect(
                Item::ErrorLine,
                Moment::Any,
                errs && (prompts || wrong.fault.is_some()),
                place,
                || {
                    let missing = if errs {
                        "a new prompt"
                    } else {
                        "\"Error - must have at least one card from rank to play\""
                    };
                    format!("{typing}: expected {missing}; it prints otherwise")
                },
            );
        }
    }
}
