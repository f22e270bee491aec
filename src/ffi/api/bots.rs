use std::ffi::{c_char, c_int};

use super::{
    game::{ApiAsk, ApiGame},
    pointers::{call, input, named, output},
    status::Status,
    view::{GOFISH_MAX_PLAYERS, GOFISH_RANKS, by_rank, by_seat},
};
use crate::{Belief, Level};

/// Gives the ask that a built-in bot would make in the mover's place, from what
/// the mover has seen; it does not make it. The bots, weakest first, are "random",
/// "forgetful", "memory" and "expert". One seed serves a whole game, and gives the
/// same ask in the same position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_game_bot_ask(
    game: *const ApiGame,
    bot: *const c_char,
    seed: u64,
    ask: *mut ApiAsk,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (game, level, ask) = unsafe {
            (input(game)?, named::<Level>(bot, Status::GofishErrorUnknownBot)?, output(ask)?)
        };
        ask.write(level.suggest(&game.0, seed).ok_or(Status::GofishErrorGameOver)?.into());
        Ok(())
    })
}

/// What one seat can infer about the hidden cards.
#[repr(C)]
pub struct ApiBelief {
    /// chance[seat][rank], from 0 to 1, that the seat holds a card of the rank.
    /// Rows for seats that are not in play are 0.
    pub chance: [[f64; GOFISH_RANKS]; GOFISH_MAX_PLAYERS],
}

/// Gives the belief on which "expert" would act in this seat.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_game_belief(
    game: *const ApiGame,
    seat: c_int,
    belief: *mut ApiBelief,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (game, out) = unsafe { (input(game)?, output(belief)?) };
        let belief = Belief::of(&game.0, game.seat(seat)?);
        out.write(ApiBelief {
            chance: by_seat(|seat| by_rank(|rank| belief.chance(seat, rank).into())),
        });
        Ok(())
    })
}
