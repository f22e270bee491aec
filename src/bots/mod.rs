//! Strategies: a view in, an ask out.

mod belief;
mod bot;
#[doc(hidden)]
pub mod expert;
mod memory;
mod random;
mod strategy;

pub use belief::Belief;
pub use bot::{Bot, Level, UnknownLevel};
pub use random::Random;
pub use strategy::Strategy;
