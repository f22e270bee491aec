//! What one seat can infer about the hidden cards.
//!
//! `facts` is what is certain. Each `opponent` has `secrets`, their unseen cards, which every event makes
//! fit some ranks better than others under each `theory` of their play. `odds` puts the cards together into
//! hands, and `forecast` corrects the result.

mod facts;
mod forecast;
pub(super) mod odds;
mod opponent;
mod secrets;
mod theory;

use facts::Facts;
use forecast::forecast;
use opponent::Opponent;
pub use theory::Style;
pub(super) use theory::THEORIES;

use crate::{Ask, Counts, Event, Rank, RecordedGame, Rules, Seat, simd::*};

/// A number for each rank. The three lanes past the ace count no cards.
pub(super) type Ranks<S> = f32x16<S>;

#[inline(always)]
pub(super) fn ranks_from<S: Simd>(simd: S, counts: &Counts) -> Ranks<S> {
    let (low, high) = u8x16::load_array_ref(simd, counts).widen();
    let (low, high) = low.combine(high).widen();
    low.combine(high).cast_signed().to_float()
}

/// Picks out one rank's lane.
#[inline(always)]
fn lane_of<S: Simd>(simd: S, rank: Rank) -> mask32x16<S> {
    u32x16::from_fn(simd, |lane| lane as u32).simd_eq(rank.index() as u32)
}

/// For one seat, the chance that each opponent holds each rank.
///
/// It works from that seat's events alone. Besides what was shown, it weighs what the opponents chose
/// not to ask, and learns over the game how each of them plays.
///
/// ```
/// use gofish::{Ask, Belief, Deck, Rank, RecordedGame, Rules, Seat, seeded_rng};
///
/// let mut game = RecordedGame::deal(Rules::CLASSIC, Deck::stacked(&["KC".parse()?], &mut seeded_rng(1))?)?;
/// let chance = |game: &RecordedGame| Belief::of(game, Seat::SECOND).chance(Seat::FIRST, Rank::KING);
/// assert!(chance(&game) < 0.6);
/// game.ask(Ask { target: Seat::SECOND, rank: Rank::KING })?;
/// assert_eq!(chance(&game), 1.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Belief {
    pub(super) facts: Facts,
    /// By seat.
    opponents: [Opponent; Seat::MAX],
    /// Whether the latest event was a draw that this seat did not see.
    has_just_drawn: bool,
    pub(super) instructions: InstructionSet,
}

impl Belief {
    /// The belief of `seat` before the deal.
    pub fn new(rules: Rules, seat: Seat) -> Belief {
        Belief {
            facts: Facts::new(rules, seat),
            opponents: std::array::from_fn(|_| Opponent::new()),
            has_just_drawn: false,
            instructions: InstructionSet::new(),
        }
    }

    /// The belief of `seat` in a game as it stands.
    pub fn of(record: &RecordedGame, seat: Seat) -> Belief {
        let mut belief = Belief::new(*record.game().rules(), seat);
        record.events_seen_by(seat).for_each(|event| belief.observe(event));
        belief
    }

    /// Takes in the next event, as this seat saw it.
    pub fn observe(&mut self, event: Event) {
        if !matches!(event, Event::Turn { .. }) {
            dispatch!(self.instructions, simd => self.observe_with(simd, event));
        }
    }

    /// The chance, from 0 to 1, that `seat` holds a card of `rank`, once an ask's events are all in.
    /// It is exactly 0 or 1 only when that is certain.
    pub fn chance(&self, seat: Seat, rank: Rank) -> f32 {
        self.chances(seat)[rank.index()]
    }

    /// The [`chance`](Self::chance) of each rank from twos to aces, for the cost of one.
    pub fn chances(&self, seat: Seat) -> [f32; Rank::COUNT] {
        let mut chances = [0.0; Rank::COUNT];
        let by_rank = Rank::all().zip(&mut chances);
        if seat == self.facts.seat {
            by_rank
                .for_each(|(rank, chance)| *chance = self.facts.hand.ranks().contains(rank).into());
        } else if seat.index() < self.facts.rules.players.into() {
            for ((rank, chance), estimate) in by_rank.zip(forecast(self, seat)) {
                *chance = self.facts.certainty(seat, rank).map_or(estimate, f32::from);
            }
        }
        chances
    }

    /// What everyone knows of this seat's own hand.
    pub(crate) fn own_account(&self) -> &crate::Account {
        &self.facts.ledger.accounts[self.facts.seat.index()]
    }

    /// How an opponent seems to play, from their asks and answers so far.
    pub fn style(&self, seat: Seat) -> Style {
        Style::new(&self.facts.rules, self.trust(seat))
    }

    /// For an opponent's ask that has not been observed yet: under each theory, how much less likely it is if they hold each rank.
    pub(super) fn doubts(&self, seat: Seat, ask: Ask) -> [odds::ByRank; THEORIES] {
        dispatch!(self.instructions, simd => self.opponents[seat.index()].doubts(simd, &self.facts, seat, ask))
    }

    /// The chance that an opponent plays at random, by memory, and by the third theory for these rules.
    #[inline(always)]
    pub(super) fn trust(&self, seat: Seat) -> [f32; THEORIES] {
        self.opponents[seat.index()].trust
    }

    #[inline(always)]
    fn observe_with<S: Simd>(&mut self, simd: S, event: Event) {
        let own = self.facts.seat;
        let had_just_drawn = std::mem::take(&mut self.has_just_drawn);
        match event {
            Event::Dealt { seat, .. } | Event::Refilled { seat, .. } if seat != own => {
                self.opponents[seat.index()].draw(simd, None);
            }
            Event::Fished { seat, lucky: false, .. } if seat != own => {
                self.opponents[seat.index()].draw(simd, self.facts.not_drawn());
                self.has_just_drawn = true;
            }
            Event::Hit { seat, target, rank, .. } | Event::Missed { seat, target, rank } => {
                let taken = if let Event::Hit { cards, .. } = event { cards.len() } else { 0 };
                self.ask(simd, seat, target, rank, taken);
            }
            Event::Booked { seat, rank, cards } if seat != own => {
                // The card that made the book was the one just drawn.
                if had_just_drawn {
                    self.opponents[seat.index()].lose_newest();
                }
                self.reveal(simd, seat, rank, cards.len().saturating_sub(had_just_drawn.into()));
                // A pair from the deal may leave a third card behind.
                if self.facts.has_anyone_asked {
                    self.opponents[seat.index()].rule_out(simd, rank);
                }
            }
            _ => {}
        }
        self.facts.observe(event);
    }

    #[inline(always)]
    fn ask<S: Simd>(&mut self, simd: S, seat: Seat, target: Seat, rank: Rank, taken: usize) {
        if seat != self.facts.seat {
            self.opponents[seat.index()].choose(simd, &self.facts, seat, target, rank);
        }
        if target != self.facts.seat {
            let shown = self.facts.ledger.accounts[target.index()].shown[rank.index()];
            let could_hide = self.facts.could_hide(simd, target);
            self.opponents[target.index()].answer(could_hide, rank, taken > shown.into());
            self.reveal(simd, target, rank, taken);
            self.opponents[target.index()].rule_out(simd, rank);
        }
    }

    /// An opponent has put this many cards of `rank` on the table, those already shown included.
    #[inline(always)]
    fn reveal<S: Simd>(&mut self, simd: S, seat: Seat, rank: Rank, cards: usize) {
        let shown = self.facts.ledger.accounts[seat.index()].shown[rank.index()];
        for _ in usize::from(shown)..cards {
            self.opponents[seat.index()].reveal(self.facts.unplaced(simd), rank);
        }
    }
}
