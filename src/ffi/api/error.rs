//! What went wrong in each thread's last failed call.

use std::{
    cell::RefCell,
    ffi::{c_char, c_int},
    fmt::Display,
    io::Write,
};

use super::status::Status;
use crate::{LoadError, Rank, RulesError};

const ROOM: usize = 256;
/// Characters of a caller's text that a message repeats. Escaped, they must leave room for the rest.
const QUOTED: usize = 14;

thread_local! {
    /// It owns no memory, so that a thread leaves nothing to free.
    static LAST: RefCell<[u8; ROOM]> = const { RefCell::new([0; ROOM]) };
}

/// A status whose sentence has been written. Only [`fail`] makes one, so no error lacks its sentence.
pub(super) struct Failure(Status);

impl Failure {
    pub(super) fn status(self) -> Status {
        self.0
    }
}

#[cold]
#[inline(never)]
pub(super) fn fail(status: Status, sentence: impl Display) -> Failure {
    LAST.with_borrow_mut(|last| {
        let mut rest = &mut last[..ROOM - 1];
        // A sentence that does not fit is cut short.
        let _ = write!(rest, "{sentence}");
        let length = ROOM - 1 - rest.len();
        last[length] = 0;
    });
    Failure(status)
}

/// Returns a sentence about the last gofish_* call that failed on this thread,
/// such as "players is 7, but must be from 2 to 6". It is "" until a call fails,
/// and a call that succeeds leaves it as it is. The text lasts until this thread's
/// next failed call. It is for people: later releases may reword it.
#[unsafe(no_mangle)]
pub extern "C" fn gofish_last_error() -> *const c_char {
    LAST.with(|last| last.as_ptr().cast_const().cast())
}

#[cold]
pub(super) fn out_of_range(name: &str, value: impl Display, allowed: impl Display) -> Failure {
    fail(Status::GofishErrorRange, format_args!("{name} is {value}, but must be {allowed}"))
}

#[cold]
pub(super) fn null(name: &str) -> Failure {
    fail(Status::GofishErrorNull, format_args!("{name} is NULL, but must point to something"))
}

#[cold]
pub(super) fn game_over() -> Failure {
    fail(Status::GofishErrorGameOver, "the game is over, so it is nobody's turn")
}

/// A caller's text, in quotes and safe to print.
pub(super) fn quoted(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text);
    let more = if text.chars().nth(QUOTED).is_some() { "..." } else { "" };
    format!("{:?}{more}", String::from_iter(text.chars().take(QUOTED)))
}

/// The argument `name`, as a place among `count` things.
#[inline]
pub(super) fn index(name: &str, value: c_int, count: usize) -> Result<usize, Failure> {
    match usize::try_from(value) {
        Ok(index) if index < count => Ok(index),
        _ => Err(out_of_range(name, value, format_args!("from 0 to {}", count - 1))),
    }
}

#[inline]
pub(super) fn rank_numbered(name: &str, value: c_int) -> Result<Rank, Failure> {
    let rank = usize::try_from(value).ok().and_then(Rank::from_index);
    rank.ok_or_else(|| out_of_range(name, value, "from 0 (two) to 12 (ace)"))
}

impl From<RulesError> for Failure {
    fn from(error: RulesError) -> Failure {
        let status = match error {
            RulesError::Players(_) | RulesError::NothingDealt => Status::GofishErrorRange,
            RulesError::DealTooLarge { .. } => Status::GofishErrorDealTooLarge,
            RulesError::NoPool => Status::GofishErrorNoPool,
        };
        fail(status, error)
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Failure {
        let status = match error {
            LoadError::NotAGame => Status::GofishErrorNotAGame,
            LoadError::NewerVersion(_) => Status::GofishErrorNewerFormat,
            LoadError::Truncated => Status::GofishErrorTruncated,
            LoadError::Damaged => {
                let causes = format_args!("{error}, or count is not what gofish_game_save gave");
                return fail(Status::GofishErrorDamaged, causes);
            }
        };
        fail(status, error)
    }
}
