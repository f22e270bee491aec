//! Where the unplaced cards are likely to be, under one theory of how the opponents choose.
//!
//! The unplaced cards of a rank are treated as independent, each with the same chance of lying in a
//! given hand or the pool. After each turn those chances are scaled until every hand is expected to
//! hold as many unplaced cards as it really does.

use std::array::from_fn;

use super::{Facts, ledger::Counts};
use crate::{Rank, Seat};

/// A number for each rank, padded to a width that vectorises.
pub(super) type Lanes = [f32; 16];

const POOL: usize = Seat::MAX;
/// Below this a chance is not lowered by soft evidence, so that only the impossible reaches zero.
const FAINT: f32 = 1e-5;
const BALANCING_ROUNDS: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Filter {
    /// For each seat and then the pool: the chance that one unplaced card of each rank is there.
    places: [Lanes; Seat::MAX + 1],
    /// How often an opponent who could make a sure hit is taken to make one on purpose.
    attention: f32,
}

fn sum(lanes: Lanes) -> f32 {
    let quarter: [f32; 4] = from_fn(|i| (lanes[i] + lanes[i + 4]) + (lanes[i + 8] + lanes[i + 12]));
    (quarter[0] + quarter[2]) + (quarter[1] + quarter[3])
}

impl Filter {
    pub(super) fn new(attention: f32) -> Filter {
        Filter { places: from_fn(|place| [f32::from(place == POOL); 16]), attention }
    }

    /// The chance that one unplaced card of `rank` is in `seat`'s hand, or in the pool for `None`.
    pub(super) fn place_chance(&self, seat: Option<Seat>, rank: Rank) -> f32 {
        self.places[seat.map_or(POOL, Seat::index)][rank.index()]
    }

    /// The chance that an opponent holds each rank.
    pub(super) fn chances(&self, facts: &Facts, seat: Seat) -> Lanes {
        let account = &facts.ledger.accounts[seat.index()];
        let room = f32::from(account.secrets().min(facts.rules.book.cards() as u8 - 1));
        let place = &self.places[seat.index()];
        from_fn(|rank| {
            // As many tries as there can be such cards, which share the expected number.
            let unplaced = facts.unplaced[rank];
            let tries = if unplaced < room { unplaced } else { room };
            let fail = (1.0 - unplaced * place[rank] / tries.max(1.0)).max(0.0);
            let one_try = |nth: f32| if tries >= nth { fail } else { 1.0 };
            if account.shown[rank] > 0 {
                1.0
            } else {
                1.0 - one_try(1.0) * one_try(2.0) * one_try(3.0)
            }
        })
    }

    /// An opponent took an unseen card that is not of the rank `except`.
    pub(super) fn draw(&mut self, facts: &Facts, seat: Seat, except: Option<Rank>) {
        let mut candidates = self.places[POOL];
        let mut cards = f32::from(facts.ledger.pool);
        if let Some(rank) = except {
            cards -= std::mem::take(&mut candidates[rank.index()]) * facts.unplaced[rank.index()];
        }
        // While the pool lasts, any card that could be in it still can.
        let share = (1.0 / cards.max(1.0)).min(1.0 - FAINT);
        self.places[seat.index()] =
            from_fn(|rank| self.places[seat.index()][rank] + candidates[rank] * share);
        self.places[POOL] = from_fn(|rank| self.places[POOL][rank] - candidates[rank] * share);
    }

