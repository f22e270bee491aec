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
};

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
    game: &'a Game,
    breakdown: &'a Breakdown,
    games: u32,
}

/// A point for each first game that broke down, with a finding for each cause. An empty hand is
/// rare enough to count in a second game too.
pub fn mark_the_breakdowns(runs: &[Run], marks: &mut Marks) {
    let mut causes: Vec<Cause<'_>> = Vec::new();
    for run in runs {
        let counts = |&(number, _, breakdown): &(usize, _, &Breakdown)| {
            number == 0 || breakdown.empty_hand.is_some()
        };
        let games = run.games.iter().enumerate();
        let broken =
            games.filter_map(|(number, game)| Some((number, game, game.breakdown.as_ref()?)));
        for (_, game, breakdown) in broken.filter(counts) {
            match causes.iter_mut().find(|known| known.breakdown.is_like(breakdown)) {
                Some(known) => known.games += 1,
                None => causes.push(Cause { run, game, breakdown, games: 1 }),
            }
        }
    }
    let mut empty_hand_points = EMPTY_HAND_POINTS;
    for Cause { run, game, breakdown, games } in causes {
        let mut points = games;
        if breakdown.empty_hand.is_some() {
            points = games.min(empty_hand_points);
            empty_hand_points -= points;
        }
        let message = format!(
            "whole games, in {games} of {} runs: expected the game to finish; {}",
            GAME_RUNS.count(),
            breakdown.describe()
        );
        marks.deduct_with(Part::Gameplay, points, &message, Some(run.evidence(game.text.end)));
    }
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

/// `dealt` is the second game's first table. A fault that first games have too has been paid for.
pub fn check_the_second_game(
    run: &Run,
    dealt: Option<&Table>,
    first_games: &[&Breakdown],
    verdicts: &mut Verdicts,
) {
    let Some(game) = run.games.get(1) else { return };
    let place = Place { run, end: game.text.end };
    let is_its_own = |breakdown: &&Breakdown| {
        breakdown.empty_hand.is_none() && !first_games.iter().any(|known| known.is_like(breakdown))
    };
    match (dealt, game.breakdown.as_ref()) {
        (None, breakdown) => verdicts.fail(Item::Replay, place, || {
            let instead = breakdown.map_or("there is none".to_owned(), Breakdown::describe);
            format!("answering Y: expected a new game; {instead}")
        }),
        (Some(table), _) if !starts_afresh(table) => {
            let place = Place { run, end: game.asks.first().map_or(game.text.end, |ask| ask.at) };
            verdicts.fail(Item::Replay, place, || {
                "answering Y: expected a new game with seven cards and no books; it does not start afresh".to_owned()
            });
        }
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
