//! Whether one cell of the gradebook is ours to change.

use serde::{Deserialize, Serialize};

use crate::{marking::course::Decision, rubric::Points, sites::number_in};

/// The same for `87.60` and `87,6`.
pub fn cell_text(cell: &str) -> String {
    number_in(cell).and_then(Points::nearest).map_or(cell.to_owned(), |points| points.to_string())
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CellHistory {
    /// What the site last showed of ours, and then each mark written since. We cannot see which were uploaded.
    ours: Vec<String>,
    /// The digest of the last export. It is empty before the first.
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
    /// Somebody else's, and staff have just chosen to replace it.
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
        let (is_first, is_a_new_export) = (self.export.is_empty(), self.export != export);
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
        // Only a decision that was made in view of this value settles it.
        let is_decided = match listed {
            Some(listed) => {
                listed.cell == cell && decisions.iter().any(|it| !listed.decisions.contains(it))
            }
            None => is_first && !decisions.is_empty(),
        };
        let state = match mark {
            Some(mark) if mark == cell => CellState::Ours,
            Some(_) if overwrites || is_decided => CellState::Released,
            _ => CellState::SomebodyElses,
        };
        if state == CellState::SomebodyElses {
            self.listed = Some(Listed { cell: cell.to_owned(), decisions });
        } else {
            self.ours = vec![cell.to_owned()];
        }
        state
    }

    /// Whether the site has `mark`, whichever of our files were uploaded.
    pub fn surely_has(&self, mark: &str) -> bool {
        self.ours.iter().all(|ours| ours == mark)
    }

    pub fn write(&mut self, mark: &str) {
        if self.ours.last().is_none_or(|last| last != mark) {
            self.ours.push(mark.to_owned());
        }
    }
}
