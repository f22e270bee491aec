//! The `gameplay` part: whole games against the submission's program.
//!
//! `opponent` runs the program and `play` answers it, which gives a `record`. `turns` cuts that
//! into turns, which `rules`, `format` and `conduct` judge into `verdicts`.

mod conduct;
mod format;
mod line;
mod opponent;
mod play;
mod prompt;
mod record;
mod rules;
mod script;
mod turns;
mod verdicts;
mod watcher;

use std::io;

use conduct::WHOLE_GAMES;
use gofish::{Card, Seat};
pub use record::Run;
use rules::{Followed, Judged};
use script::{GAME_RUNS, OWN_SEED_RUNS, Style, WRONG_RANK_RUNS};
pub use script::{SPARE_RUNS, Script};
use turns::Turns;
use verdicts::{Item, Verdicts};

use crate::{
    build::toolkit::Toolkit,
    build::{Built, Game, Made},
    checks::{Learnt, names},
    marks::Marks,
    process::Patience,
    submission::Submission,
    topic::Topic,
};

const SAME_DEAL_POINTS: u32 = 1;
/// The spare runs that a program gets to show what its breakdowns have hidden.
const SECOND_CHANCES: u32 = 10;

pub fn topics() -> impl Iterator<Item = Topic> {
    [WHOLE_GAMES].into_iter().chain(Item::ALL.map(Item::topic))
}

pub struct Referee<'a> {
    submission: &'a Submission,
    built: &'a Built,
    toolkit: &'a Toolkit,
    learnt: Option<&'a Learnt>,
    patience: Patience,
}

/// What the games so far have shown.
#[derive(Default)]
struct Findings {
    verdicts: Verdicts,
    hit_keeps_turn: Option<bool>,
    /// A game went on for turns of which none could be followed.
    has_unreadable_games: bool,
    /// Whether each seat has had to go on with an empty hand.
    has_run_out: [bool; 2],
}

impl Findings {
    /// Whether a spare run may show what the runs so far have not: the rest of a game that has
    /// always broken down, or what an empty hand does.
    fn may_gain_from(&self, run: u32, runs: &[Run]) -> bool {
        let is_cut_short = runs.iter().any(|run| conduct::first_breakdown(run).is_some());
        let finishes = runs.iter().any(|run| run.games[0].sequel.is_some());
        let seat = if Style::of(run) == Style::Hitting { Seat::SECOND } else { Seat::FIRST };
        (is_cut_short
            && run < SPARE_RUNS.start() + SECOND_CHANCES
            && !self.verdicts.has_seen_everything())
            || (finishes && !self.has_unreadable_games && !self.has_run_out[seat.index()])
    }
}

/// Whether the game shows what the program does about this seat's empty hand.
fn has_run_out(seat: Seat, game: &record::Game, turns: &Turns<'_>, judged: &Judged) -> bool {
    let empties =
        |turn: &Followed| turn.outcome.as_ref().is_some_and(|own| own.emptied.contains(&seat));
    let moves_again = |first: usize| turns.turns[first + 1..].iter().any(|turn| turn.mover == seat);
    let ends_early = game.sequel.is_some() && judged.score.iter().all(|&books| books < 7);
    game.breakdown.as_ref().is_some_and(|own| own.empty_hand == Some(seat))
        || judged
            .turns
            .iter()
            .position(empties)
            .is_some_and(|first| ends_early || moves_again(first))
}

