//! The rules. Boxes are numbered from 0, left to right from the top.

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mark {
    #[default]
    O,
    X,
}

impl Mark {
    pub fn other(self) -> Mark {
        if self == Mark::O { Mark::X } else { Mark::O }
    }

    pub fn letter(self) -> char {
        if self == Mark::O { 'O' } else { 'X' }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Won(Mark),
    Drawn,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    boxes: [Option<Mark>; 9],
    turn: Mark,
}

impl Board {
    pub fn at(self, place: usize) -> Option<Mark> {
        self.boxes[place]
    }

    pub fn turn(self) -> Mark {
        self.turn
    }

    pub fn empty_boxes(self) -> impl Iterator<Item = usize> {
        (0..9).filter(move |&place| self.at(place).is_none())
    }

    /// The board once the mover has chosen `place`. A taken box keeps its mark, and the turn passes all the same.
    #[must_use]
    pub fn after(mut self, place: usize) -> Board {
        self.boxes[place].get_or_insert(self.turn);
        Board { turn: self.turn.other(), ..self }
    }

    /// The boxes of every three in a row.
    pub fn winning_boxes(self) -> impl Iterator<Item = usize> {
        let is_won = move |&[a, b, c]: &[usize; 3]| {
            self.at(a).is_some() && self.at(a) == self.at(b) && self.at(a) == self.at(c)
        };
        LINES.into_iter().filter(is_won).flatten()
    }

    pub fn outcome(self) -> Option<Outcome> {
        match self.winning_boxes().next() {
            Some(place) => self.at(place).map(Outcome::Won),
            None => self.empty_boxes().next().is_none().then_some(Outcome::Drawn),
        }
    }
}

#[cfg(test)]
pub mod tests {
    use std::collections::HashSet;

    use super::*;

    /// Every position that play can reach, penalties included.
    pub fn positions() -> HashSet<Board> {
        let (mut seen, mut next) = (HashSet::new(), vec![Board::default()]);
        while let Some(board) = next.pop() {
            if seen.insert(board) && board.outcome().is_none() {
                next.extend((0..9).map(|place| board.after(place)));
            }
        }
        seen
    }

    fn count(board: Board, games: &mut [u32; 3]) {
        match board.outcome() {
            Some(Outcome::Won(mark)) => games[mark as usize] += 1,
            Some(Outcome::Drawn) => games[2] += 1,
            None => board.empty_boxes().for_each(|place| count(board.after(place), games)),
        }
    }

    #[test]
    fn the_game_tree_has_the_known_counts() {
        let mut games = [0; 3];
        count(Board::default(), &mut games);
        assert_eq!((games, games.iter().sum()), ([131_184, 77_904, 46_080], 255_168));
    }

    #[test]
    fn every_choice_passes_the_turn_and_no_box_is_ever_overwritten() {
        for (board, choice) in
            positions().into_iter().flat_map(|board| (0..9).map(move |choice| (board, choice)))
        {
            let after = board.after(choice);
            assert_ne!(after.turn(), board.turn());
            for place in 0..9 {
                assert_eq!(
                    after.at(place),
                    board.at(place).or((place == choice).then_some(board.turn()))
                );
            }
        }
    }
}
