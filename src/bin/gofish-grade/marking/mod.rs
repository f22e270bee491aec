//! From observations and the rubric to marks. Nothing else in the grader deals in points.

mod causes;
mod marks;
mod scoring;

pub use marks::{Finding, Kind, Marks, Score};
pub use scoring::mark;
