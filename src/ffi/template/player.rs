use std::{
    ffi::{c_char, c_int},
    ptr,
};

use super::{
    FAILURE, SUCCESS,
    card::{Face, TemplateCard, card_at, rank_from_char, rank_to_char},
    hand::{Hand, TemplateHand},
    stdio::Stdio,
};
use crate::{CRand, Rules, classic::prompt::ask_rank, ffi::guard::or_failure};

/// A player. All zeros, anywhere in memory, is a valid player with no cards. In
/// a valid player every node of card_list is live and came from malloc().
#[repr(C)]
pub struct TemplatePlayer {
    /// The hand, in the order that its cards arrived.
    pub card_list: *mut TemplateHand,
    /// The rank of each book, in the order made; unused slots are 0. Seven
    /// books leave no terminator, so this is not a string.
    pub book: [c_char; 7],
    /// The length of card_list. The library never trusts it, and corrects it
    /// whenever it changes the list.
    pub hand_size: usize,
}

impl TemplatePlayer {
    const EMPTY: TemplatePlayer =
        TemplatePlayer { card_list: ptr::null_mut(), book: [0; 7], hand_size: 0 };
}

align_as_c_does!(".bss.gofish_user");
align_as_c_does!(".bss.gofish_computer");

/// Player 1, the person.
#[unsafe(no_mangle)]
#[cfg_attr(target_os = "linux", unsafe(link_section = ".bss.gofish_user"))]
pub static mut user: TemplatePlayer = TemplatePlayer::EMPTY;

/// Player 2, the computer.
#[unsafe(no_mangle)]
#[cfg_attr(target_os = "linux", unsafe(link_section = ".bss.gofish_computer"))]
pub static mut computer: TemplatePlayer = TemplatePlayer::EMPTY;

/// Appends a copy of the card to the hand. It lays no book and does not check
/// for duplicates. Returns 0, or -1 on error.
///
/// # Safety
/// Each pointer is NULL or valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn add_card(
    target: *mut TemplatePlayer,
    new_card: *mut TemplateCard,
) -> c_int {
    or_failure(FAILURE, || {
        // SAFETY: the caller's promise.
        let (card, mut hand) = unsafe { (card_at(new_card)?, Hand::of(target)?) };
        hand.append(&[card]).map(|()| SUCCESS)
    })
}

/// Removes and frees the first node with the card's rank and suit. old_card may
/// point into that very node. Returns 0, or -1 if the card is not held.
///
/// # Safety
/// Each pointer is NULL or valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn remove_card(
    target: *mut TemplatePlayer,
    old_card: *mut TemplateCard,
) -> c_int {
    or_failure(FAILURE, || {
        // SAFETY: the caller's promise. The card is copied before any node is freed.
        let (card, mut hand) = unsafe { (card_at(old_card)?, Hand::of(target)?) };
        let is_it = |held: Face| held.card() == Some(card);
        hand.cards().find(|&held| is_it(held))?;
        hand.discard(1, is_it);
        Some(SUCCESS)
    })
}

/// Frees four nodes of one rank and records that rank in the first unused slot
/// of book. One call lays one book, the lowest first (aces are high). Returns
/// its rank, or 0 if there is none or all seven slots are used.
///
/// # Safety
/// target is NULL or a valid player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn check_add_book(target: *mut TemplatePlayer) -> c_char {
    or_failure(0, || {
        // SAFETY: the caller's promise.
        let mut hand = unsafe { Hand::of(target) }?;
        let size = Rules::CLASSIC.book.cards();
        let rank = hand.ranks().iter().find(|&rank| hand.count(rank) >= size)?;
        *hand.player.book.iter_mut().find(|slot| **slot == 0)? = rank_to_char(rank);
        hand.discard(size, |card| card.rank == Some(rank));
        Some(rank_to_char(rank))
    })
}

/// Returns 1 if the hand holds a card of the rank, else 0.
///
/// # Safety
/// target is NULL or a valid player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn search(target: *mut TemplatePlayer, rank: c_char) -> c_int {
    or_failure(0, || {
        // SAFETY: the caller's promise.
        let hand = unsafe { Hand::of(target) }?;
        Some(hand.ranks().contains(rank_from_char(rank)?).into())
    })
}

/// Moves every card of the rank, in order, from src to the end of dest's hand.
/// It lays no book. Returns how many moved, which may be 0; or -1 on error, as
/// when src and dest are the same player or share nodes.
///
/// # Safety
/// Each pointer is NULL or a valid player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn transfer_cards(
    src: *mut TemplatePlayer,
    dest: *mut TemplatePlayer,
    rank: c_char,
) -> c_int {
    or_failure(FAILURE, || {
        if src == dest {
            return None;
        }
        // SAFETY: the caller's promise, and they are different players.
        let (mut giver, mut taker) = unsafe { (Hand::of(src)?, Hand::of(dest)?) };
        Some(giver.give(rank_from_char(rank)?, &mut taker)? as c_int)
    })
}

/// Returns 1 if the player has seven books, else 0. It does not look at the hand.
///
/// # Safety
/// target is NULL or a valid player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn game_over(target: *mut TemplatePlayer) -> c_int {
    // SAFETY: the caller's promise.
    let player = unsafe { target.as_ref() };
    player.is_some_and(|player| !player.book.contains(&0)).into()
}

/// Frees the hand and clears the books. Returns 0, or -1 on error.
///
/// # Safety
/// target is NULL or a valid player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reset_player(target: *mut TemplatePlayer) -> c_int {
    or_failure(FAILURE, || {
        // SAFETY: the caller's promise.
        let mut hand = unsafe { Hand::of(target) }?;
        hand.discard(usize::MAX, |_| true);
        *hand.player = TemplatePlayer::EMPTY;
        Some(SUCCESS)
    })
}

/// Returns one of the distinct ranks in the hand, each equally likely, drawn
/// from rand(); or 0 if the hand is empty.
///
/// # Safety
/// target is NULL or a valid player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn computer_play(target: *mut TemplatePlayer) -> c_char {
    or_failure(0, || {
        // SAFETY: the caller's promise.
        let hand = unsafe { Hand::of(target) }?;
        hand.ranks().choose(&mut CRand).map(rank_to_char)
    })
}

/// Prints "Player 1's turn, enter a Rank: " and reads lines from stdin until
/// one names a rank in the hand, with an "Error - " line for each that does not.
/// When stdin is no terminal it prints each answer after its prompt.
///
/// Returns the rank. Returns 0 at the end of input, with the cursor still after
/// the prompt; when stdin or stdout fails; and, printing nothing, for an empty
/// hand.
///
/// # Safety
/// target is NULL or a valid player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn user_play(target: *mut TemplatePlayer) -> c_char {
    or_failure(0, || {
        // SAFETY: the caller's promise.
        let held = unsafe { Hand::of(target) }?.ranks();
        if held.is_empty() {
            return None;
        }
        ask_rank(&mut Stdio, held).ok()?.map(rank_to_char)
    })
}
