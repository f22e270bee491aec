//! The games that did not reach their end, gathered by cause.

use super::{
    record::{State, Unfinished},
    rules::Judged,
    script::{GAME_RUNS, Script},
    verdicts::{Place, ending_in},
};
use crate::rubric::{Check, Evidence, Observation, Symptom, Verdict};

/// Games that stopped short for one reason.
struct Cause {
    first: Unfinished,
    evidence: Evidence,
    games: u32,
    first_games: u32,
    /// The first games of the runs that share the check's worth.
    scored_games: u32,
    /// In the first of them, cards had been lost or doubled before.
    is_spoilt: bool,
}

#[derive(Default)]
pub struct Causes {
    causes: Vec<Cause>,
    played: u32,
    some_game_finishes: bool,
    some_second_game_finishes: bool,
}

impl Causes {
    /// Counts the game at `place`, finished or not.
    pub fn add(&mut self, place: Place<'_>, judged: &Judged) {
        let (game, is_first) = (place.game(), place.game == 0);
        if is_first || Script::of(place.run.number) == Script::TwoGames {
            self.played += 1;
        }
        self.some_game_finishes |= game.sequel.is_some();
        self.some_second_game_finishes |= !is_first && game.sequel.is_some();
        let Some(unfinished) = &game.unfinished else { return };
        let known = self.causes.iter().position(|cause| cause.first.is_like(unfinished));
        let known = known.unwrap_or_else(|| {
            self.causes.push(Cause {
                first: unfinished.clone(),
                evidence: place.run.evidence(place.game, unfinished.at),
                games: 0,
                first_games: 0,
                scored_games: 0,
                is_spoilt: judged.is_tainted,
            });
            self.causes.len() - 1
        });
        let cause = &mut self.causes[known];
        cause.games += 1;
        cause.first_games += u32::from(is_first);
        cause.scored_games += u32::from(is_first && GAME_RUNS.contains(&place.run.number));
    }

    pub fn evidence(&self) -> Option<Observation> {
        self.some_game_finishes.then(|| Observation::passed(Check::WholeGames))
    }

    /// What stops every second game, and no first one, is the replay's fault.
    pub fn observations(self) -> Vec<Observation> {
        let observation =
            |Cause { first, evidence, games, first_games, scored_games, is_spoilt }| {
                let on_an_empty_hand = first.empty_hand.is_some();
                let observation =
                    if first_games == 0 && !on_an_empty_hand && !self.some_second_game_finishes {
                        let message = format!(
                            "the replay, in the second game: expected it to finish; {first}"
                        );
                        Observation::new(Check::Replay, Verdict::Failed, message)
                    } else {
                        let message = format!(
                            "whole games, in {games} of {}: expected the game to finish; {first}",
                            self.played
                        );
                        Observation::new(
                            Check::WholeGames,
                            Verdict::Unfinished { scored_games, on_an_empty_hand },
                            message,
                        )
                    };
                let cannot_be_won = is_spoilt && first.state == State::Endless;
                let mut suspects =
                    if cannot_be_won { Symptom::NoWayToWin.causes() } else { Vec::new() };
                if first_games == 0 {
                    suspects.extend(Symptom::NoSecondGame.causes());
                }
                ending_in(
                    &first.state,
                    Observation { evidence: Some(evidence), suspects, ..observation },
                )
            };
        self.causes.into_iter().map(observation).collect()
    }
}
