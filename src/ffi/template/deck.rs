use std::{ffi::c_int, ptr, sync::LazyLock};

use super::{
    FAILURE, SUCCESS,
    card::{TemplateCard, card_at},
    globals::programs_copy,
    hand::Hand,
    player::TemplatePlayer,
};
use crate::{CRand, Card, Deck, Rules, ffi::guard::or_failure};

/// The deck. Its cards run from list[top_card] to the end of the list, or to
/// the first entry that is no card, so a test can stack it by writing here. It
/// is empty when all zeros, and when top_card is not in 0..51.
#[repr(C)]
pub struct TemplateDeck {
    /// The cards, top first.
    pub list: [TemplateCard; 52],
    /// The index of the next card. It counts up from 0.
    pub top_card: c_int,
}

align_as_c_does!(".bss.gofish_deck");

/// The one deck. Empty until the first shuffle().
#[unsafe(no_mangle)]
#[cfg_attr(target_os = "linux", unsafe(link_section = ".bss.gofish_deck"))]
pub static mut deck_instance: TemplateDeck =
    TemplateDeck { list: [const { TemplateCard::BLANK }; 52], top_card: 0 };

/// A program may define `deck_instance` itself, and then that one is the deck.
fn deck() -> *mut TemplateDeck {
    static ADDRESS: LazyLock<usize> =
        LazyLock::new(|| programs_copy((&raw mut deck_instance).cast()).expose_provenance());
    ptr::with_exposed_provenance_mut(*ADDRESS)
}

/// The cards left, top first.
fn remaining() -> impl Iterator<Item = Card> {
    // SAFETY: the interface is documented as being for one thread at a time.
    let top_card = unsafe { (*deck()).top_card };
    let gone = usize::try_from(top_card).unwrap_or(Card::COUNT);
    // SAFETY: one thread at a time, and the entry lies in the list.
    (gone..Card::COUNT).map_while(|index| unsafe { card_at(&raw const (*deck()).list[index]) })
}

/// Puts all 52 cards back in deck_instance, in an order drawn from rand().
/// The library never calls srand(): seed it once yourself. Returns 0.
#[unsafe(no_mangle)]
pub extern "C" fn shuffle() -> c_int {
    or_failure(FAILURE, || {
        let list = Deck::shuffled(&mut CRand).cards().map(TemplateCard::from);
        // SAFETY: the interface is documented as being for one thread at a time.
        unsafe { *deck() = TemplateDeck { list, top_card: 0 } };
        Some(SUCCESS)
    })
}

/// Moves the top seven cards of the deck to the end of the player's hand. It
/// lays no book. Returns 0, or -1 if fewer than seven are left.
///
/// # Safety
/// target is NULL or a valid player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn deal_player_cards(target: *mut TemplatePlayer) -> c_int {
    const DEALT: usize = Rules::CLASSIC.hand_size as usize;
    or_failure(FAILURE, || {
        let mut left = remaining();
        let mut cards = [left.next()?; DEALT];
        for card in &mut cards[1..] {
            *card = left.next()?;
        }
        // SAFETY: the caller's promise, and one thread at a time.
        unsafe {
            Hand::of(target)?.append(&cards)?;
            (*deck()).top_card += DEALT as c_int;
        }
        Some(SUCCESS)
    })
}

/// Takes the top card off the deck. Returns a pointer into deck_instance.list,
/// which must not be freed and which the next shuffle() overwrites; or NULL if
/// the deck is empty.
#[unsafe(no_mangle)]
pub extern "C" fn next_card() -> *mut TemplateCard {
    or_failure(ptr::null_mut(), || {
        remaining().next()?;
        // SAFETY: one thread at a time, and a card remains, so `top_card` is in range.
        unsafe {
            let card = &raw mut (*deck()).list[(*deck()).top_card as usize];
            (*deck()).top_card += 1;
            Some(card)
        }
    })
}

/// Returns how many cards are left in the deck.
#[unsafe(no_mangle)]
pub extern "C" fn deck_size() -> usize {
    or_failure(0, || Some(remaining().count()))
}
