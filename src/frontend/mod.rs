//! What this package's programs share. It is not part of the API.

pub mod app;
pub mod canvas;
pub mod command;
pub mod name;
mod output;
pub mod terminal;
mod tty;
mod wake;
