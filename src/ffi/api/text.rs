use std::{
    ffi::{CStr, c_char, c_int},
    sync::LazyLock,
};

use super::{
    error::{Failure, index, null, out_of_range, quoted, rank_numbered},
    events::{ApiEvent, ApiEventKind},
    names::{Name, name_in, names},
    pointers::{array, call, fill, parsed},
    status::Status,
};
use crate::{Card, CardSet, EndReason, Event, Rank, Seat, text::is_control};

/// Room for the text of any event, with its final zero.
pub const GOFISH_MAX_TEXT: usize = 128;
/// The most bytes in a player's name, without its final zero.
pub const GOFISH_MAX_NAME: usize = 64;
/// Room for any event with names, or any set of cards, with the final zero.
pub const GOFISH_MAX_LINE: usize = 256;

/// Returns a card as a static string, such as "10H" or "QS"; or NULL if it is
/// not from 0 to 51.
#[unsafe(no_mangle)]
pub extern "C" fn gofish_card_text(card: c_int) -> *const c_char {
    static CARDS: LazyLock<[Name; Card::COUNT]> = LazyLock::new(|| names(CardSet::FULL.iter()));
    name_in(&CARDS, "card", card)
}

/// Returns a rank as a static string, from "2" to "10", "J", "Q", "K" and "A"; or
/// NULL if it is not from 0 to 12.
#[unsafe(no_mangle)]
pub extern "C" fn gofish_rank_text(rank: c_int) -> *const c_char {
    static RANKS: LazyLock<[Name; Rank::COUNT]> = LazyLock::new(|| names(Rank::all()));
    name_in(&RANKS, "rank", rank)
}

/// Reads a rank that a person typed: "q", "10", "T", "Kings", "5's", or a
/// card of that rank. Case and surrounding blanks do not matter, so a line from
/// fgets() will do. Anything else returns GOFISH_ERROR_UNKNOWN_RANK. The rank is
/// from 0 to 12, so "23456789TJQKA"[rank] is its letter.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_rank_parse(text: *const c_char, rank: *mut c_int) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (out, rank) = unsafe {
            (output!(rank)?, parsed::<Rank>("text", text, Status::GofishErrorUnknownRank)?)
        };
        out.write(rank.index() as c_int);
        Ok(())
    })
}

/// Reads a card that a person typed: a rank and then a suit, such as "10H", "th"
/// or "Q" with a suit's sign in UTF-8. Case and surrounding blanks do not matter.
/// Anything else returns GOFISH_ERROR_UNKNOWN_CARD. The card is from 0 to 51.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_card_parse(text: *const c_char, card: *mut c_int) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (out, card) = unsafe {
            (output!(card)?, parsed::<Card>("text", text, Status::GofishErrorUnknownCard)?)
        };
        out.write(card.index() as c_int);
        Ok(())
    })
}

/// Writes an event as an English sentence with a final zero, which count
/// includes. Seat 0 is "Player 1". It is for people: later releases may reword it.
/// An event with a field out of range returns GOFISH_ERROR_RANGE.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_event_text(
    event: *const ApiEvent,
    text: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        unsafe { write_text(&event_at(event)?.to_string(), text, capacity, count) }
    })
}

/// As gofish_event_text(), with names[seat] for each player. names has one entry
/// for each of the game's players. Each is UTF-8 of at most GOFISH_MAX_NAME bytes.
/// Blanks around a name are dropped, and so are control characters in it. A name
/// that is NULL or empty becomes "Player 1" and so on. The text is in the third
/// person, as in "Ada asks Ben", so "You" does not work as a name.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_event_text_with_names(
    event: *const ApiEvent,
    names: *const *const c_char,
    players: c_int,
    text: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| {
        if !(2..=Seat::MAX as c_int).contains(&players) {
            return Err(out_of_range("players", players, "from 2 to 6"));
        }
        // SAFETY: the header's contract.
        let (event, names) =
            unsafe { (event_at(event)?, array("names", names, players as usize)?) };
        // SAFETY: the header's contract.
        let name = |(place, &name)| unsafe { player_name(place, name) };
        let names: Vec<String> = names.iter().enumerate().map(name).collect::<Result<_, _>>()?;
        let sentence = event.text(|seat| match names.get(seat.index()) {
            Some(name) if !name.is_empty() => name.clone(),
            _ => seat.to_string(),
        });
        // SAFETY: the header's contract.
        unsafe { write_text(&sentence, text, capacity, count) }
    })
}

