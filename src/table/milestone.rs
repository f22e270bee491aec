use serde::{Deserialize, Serialize};

use crate::{BookSize, Event, Rules, Seat};

const RUN_OF_HITS: u32 = 3;
const COMEBACK_DEFICIT: usize = 3;

/// Something worth points besides books and winning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Milestone {
    /// The game's first book.
    FirstBook,
    /// Every third hit in a row.
    RunOfHits,
    /// Drawing the rank asked for, where the rules show it.
    LuckyDraw,
    /// Taking the lead after being three books behind.
    Comeback,
    /// Winning while nobody else has a book.
    Shutout,
}

impl Milestone {
    /// Every milestone.
    pub const ALL: &[Milestone] = &[
        Milestone::FirstBook,
        Milestone::RunOfHits,
        Milestone::LuckyDraw,
        Milestone::Comeback,
        Milestone::Shutout,
    ];

    /// What it is called under these rules.
    pub const fn name(self, rules: Rules) -> &'static str {
        match self {
            Milestone::FirstBook => match rules.book {
                BookSize::Four => "First book",
                BookSize::Pair => "First pair",
            },
            Milestone::RunOfHits => "Three hits in a row",
            Milestone::LuckyDraw => "Lucky draw",
            Milestone::Comeback => "Comeback",
            Milestone::Shutout => "Shutout",
        }
    }

    /// What it is worth.
    pub const fn points(self) -> u32 {
        match self {
            Milestone::FirstBook => 10,
            Milestone::RunOfHits => 15,
            Milestone::LuckyDraw => 5,
            Milestone::Comeback => 30,
            Milestone::Shutout => 50,
        }
    }
}

/// A milestone that somebody reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Feat {
    /// The number of the scene in which they did.
    pub scene: usize,
    /// Who.
    pub seat: Seat,
    /// What.
    pub milestone: Milestone,
}

/// Finds the feats in a game's events.
#[derive(Clone, Debug)]
pub(super) struct Milestones {
    pub(super) feats: Vec<Feat>,
    rules: Rules,
    books: [usize; Seat::MAX],
    hits_in_a_row: [u32; Seat::MAX],
    has_trailed: [bool; Seat::MAX],
}

impl Milestones {
    pub(super) fn new(rules: Rules) -> Milestones {
        Milestones {
            feats: Vec::new(),
            rules,
            books: [0; Seat::MAX],
            hits_in_a_row: [0; Seat::MAX],
            has_trailed: [false; Seat::MAX],
        }
    }

    pub(super) fn observe(&mut self, event: Event, scene: usize) {
        let feat = |seat, milestone| Feat { scene, seat, milestone };
        match event {
            Event::Hit { seat, .. } => {
                self.hits_in_a_row[seat.index()] += 1;
                if self.hits_in_a_row[seat.index()].is_multiple_of(RUN_OF_HITS) {
                    self.feats.push(feat(seat, Milestone::RunOfHits));
                }
            }
            Event::Missed { seat, .. } => self.hits_in_a_row[seat.index()] = 0,
            Event::Fished { seat, lucky: true, .. } => {
                self.feats.push(feat(seat, Milestone::LuckyDraw));
            }
            Event::Booked { seat, .. } => {
                if self.books == [0; Seat::MAX] {
                    self.feats.push(feat(seat, Milestone::FirstBook));
                }
                self.books[seat.index()] += 1;
                let leads = self.books[seat.index()] > self.best_rival(seat);
                if leads && std::mem::take(&mut self.has_trailed[seat.index()]) {
                    self.feats.push(feat(seat, Milestone::Comeback));
                }
                for other in self.rules.seats() {
                    self.has_trailed[other.index()] |=
                        self.best_rival(other) >= self.books[other.index()] + COMEBACK_DEFICIT;
                }
            }
            Event::Ended { .. } => {
                for seat in self.rules.seats() {
                    if self.books[seat.index()] > 0 && self.best_rival(seat) == 0 {
                        self.feats.push(feat(seat, Milestone::Shutout));
                    }
                }
            }
            Event::Dealt { .. }
            | Event::Turn { .. }
            | Event::Refilled { .. }
            | Event::Fished { lucky: false, .. } => {}
        }
    }

    fn best_rival(&self, seat: Seat) -> usize {
        let rivals = self.rules.seats().filter(|&other| other != seat);
        rivals.map(|other| self.books[other.index()]).max().unwrap_or(0)
    }
}
