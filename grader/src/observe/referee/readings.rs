//! Who is who in a program that does not follow the sample. Each reading is tried before a rule is held against it.

use super::{Referee, record::Run, script::GAME_RUNS, tally::Tally};
use crate::rubric::{Check, Observation, Verdict};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    /// The program calls the person Player 2, and the computer Player 1.
    pub swaps_names: bool,
    /// The person is the second of the two players in memory.
    pub swaps_seats: bool,
    /// Another reading fits as well, and neither is lawful.
    pub is_in_doubt: bool,
}

/// `text` with Player 1 called Player 2, and the other way round. Every byte keeps its place.
pub fn with_names_swapped(text: &str) -> String {
    let swapped = |(at, c): (usize, char)| {
        let before = text[..at].trim_end_matches(' ').as_bytes();
        let follows_the_word =
            before.last_chunk::<6>().is_some_and(|word| word.eq_ignore_ascii_case(b"player"));
        match c {
            '1' if follows_the_word => '2',
            '2' if follows_the_word => '1',
            _ => c,
        }
    };
    text.char_indices().map(swapped).collect()
}

/// What a run has against it: the rules that it breaks and the games that it does not finish, and then the rest.
fn faults(run: Run, knows_suits: bool) -> (usize, usize) {
    let refusals = run.refusals.iter().filter(|refusal| refusal.held.is_some()).count();
    let unfinished = run.games.iter().filter(|game| game.unfinished.is_some()).count();
    let mut tally = Tally::new(knows_suits);
    tally.add(run);
    let failed = Vec::from_iter(tally.verdicts.failed_checks());
    let rules = failed.iter().filter(|check| is_a_rule(**check)).count();
    (rules + unfinished + usize::from(refusals > 4), failed.len() - rules)
}

fn is_a_rule(check: Check) -> bool {
    [Check::MovingCards, Check::Books, Check::TurnOrder, Check::Ending, Check::WrongRank]
        .contains(&check)
}

/// The reading under which the first run has the fewest faults. The sample's wins a tie.
pub fn choose(referee: &Referee<'_>) -> anyhow::Result<Reading> {
    let play = |reading| referee.play_as(reading, *GAME_RUNS.start());
    let usual = Reading::default();
    let run = play(usual)?;
    let (calls_the_person_two, guesses_the_seats) =
        (run.calls_the_person_two, run.guesses_the_seats);
    let others = [
        calls_the_person_two.then_some(Reading { swaps_names: true, ..usual }),
        guesses_the_seats.then_some(Reading { swaps_seats: true, ..usual }),
    ];
    if others == [None, None] {
        return Ok(usual);
    }
    let (mut best, mut fewest) = (usual, faults(run, referee.knows_suits()));
    for reading in others.into_iter().flatten() {
        let found = faults(play(reading)?, referee.knows_suits());
        if found < fewest {
            (best, fewest) = (reading, found);
        } else if reading.swaps_seats && found.0 == fewest.0 && found.0 > 0 {
            best.is_in_doubt = true;
        }
    }
    Ok(best)
}

impl Reading {
    /// Puts what was seen into the program's own names, and leaves to a person what rests on a guess.
    pub fn apply(self, observation: &mut Observation) {
        if self.swaps_names {
            let Observation { message, details, .. } = observation;
            for text in [
                Some(message),
                details.summary.as_mut(),
                details.expected.as_mut(),
                details.printed.as_mut(),
            ]
            .into_iter()
            .flatten()
            {
                *text = with_names_swapped(text);
            }
        }
        if self.is_in_doubt
            && observation.verdict == Verdict::Failed
            && is_a_rule(observation.checks[0])
        {
            observation.verdict = Verdict::Unsure;
            observation.message = format!(
                "{}: the grader cannot tell which of the two players is the person",
                observation.checks[0].topic().title()
            );
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_players_numbers_are_swapped() {
        assert_eq!(
            super::with_names_swapped("Player 1 has 2♦; PLAYER2 1"),
            "Player 2 has 2♦; PLAYER1 1"
        );
    }
}
