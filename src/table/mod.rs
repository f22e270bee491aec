//! People and bots at one game: all that a front end needs but its drawing and listening. No I/O.
//!
//! A [`Seating`] deals a [`Table`]. Whoever runs the table passes on the people's asks and lets the
//! bots move. A screen or a socket gets a [`Picture`] of how things stand and a [`Scene`] for each ask,
//! which hold only what their viewer may see, and afterwards a [`Review`].
//!
//! ```
//! use gofish::{Ask, Seat, seeded_rng, table::Seating};
//!
//! let me = Seat::FIRST;
//! let mut table = Seating::default().deal(&mut seeded_rng(1))?;
//! while !table.is_over() {
//!     if !table.move_bot() {
//!         let picture = table.picture(Some(me));
//!         let rank = picture.hand.ranks().iter().next().expect("the mover holds a card");
//!         table.ask(me, Ask { target: picture.targets[0], rank })?;
//!     }
//! }
//! let picture = table.picture(Some(me));
//! for line in table.scenes(Some(me), 0).iter().flat_map(|scene| &scene.lines) {
//!     println!("{}", line.text(|seat| picture.name(seat).to_owned()));
//! }
//! assert_eq!(picture.finish.map(|finish| finish.winners.len()), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod character;
mod help;
mod high_score;
mod hint;
mod line;
mod milestone;
pub mod name;
mod picture;
mod play;
mod review;
mod scene;
mod score;
mod seating;
#[doc(hidden)]
pub mod stored;
mod voice;
pub mod wording;

pub use crate::{Hint, Odds};
pub use character::Character;
pub use help::Help;
pub use high_score::{Entry, HIGH_SCORES_KEPT};
pub use hint::{HINT_COST, HintTaken};
pub use line::{Line, Phrase, Tone};
pub use milestone::{Feat, Milestone};
pub use picture::{Finish, Picture, Place};
pub use play::{MoveError, Table};
pub use review::{Advice, Review, Step};
pub use scene::{Book, Draw, Exchange, Impact, Scene};
pub use score::{Outcome, Score, ScorePart};
pub use seating::{Player, Seating, SeatingError};
pub use voice::Voice;
