//! A seat's knowledge and its asks as numbers. `python/README.md` gives the layout.

use gofish::{Ask, Card, CardSet, Ledger, Rank, Rules, Seat, View};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arguments::value_error;

/// The hand, the cards laid down, the pool and whose turn it is.
const COMMON: usize = 2 * Rank::COUNT + 2;
/// The cards shown, the draws since each void, the hand's size and the books.
const FOR_EACH_SEAT: usize = 2 * Rank::COUNT + 2;
/// More unseen draws than this say little more.
const MOST_DRAWS: u8 = 8;

pub fn size(rules: &Rules) -> usize {
    COMMON + FOR_EACH_SEAT * usize::from(rules.players)
}

pub fn action_count(rules: &Rules) -> usize {
    Rank::COUNT * usize::from(rules.players - 1)
}

/// The viewer's seat, and then each to the left of it.
fn clockwise(view: View<'_>) -> impl Iterator<Item = Seat> {
    std::iter::successors(Some(view.seat()), move |&seat| Some(view.rules().left_of(seat)))
        .take(view.rules().players.into())
}

#[inline(always)]
fn write_by_rank(out: &mut [f32], counts: &[u8; 16], most: u8) {
    // All sixteen counts are scaled, which vectorises where thirteen would not.
    let scaled =
        counts.map(|count| count.min(most)).map(|count| f32::from(count) / f32::from(most));
    out[..Rank::COUNT].copy_from_slice(&scaled[..Rank::COUNT]);
}

/// A byte of a set of cards is two ranks. For each byte, this has the share of each rank's cards that it holds.
/// Looking them up makes self-play a tenth faster than counting bits does.
static SHARES: [[f32; 2]; 256] = {
    let (mut shares, mut byte) = ([[0.0; 2]; 256], 0_usize);
    while byte < 256 {
        shares[byte] =
            [(byte & 15).count_ones() as f32 / 4.0, (byte >> 4).count_ones() as f32 / 4.0];
        byte += 1;
    }
    shares
};

/// Writes one number too many, for the rank above aces.
#[inline(always)]
fn write_the_hand(out: &mut [f32], hand: CardSet) {
    for (out, byte) in out[..Rank::COUNT + 1].chunks_exact_mut(2).zip(hand.bits().to_le_bytes()) {
        out.copy_from_slice(&SHARES[usize::from(byte)]);
    }
}

#[inline(always)]
pub fn write(view: View<'_>, ledger: &Ledger, out: &mut [f32]) {
    let (common, seats) = out.split_at_mut(COMMON);
    write_the_hand(common, view.hand());
    write_by_rank(&mut common[Rank::COUNT..], &ledger.booked, 4);
    common[2 * Rank::COUNT] = view.pool_size() as f32 / Card::COUNT as f32;
    common[2 * Rank::COUNT + 1] = view.is_my_turn().into();
    for (out, seat) in seats.chunks_exact_mut(FOR_EACH_SEAT).zip(clockwise(view)) {
        let account = &ledger.accounts[seat.index()];
        write_by_rank(out, &account.shown, 4);
        write_by_rank(&mut out[Rank::COUNT..], &account.draws_since_void, MOST_DRAWS);
        out[2 * Rank::COUNT] = f32::from(account.cards) / Card::COUNT as f32;
        out[2 * Rank::COUNT + 1] =
            view.book_count(seat) as f32 / view.rules().book.books_in_deck() as f32;
    }
}

/// `out` starts as zeros.
#[inline(always)]
pub fn write_mask(view: View<'_>, out: &mut [i8]) {
    let bytes = view.hand().bits().to_le_bytes();
    let held = bytes.map(|byte| [i8::from(byte & 0x0F != 0), i8::from(byte & 0xF0 != 0)]);
    for (out, target) in out.chunks_exact_mut(Rank::COUNT).zip(clockwise(view).skip(1)) {
        if view.is_my_turn() && view.targets().any(|seat| seat == target) {
            out.copy_from_slice(&held.as_flattened()[..Rank::COUNT]);
        }
    }
}

/// `None` if the action is out of range. It need not be legal.
pub fn ask_of(view: View<'_>, action: i64) -> Option<Ask> {
    let action = usize::try_from(action).ok()?;
    let places_left = 1 + action / Rank::COUNT;
    let players = usize::from(view.rules().players);
    if places_left >= players {
        return None;
    }
    let place = view.seat().index() + places_left;
    let target = Seat::from_index(if place < players { place } else { place - players })?;
    Some(Ask { target, rank: Rank::from_index(action % Rank::COUNT)? })
}

pub fn out_of_range(rules: &Rules, action: i64) -> PyErr {
    let last = action_count(rules) - 1;
    value_error(format!("an action is from 0 to {last}, not {action}"))
}

/// It sums to 0 over the seats: 1 for a sole winner, and 0 for a win that all share.
pub fn reward(rules: &Rules, share_of_the_win: f32) -> f32 {
    let players = f32::from(rules.players);
    (share_of_the_win * players - 1.0) / (players - 1.0)
}

pub fn share_of_the_win(game: &gofish::Game, seat: Seat) -> f32 {
    let has_won = game.winners().any(|winner| winner == seat);
    if has_won { 1.0 / game.winners().count() as f32 } else { 0.0 }
}

pub fn array<'py>(py: Python<'py>, view: View<'_>, ledger: &Ledger) -> Bound<'py, PyArray1<f32>> {
    let mut numbers = vec![0.0; size(view.rules())];
    write(view, ledger, &mut numbers);
    PyArray1::from_slice(py, &numbers)
}

pub fn mask_array<'py>(py: Python<'py>, view: View<'_>) -> Bound<'py, PyArray1<i8>> {
    let mut mask = vec![0; action_count(view.rules())];
    write_mask(view, &mut mask);
    PyArray1::from_slice(py, &mask)
}
