use std::{
    ffi::{c_char, c_int},
    sync::LazyLock,
};

use super::{
    error::{Failure, game_over},
    game::ApiAsk,
    handle::ApiGame,
    names::{Name, name_in, names},
    pointers::{call, is_exactly, new_handle, parsed},
    status::Status,
    view::{GOFISH_MAX_PLAYERS, GOFISH_RANKS, by_seat},
};
use crate::{Level, bots::Rolls, seeded_rng};

/// A name comes with every ask, so the exact ones are found before any is read with care.
/// Without that, `cargo bench` plays a third fewer games through the C API.
#[inline]
pub(super) unsafe fn level_named(name: *const c_char) -> Result<Level, Failure> {
    for &level in Level::ALL {
        // SAFETY: the header's contract.
        if unsafe { is_exactly(name, level.name()) } {
            return Ok(level);
        }
    }
    // SAFETY: the header's contract.
    unsafe { parsed("bot", name, Status::GofishErrorUnknownBot) }
}

/// Returns a built-in bot's name as a static string, or NULL past the last. Count
/// up from 0 to list them all, weakest first.
#[unsafe(no_mangle)]
pub extern "C" fn gofish_bot_name(index: c_int) -> *const c_char {
    static NAMES: LazyLock<[Name; Level::ALL.len()]> = LazyLock::new(|| names(Level::ALL.iter()));
    name_in(&NAMES, "index", index)
}

/// Gives the ask that a built-in bot would make in the mover's place, from what
/// the mover has seen; it does not make it. The bots, weakest first, are "random",
/// "forgetful", "memory" and "expert". The seed fixes the bot's random choices. It
/// can be any number, and you can pass the same one for a whole game.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_bot_ask(
    game: *const ApiGame,
    bot: *const c_char,
    seed: u64,
    ask: *mut ApiAsk,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (game, level, ask) = unsafe { (input!(game)?, level_named(bot)?, output!(ask)?) };
        let suggestion = match level {
            // It remembers nothing, so it need not take the lock.
            Level::Random => {
                game.rolls.get_or_init(|| Rolls::new(seed)).suggest(&game.record, seed)
            }
            _ => game.worked_out().advisers.suggest(level, &game.record, seed),
        };
        ask.write(suggestion.ok_or_else(game_over)?.into());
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

/// Estimates, from what this seat has seen, the chance that each player holds each
/// rank. The bot "expert" uses the same estimates.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_belief(
    game: *const ApiGame,
    seat: c_int,
    belief: *mut ApiBelief,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (game, out) = unsafe { (input!(game)?, output!(belief)?) };
        let mut worked_out = game.worked_out();
        let belief = worked_out.advisers.belief(&game.record, game.seat("seat", seat)?);
        out.write(ApiBelief { chance: by_seat(|seat| belief.chances(seat).map(f64::from)) });
        Ok(())
    })
}

/// Makes a whole game that this seat cannot tell from the real one, ready to be
/// played on: it gives the seat the same events, and every deal that does so is
/// about equally likely. It depends on the seat's events and the seed alone. Free
/// it with gofish_game_free().
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_sample(
    game: *const ApiGame,
    seat: c_int,
    seed: u64,
    sample: *mut *mut ApiGame,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (game, out) = unsafe { (input!(game)?, output!(sample)?) };
        let drawn = game.sampler(game.seat("seat", seat)?).sample(&mut seeded_rng(seed));
        out.write(new_handle(drawn.into()));
        Ok(())
    })
}

/// As gofish_game_sample(), but a deal is likelier the better it explains the asks
/// that the opponents chose, as gofish_game_belief() judges them.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_sample_by_belief(
    game: *const ApiGame,
    seat: c_int,
    seed: u64,
    sample: *mut *mut ApiGame,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (game, out) = unsafe { (input!(game)?, output!(sample)?) };
        let drawn = game.sampler(game.seat("seat", seat)?).sample_by_belief(&mut seeded_rng(seed));
        out.write(new_handle(drawn.into()));
        Ok(())
    })
}
