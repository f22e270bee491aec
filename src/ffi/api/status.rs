use std::ffi::{CStr, c_char, c_int};

/// What a gofish_* function returns. gofish_strerror() describes each.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    GofishOk = 0,
    GofishErrorNull = 1,
    GofishErrorRange = 2,
    GofishErrorShortBuffer = 3,
    GofishErrorUnknownPreset = 4,
    GofishErrorUnknownBot = 5,
    GofishErrorDealTooLarge = 6,
    GofishErrorNoPool = 7,
    GofishErrorDuplicateCard = 8,
    GofishErrorGameOver = 9,
    GofishErrorNotOver = 10,
    GofishErrorRankNotHeld = 11,
    GofishErrorOwnSeat = 12,
    GofishErrorTargetHasNoCards = 13,
    GofishErrorNotAGame = 14,
    GofishErrorNewerFormat = 15,
    GofishErrorTruncated = 16,
    GofishErrorDamaged = 17,
    GofishErrorInternal = 18,
    GofishErrorUnknownRank = 19,
    GofishErrorUnknownCard = 20,
}

const MESSAGES: [(Status, &CStr); 21] = [
    (Status::GofishOk, c"success"),
    (Status::GofishErrorNull, c"a pointer is NULL"),
    (Status::GofishErrorRange, c"a number is out of range"),
    (Status::GofishErrorShortBuffer, c"the buffer is too short"),
    (Status::GofishErrorUnknownPreset, c"no preset has that name"),
    (Status::GofishErrorUnknownBot, c"no bot has that name"),
    (Status::GofishErrorDealTooLarge, c"the hands need more than the deck's 52 cards"),
    (Status::GofishErrorNoPool, c"the game ends on an empty pool, but the deal leaves no pool"),
    (Status::GofishErrorDuplicateCard, c"a card is listed twice"),
    (Status::GofishErrorGameOver, c"the game is over"),
    (Status::GofishErrorNotOver, c"the game is not over yet"),
    (Status::GofishErrorRankNotHeld, c"the mover holds no card of that rank"),
    (Status::GofishErrorOwnSeat, c"a player cannot ask themselves"),
    (Status::GofishErrorTargetHasNoCards, c"that player has no cards"),
    (Status::GofishErrorNotAGame, c"this is not a saved game"),
    (Status::GofishErrorNewerFormat, c"the saved game needs a newer gofish"),
    (Status::GofishErrorTruncated, c"the saved game is cut short"),
    (Status::GofishErrorDamaged, c"the saved game is damaged"),
    (Status::GofishErrorInternal, c"a bug in gofish"),
    (Status::GofishErrorUnknownRank, c"a rank is one of 2 3 4 5 6 7 8 9 10 J Q K A"),
    (Status::GofishErrorUnknownCard, c"a card is a rank and then a suit (C, D, H, S), such as 10H"),
];

/// Returns a static English description of a status. Never NULL. To tell a person
/// what went wrong, gofish_last_error() says more.
#[unsafe(no_mangle)]
pub extern "C" fn gofish_strerror(status: c_int) -> *const c_char {
    let known = MESSAGES.iter().find(|(known, _)| *known as c_int == status);
    known.map_or(c"unknown status", |(_, message)| message).as_ptr()
}

/// Returns the library's version as a static string: major.minor.patch.
#[unsafe(no_mangle)]
pub extern "C" fn gofish_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
