use gofish::{SeededRng, rand::seq::IteratorRandom};

use crate::board::{Board, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Skill {
    /// Any empty box
    Easy,
    /// Never loses
    Perfect,
}

impl Skill {
    pub fn name(self) -> &'static str {
        match self {
            Skill::Easy => "easy",
            Skill::Perfect => "perfect",
        }
    }

    pub fn choose(self, board: Board, rng: &mut SeededRng) -> Option<usize> {
        match self {
            Skill::Easy => board.empty_boxes().choose(rng),
            Skill::Perfect => best_boxes(board).choose(rng),
        }
    }
}

fn best_boxes(board: Board) -> impl Iterator<Item = usize> {
    let values: Vec<_> =
        board.empty_boxes().map(|place| (-value(board.after(place)), place)).collect();
    let best = values.iter().map(|&(value, _)| value).max();
    values.into_iter().filter(move |&(value, _)| Some(value) == best).map(|(_, place)| place)
}

/// For the player to move. A sooner win is worth more, so that the computer does not toy with anyone.
fn value(board: Board) -> i32 {
    match board.outcome() {
        Some(Outcome::Won(_)) => -1 - board.empty_boxes().count() as i32,
        Some(Outcome::Drawn) => 0,
        None => board.empty_boxes().map(|place| -value(board.after(place))).max().unwrap_or(0),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::board::{Mark, tests::positions};

    /// Whether `mark` wins whatever the other does, when it may choose among `choices`.
    fn wins(board: Board, mark: Mark, choices: &impl Fn(Board) -> Vec<usize>) -> bool {
        match board.outcome() {
            Some(outcome) => outcome == Outcome::Won(mark),
            None if board.turn() == mark => {
                choices(board).into_iter().any(|place| wins(board.after(place), mark, choices))
            }
            None => board.empty_boxes().all(|place| wins(board.after(place), mark, choices)),
        }
    }

    #[test]
    fn perfect_never_loses_to_any_choices_or_penalties() {
        for computer in [Mark::O, Mark::X] {
            let (mut seen, mut next) = (HashSet::new(), vec![Board::default()]);
            while let Some(board) = next.pop() {
                assert_ne!(board.outcome(), Some(Outcome::Won(computer.other())));
                if seen.insert(board) && board.outcome().is_none() {
                    let choices: Vec<_> = if board.turn() == computer {
                        best_boxes(board).collect()
                    } else {
                        (0..9).collect()
                    };
                    next.extend(choices.into_iter().map(|place| board.after(place)));
                }
            }
        }
    }

    #[test]
    fn perfect_takes_every_forced_win() {
        let any_box = |board: Board| board.empty_boxes().collect();
        let mut forced = 0;
        for board in positions().into_iter().filter(|board| board.outcome().is_none()) {
            if wins(board, board.turn(), &any_box) {
                forced += 1;
                assert!(
                    best_boxes(board).all(|place| wins(board.after(place), board.turn(), &any_box)),
                    "{board:?}"
                );
            }
        }
        assert!(forced > 1000);
    }
}
