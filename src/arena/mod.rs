//! What the `gofish` program and the Python package must agree on, for one bot to play in both.

pub mod keeping;
pub mod protocol;

pub use crate::engine::secret_rng;

/// The size of a seed that must stay secret: too many to try, and still exact as a double.
pub const SECRET_SEED_BITS: u32 = 53;
