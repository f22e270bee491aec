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

use gofish::{Card, Seat};
pub use record::Run;
use script::{GAME_RUNS, OWN_SEED_RUNS, WRONG_RANK_RUNS};
pub use script::{SPARE_RUNS, Script};
use verdicts::Verdicts;

use crate::{
    build::{Built, Game, Made},
    checks::{Learnt, names},
    marks::{Marks, Part},
    process::Patience,
    submission::Submission,
    toolkit::Toolkit,
};

const SAME_DEAL_POINTS: u32 = 1;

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

    pub fn mark(&self, marks: &mut Marks) -> io::Result<()> {
        if let Game::Unbuilt(reason) = &self.built.game {
            let message = format!("the game: expected its sources to compile and link; {reason}");
            marks.deduct(Part::Gameplay, Part::Gameplay.worth(), &message);
            return Ok(());
        }
        let runs: Vec<Run> = GAME_RUNS.map(|run| self.play(run)).collect::<Result<_, _>>()?;
        conduct::mark_the_breakdowns(&runs, marks);
        if let Some(breakdown) = conduct::first_breakdown(&runs[0])
            && matches!(self.built.made, Made::Program(_))
            && runs.iter().all(|run| !run.started)
        {
            let message = format!("./gofish: expected it to start; {}", breakdown.account);
            marks.deduct(Part::Compilation, Part::Compilation.worth(), &message);
        }

        let mut findings = Findings::default();
        let breakdowns: Vec<_> = runs.iter().filter_map(conduct::first_breakdown).collect();
        for run in &runs {
            self.judge(run, &breakdowns, &mut findings);
        }
        for run in WRONG_RANK_RUNS {
            conduct::check_the_wrong_ranks(&self.play(run)?, &mut findings.verdicts);
        }
        let has_begun = runs.iter().any(|run| !run.games[0].asks.is_empty());
        for run in SPARE_RUNS {
            if has_begun && !breakdowns.is_empty() && !findings.verdicts.has_seen_everything() {
                self.judge(&self.play(run)?, &breakdowns, &mut findings);
            }
        }
        let shortest =
            runs.iter().find(|run| conduct::first_breakdown(run).is_some()).unwrap_or(&runs[0]);
        let evidence = shortest.evidence(shortest.games[0].text.end);
        findings.verdicts.mark(findings.has_unreadable_games, Some(evidence), marks);

        if has_begun {
            self.mark_the_seeding(marks)?;
            if let Some(instead) = play::without_input(self)? {
                marks.deduct(
                    Part::Gameplay,
                    0,
                    &format!("at the end of input: expected the program to end; {instead}"),
                );
            }
        }
        Ok(())
    }

    fn judge(&self, run: &Run, first_breakdowns: &[&record::Breakdown], findings: &mut Findings) {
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
                conduct::check_the_second_game(run, dealt, first_breakdowns, verdicts);
                // What is left over from the first game would break every rule of the second.
                if !dealt.is_some_and(conduct::starts_afresh) {
                    continue;
                }
            }
            let judged = rules::judge(run, game, &turns, &mut findings.hit_keeps_turn, verdicts);
            format::check(run, game, &turns, &judged, knows_suits, verdicts);
            conduct::check_the_sequel(run, game, verdicts);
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
            marks.deduct_with(
                Part::Gameplay,
                if is_paid_for { 0 } else { SAME_DEAL_POINTS },
                &message,
                Some(evidence),
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::{verdicts::Item, *};

    #[test]
    fn the_items_and_the_whole_games_add_up_to_the_part() {
        let items: u32 = Item::ALL.into_iter().map(Item::points).sum();
        assert_eq!(items + GAME_RUNS.count() as u32, Part::Gameplay.worth());
    }
}
