use std::ffi::c_char;

use super::{
    bots::level_named,
    error::{Failure, fail, game_over, out_of_range},
    game::ApiAsk,
    handle::ApiGame,
    pointers::call,
    status::Status,
    view::GOFISH_MAX_ASKS,
};
use crate::sim::{AskShare, MOST_PLAYOUTS, PlayoutError, playouts_by, sampled_playouts_by};

/// The most playouts of each ask in one call.
pub const GOFISH_MAX_PLAYOUTS: u32 = 1000000;
// cbindgen copies only literals.
const _: () = assert!(GOFISH_MAX_PLAYOUTS == MOST_PLAYOUTS);

/// How each of the mover's legal asks fared. Entries past count are 0.
#[repr(C)]
pub struct ApiShares {
    pub count: usize,
    /// In the order of gofish_game_legal_asks().
    pub asks: [ApiAsk; GOFISH_MAX_ASKS],
    /// The mover's share of the wins after each, from 0 to 1. A tie splits its win.
    pub shares: [f64; GOFISH_MAX_ASKS],
}

impl From<Vec<AskShare>> for ApiShares {
    fn from(found: Vec<AskShare>) -> ApiShares {
        let mut asks = [const { ApiAsk { target: 0, rank: 0 } }; GOFISH_MAX_ASKS];
        let mut shares = [0.0; GOFISH_MAX_ASKS];
        for (index, found) in found.iter().enumerate() {
            (asks[index], shares[index]) = (found.ask.into(), found.share);
        }
        ApiShares { count: found.len(), asks, shares }
    }
}

/// `count` is what the caller's number of playouts is called.
fn refusal(error: PlayoutError, count: &str) -> Failure {
    match error {
        PlayoutError::GameOver => game_over(),
        PlayoutError::Count(games) => {
            out_of_range(count, games, format_args!("from 1 to {MOST_PLAYOUTS}"))
        }
        PlayoutError::Level(level) => out_of_range(
            "bot",
            format_args!("\"{level}\""),
            "\"random\" or \"memory\": the others are too slow for playouts",
        ),
        // C always samples for the mover.
        PlayoutError::NotMyTurn => fail(Status::GofishErrorInternal, error),
    }
}

/// Tries each of the mover's legal asks in `games` copies of the game, and plays
/// each copy to its end with random asks. `games` is from 1 to GOFISH_MAX_PLAYOUTS.
/// Every card stays where it is, so this looks at the hidden ones.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_playouts(
    game: *const ApiGame,
    games: u32,
    seed: u64,
    shares: *mut ApiShares,
) -> Status {
    // SAFETY: the header's contract.
    unsafe { gofish_game_playouts_by(game, c"random".as_ptr(), games, seed, shares) }
}

/// As gofish_game_playouts(), with every seat playing as "random" or as "memory",
/// which asks for a rank that another seat is known to hold. The other bots are too
/// slow for this, and return GOFISH_ERROR_RANGE.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_playouts_by(
    game: *const ApiGame,
    bot: *const c_char,
    games: u32,
    seed: u64,
    shares: *mut ApiShares,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (game, level, out) = unsafe { (input!(game)?, level_named(bot)?, output!(shares)?) };
        out.write(
            playouts_by(level, &game.record, games, seed)
                .map_err(|error| refusal(error, "games"))?
                .into(),
        );
        Ok(())
    })
}

/// As gofish_game_playouts(), but it uses only what the mover has seen. It draws
/// `samples` samples, and plays each ask out `games_each` times in each of them,
/// shuffling the pool every time. samples * games_each is from 1 to GOFISH_MAX_PLAYOUTS.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_sampled_playouts(
    game: *const ApiGame,
    samples: u32,
    games_each: u32,
    seed: u64,
    shares: *mut ApiShares,
) -> Status {
    // SAFETY: the header's contract.
    unsafe {
        gofish_game_sampled_playouts_by(game, c"random".as_ptr(), samples, games_each, seed, shares)
    }
}

/// As gofish_game_sampled_playouts(), with a bot as in gofish_game_playouts_by().
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_sampled_playouts_by(
    game: *const ApiGame,
    bot: *const c_char,
    samples: u32,
    games_each: u32,
    seed: u64,
    shares: *mut ApiShares,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (game, level, out) = unsafe { (input!(game)?, level_named(bot)?, output!(shares)?) };
        let mover = game.record.game().turn().ok_or_else(game_over)?;
        out.write(
            sampled_playouts_by(level, &game.sampler(mover), samples, games_each, seed)
                .map_err(|error| refusal(error, "samples * games_each"))?
                .into(),
        );
        Ok(())
    })
}
