use std::ffi::c_int;

use super::{
    error::{Failure, fail, game_over, out_of_range, rank_numbered},
    handle::ApiGame,
    pointers::{array, call, fill, new_handle, release},
    rules::ApiRules,
    status::Status,
};
use crate::{Ask, AskError, Card, Deck, DuplicateCard, RecordedGame, Seat, seeded_rng};

/// Room for the bytes of any saved game. Most take about 130.
pub const GOFISH_MAX_SAVE: usize = 11000;
// cbindgen copies only literals.
const _: () = assert!(GOFISH_MAX_SAVE >= RecordedGame::MOST_BYTES);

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

fn stacked(top: &[u8], seed: u64) -> Result<Deck, Failure> {
    let card = |(place, &card): (usize, &u8)| {
        Card::from_index(card.into())
            .ok_or_else(|| out_of_range(&format!("cards[{place}]"), card, "from 0 to 51"))
    };
    let top: Vec<Card> = top.iter().enumerate().map(card).collect::<Result<_, _>>()?;
    Deck::stacked(&top, &mut seeded_rng(seed)).map_err(|DuplicateCard { card, position }| {
        let sentence = format_args!(
            "cards[{position}] is {} ({card}), but that card is already in the list",
            card.index()
        );
        fail(Status::GofishErrorDuplicateCard, sentence)
    })
}

impl ApiGame {
    /// The seat that the argument `name` gives, if it is in play.
    #[inline]
    pub(super) fn seat(&self, name: &str, number: c_int) -> Result<Seat, Failure> {
        let rules = self.record.game().rules();
        let seat = usize::try_from(number).ok().and_then(|index| rules.seats().nth(index));
        seat.ok_or_else(|| {
            let (players, last) = (rules.players, rules.players - 1);
            out_of_range(
                name,
                number,
                format_args!("from 0 to {last} in a game of {players} players"),
            )
        })
    }
}

#[cold]
fn refusal(Ask { target, rank }: Ask, error: AskError) -> Failure {
    let target = target.index();
    match error {
        AskError::GameOver => game_over(),
        AskError::NoSuchSeat => out_of_range("target", target, "a seat that is in play"),
        AskError::RankNotHeld => fail(
            Status::GofishErrorRankNotHeld,
            format_args!(
                "the mover holds no {} (rank {}), and may ask only for a rank that it holds",
                rank.plural(),
                rank.index()
            ),
        ),
        AskError::OwnSeat => fail(
            Status::GofishErrorOwnSeat,
            format_args!("target is {target}, but that is the mover's own seat"),
        ),
        AskError::TargetHasNoCards => fail(
            Status::GofishErrorTargetHasNoCards,
            format_args!("target is {target}, but that seat has no cards"),
        ),
    }
}

/// Shuffles and deals; seat 0 moves first. A seed gives the same deal on every platform. Free the
/// game with gofish_game_free().
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_new(
    rules: *const ApiRules,
    seed: u64,
    game: *mut *mut ApiGame,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (ApiRules(rules), out) = unsafe { (input!(rules)?, output!(game)?) };
        let deck = Deck::shuffled(&mut seeded_rng(seed));
        out.write(new_handle(RecordedGame::deal(*rules, deck)?.into()));
        Ok(())
    })
}

/// As gofish_game_new(), but the deck starts with up to 52 given cards and only
/// the rest are shuffled. Seat 0 is dealt its whole hand first, then seat 1.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_new_stacked(
    rules: *const ApiRules,
    seed: u64,
    cards: *const u8,
    count: usize,
    game: *mut *mut ApiGame,
) -> Status {
    call(|| {
        if count > Card::COUNT {
            return Err(out_of_range("count", count, "at most 52"));
        }
        // SAFETY: the header's contract.
        let (ApiRules(rules), top, out) =
            unsafe { (input!(rules)?, array("cards", cards, count)?, output!(game)?) };
        out.write(new_handle(RecordedGame::deal(*rules, stacked(top, seed)?)?.into()));
        Ok(())
    })
}

/// Makes an independent copy. Free it with gofish_game_free().
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_clone(
    game: *const ApiGame,
    copy: *mut *mut ApiGame,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (game, out) = unsafe { (input!(game)?, output!(copy)?) };
        out.write(new_handle(game.clone()));
        Ok(())
    })
}

/// Frees the game. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_game_free(game: *mut ApiGame) {
    // SAFETY: the header's contract.
    unsafe { release(game) }
}

/// Makes a copy of the game's rules. Free it with gofish_rules_free().
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_rules(
    game: *const ApiGame,
    rules: *mut *mut ApiRules,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (game, out) = unsafe { (input!(game)?, output!(rules)?) };
        out.write(new_handle(ApiRules(*game.record.game().rules())));
        Ok(())
    })
}

/// Gives the seat whose turn it is, or returns GOFISH_ERROR_GAME_OVER. The mover
/// always has a legal ask.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_turn(game: *const ApiGame, seat: *mut c_int) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (record, seat) = unsafe { (&input!(game)?.record, output!(seat)?) };
        seat.write(record.game().turn().ok_or_else(game_over)?.index() as c_int);
        Ok(())
    })
}

/// Lists the mover's legal asks, by target and then by rank: at most
/// GOFISH_MAX_ASKS, and none once the game is over.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_legal_asks(
    game: *const ApiGame,
    asks: *mut ApiAsk,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let game = unsafe { input!(game) }?.record.game();
        let legal = game.view(game.turn().unwrap_or(Seat::FIRST)).legal_asks();
        // SAFETY: the header's contract.
        unsafe { fill("asks", asks, capacity, count, legal.map(ApiAsk::from)) }
    })
}

/// Plays the mover's ask and all that follows from it, up to the next ask. An
/// illegal one returns GOFISH_ERROR_RANK_NOT_HELD, GOFISH_ERROR_OWN_SEAT,
/// GOFISH_ERROR_TARGET_HAS_NO_CARDS, GOFISH_ERROR_RANGE or GOFISH_ERROR_GAME_OVER.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_ask(game: *mut ApiGame, target: c_int, rank: c_int) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let game = unsafe { exclusive!(game) }?;
        let ask = Ask { target: game.seat("target", target)?, rank: rank_numbered("rank", rank)? };
        game.record.ask_inline(ask).map_err(|error| refusal(ask, error))
    })
}

/// Writes the rules, the deck and every ask as bytes that every later release
/// reads on any platform. They hold the hidden cards too, but no player's name,
/// bot or bot's seed. GOFISH_MAX_SAVE bytes are always enough.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_save(
    game: *const ApiGame,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> Status {
    // SAFETY: the header's contract.
    call(|| unsafe {
        fill("bytes", bytes, capacity, count, input!(game)?.record.to_bytes().iter().copied())
    })
}

/// Makes the game that gofish_game_save() wrote, with all its events. Any other
/// bytes return GOFISH_ERROR_NOT_A_GAME, GOFISH_ERROR_NEWER_FORMAT,
/// GOFISH_ERROR_TRUNCATED or GOFISH_ERROR_DAMAGED. Free the game with
/// gofish_game_free().
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_load(
    bytes: *const u8,
    count: usize,
    game: *mut *mut ApiGame,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (bytes, out) = unsafe { (array("bytes", bytes, count)?, output!(game)?) };
        out.write(new_handle(RecordedGame::from_bytes(bytes)?.into()));
        Ok(())
    })
}
