//! What the grader writes for others to run: the starter, the students' kit and Gradescope's autograder.

pub mod autograder;
pub mod fit;
pub mod kit;
mod portable;
pub mod starter;
