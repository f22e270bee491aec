//! Stepping through a finished game.

use gofish::table::{Review, Step};

use super::command::Command;

pub struct Reviewing {
    /// Never empty.
    pub steps: Vec<Step>,
    pub index: usize,
}

impl Reviewing {
    /// `None` for a game that the deal ended.
    pub fn new(Review { steps, .. }: Review) -> Option<Reviewing> {
        (!steps.is_empty()).then_some(Reviewing { steps, index: 0 })
    }

    pub fn apply(&mut self, command: Command) {
        let is_judged = |&index: &usize| self.steps[index].advice.is_some();
        let (mut earlier, mut later) = ((0..self.index).rev(), self.index + 1..self.steps.len());
        let next = match command {
            Command::Horizontal(..0) => earlier.next(),
            Command::Horizontal(_) | Command::Confirm => later.next(),
            Command::Vertical(..0) => earlier.find(is_judged),
            Command::Vertical(_) => later.find(is_judged),
            _ => None,
        };
        self.index = next.unwrap_or(self.index);
    }
}
