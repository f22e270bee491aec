use std::{
    ffi::{c_char, c_int},
    ptr,
    sync::LazyLock,
};

use super::{
    events::{ApiEvent, ApiEventKind},
    pointers::{call, fill, input, named, output},
    status::{Status, in_range},
};
use crate::{Card, CardSet, EndReason, Event, Rank, Seat, ffi::guard::or_failure};

/// Room for the text of any event, with its final zero.
pub const GOFISH_MAX_TEXT: usize = 128;

/// Room for "10H" and its zero.
type Name = [u8; 4];

static CARDS: LazyLock<[Name; Card::COUNT]> = LazyLock::new(|| names(CardSet::FULL.iter()));
static RANKS: LazyLock<[Name; Rank::COUNT]> = LazyLock::new(|| names(Rank::all()));

fn names<const COUNT: usize>(things: impl Iterator<Item: ToString>) -> [Name; COUNT] {
    let mut names = [Name::default(); COUNT];
    for (name, text) in names.iter_mut().zip(things.map(|thing| thing.to_string())) {
        name[..text.len()].copy_from_slice(text.as_bytes());
    }
    names
}

fn name_in(names: &'static [Name], index: c_int) -> Option<*const c_char> {
    Some(names.get(usize::try_from(index).ok()?)?.as_ptr().cast())
}

/// Returns a card as a static string, such as "10H" or "QS"; or NULL if it is
/// not from 0 to 51.
#[unsafe(no_mangle)]
pub extern "C" fn gofish_card_text(card: c_int) -> *const c_char {
    or_failure(ptr::null(), || name_in(&*CARDS, card))
}

/// Returns a rank as a static string, from "2" to "10", "J", "Q", "K" and "A"; or
/// NULL if it is not from 0 to 12.
#[unsafe(no_mangle)]
pub extern "C" fn gofish_rank_text(rank: c_int) -> *const c_char {
    or_failure(ptr::null(), || name_in(&*RANKS, rank))
}

/// Reads a rank as the classic game does: "q", "10", "T", "Kings", "5's", or a
/// card of that rank. Case and surrounding blanks do not matter, so a line from
/// fgets() will do. Anything else returns GOFISH_ERROR_UNKNOWN_RANK. The rank is
/// from 0 to 12; the template's functions take the letter at that place in
/// "23456789TJQKA".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_rank_parse(text: *const c_char, rank: *mut c_int) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (out, rank) =
            unsafe { (output(rank)?, named::<Rank>(text, Status::GofishErrorUnknownRank)?) };
        out.write(rank.index() as c_int);
        Ok(())
    })
}

/// Reads a card as a deck file does: a rank and then a suit, such as "10H", "th"
/// or "Q" with a suit's sign in UTF-8. Case and surrounding blanks do not matter.
/// Anything else returns GOFISH_ERROR_UNKNOWN_CARD. The card is from 0 to 51.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_card_parse(text: *const c_char, card: *mut c_int) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (out, card) =
            unsafe { (output(card)?, named::<Card>(text, Status::GofishErrorUnknownCard)?) };
        out.write(card.index() as c_int);
        Ok(())
    })
}

/// Writes an event as an English sentence with a final zero, which count
/// includes. Seat 0 is "Player 1". It is for people: later releases may reword it.
/// An event with a field out of range returns GOFISH_ERROR_RANGE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_event_text(
    event: *const ApiEvent,
    text: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| {
        // SAFETY: the header's contract, and the two structs have one layout.
        let event = unsafe { input(event.cast::<CallersEvent>()) }?.checked()?;
        let sentence = format!("{event}\0");
        debug_assert!(sentence.len() <= GOFISH_MAX_TEXT);
        // SAFETY: the header's contract.
        unsafe { fill(text, capacity, count, sentence.bytes().map(|byte| byte as c_char)) }
    })
}

/// An [`ApiEvent`] from C, whose kind may be any number.
#[repr(C)]
struct CallersEvent {
    kind: c_int,
    seat: c_int,
    target: c_int,
    rank: c_int,
    count: c_int,
    again: c_int,
    cards: u64,
}

const _: () = assert!(size_of::<CallersEvent>() == size_of::<ApiEvent>());

impl CallersEvent {
    fn checked(&self) -> Result<Event, Status> {
        use ApiEventKind::*;
        let seat = in_range(self.seat, Seat::from_index);
        let target = in_range(self.target, Seat::from_index);
        let rank = in_range(self.rank, Rank::from_index);
        let cards: CardSet =
            CardSet::FULL.iter().filter(|card| self.cards >> card.index() & 1 == 1).collect();
        if cards.bits() != self.cards || cards.ranks().len() > 1 {
            return Err(Status::GofishErrorRange);
        }
        let (card, again) = (cards.iter().next(), self.again != 0);
        Ok(match in_range(self.kind, |number| ApiEventKind::ALL.get(number).copied())? {
            GofishEventDealt => Event::Dealt { seat: seat?, card },
            GofishEventTurn => Event::Turn { seat: seat?, again },
            GofishEventRefilled => Event::Refilled { seat: seat?, card },
            GofishEventHit => Event::Hit { seat: seat?, target: target?, rank: rank?, cards },
            GofishEventMissed => Event::Missed { seat: seat?, target: target?, rank: rank? },
            GofishEventFished => Event::Fished { seat: seat?, card, lucky: again },
            GofishEventBooked => Event::Booked { seat: seat?, rank: rank?, cards },
            // C's event does not say why, and neither does the sentence.
            GofishEventEnded => Event::Ended { reason: EndReason::AllBooks },
        })
    }
}
