//! The engine, the bots and the table, through the library.

mod bots;
#[path = "../common/mod.rs"]
mod common;
mod house_rules;
mod knowledge;
mod playouts;
mod properties;
mod sampling;
mod saved_games;
mod shuffle;
mod table;
mod transcript;
