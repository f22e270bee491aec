//! Who handed in what, and each hand-in from its files to its marks.

pub mod cache;
mod download;
mod file_names;
mod grade;
pub mod gradebook;
mod hand_in;
pub mod proof;
pub mod roll;
mod sorting;
mod strays;
#[cfg(test)]
mod tests;
mod uploads;

pub use download::{Class, LeftOut};
pub use grade::{Graded, Grader};
pub use hand_in::{HandIn, Identity};
