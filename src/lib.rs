//! A Go Fish engine for two to six players.
//!
//! An [`Ask`] goes into a [`Game`], and events come out. A player, human or not, gets one seat's
//! [`View`] and that seat's version of each [`Event`], so it cannot reach a hidden card.
//!
//! ```
//! use gofish::{Deck, Game, Random, Rules, Seat, Strategy, seeded_rng};
//!
//! let mut rng = seeded_rng(7);
//! let mut log = Vec::new();
//! let mut game = Game::deal(Rules::CLASSIC, Deck::shuffled(&mut rng), |_| {})?;
//! while let Some(mover) = game.turn() {
//!     let ask = Random.choose(game.view(mover), &mut rng).expect("the mover can ask");
//!     game.ask(ask, |event| log.push(event.seen_by(Seat::FIRST)))?;
//! }
//! let winner = game.winners().next().expect("a finished game has a winner");
//! assert_eq!(game.view(winner).book_count(winner), 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[doc(hidden)]
pub mod arena;
mod bots;
pub mod classic;
mod engine;
#[allow(unsafe_code, reason = "this module is the boundary with C")]
mod ffi;
#[cfg(feature = "command")]
#[doc(hidden)]
pub mod frontend;
#[cfg(feature = "sandbox")]
#[doc(hidden)]
pub mod sandbox;
pub mod sim;
mod simd;
#[cfg(feature = "table")]
pub mod table;
#[cfg(any(feature = "capi", feature = "table"))]
mod text;

pub use bots::*;
pub use engine::*;
#[cfg(feature = "c-rand")]
pub use ffi::c_rand::CRand;
/// The version of `rand` whose traits this API takes.
pub use rand;
