//! Strategies: a view in, an ask out.

mod random;
mod strategy;

pub use random::Random;
pub use strategy::Strategy;
