//! Strategies: a view in, an ask out.

mod advisers;
mod belief;
mod bot;
mod driver;
#[doc(hidden)]
pub mod expert;
mod memory;
mod random;
mod sampler;
mod strategy;

pub use advisers::Advisers;
pub use belief::{Belief, Style};
pub use bot::{Bot, Level, UnknownLevel};
pub use driver::Driver;
pub use random::Random;
pub use sampler::{ImpossibleEvents, Sampler};
pub use strategy::Strategy;
