use std::ffi::c_int;

use super::{
    error::{Failure, out_of_range},
    handle::ApiGame,
    pointers::{call, fill},
    status::Status,
};
use crate::{Card, CardSet, Event, Rank, Seat, TableEvent};

/// What happened, and the fields of gofish_event that say more. Skip a kind
/// that you do not know.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum ApiEventKind {
    /// `seat` was dealt one card.
    GofishEventDealt = 0,
    /// It is the turn of `seat`. `again` is 1 if their last ask earned them this turn.
    GofishEventTurn = 1,
    /// `seat` began a turn with no cards and drew one.
    GofishEventRefilled = 2,
    /// `seat` asked `target` for `rank`, and was handed `cards`.
    GofishEventHit = 3,
    /// `seat` asked `target` for `rank`, and was told "Go fish".
    GofishEventMissed = 4,
    /// `seat` drew one card after a miss. `again` is 1 if that card has the rank
    /// asked for and earns another turn. Everyone then sees the card.
    GofishEventFished = 5,
    /// `seat` laid down `cards` as a book of `rank`.
    GofishEventBooked = 6,
    /// The game is over.
    GofishEventEnded = 7,
}

impl ApiEventKind {
    /// In the order of their numbers.
    pub(super) const ALL: [ApiEventKind; 8] = {
        use ApiEventKind::*;
        [
            GofishEventDealt,
            GofishEventTurn,
            GofishEventRefilled,
            GofishEventHit,
            GofishEventMissed,
            GofishEventFished,
            GofishEventBooked,
            GofishEventEnded,
        ]
    };
}

/// Something that happened, as one seat saw it.
#[repr(C)]
pub struct ApiEvent {
    pub kind: ApiEventKind,
    /// Who acted, or -1.
    pub seat: c_int,
    /// Who was asked, or -1.
    pub target: c_int,
    /// The rank asked for, booked or drawn; -1 if there is none or it is hidden.
    pub rank: c_int,
    /// How many cards moved, seen or not.
    pub count: c_int,
    /// 0 or 1.
    pub again: c_int,
    /// The cards that moved, as a set; 0 if they are hidden.
    pub cards: u64,
}

impl ApiEvent {
    fn new(kind: ApiEventKind, seat: Option<Seat>) -> ApiEvent {
        let seat = seat.map_or(-1, |seat| seat.index() as c_int);
        ApiEvent { kind, seat, target: -1, rank: -1, count: 0, again: 0, cards: 0 }
    }

    fn shown(kind: ApiEventKind, seat: Seat, rank: Rank, cards: CardSet) -> ApiEvent {
        let (rank, count) = (rank.index() as c_int, cards.len() as c_int);
        ApiEvent { rank, count, cards: cards.bits(), ..ApiEvent::new(kind, Some(seat)) }
    }

    fn drawn(kind: ApiEventKind, seat: Seat, card: Option<Card>) -> ApiEvent {
        match card {
            Some(card) => ApiEvent::shown(kind, seat, card.rank(), card.into()),
            None => ApiEvent { count: 1, ..ApiEvent::new(kind, Some(seat)) },
        }
    }
}

impl From<Event> for ApiEvent {
    fn from(event: Event) -> ApiEvent {
        use ApiEventKind::*;
        let asked = |kind, seat, target: Seat, rank, cards| ApiEvent {
            target: target.index() as c_int,
            ..ApiEvent::shown(kind, seat, rank, cards)
        };
        match event {
            Event::Dealt { seat, card } => ApiEvent::drawn(GofishEventDealt, seat, card),
            Event::Turn { seat, again } => {
                ApiEvent { again: again.into(), ..ApiEvent::new(GofishEventTurn, Some(seat)) }
            }
            Event::Refilled { seat, card } => ApiEvent::drawn(GofishEventRefilled, seat, card),
            Event::Hit { seat, target, rank, cards } => {
                asked(GofishEventHit, seat, target, rank, cards)
            }
            Event::Missed { seat, target, rank } => {
                asked(GofishEventMissed, seat, target, rank, CardSet::EMPTY)
            }
            Event::Fished { seat, card, lucky } => {
                ApiEvent { again: lucky.into(), ..ApiEvent::drawn(GofishEventFished, seat, card) }
            }
            Event::Booked { seat, rank, cards } => {
                ApiEvent::shown(GofishEventBooked, seat, rank, cards)
            }
            Event::Ended { .. } => ApiEvent::new(GofishEventEnded, None),
        }
    }
}

impl ApiGame {
    fn events_after(&self, skip: usize) -> Result<&[TableEvent], Failure> {
        let all = self.record.events();
        all.get(skip..).ok_or_else(|| {
            out_of_range(
                "skip",
                skip,
                format_args!("at most {}, the number of events so far", all.len()),
            )
        })
    }
}

/// Lists the events as one seat saw them, leaving out the first skip. Pass 0 for
/// the whole game, or the number read so far for what is new. A skip past the
/// end returns GOFISH_ERROR_RANGE.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_events(
    game: *const ApiGame,
    seat: c_int,
    skip: usize,
    events: *mut ApiEvent,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let game = unsafe { input!(game) }?;
        let seat = game.seat("seat", seat)?;
        let new = game.events_after(skip)?;
        // SAFETY: the header's contract.
        unsafe {
            fill(
                "events",
                events,
                capacity,
                count,
                new.iter().map(|event| event.seen_by(seat).into()),
            )
        }
    })
}

/// As gofish_game_events(), but as an onlooker saw them, who sees nobody's hand.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_game_onlooker_events(
    game: *const ApiGame,
    skip: usize,
    events: *mut ApiEvent,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let new = unsafe { input!(game) }?.events_after(skip)?;
        // SAFETY: the header's contract.
        unsafe {
            fill(
                "events",
                events,
                capacity,
                count,
                new.iter().map(|event| event.seen_by_all().into()),
            )
        }
    })
}
