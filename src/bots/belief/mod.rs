//! What one seat can infer about the hidden cards.

mod filter;
pub(super) mod ledger;

use std::array::from_fn;

use filter::{Filter, Lanes};
use ledger::Ledger;

use crate::{CardSet, Event, Rank, RecordedGame, Rules, Seat};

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

/// What the seat knows for certain.
#[derive(Clone, Debug)]
pub(super) struct Facts {
    rules: Rules,
    seat: Seat,
    hand: CardSet,
    pub(super) ledger: Ledger,
    /// Cards of each rank that could be in the pool or among an opponent's secrets.
    pub(super) unplaced: Lanes,
}

impl Facts {
    fn opponents(&self) -> impl Iterator<Item = Seat> + use<> {
        let own = self.seat;
        self.rules.seats().filter(move |&seat| seat != own)
    }

    fn count_unplaced(&mut self) {
        let mut placed = self.ledger.booked;
        for seat in self.opponents() {
            placed =
                from_fn(|r| placed[r].saturating_add(self.ledger.accounts[seat.index()].shown[r]));
        }
        for rank in Rank::all() {
            let not_mine = 4 - self.hand.of_rank(rank).len() as u8;
            self.unplaced[rank.index()] = not_mine.saturating_sub(placed[rank.index()]).into();
        }
    }

    fn observe(&mut self, event: Event) {
        self.ledger.observe(event);
        match event {
            Event::Dealt { seat, card }
            | Event::Refilled { seat, card }
            | Event::Fished { seat, card, .. }
                if seat == self.seat =>
            {
                self.hand |= card.into_iter().collect::<CardSet>();
            }
            Event::Hit { seat, cards, .. } if seat == self.seat => self.hand |= cards,
            Event::Hit { cards, .. } | Event::Booked { cards, .. } => self.hand -= cards,
            _ => {}
        }
    }
}

impl Belief {
    /// The belief of `seat` before the deal.
    pub fn new(rules: Rules, seat: Seat) -> Belief {
        let facts = Facts {
            rules,
            seat,
            hand: CardSet::EMPTY,
            ledger: Ledger::default(),
            unplaced: [0.0; 16],
        };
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
                let would_show = self.facts.rules.again_after_lucky_draw;
                self.draw(seat, self.facts.ledger.fishing_for.filter(|_| would_show));
            }
            Event::Hit { seat, target, rank, .. } => self.ask(seat, target, rank, true),
            Event::Missed { seat, target, rank } => self.ask(seat, target, rank, false),
            // A pair from the deal may leave a third card behind.
            Event::Booked { seat, rank, .. } if self.has_asked(seat) => {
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
    pub fn chance(&self, seat: Seat, rank: Rank) -> f32 {
        if seat == self.facts.seat {
            return f32::from(self.facts.hand.ranks().contains(rank));
        }
        self.blend(self.chances_by_theory(seat).map(|chances| chances[rank.index()]))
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

    fn has_asked(&self, seat: Seat) -> bool {
        self.facts.ledger.accounts[seat.index()].asks_since_named != [0; 16]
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