/// Writes a set of cards in order, such as "2C 2D 10H", with a final zero, which
/// count includes. The empty set is "".
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_cards_text(
    cards: u64,
    text: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| {
        let names = Vec::from_iter(card_set("cards", cards)?.iter().map(|card| card.to_string()));
        // SAFETY: the header's contract.
        unsafe { write_text(&names.join(" "), text, capacity, count) }
    })
}

unsafe fn write_text(
    words: &str,
    text: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> Result<(), Failure> {
    debug_assert!(words.len() < GOFISH_MAX_LINE);
    let bytes = words.bytes().chain([0]).map(|byte| byte as c_char);
    // SAFETY: the header's contract.
    unsafe { fill("text", text, capacity, count, bytes) }
}

unsafe fn player_name(place: usize, name: *const c_char) -> Result<String, Failure> {
    if name.is_null() {
        return Ok(String::new());
    }
    // SAFETY: the header's contract.
    let bytes = unsafe { CStr::from_ptr(name) }.to_bytes().trim_ascii();
    match str::from_utf8(bytes) {
        Ok(name) if name.len() <= GOFISH_MAX_NAME => Ok(name.replace(is_control, "")),
        _ => Err(out_of_range(
            &format!("names[{place}]"),
            quoted(bytes),
            format_args!("UTF-8 of at most {GOFISH_MAX_NAME} bytes"),
        )),
    }
}

fn card_set(name: &str, bits: u64) -> Result<CardSet, Failure> {
    if bits >> Card::COUNT != 0 {
        return Err(out_of_range(
            name,
            format_args!("{bits:#x}"),
            "a set of cards, with no bit above 51",
        ));
    }
    Ok(CardSet::FULL.iter().filter(|card| bits >> card.index() & 1 == 1).collect())
}

unsafe fn event_at(event: *const ApiEvent) -> Result<Event, Failure> {
    // SAFETY: the header's contract, and the two structs have one layout.
    unsafe { event.cast::<CallersEvent>().as_ref() }.ok_or_else(|| null("event"))?.checked()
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
    fn checked(&self) -> Result<Event, Failure> {
        use ApiEventKind::*;
        let seat_in = |name, number| {
            Ok::<_, Failure>(
                Seat::from_index(index(name, number, Seat::MAX)?).expect("it is in range"),
            )
        };
        let seat = || seat_in("event->seat", self.seat);
        let target = || seat_in("event->target", self.target);
        let rank = || rank_numbered("event->rank", self.rank);
        let cards = card_set("event->cards", self.cards)?;
        if cards.ranks().len() > 1 {
            return Err(out_of_range(
                "event->cards",
                format_args!("{:#x}", self.cards),
                "cards of one rank",
            ));
        }
        let (card, again) = (cards.iter().next(), self.again != 0);
        Ok(match ApiEventKind::ALL[index("event->kind", self.kind, ApiEventKind::ALL.len())?] {
            GofishEventDealt => Event::Dealt { seat: seat()?, card },
            GofishEventTurn => Event::Turn { seat: seat()?, again },
            GofishEventRefilled => Event::Refilled { seat: seat()?, card },
            GofishEventHit => Event::Hit { seat: seat()?, target: target()?, rank: rank()?, cards },
            GofishEventMissed => Event::Missed { seat: seat()?, target: target()?, rank: rank()? },
            GofishEventFished => Event::Fished { seat: seat()?, card, lucky: again },
            GofishEventBooked => Event::Booked { seat: seat()?, rank: rank()?, cards },
            // C's event does not say why, and neither does the sentence.
            GofishEventEnded => Event::Ended { reason: EndReason::AllBooks },
        })
    }
}
