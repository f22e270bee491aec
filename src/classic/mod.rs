//! The assignment's game as text: events become lines, and typed lines become ranks.
//!
//! ```
//! use gofish::classic::{Options, Streams, play};
//! use gofish::{Random, seeded_rng};
//!
//! let mut output = Vec::new();
//! let mut console = Streams::new(&b"kings\n"[..], &mut output, true);
//! play(&mut console, Options::default(), |_| Random, &mut seeded_rng(1))?;
//! assert!(output.starts_with(b"Shuffling deck...\n") && output.ends_with(b"Exiting.\n"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod console;
mod deck_file;
mod line;
pub(crate) mod prompt;
mod session;
mod transcript;

pub use console::{Console, Streams};
pub use deck_file::{DECK_FILE_LIMIT, DeckFileError, read_deck_file};
pub use session::{Options, play};
