use std::ffi::c_char;

use super::{
    game::{ApiAsk, ApiGame},
    pointers::{call, input, named, output},
    status::Status,
};
use crate::Level;

/// Gives the ask that a built-in bot would make in the mover's place, from what
/// the mover has seen; it does not make it. The bot is "random". One seed serves
/// a whole game, and gives the same ask in the same position.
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
