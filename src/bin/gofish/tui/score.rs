//! The scoring policy. A score is worked out from the game's events, so it is never stored half-made.

use gofish::{BookSize, Event, Level, Seat};

use super::party::{Outcome, Party};

pub const HINT_COST: u32 = 10;
const RUN_OF_HITS: u32 = 3;
const COMEBACK_DEFICIT: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Milestone {
    FirstBook,
    RunOfHits,
    LuckyDraw,
    Comeback,
    Shutout,
}

impl Milestone {
    pub const ALL: [Milestone; 5] = [
        Milestone::FirstBook,
        Milestone::RunOfHits,
        Milestone::LuckyDraw,
        Milestone::Comeback,
        Milestone::Shutout,
    ];

    pub fn name(self) -> &'static str {
        ["First book", "Three hits in a row", "Lucky draw", "Comeback", "Shutout"][self as usize]
    }

    pub fn points(self) -> u32 {
        [10, 15, 5, 30, 50][self as usize]
    }
}

/// A milestone, and the number of the event that reached it.
pub struct Feat {
    pub event: usize,
    pub seat: Seat,
    pub milestone: Milestone,
}

pub fn feats(party: &Party) -> Vec<Feat> {
    let mut feats = Vec::new();
    let (mut books, mut hits, mut trailed) = ([0; Seat::MAX], [0; Seat::MAX], [false; Seat::MAX]);
    let best_rival = |books: &[usize], seat: Seat| {
        party
            .seats()
            .filter(|&other| other != seat)
            .map(|other| books[other.index()])
            .max()
            .unwrap_or(0)
    };
    for (event, happened) in party.record.events().iter().enumerate() {
        let mut reach = |seat, milestone| feats.push(Feat { event, seat, milestone });
        match happened.seen_by_all() {
            Event::Hit { seat, .. } => {
                hits[seat.index()] += 1;
                if hits[seat.index()] % RUN_OF_HITS == 0 {
                    reach(seat, Milestone::RunOfHits);
                }
            }
            Event::Missed { seat, .. } => hits[seat.index()] = 0,
            Event::Fished { seat, lucky: true, .. } => reach(seat, Milestone::LuckyDraw),
            Event::Booked { seat, .. } => {
                if books == [0; Seat::MAX] {
                    reach(seat, Milestone::FirstBook);
                }
                books[seat.index()] += 1;
                if books[seat.index()] > best_rival(&books, seat)
                    && std::mem::take(&mut trailed[seat.index()])
                {
                    reach(seat, Milestone::Comeback);
                }
                for other in party.seats() {
                    trailed[other.index()] |=
                        best_rival(&books, other) >= books[other.index()] + COMEBACK_DEFICIT;
                }
            }
            Event::Ended { .. } => {
                let shut_out =
                    |&seat: &Seat| books[seat.index()] > 0 && best_rival(&books, seat) == 0;
                party.seats().filter(shut_out).for_each(|seat| reach(seat, Milestone::Shutout));
            }
            _ => {}
        }
    }
    feats
}

/// What an opponent makes a score worth, in percent.
fn worth(opponent: Option<Level>) -> u32 {
    match opponent {
        None | Some(Level::Random) => 100,
        Some(Level::Forgetful) => 125,
        Some(Level::Memory) => 150,
        Some(_) => 200,
    }
}

pub struct Score {
    /// How it was made: each part's description and points.
    pub parts: Vec<(String, i64)>,
    pub total: u32,
}

pub fn score(party: &Party, seat: Seat) -> Score {
    let mut parts = Vec::new();
    let mut add = |name: &str, count: usize, each: i64| {
        let name = if count > 1 { format!("{name} ×{count}") } else { name.to_owned() };
        let points = count as i64 * each;
        parts.extend((points != 0).then_some((name, points)));
        points
    };
    let mut earned = match party.record.game().rules().book {
        BookSize::Four => add("Book", party.books(seat), 10),
        BookSize::Pair => add("Pair", party.books(seat), 5),
    };
    let feats = feats(party);
    for milestone in Milestone::ALL {
        let count =
            feats.iter().filter(|feat| feat.seat == seat && feat.milestone == milestone).count();
        earned += add(milestone.name(), count, milestone.points().into());
    }
    earned += match party.outcome(seat) {
        Outcome::Win => add("Win", 1, 50),
        Outcome::Tie => add("Shared win", 1, 25),
        Outcome::Loss => 0,
    };
    let opponents = party.seats().filter(|&other| other != seat);
    let percent = opponents.map(|other| worth(party.player(other).bot)).sum::<u32>()
        / (party.players.len() as u32 - 1);
    earned +=
        add(&format!("Opponents +{}%", percent - 100), 1, earned * i64::from(percent - 100) / 100);
    let hints = party.hints.iter().filter(|&&(taker, _)| taker == seat.index()).count();
    earned += add("Hint", hints, -i64::from(HINT_COST));
    Score { parts, total: earned.max(0) as u32 }
}
