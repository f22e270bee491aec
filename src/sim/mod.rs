//! Many games, and their statistics.
//!
//! Any [`Strategy`](crate::Strategy) can play, so this is the arena for a bot of your own:
//!
//! ```
//! use gofish::{Ask, Bot, Level, Rules, Strategy, View, rand::Rng, sim::Series};
//!
//! /// Asks for the rank of which it holds the most.
//! struct Greedy;
//!
//! impl Strategy for Greedy {
//!     fn choose(&mut self, view: View<'_>, _: &mut dyn Rng) -> Option<Ask> {
//!         view.legal_asks().max_by_key(|ask| view.hand().of_rank(ask.rank).len())
//!     }
//! }
//!
//! let rules = Rules::CLASSIC;
//! let tally = Series::new(rules, 1)?.play(0..1000, |player, seat| -> Box<dyn Strategy> {
//!     if player == 0 { Box::new(Greedy) } else { Box::new(Bot::new(Level::Memory, rules, seat)) }
//! })?;
//! assert!(tally.interval(0).end() < &0.5, "memory is the better player");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod costs;
mod lanes;
mod playouts;
mod series;
mod tally;

pub use costs::{AskCost, AskKind, ask_costs, usual_playouts};
pub use playouts::{
    AskShare, MOST_PLAYOUTS, PlayoutError, playouts, playouts_by, sampled_playouts,
    sampled_playouts_by,
};
pub use series::{Foul, Played, Series};
pub use tally::Tally;
