//! Whether one cell of the gradebook is ours to change.

use serde::{Deserialize, Serialize};

use crate::{marking::course::Decision, rubric::Points, sites::number_in};

/// A cell's text in one standard form, so that `87.60` and `87,6` compare equal.
pub fn cell_text(cell: &str) -> String {
    number_in(cell).and_then(Points::nearest).map_or(cell.to_owned(), |points| points.to_string())
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CellHistory {
    /// What the site last showed of ours, and then each mark written since. We cannot see which were uploaded.
    ours: Vec<String>,
    /// The digest of the last export.
    export: String,
    listed: Option<Listed>,
}

/// Somebody else's value, which staff have been told of.
#[derive(Clone, Serialize, Deserialize)]
struct Listed {
    cell: String,
    /// The rulings that there were then.
    decisions: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CellState {
    Ours,
    /// Somebody else's, and staff have given the same mark.
    Kept,
    /// Somebody else's, and staff have chosen to replace it.
    Released,
    SomebodyElses,
}

impl Default for CellHistory {
    fn default() -> CellHistory {
        CellHistory { ours: vec![String::new()], export: String::new(), listed: None }
    }
}

impl CellHistory {
    /// `cell` is what the export has. `mark` is the student's, if that is settled.
    pub fn see(
        &mut self,
        cell: &str,
        export: &str,
        mark: Option<&str>,
        decision: &Decision,
        overwrites: bool,
    ) -> CellState {
        let is_a_new_export = self.export != export;
        export.clone_into(&mut self.export);
        let listed = self.listed.take();
        if let Some(place) = self.ours.iter().rposition(|ours| ours == cell) {
            // An export that is used twice says nothing of what has been uploaded since.
            if is_a_new_export {
                self.ours.drain(..place);
            }
            return CellState::Ours;
        }
        let decisions =
            decision.rulings.iter().filter(|it| it.chooses_the_mark()).map(|it| it.wording());
        let decisions = Vec::from_iter(decisions);
        let was_listed = listed.as_ref().is_some_and(|listed| listed.cell == cell);
        // Only a decision that was made in view of this value settles it.
        let before = match listed {
            Some(listed) if was_listed => listed.decisions,
            _ => decisions.clone(),
        };
        let is_decided = decisions.iter().any(|it| !before.contains(it));
        let (state, decisions) = match mark {
            Some(mark) if overwrites || (mark == cell && !was_listed) => {
                self.ours = vec![cell.to_owned()];
                return if mark == cell { CellState::Ours } else { CellState::Released };
            }
            // It stays somebody else's, so that new weights or a deleted decision cannot replace it.
            Some(mark) if mark == cell => (CellState::Kept, decisions),
            Some(_) if is_decided => (CellState::Released, before),
            _ => (CellState::SomebodyElses, decisions),
        };
        self.listed = Some(Listed { cell: cell.to_owned(), decisions });
        state
    }

    /// Whether the site has `mark`, whichever of our files were uploaded.
    pub fn surely_has(&self, mark: &str) -> bool {
        self.listed.is_none() && self.ours.iter().all(|ours| ours == mark)
    }

    pub fn write(&mut self, mark: &str) {
        if self.ours.last().is_none_or(|last| last != mark) {
            self.ours.push(mark.to_owned());
        }
    }
}
