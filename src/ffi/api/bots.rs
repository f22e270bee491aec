use std::ffi::{c_char, c_int};

use super::{
    game::ApiAsk,
    handle::ApiGame,
    pointers::{call, hand_over, input, is_exactly, named, output},
    status::Status,
    view::{GOFISH_MAX_PLAYERS, GOFISH_RANKS, by_seat},
};
use crate::{Level, bots::Rolls, seeded_rng};

/// A name comes with every ask, so the exact ones are found before any is read with care.
/// Without that, `cargo bench` plays a third fewer games through the C API.
#[inline]
pub(super) unsafe fn level_named(name: *const c_char) -> Result<Level, Status> {
    for &level in Level::ALL {
        // SAFETY: the header's contract.
        if unsafe { is_exactly(name, level.name()) } {
            return Ok(level);
        }
    }
    // SAFETY: the header's contract.
    unsafe { named(name, Status::GofishErrorUnknownBot) }
}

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
        let (game, level, ask) = unsafe { (input(game)?, level_named(bot)?, output(ask)?) };
        let suggestion = match level {
            // It remembers nothing, so it need not take the lock.
            Level::Random => {
                game.rolls.get_or_init(|| Rolls::new(seed)).suggest(&game.record, seed)
            }
            _ => game.worked_out().advisers.suggest(level, &game.record, seed),
        };
        ask.write(suggestion.ok_or(Status::GofishErrorGameOver)?.into());
        Ok(())
    })
}

/// What one seat can infer about the hidden cards.
#[repr(C)]
pub struct ApiBelief {
    /// chance[seat][rank], from 0 to 1, that the seat holds a card of the rank.
    /// It is exactly 0 or 1 only when that is certain.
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
        let mut worked_out = game.worked_out();
        let belief = worked_out.advisers.belief(&game.record, game.seat(seat)?);
        out.write(ApiBelief { chance: by_seat(|seat| belief.chances(seat).map(f64::from)) });
        Ok(())
    })
}

/// Makes a whole game that this seat cannot tell from the real one, ready to be
/// played on: it gives the seat the same events, and every deal that does so is
/// about equally likely. It depends on the seat's events and the seed alone. Free
/// it with gofish_game_free().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_game_sample(
    game: *const ApiGame,
    seat: c_int,
    seed: u64,
    sample: *mut *mut ApiGame,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let game = unsafe { input(game) }?;
        let drawn = game.sampler(game.seat(seat)?).sample(&mut seeded_rng(seed));
        // SAFETY: the header's contract.
        unsafe { hand_over(sample, drawn.into()) }
    })
}
