//! Strategies: a view in, an ask out.

mod bot;
mod random;
mod strategy;

pub use bot::{Bot, Level, UnknownLevel};
pub use random::Random;
pub use strategy::Strategy;
