//! The players, their games and their tally, and what is said of them on any screen.

use gofish::{SeededRng, frontend::columns::fit, table::name::or_default};

use crate::{
    board::{Board, Mark, Outcome},
    computer::Skill,
};

pub struct Contest {
    pub board: Board,
    /// As typed, by mark.
    pub typed_names: [String; 2],
    /// The most columns that a name may take in a sentence.
    pub name_width: usize,
    forgiving: bool,
    computer: Option<Skill>,
    wins: [u64; 2],
    draws: u64,
    rng: SeededRng,
}

impl Contest {
    pub fn new(forgiving: bool, computer: Option<Skill>, rng: SeededRng) -> Contest {
        let mut contest = Contest {
            board: Board::default(),
            typed_names: Default::default(),
            name_width: usize::MAX,
            forgiving,
            computer: None,
            wins: [0; 2],
            draws: 0,
            rng,
        };
        if let Some(skill) = computer {
            contest.seat_the_computer(skill);
        }
        contest
    }

    pub fn seat_the_computer(&mut self, skill: Skill) {
        self.computer = Some(skill);
        "Computer".clone_into(&mut self.typed_names[Mark::X as usize]);
    }

    /// The marks that people play.
    pub fn people(&self) -> &'static [Mark] {
        if self.computer.is_some() { &[Mark::O] } else { &[Mark::O, Mark::X] }
    }

    pub fn name(&self, mark: Mark) -> String {
        fit(&or_default(&self.typed_names[mark as usize], mark as usize), self.name_width)
    }

    pub fn is_computers_turn(&self) -> bool {
        self.board.outcome().is_none() && !self.people().contains(&self.board.turn())
    }

    /// Plays the mover's choice, and explains it if the box was taken.
    pub fn choose(&mut self, place: usize) -> Option<String> {
        let (mover, taken_by) = (self.board.turn(), self.board.at(place));
        if taken_by.is_none() || !self.forgiving {
            self.board = self.board.after(place);
        }
        match self.board.outcome() {
            Some(Outcome::Won(mark)) => self.wins[mark as usize] += 1,
            Some(Outcome::Drawn) => self.draws += 1,
            None => {}
        }
        let consequence = if self.forgiving {
            "Choose another.".to_owned()
        } else {
            format!("As a penalty, {} loses this turn.", self.name(mover))
        };
        taken_by.map(|mark| {
            format!("Box {} is already taken by {}. {consequence}", place + 1, mark.letter())
        })
    }

    /// Plays the computer's turn, and says what it did.
    pub fn move_computer(&mut self) -> Option<String> {
        let place = self.computer?.choose(self.board, &mut self.rng)?;
        self.choose(place);
        Some(format!("{} marks box {}.", self.name(Mark::X), place + 1))
    }

    pub fn introduction(&self) -> String {
        format!("{} is O and starts. {} is X.", self.name(Mark::O), self.name(Mark::X))
    }

    /// Whose turn it is, or how the game ended.
    pub fn status(&self) -> String {
        match self.board.outcome() {
            Some(Outcome::Won(mark)) => format!("{} wins!", self.name(mark)),
            Some(Outcome::Drawn) => "It's a draw.".to_owned(),
            None => {
                format!("{}'s turn ({})", self.name(self.board.turn()), self.board.turn().letter())
            }
        }
    }

    pub fn tally(&self) -> String {
        let [first, second] = [Mark::O, Mark::X]
            .map(|mark| format!("{} {}", self.name(mark), self.wins[mark as usize]));
        format!("Tally: {first}, {second}, drawn {}", self.draws)
    }

    pub fn farewell(&self) -> String {
        let unfinished = self.board != Board::default() && self.board.outcome().is_none();
        format!(
            "{}Goodbye. {}",
            if unfinished { "You quit before the game's end. " } else { "" },
            self.tally()
        )
    }
}
