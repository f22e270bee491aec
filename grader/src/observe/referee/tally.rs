//! What the games so far have shown, and whether another would show more.

use gofish::Seat;

use super::{
    after_the_game, format,
    record::{AfterTheGame, Game, Run},
    rules::{self, Followed, Judged},
    script::{SPARE_RUNS, Script, Style},
    turns::{self, Turns},
    unfinished::Causes,
    verdicts::{Place, Verdicts},
};
use crate::rubric::Observation;

/// The spare runs that a program gets to show what its unfinished games have hidden, or a Y after the
/// other player's win.
const SECOND_CHANCES: u32 = 10;
/// A game that stops sooner may just not have had a turn to read.
const FEW_TURNS: usize = 5;

#[derive(Default)]
pub struct Tally {
    pub runs: Vec<Run>,
    pub verdicts: Verdicts,
    /// The suits in memory are the ones that are printed.
    knows_suits: bool,
    unfinished: Causes,
    /// This program's choice, once a game has shown it.
    hit_keeps_turn: Option<bool>,
    /// A game went on for turns of which none could be read.
    has_unreadable_games: bool,
    /// Whether each seat has had to go on with an empty hand.
    has_run_out: [bool; 2],
    /// Whether Y has been answered after each seat's win.
    has_replayed_after: [bool; 2],
}

/// Whether the game shows what the program does about this seat's empty hand.
fn has_run_out(seat: Seat, game: &Game, turns: &Turns<'_>, judged: &Judged) -> bool {
    let empties = |turn: &Followed| {
        turn.outcome.as_ref().is_some_and(|outcome| outcome.emptied.contains(&seat))
    };
    let moves_again = |first: usize| turns.turns[first + 1..].iter().any(|turn| turn.mover == seat);
    let ends_early = game.after_the_game.is_some() && judged.score.iter().all(|&books| books < 7);
    game.unfinished.as_ref().is_some_and(|unfinished| unfinished.empty_hand == Some(seat))
        || judged
            .turns
            .iter()
            .position(empties)
            .is_some_and(|first| ends_early || moves_again(first))
}

impl Tally {
    pub fn new(knows_suits: bool) -> Tally {
        Tally { knows_suits, ..Tally::default() }
    }

    pub fn add(&mut self, run: Run) {
        for (number, game) in run.games.iter().enumerate() {
            let (turns, place) = (
                turns::split(game, &run.transcript),
                Place { run: &run, game: number, end: game.text.end },
            );
            // What is left over from the first game would break every rule of the second.
            if number > 0 && !after_the_game::check_the_new_game(place, &turns, &mut self.verdicts)
            {
                continue;
            }
            let judged = rules::judge(place, &turns, &mut self.hit_keeps_turn, &mut self.verdicts);
            format::check(place, &turns, &judged, self.knows_suits, &mut self.verdicts);
            after_the_game::check_what_follows(place, &judged.first_fault, &mut self.verdicts);
            self.unfinished.add(place, &judged);

            for seat in [Seat::FIRST, Seat::SECOND] {
                self.has_run_out[seat.index()] |= has_run_out(seat, game, &turns, &judged);
            }
            if matches!(game.after_the_game, Some(AfterTheGame::Yes)) {
                self.has_replayed_after[usize::from(judged.score[1] > judged.score[0])] = true;
            }
            let has_no_cards_to_read = turns.is_watched && !game.was_dealt;
            self.has_unreadable_games |= judged.turns.len() > FEW_TURNS
                && judged.turns.iter().all(|turn| turn.outcome.is_none())
                && !has_no_cards_to_read
                && judged.first_fault.is_empty();
        }
        self.runs.push(run);
    }

    /// Whether a spare run may show what the runs so far have not: the rest of a game that has always
    /// stopped short, what an empty hand does, or a new game after the other player's win.
    pub fn may_gain_from(&self, run: u32) -> bool {
        let first_games = || self.runs.iter().map(|run| &run.games[0]);
        let is_cut_short = first_games().any(|game| game.unfinished.is_some());
        let finishes = first_games().any(|game| game.after_the_game.is_some());
        let (winner, emptied) = match Style::of(run) {
            Style::Hitting => (Seat::FIRST, Seat::SECOND),
            Style::Missing | Style::Random => (Seat::SECOND, Seat::FIRST),
        };
        let lacks_a_replay = self.has_replayed_after.contains(&true)
            && !self.has_replayed_after[winner.index()]
            && Script::of(run).answers_yes();
        let is_a_second_chance = run < SPARE_RUNS.start() + SECOND_CHANCES;
        (is_a_second_chance
            && (lacks_a_replay || (is_cut_short && !self.verdicts.has_seen_everything())))
            || (finishes && !self.has_unreadable_games && !self.has_run_out[emptied.index()])
    }

    /// Each cause comes before what it may explain.
    pub fn observations(self) -> Vec<Observation> {
        let finished = self.unfinished.evidence();
        let mut seen =
            self.verdicts.observations(self.unfinished.observations(), self.has_unreadable_games);
        seen.extend(finished);
        seen
    }
}
