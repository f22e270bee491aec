//! What one seat can infer about the hidden cards.

mod facts;
mod filter;
pub(super) mod ledger;

use facts::Facts;
use filter::{Filter, Lanes};

use crate::{Event, Rank, RecordedGame, Rules, Seat};

/// How near an estimate may come to 0 or 1.
const LEAST_DOUBT: f32 = 1e-4;

/// For one seat, the chance that each opponent holds each rank.
///
/// It works from that seat's events alone. Besides what was shown, it weighs what the opponents chose
/// not to ask, and learns over the game whether they remember earlier asks.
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
    /// For opponents who ask at random, and for those who take their sure hits.
    filters: [Filter; 2],
    /// The chance that the second filter is the right one.
    attentive: f32,
}

impl Belief {
    /// The belief of `seat` before the deal.
    pub fn new(rules: Rules, seat: Seat) -> Belief {
        let facts = Facts::new(rules, seat);
        Belief { facts, filters: [Filter::new(0.0), Filter::new(0.97)], attentive: 0.5 }
    }

    /// The belief of `seat` in a game as it stands.
    pub fn of(record: &RecordedGame, seat: Seat) -> Belief {
        let mut belief = Belief::new(*record.game().rules(), seat);
        record.events_seen_by(seat).for_each(|event| belief.observe(event));
        belief
    }

    /// Takes in the next event, as this seat saw it.
    pub fn observe(&mut self, event: Event) {
        let own = self.facts.seat;
        match event {
            Event::Dealt { seat, .. } | Event::Refilled { seat, .. } if seat != own => {
                self.draw(seat, None)
            }
            Event::Fished { seat, lucky: false, .. } if seat != own => {
                self.draw(seat, self.facts.not_drawn());
            }
            Event::Hit { seat, target, rank, .. } => self.ask(seat, target, rank, true),
            Event::Missed { seat, target, rank } => self.ask(seat, target, rank, false),
            // A pair from the deal may leave a third card behind.
            Event::Booked { seat, rank, .. } if self.facts.has_anyone_asked => {
                self.filters.iter_mut().for_each(|filter| filter.rule_out(seat, rank));
            }
            _ => {}
        }
        self.facts.observe(event);
        if matches!(event, Event::Turn { .. } | Event::Refilled { .. } | Event::Ended { .. }) {
            self.facts.count_unplaced();
            self.filters.iter_mut().for_each(|filter| filter.balance(&self.facts));
        }
    }

    /// The chance, from 0 to 1, that `seat` holds a card of `rank`, once an ask's events are all in.
    /// It is exactly 0 or 1 only when that is certain.
    pub fn chance(&self, seat: Seat, rank: Rank) -> f32 {
        if seat == self.facts.seat {
            return f32::from(self.facts.hand.ranks().contains(rank));
        }
        match self.facts.certainty(seat, rank) {
            Some(holds) => f32::from(holds),
            None => {
                let estimate = self.chances_by_theory(seat).map(|chances| chances[rank.index()]);
                self.blend(estimate).clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT)
            }
        }
    }

    /// An opponent's chances if they ask at random, and if they take their sure hits.
    pub(super) fn chances_by_theory(&self, seat: Seat) -> [Lanes; 2] {
        self.filters.each_ref().map(|filter| filter.chances(&self.facts, seat))
    }

    /// The chance that one unplaced card of `rank` is in `seat`'s hand, or in the pool for `None`.
    pub(super) fn place_chance(&self, seat: Option<Seat>, rank: Rank) -> f32 {
        self.blend(self.filters.each_ref().map(|filter| filter.place_chance(seat, rank)))
    }

    pub(super) fn attentive(&self) -> f32 {
        self.attentive
    }

    pub(super) fn blend(&self, [at_random, attentive]: [f32; 2]) -> f32 {
        at_random + (attentive - at_random) * self.attentive
    }

    fn draw(&mut self, seat: Seat, except: Option<Rank>) {
        self.filters.iter_mut().for_each(|filter| filter.draw(&self.facts, seat, except));
    }

    fn ask(&mut self, seat: Seat, target: Seat, rank: Rank, hit: bool) {
        let facts = &self.facts;
        let [at_random, attentive] = self.filters.each_mut().map(|filter| {
            let mut likelihood = 1.0;
            if target != facts.seat {
                let chance = filter.chances(facts, target)[rank.index()];
                likelihood *= if hit { chance } else { 1.0 - chance };
            }
            if seat != facts.seat {
                likelihood *= filter.choice(facts, seat, target, rank);
            }
            filter.rule_out(target, rank);
            likelihood + 1e-6
        });
        let weight = self.attentive * attentive;
        // Never quite sure: people change how they play.
        self.attentive =
            (weight / (weight + (1.0 - self.attentive) * at_random)).clamp(0.001, 0.999);
    }
}
