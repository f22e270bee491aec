//! What this project's programs share. It is not part of the API.

#[cfg(feature = "games")]
pub mod app;
#[cfg(feature = "games")]
pub mod canvas;
#[cfg(feature = "games")]
pub mod columns;
pub mod command;
#[cfg(feature = "games")]
mod output;
#[cfg(feature = "games")]
#[cfg_attr(unix, path = "system/unix.rs")]
#[cfg_attr(windows, path = "system/windows.rs")]
mod system;
#[cfg(feature = "games")]
pub mod terminal;
#[cfg(feature = "games")]
mod tty;
#[cfg(feature = "games")]
mod wake;
