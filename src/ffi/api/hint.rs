use std::ffi::{c_char, c_int};

use super::{
    error::game_over, game::ApiAsk, handle::ApiGame, pointers::call, status::Status,
    text::GOFISH_MAX_TEXT, view::GOFISH_MAX_ASKS,
};
use crate::Hint;

/// Advice for the mover. Entries past count are 0.
#[repr(C)]
pub struct ApiHint {
    /// What "expert" would ask.
    pub ask: ApiAsk,
    /// The chance that it hits. It is 0 or 100 only when that is certain.
    pub percent: c_int,
    /// Why, in one English sentence with no name in it. Later releases may reword it.
    pub reason: [c_char; GOFISH_MAX_TEXT],
    pub count: usize,
    /// Every legal ask, in the order of gofish_game_legal_asks().
    pub asks: [ApiAsk; GOFISH_MAX_ASKS],
    /// The chance that each hits.
    pub percents: [c_int; GOFISH_MAX_ASKS],
}

impl From<Hint> for ApiHint {
    fn from(hint: Hint) -> ApiHint {
        let mut out = ApiHint {
            ask: hint.ask.into(),
            percent: hint.percent(hint.ask).unwrap_or(0).into(),
            reason: [0; GOFISH_MAX_TEXT],
            count: hint.odds.len(),
            asks: [const { ApiAsk { target: 0, rank: 0 } }; GOFISH_MAX_ASKS],
            percents: [0; GOFISH_MAX_ASKS],
        };
        for (place, byte) in out.reason[..GOFISH_MAX_TEXT - 1].iter_mut().zip(hint.reason.bytes()) {
            *place = byte as c_char;
        }
        for (index, odds) in hint.odds.iter().enumerate() {
            (out.asks[index], out.percents[index]) = (odds.ask.into(), odds.percent.into());
        }
        out
    }
}

/// Gives the mover a hint, from what the mover has seen. Its ask is the one that
/// gofish_game_bot_ask() gives for "expert" with this seed.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_hint(
    game: *const ApiGame,
    seed: u64,
    hint: *mut ApiHint,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (game, out) = unsafe { (input!(game)?, output!(hint)?) };
        out.write(
            game.worked_out().advisers.hint(&game.record, seed).ok_or_else(game_over)?.into(),
        );
        Ok(())
    })
}
