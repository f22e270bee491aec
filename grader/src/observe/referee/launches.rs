//! What shows before any turn is played: that the program starts, deals anew, and ends with its input.

use gofish::{Card, Seat};

use super::{
    Referee,
    opponent::{Build, Opponent},
    readings::Reading,
    record::{Run, State},
    script::{GAME_RUNS, OWN_SEED_RUNS},
    turns::shown_hand,
    verdicts::ending_in,
};
use crate::{
    observe::{checks::names, probe::Failure, process::CpuBudget},
    rubric::{Check, Flaw, Observation, Symptom, Verdict},
};

/// A program may ask a few times more before it believes the end of its input.
const ENDS_OF_INPUT: usize = 24;
/// The status with which the loader gives up. What was printed then is its own message.
const NOT_LOADED: i32 = 127;

/// How the program stops, if it does so before it has printed anything or waited for input.
fn stop_at_the_start(
    referee: &Referee<'_>,
    build: Build<'_>,
    run: u32,
) -> anyhow::Result<Option<State>> {
    let mut opponent = Opponent::start(referee, build, Reading::default(), run)?;
    let mut game = opponent.start_a_game();
    let state = opponent.advance(&mut game, &referee.cpu_budget)?;
    let is_silent =
        opponent.transcript.trim().is_empty() || state.exit_status() == Some(NOT_LOADED);
    Ok((matches!(state, State::Stopped(_)) && is_silent).then_some(state))
}

/// A program that `make` built must also start, on some deal. The probed one can say where it stops.
pub fn start(referee: &Referee<'_>) -> anyhow::Result<Option<Observation>> {
    let Ok(made) = &referee.built.made else { return Ok(None) };
    let mut first = None;
    for run in GAME_RUNS {
        for build in [referee.best_build()?, Build::Plain(made)] {
            let Some(state) = stop_at_the_start(referee, build, run)? else {
                return Ok(Some(Observation::passed(Check::Builds)));
            };
            first.get_or_insert(state);
        }
    }
    Ok(first.map(|state| {
        ending_in(
            &state,
            Observation::new(
                Check::Builds,
                Verdict::Failed,
                format!("./gofish does not start: {state}"),
            ),
        )
    }))
}

/// Two launches at different times, with the program's own seeds.
pub fn same_deal(referee: &Referee<'_>) -> anyhow::Result<Option<Observation>> {
    let runs: Vec<Run> = OWN_SEED_RUNS.map(|run| referee.play(run)).collect::<Result<_, _>>()?;
    let dealt = |run: &Run| {
        let game = &run.games[0];
        let remembered = if game.is_watched { game.last_table.as_ref() } else { None };
        let shown =
            || Some(shown_hand(&run.transcript)?.into_iter().map(|(card, _)| card).collect());
        remembered.and_then(|table| table.hand(Seat::FIRST).map(<[Card]>::to_vec)).or_else(shown)
    };
    let hand =
        dealt(&runs[0]).filter(|hand| !hand.is_empty() && dealt(&runs[1]).as_ref() == Some(hand));
    Ok(hand.map(|hand| {
        let message = format!(
            "every run of the program has the same deal, {}. Call srand once, with a seed that changes, such as the time",
            names(&hand)
        );
        Observation {
            suspects: Symptom::SameDeal.causes(),
            evidence: Some(runs[0].evidence(0, runs[0].transcript.len())),
            ..Observation::new(Check::WholeGames, Verdict::Flawed(Flaw::SameDeal), message)
        }
    }))
}

/// What the program does when its input ends at once, unless it ends too.
pub fn without_input(referee: &Referee<'_>) -> anyhow::Result<Option<Observation>> {
    let mut opponent = Opponent::start(referee, referee.best_build()?, Reading::default(), 0)?;
    let mut game = opponent.start_a_game();
    // The first wait may be long, for a program that counts to pass the time.
    let mut state = opponent.advance(&mut game, &referee.cpu_budget)?;
    for _ in 0..ENDS_OF_INPUT {
        if state == State::Waiting {
            opponent.type_end_of_input()?;
            state = opponent.advance(&mut game, &CpuBudget::short())?;
        }
    }
    let instead = match &state {
        _ if state.exit_status().is_some() => return Ok(None),
        State::Stopped(Failure::Crash { .. }) => state.to_string(),
        _ => "it never ends".to_owned(),
    };
    let message = format!("at the end of input: expected the program to end; {instead}");
    Ok(Some(Observation::new(Check::WholeGames, Verdict::Remark, message)))
}