    /// An opponent chose an ask. Gives how likely that choice was.
    pub(super) fn choice(&mut self, facts: &Facts, seat: Seat, target: Seat, rank: Rank) -> f32 {
        let chances = self.chances(facts, seat);
        let (asked, accounts) = (rank.index(), &facts.ledger.accounts);
        let shown = &accounts[seat.index()].shown;
        let others = facts.rules.seats().filter(|&other| other != seat);
        let sure: Counts = others
            .fold([0; 16], |sure, other| from_fn(|r| sure[r] | accounts[other.index()].shown[r]));
        let rivals: Lanes = from_fn(|r| if r == asked { 0.0 } else { chances[r] });
        let sure_rivals: Lanes = from_fn(|r| if sure[r] > 0 { rivals[r] } else { 0.0 });
        let choices = 1.0 + sum(rivals);
        let at_random = 1.0 / (choices * f32::from(facts.rules.players.max(2) - 1));

        let place = &mut self.places[seat.index()];
        let likelihood = if accounts[target.index()].shown[asked] > 0 {
            self.attention / (1.0 + sum(sure_rivals)) + (1.0 - self.attention) * at_random
        } else {
            let passed_over = |r: usize| sure[r] > 0 && r != asked && place[r] > FAINT;
            *place =
                from_fn(|r| place[r] * if passed_over(r) { 1.0 - self.attention } else { 1.0 });
            let had_none: f32 = sure_rivals.iter().map(|chance| 1.0 - chance).product();
            at_random * (1.0 - self.attention * (1.0 - had_none))
        };
        // A hand of few ranks names each more often, so its secrets lean towards the ranks it has shown.
        let lean = 1.0 + 1.0 / choices;
        let before = place[asked];
        *place = from_fn(|r| place[r] * if shown[r] > 0 { lean } else { 1.0 });
        let unplaced = facts.unplaced[asked];
        if shown[asked] == 0 && unplaced > 1.0 && chances[asked] > FAINT {
            // One card of the rank is now placed; these are the odds on the others.
            let further = (unplaced * before / chances[asked] - 1.0) / (unplaced - 1.0);
            let further = further.max(before * 0.1).min(before);
            place[asked] = lean * further * (1.0 - before).max(FAINT) / (1.0 - further).max(FAINT);
        }
        chances[asked] * likelihood
    }

    /// An opponent holds no unplaced card of `rank`.
    pub(super) fn rule_out(&mut self, seat: Seat, rank: Rank) {
        self.places[seat.index()][rank.index()] = 0.0;
    }

    /// Scales the chances to fit the size of each hand.
    pub(super) fn balance(&mut self, facts: &Facts) {
        let almost_book = facts.rules.book.cards() as u8 - 1;
        for seat in facts.opponents() {
            let (account, place) =
                (&facts.ledger.accounts[seat.index()], &mut self.places[seat.index()]);
            let has_secrets = account.secrets() > 0;
            *place =
                from_fn(
                    |r| if has_secrets && account.shown[r] < almost_book { place[r] } else { 0.0 },
                );
        }
        if facts.ledger.pool == 0 {
            self.places[POOL] = [0.0; 16];
        }
        self.normalise(facts);
        for _ in 0..BALANCING_ROUNDS {
            for seat in facts.opponents() {
                let place = &mut self.places[seat.index()];
                let expected: Lanes = from_fn(|r| facts.unplaced[r] * place[r]);
                let variance = sum(from_fn(|r| expected[r] * (1.0 - place[r])));
                // One Newton step on the logarithm of the scale.
                let secrets = f32::from(facts.ledger.accounts[seat.index()].secrets());
                let step = ((secrets - sum(expected)) / (variance + 0.01)).clamp(-4.0, 4.0);
                let scale = if step > 0.0 { 1.0 + step } else { 1.0 / (1.0 - step) };
                *place = place
                    .map(|chance| chance * if chance > FAINT { scale } else { scale.max(1.0) });
                self.normalise(facts);
            }
        }
    }

    /// Makes each card's chances add up to one.
    fn normalise(&mut self, facts: &Facts) {
        let total = (facts.opponents()).fold(self.places[POOL], |total, seat| {
            from_fn(|r| total[r] + self.places[seat.index()][r])
        });
        let inverse = total.map(|total| 1.0 / (total + 1e-20));
        for place in facts.opponents().map(Seat::index).chain([POOL]) {
            self.places[place] = from_fn(|r| self.places[place][r] * inverse[r]);
        }
    }
}
