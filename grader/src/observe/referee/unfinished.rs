//! The games that did not reach their end, gathered by cause.

use super::{
    record::{Game, State, Unfinished},
    rules::Judged,
    script::{GAME_RUNS, Script},
    verdicts::{Place, ending_in},
};
use crate::rubric::{Check, Evidence, Observation, Symptom, Verdict};

/// The checks whose failure would explain why this game stopped.
fn suspects_of(
    game: &Game,
    Unfinished { state, empty_hand, .. }: &Unfinished,
    judged: &Judged,
) -> Vec<Check> {
    // Hands run out in lawful games too, and whatever emptied this one, the program must cope with that.
    if empty_hand.is_some() && !game.has_an_empty_deck {
        return Vec::new();
    }
    let symptoms = [
        game.has_an_empty_deck.then_some(Symptom::DeckRunsOut),
        matches!(state, State::Endless | State::Overfull).then_some(Symptom::NoWayToWin),
        (*state == State::TakesNoRank).then_some(Symptom::TakesNoRank),
        state.exit_status().map(|_| Symptom::Quits),
    ];
    judged
        .first_fault
        .iter()
        .copied()
        .chain(symptoms.into_iter().flatten().flat_map(Symptom::causes))
        .collect()
}

/// Games that stopped short for one reason.
struct Cause {
    first: Unfinished,
    evidence: Evidence,
    games: u32,
    first_games: u32,
    /// The first games of the runs that share the check's worth.
    scored_games: u32,
    /// The checks whose failure would explain every one of them.
    suspects: Vec<Check>,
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
        self.some_game_finishes |= game.after_the_game.is_some();
        self.some_second_game_finishes |= !is_first && game.after_the_game.is_some();
        let Some(unfinished) = &game.unfinished else { return };
        let suspects = suspects_of(game, unfinished, judged);
        let known = self.causes.iter().position(|cause| cause.first.is_like(unfinished));
        let known = known.unwrap_or_else(|| {
            self.causes.push(Cause {
                first: unfinished.clone(),
                evidence: place.run.evidence(place.game, unfinished.at),
                games: 0,
                first_games: 0,
                scored_games: 0,
                suspects: suspects.clone(),
            });
            self.causes.len() - 1
        });
        let cause = &mut self.causes[known];
        cause.suspects.retain(|check| suspects.contains(check));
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
            |Cause { first, evidence, games, first_games, scored_games, mut suspects }| {
                let on_an_empty_hand = first.empty_hand.is_some();
                let observation =
                    if first_games == 0 && !on_an_empty_hand && !self.some_second_game_finishes {
                        let message = format!("the second game does not finish: {first}");
                        Observation::new(Check::Replay, Verdict::Failed, message)
                    } else {
                        let message =
                            format!("{games} of {} games do not finish: {first}", self.played);
                        Observation::new(
                            Check::WholeGames,
                            Verdict::Unfinished { scored_games, on_an_empty_hand },
                            message,
                        )
                    };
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
