//! From observations, the rubric and the course to marks. Nothing else in the grader deals in points.

mod causes;
pub mod course;
mod finding;
mod marks;
mod scoring;

pub use finding::{Finding, Kind};
pub use marks::{Marks, Original, Score};
pub use scoring::mark;
#[cfg(test)]
pub use scoring::mark_beside_passes;
