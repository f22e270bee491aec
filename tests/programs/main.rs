//! The programs, run as people run them, and C on both libraries.

mod both_mains;
mod brief;
#[path = "../common/mod.rs"]
mod common;
mod deck_file;
mod job_control;
mod linking;
mod opponents;
mod sim;
mod tictactoe;
mod tui;