impl<'a> Referee<'a> {
    pub fn new(
        submission: &'a Submission,
        built: &'a Built,
        toolkit: &'a Toolkit,
        learnt: Option<&'a Learnt>,
    ) -> Referee<'a> {
        Referee { submission, built, toolkit, learnt, patience: Patience::default() }
    }

    pub fn play(&self, run: u32) -> io::Result<Run> {
        play::play(self, run)
    }

    /// A program that `make` built must also start: print something, or wait for input.
    pub fn mark_the_start(&self, marks: &mut Marks) -> io::Result<()> {
        if !matches!(self.built.made, Made::Program(_)) {
            return Ok(());
        }
        let mut fault = None;
        for run in GAME_RUNS {
            match play::fault_at_the_start(self, run)? {
                Some(account) => fault = fault.or(Some(account)),
                None => return Ok(()),
            }
        }
        marks.deduct(
            Topic::MAKE,
            Topic::MAKE.worth,
            &format!("./gofish: expected it to start; {}", fault.unwrap_or_default()),
        );
        Ok(())
    }

    pub fn mark(&self, marks: &mut Marks) -> io::Result<()> {
        if let Game::Unbuilt(reason) = &self.built.game {
            let message = format!("the game: expected its sources to compile and link; {reason}");
            for topic in topics() {
                marks.deduct(topic, topic.worth, &message);
            }
            return Ok(());
        }
        let mut runs: Vec<Run> = GAME_RUNS.map(|run| self.play(run)).collect::<Result<_, _>>()?;
        let mut findings = Findings::default();
        for run in &runs {
            self.judge(run, &runs, &mut findings);
        }
        for run in WRONG_RANK_RUNS {
            conduct::check_the_wrong_ranks(&self.play(run)?, &mut findings.verdicts);
        }
        let has_begun = runs.iter().any(|run| !run.games[0].asks.is_empty());
        for number in SPARE_RUNS.filter(|_| has_begun) {
            if findings.may_gain_from(number, &runs) {
                runs.push(self.play(number)?);
                self.judge(&runs[runs.len() - 1], &runs, &mut findings);
            }
        }
        conduct::mark_the_breakdowns(&runs, marks);
        let telling =
            runs.iter().find(|run| conduct::first_breakdown(run).is_some()).unwrap_or(&runs[0]);
        let game = &telling.games[0];
        let evidence =
            telling.evidence(game.breakdown.as_ref().map_or(game.text.end, |own| own.at));
        findings.verdicts.mark(findings.has_unreadable_games, Some(evidence), marks);

        if has_begun {
            self.mark_the_seeding(marks)?;
            if let Some(instead) = play::without_input(self)? {
                marks.deduct(
                    WHOLE_GAMES,
                    0,
                    &format!("at the end of input: expected the program to end; {instead}"),
                );
            }
        }
        Ok(())
    }

    fn judge(&self, run: &Run, runs: &[Run], findings: &mut Findings) {
        let card =
            self.built.probed.as_ref().and_then(|probed| probed.adapter.layouts.card.as_ref());
        let knows_suits = self
            .learnt
            .zip(card)
            .is_some_and(|(learnt, card)| learnt.spelling.suits.names_its_suits(&card.suit.slot));
        let verdicts = &mut findings.verdicts;
        for (number, game) in run.games.iter().enumerate() {
            let turns = turns::split(game, &run.transcript);
            let dealt = turns.turns.first().map(|first| &first.before);
            if number > 0 {
                conduct::check_the_second_game(run, dealt, runs, verdicts);
                // What is left over from the first game would break every rule of the second.
                if !dealt.is_some_and(conduct::starts_afresh) {
                    continue;
                }
            }
            let judged = rules::judge(run, game, &turns, &mut findings.hit_keeps_turn, verdicts);
            format::check(run, game, &turns, &judged, knows_suits, verdicts);
            conduct::check_the_sequel(run, game, verdicts);
            for seat in [Seat::FIRST, Seat::SECOND] {
                findings.has_run_out[seat.index()] |= has_run_out(seat, game, &turns, &judged);
            }
            findings.has_unreadable_games |=
                judged.turns.len() > 5 && judged.turns.iter().all(|turn| turn.outcome.is_none());
        }
    }

    /// Two launches at different times, with the program's own seeds.
    fn mark_the_seeding(&self, marks: &mut Marks) -> io::Result<()> {
        let runs: Vec<Run> = OWN_SEED_RUNS.map(|run| self.play(run)).collect::<Result<_, _>>()?;
        let dealt = |run: &Run| {
            let game = &run.games[0];
            let remembered = game.last_table.as_ref().filter(|_| game.is_watched);
            let shown = || {
                Some(
                    turns::shown_hand(&run.transcript)?.into_iter().map(|(card, _)| card).collect(),
                )
            };
            remembered
                .and_then(|table| table.hand(Seat::FIRST).map(<[Card]>::to_vec))
                .or_else(shown)
        };
        if let Some(hand) = dealt(&runs[0])
            .filter(|hand| !hand.is_empty() && dealt(&runs[1]).as_ref() == Some(hand))
        {
            let is_paid_for = self.learnt.is_some_and(|learnt| learnt.shuffle_repeats);
            let message = format!(
                "the deal, on two launches: expected different cards, as srand(time(NULL)) gives; it is the same deal, {}",
                names(&hand)
            );
            let evidence = runs[0].evidence(runs[0].transcript.len());
            // It has no points of its own, and takes the first that is left.
            let topic = topics().find(|&topic| marks.points_in(topic) > 0).unwrap_or(WHOLE_GAMES);
            marks.deduct_with(
                topic,
                if is_paid_for { 0 } else { SAME_DEAL_POINTS },
                &message,
                Some(evidence),
            );
        }
        Ok(())
    }
}
