//! The grader. Each folder uses only those that are listed before it here.
#![cfg(target_os = "linux")]

mod files;
mod packing;
mod text;

mod rubric;

mod observe;

mod marking;

mod sites;

mod class;

mod report;

mod handouts;

mod cli;

pub use cli::run;
