//! The `gameplay` part: whole games against the submission's program.

mod format;
mod line;
mod rules;
mod session;
mod turns;
mod verdicts;

use verdicts::{Item, Verdicts};

use crate::{
    build::Built,
    marks::{Marks, Part},
    process::Stop,
    submission::Submission,
    toolkit::Toolkit,
};

/// Each is a game and a replay, and finishing both earns a point.
const SESSIONS: u64 = 9;
/// A program that hangs does so slowly; after this many the rest are taken to hang too.
const HANG_LIMIT: usize = 2;

pub fn judge(
    submission: &Submission,
    built: &Built,
    toolkit: &Toolkit,
    marks: &mut Marks,
) -> anyhow::Result<()> {
    let program = match (&built.game, &toolkit.deaf_because) {
        (Err(error), _) => {
            marks.deduct(
                Part::Gameplay,
                Part::Gameplay.worth(),
                &format!("the game: expected its sources to compile; {error}"),
            );
            return Ok(());
        }
        (_, Some(error)) => {
            marks.leave_unchecked(
                Part::Gameplay,
                &format!("the referee needs Linux with glibc: {error}"),
            );
            return Ok(());
        }
        (Ok(program), None) => program,
    };
    let (mut verdicts, mut hit_keeps_turn) = (Verdicts::default(), None);
    let (mut faults, mut started) = (Vec::<String>::new(), false);
    for seed in 1..=SESSIONS {
        let hang = Stop::TimedOut.describe();
        if faults.iter().filter(|&fault| *fault == hang).count() >= HANG_LIMIT {
            faults.push(hang);
            continue;
        }
        let session = session::play(program, toolkit, seed)?;
        if !session.was_heard {
            marks.leave_unchecked(
                Part::Gameplay,
                "the referee cannot listen to a program that is linked statically",
            );
            return Ok(());
        }
        started |= session.started;
        for (number, game) in session.games.iter().enumerate() {
            let (turns, finished) = (turns::split(&game.lines), game.cut_short.is_none());
            format::check(&game.lines, &turns, finished, &mut verdicts);
            game.wrong_rank
                .iter()
                .for_each(|verdict| verdicts.record(Item::WrongRank, verdict.clone()));
            faults.extend(game.cut_short.clone());
            let dealt = turns.first().map(|turn| &turn.before);
            let is_afresh = dealt.is_none_or(|table| {
                table.hand.iter().flatten().count() <= 7
                    && table.books.iter().flatten().flatten().count() <= 1
            });
            if number > 0 {
                verdicts.expect(Item::Replay, is_afresh && dealt.is_some(), || "answering Y: expected a new game with seven cards and no books; it does not start afresh".to_owned());
            }
            // What is left over from the first game would break every rule of the second.
            if number == 0 || is_afresh {
                rules::check(&turns, finished, &mut hit_keeps_turn, &mut verdicts);
            }
        }
        session
            .replay_fault
            .into_iter()
            .for_each(|fault| verdicts.record(Item::Replay, Err(fault)));
    }
    if let Some(fault) = faults.first() {
        let message = format!(
            "whole games, in {} of {SESSIONS} runs: expected a game and a replay to finish; {}",
            faults.len(),
            submission.tidy(fault)
        );
        marks.deduct(Part::Gameplay, faults.len() as u32, &message);
        if !started && built.made {
            marks.deduct(
                Part::Compilation,
                Part::Compilation.worth(),
                &format!("./gofish: expected it to start; {fault}"),
            );
        }
    }
    verdicts.mark(marks);
    if faults.len() < SESSIONS as usize {
        let stop = session::without_input(program, toolkit)?;
        if !stop.exited() {
            let message =
                format!("at the end of input: expected the program to end; {}", stop.describe());
            marks.deduct(Part::Gameplay, 0, &message);
        }
    }
    Ok(())
}
