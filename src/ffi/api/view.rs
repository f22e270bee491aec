use std::{array::from_fn, ffi::c_int};

use super::{error::fail, handle::ApiGame, pointers::call, status::Status};
use crate::{EndReason, Rank, Seat, View};

/// The most players in a game.
pub const GOFISH_MAX_PLAYERS: usize = 6;
/// The number of ranks.
pub const GOFISH_RANKS: usize = 13;
/// The most legal asks in any position.
pub const GOFISH_MAX_ASKS: usize = 65;
// cbindgen copies only literals.
const _: () = assert!(
    GOFISH_MAX_PLAYERS == Seat::MAX
        && GOFISH_RANKS == Rank::COUNT
        && GOFISH_MAX_ASKS == (Seat::MAX - 1) * Rank::COUNT
);

/// What one seat can see. Entries for seats that are not in play are 0.
#[repr(C)]
pub struct ApiView {
    /// Whose view this is, or -1 for an onlooker's.
    pub seat: c_int,
    pub players: c_int,
    /// The mover's seat, or -1 once the game is over.
    pub turn: c_int,
    /// Cards left to draw.
    pub pool_size: c_int,
    /// This seat's cards, as a set.
    pub hand: u64,
    /// The cards that each seat has laid down, as a set.
    pub books: [u64; GOFISH_MAX_PLAYERS],
    pub book_counts: [c_int; GOFISH_MAX_PLAYERS],
    pub hand_sizes: [c_int; GOFISH_MAX_PLAYERS],
    /// How many of each rank this seat holds.
    pub rank_counts: [c_int; GOFISH_RANKS],
}

/// Why a game ended.
#[repr(C)]
pub enum ApiEndReason {
    GofishEndAllBooks = 0,
    GofishEndLeaderUncatchable = 1,
    GofishEndPoolEmpty = 2,
    GofishEndEmptyHand = 3,
    /// 200 asks in a row missed, with nothing left to draw.
    GofishEndStalemate = 4,
}

/// How a game ended. Entries for seats that are not in play are 0.
#[repr(C)]
pub struct ApiResult {
    pub reason: ApiEndReason,
    /// More than 1 in a tie, which is a shared win.
    pub winner_count: c_int,
    /// 1 for each seat with the most books, else 0.
    pub won: [c_int; GOFISH_MAX_PLAYERS],
    pub book_counts: [c_int; GOFISH_MAX_PLAYERS],
}

pub(super) fn by_seat<T: Default>(value: impl Fn(Seat) -> T) -> [T; GOFISH_MAX_PLAYERS] {
    from_fn(|index| Seat::from_index(index).map(&value).unwrap_or_default())
}

fn by_rank<T: Default>(value: impl Fn(Rank) -> T) -> [T; GOFISH_RANKS] {
    from_fn(|index| Rank::from_index(index).map(&value).unwrap_or_default())
}

impl From<View<'_>> for ApiView {
    fn from(view: View<'_>) -> ApiView {
        ApiView {
            seat: view.seat().index() as c_int,
            players: view.rules().players.into(),
            turn: view.turn().map_or(-1, |seat| seat.index() as c_int),
            pool_size: view.pool_size() as c_int,
            hand: view.hand().bits(),
            books: by_seat(|seat| view.books(seat).bits()),
            book_counts: by_seat(|seat| view.book_count(seat) as c_int),
            hand_sizes: by_seat(|seat| view.hand_size(seat) as c_int),
            rank_counts: by_rank(|rank| view.hand().of_rank(rank).len() as c_int),
        }
    }
}

/// Gives the game as one seat sees it.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_view(
    game: *const ApiGame,
    seat: c_int,
    view: *mut ApiView,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (game, out) = unsafe { (input!(game)?, output!(view)?) };
        out.write(game.record.game().view(game.seat("seat", seat)?).into());
        Ok(())
    })
}

/// Gives the game as an onlooker sees it: seat is -1, and the hand is empty.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_onlooker_view(
    game: *const ApiGame,
    view: *mut ApiView,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (game, out) = unsafe { (input!(game)?, output!(view)?) };
        let anyones = game.record.game().view(Seat::FIRST).into();
        out.write(ApiView { seat: -1, hand: 0, rank_counts: [0; GOFISH_RANKS], ..anyones });
        Ok(())
    })
}

/// Gives the result, or returns GOFISH_ERROR_NOT_OVER.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_result(
    game: *const ApiGame,
    result: *mut ApiResult,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (game, out) = unsafe { (input!(game)?.record.game(), output!(result)?) };
        let not_over =
            || fail(Status::GofishErrorNotOver, "the game is not over yet, so it has no result");
        out.write(ApiResult {
            reason: match game.end_reason().ok_or_else(not_over)? {
                EndReason::AllBooks => ApiEndReason::GofishEndAllBooks,
                EndReason::LeaderUncatchable => ApiEndReason::GofishEndLeaderUncatchable,
                EndReason::PoolEmpty => ApiEndReason::GofishEndPoolEmpty,
                EndReason::EmptyHand => ApiEndReason::GofishEndEmptyHand,
                EndReason::Stalemate => ApiEndReason::GofishEndStalemate,
            },
            winner_count: game.winners().count() as c_int,
            won: by_seat(|seat| game.winners().any(|winner| winner == seat).into()),
            book_counts: by_seat(|seat| game.view(seat).book_count(seat) as c_int),
        });
        Ok(())
    })
}
