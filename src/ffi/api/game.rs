use std::ffi::c_int;

use super::{
    handle::ApiGame,
    pointers::{array, call, exclusive, fill, hand_over, input, output, release},
    rules::ApiRules,
    status::{Status, in_range},
};
use crate::{Ask, Card, Deck, Rank, RecordedGame, Rules, Seat, seeded_rng};

/// A move: the mover asks the player in seat target for a rank.
#[repr(C)]
pub struct ApiAsk {
    pub target: c_int,
    pub rank: c_int,
}

impl From<Ask> for ApiAsk {
    fn from(ask: Ask) -> ApiAsk {
        ApiAsk { target: ask.target.index() as c_int, rank: ask.rank.index() as c_int }
    }
}

impl ApiGame {
    fn stacked(rules: Rules, seed: u64, top: &[u8]) -> Result<ApiGame, Status> {
        let top: Option<Vec<Card>> =
            top.iter().map(|&card| Card::from_index(card.into())).collect();
        let deck = Deck::stacked(&top.ok_or(Status::GofishErrorRange)?, &mut seeded_rng(seed));
        Ok(RecordedGame::deal(rules, deck.map_err(|_| Status::GofishErrorDuplicateCard)?)?.into())
    }

    /// The seat with this number, if it is in play.
    pub(super) fn seat(&self, number: c_int) -> Result<Seat, Status> {
        in_range(number, |index| {
            Seat::from_index(index).filter(|_| index < self.record.game().rules().players.into())
        })
    }
}

/// Shuffles and deals. A seed gives the same deal on every platform. Free the
/// game with gofish_game_free().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_game_new(
    rules: *const ApiRules,
    seed: u64,
    game: *mut *mut ApiGame,
) -> Status {
    // SAFETY: the header's contract.
    call(|| unsafe {
        hand_over(
            game,
            RecordedGame::deal(input(rules)?.0, Deck::shuffled(&mut seeded_rng(seed)))?.into(),
        )
    })
}

/// As gofish_game_new(), but the deck starts with up to 52 given cards and only
/// the rest are shuffled. Seat 0 is dealt its whole hand first, then seat 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_game_new_stacked(
    rules: *const ApiRules,
    seed: u64,
    cards: *const u8,
    count: usize,
    game: *mut *mut ApiGame,
) -> Status {
    call(|| {
        if count > Card::COUNT {
            return Err(Status::GofishErrorRange);
        }
        // SAFETY: the header's contract.
        unsafe { hand_over(game, ApiGame::stacked(input(rules)?.0, seed, array(cards, count)?)?) }
    })
}

/// Makes an independent copy. Free it with gofish_game_free().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_game_clone(
    game: *const ApiGame,
    copy: *mut *mut ApiGame,
) -> Status {
    // SAFETY: the header's contract.
    call(|| unsafe { hand_over(copy, input(game)?.clone()) })
}

/// Frees the game. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_game_free(game: *mut ApiGame) {
    // SAFETY: the header's contract.
    unsafe { release(game) }
}

/// Makes a copy of the game's rules. Free it with gofish_rules_free().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_game_rules(
    game: *const ApiGame,
    rules: *mut *mut ApiRules,
) -> Status {
    // SAFETY: the header's contract.
    call(|| unsafe { hand_over(rules, ApiRules(*input(game)?.record.game().rules())) })
}

/// Gives the seat whose turn it is, or returns GOFISH_ERROR_GAME_OVER. The mover
/// always has a legal ask.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_game_turn(game: *const ApiGame, seat: *mut c_int) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (record, seat) = unsafe { (&input(game)?.record, output(seat)?) };
        seat.write(record.game().turn().ok_or(Status::GofishErrorGameOver)?.index() as c_int);
        Ok(())
    })
}

/// Lists the mover's legal asks, by target and then by rank: at most
/// GOFISH_MAX_ASKS, and none once the game is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_game_legal_asks(
    game: *const ApiGame,
    asks: *mut ApiAsk,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let game = unsafe { input(game) }?.record.game();
        let legal = game.view(game.turn().unwrap_or(Seat::FIRST)).legal_asks();
        // SAFETY: the header's contract.
        unsafe { fill(asks, capacity, count, legal.map(ApiAsk::from)) }
    })
}

/// Plays the mover's ask and all that follows from it, up to the next ask. An
/// illegal one returns GOFISH_ERROR_RANK_NOT_HELD, GOFISH_ERROR_OWN_SEAT,
/// GOFISH_ERROR_TARGET_HAS_NO_CARDS, GOFISH_ERROR_RANGE or GOFISH_ERROR_GAME_OVER.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_game_ask(game: *mut ApiGame, target: c_int, rank: c_int) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let game = unsafe { exclusive(game) }?;
        game.record.ask_inline(Ask {
            target: game.seat(target)?,
            rank: in_range(rank, Rank::from_index)?,
        })?;
        Ok(())
    })
}

/// Writes the rules, the deck and every ask as bytes that every later release
/// reads on any platform. They hold the hidden cards too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_game_save(
    game: *const ApiGame,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> Status {
    // SAFETY: the header's contract.
    call(|| unsafe { fill(bytes, capacity, count, input(game)?.record.to_bytes().iter().copied()) })
}

/// Makes the game that gofish_game_save() wrote, with all its events. Any other
/// bytes return GOFISH_ERROR_NOT_A_GAME, GOFISH_ERROR_NEWER_FORMAT,
/// GOFISH_ERROR_TRUNCATED or GOFISH_ERROR_DAMAGED. Free the game with
/// gofish_game_free().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_game_load(
    bytes: *const u8,
    count: usize,
    game: *mut *mut ApiGame,
) -> Status {
    // SAFETY: the header's contract.
    call(|| unsafe {
        hand_over(game, ApiGame::from(RecordedGame::from_bytes(array(bytes, count)?)?))
    })
}
