//! What this project's programs share. It is not part of the API.

#[cfg(feature = "games")]
pub mod app;
#[cfg(feature = "games")]
pub mod canvas;
pub mod command;
#[cfg(feature = "games")]
pub mod name;
#[cfg(feature = "games")]
mod output;
#[cfg(feature = "games")]
pub mod terminal;
#[cfg(feature = "games")]
mod tty;
#[cfg(feature = "games")]
mod wake;
