//! Who handed in what, and each hand-in from its files to its marks.

pub mod cache;
mod directory;
mod download;
mod file_names;
mod grade;
pub mod gradebook;
mod groups;
mod hand_in;
mod matching;
pub mod proof;
pub mod record;
pub mod roll;
mod sections;
mod sorting;
mod staff_sheet;
mod strays;
#[cfg(test)]
mod tests;
mod uploads;

pub use download::{Class, LeftOut};
pub use grade::{Graded, Grader, SourceFile};
pub use hand_in::{HandIn, Identity, Standing};
