//! What is marked and what it is worth, and the form in which the rest of the grader says what it saw.

mod check;
mod details;
mod flaw;
mod function;
mod must_see;
mod observation;
mod points;
mod slip;
mod symptom;
mod topic;

pub use check::Check;
pub use details::{Details, SourceLine, first_difference};
pub use flaw::{EMPTY_HAND_CAP, Flaw, HIDDEN_FLAW_CAP, SCORED_GAMES};
pub use function::Function;
pub use must_see::{Moment, MustSee};
pub use observation::{Evidence, Observation, Origin, Site, Verdict, place};
pub use points::Points;
pub use slip::Slip;
pub use symptom::Symptom;
pub use topic::{Part, Topic};
