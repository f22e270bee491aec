//! Strategies: a view in, an ask out.

mod advisers;
mod belief;
mod bot;
mod driver;
#[doc(hidden)]
pub mod expert;
mod hint;
mod memory;
mod random;
#[cfg(feature = "capi")]
mod rolls;
mod sampler;
mod strategy;

pub use advisers::Advisers;
pub use belief::{Belief, Style};
pub use bot::{Bot, Level, UnknownLevel};
pub use driver::Driver;
pub use hint::{Hint, Odds};
pub(crate) use memory::Memory;
pub use random::Random;
#[cfg(feature = "capi")]
pub(crate) use rolls::Rolls;
pub use sampler::{ImpossibleEvents, Sampler};
pub use strategy::Strategy;
