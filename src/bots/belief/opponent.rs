//! What is believed of one opponent: their unseen cards, and how they play.

use super::{
    Facts, Ranks,
    odds::ByRank,
    secrets::{TINY, UnseenCard, reveal},
    theory::{Options, THEORIES, Theory},
};
use crate::{Ask, Card, Rank, Seat, simd::*};

/// The chance, at each piece of evidence, that a player has taken up a theory afresh. It keeps the belief
/// from ever being sure, since people change how they play.
const CHANGE_OF_STYLE: f32 = 0.001;
/// A deal and a few draws, so that most games allocate once.
const USUAL_SECRETS: usize = 10;

#[derive(Clone, Debug)]
pub(super) struct Opponent {
    /// Oldest first, and each under every theory.
    secrets: Vec<[UnseenCard; THEORIES]>,
    /// The chance that each theory is the right one.
    pub(super) trust: [f32; THEORIES],
}

impl Opponent {
    pub(super) fn new() -> Opponent {
        Opponent { secrets: Vec::new(), trust: [1.0 / THEORIES as f32; THEORIES] }
    }

    #[inline(always)]
    pub(super) fn draw<S: Simd>(&mut self, simd: S, except: Option<Rank>) {
        if self.secrets.len() < Card::COUNT {
            if self.secrets.capacity() == 0 {
                self.secrets.reserve(USUAL_SECRETS);
            }
            self.secrets.push([UnseenCard::drawn(simd, except); THEORIES]);
        }
    }

    pub(super) fn lose_newest(&mut self) {
        self.secrets.pop();
    }

    /// One of their unseen cards has proved to be of `rank`.
    pub(super) fn reveal<S: Simd>(&mut self, unplaced: Ranks<S>, rank: Rank) {
        vectorised!(unplaced.simd, {
            reveal(&mut self.secrets, unplaced, rank);
            self.secrets.pop();
        })
    }

    #[inline(always)]
    pub(super) fn rule_out<S: Simd>(&mut self, simd: S, rank: Rank) {
        for secret in self.secrets.as_flattened_mut() {
            secret.rule_out(simd, rank);
        }
    }

    /// Under one theory, the chance that they have an unseen card of each rank.
    #[inline(always)]
    fn hidden<S: Simd>(&self, theory: usize, unplaced: Ranks<S>) -> Ranks<S> {
        let ones = Ranks::splat(unplaced.simd, 1.0);
        let mut lacks = ones;
        for secret in &self.secrets {
            lacks *= ones - secret[theory].chances(unplaced);
        }
        ones - lacks
    }

    /// What each theory would make of this ask: how much less likely it is if they hold each rank.
    #[inline(always)]
    pub(super) fn doubts<S: Simd>(
        &self,
        simd: S,
        facts: &Facts,
        seat: Seat,
        ask: Ask,
    ) -> [ByRank; THEORIES] {
        let unplaced = facts.could_hide(simd, seat);
        let options = Options::new(simd, facts, seat, ask.target, ask.rank);
        let mut doubts = [[0.0; 16]; THEORIES];
        for (index, theory) in Theory::all_for(&facts.rules).into_iter().enumerate() {
            doubts[index] = options.read(theory, self.hidden(index, unplaced)).doubt.to_array();
        }
        doubts
    }

    /// Learns from the ask that they chose.
    #[inline(always)]
    pub(super) fn choose<S: Simd>(
        &mut self,
        simd: S,
        facts: &Facts,
        seat: Seat,
        target: Seat,
        rank: Rank,
    ) {
        let unplaced = facts.could_hide(simd, seat);
        let options = Options::new(simd, facts, seat, target, rank);
        let mut likelihoods = [0.0; THEORIES];
        for (index, theory) in Theory::all_for(&facts.rules).into_iter().enumerate() {
            let reading = options.read(theory, self.hidden(index, unplaced));
            likelihoods[index] = reading.likelihood;
            for secret in &mut self.secrets {
                secret[index].weigh(reading.doubt);
            }
        }
        self.weigh_theories(likelihoods);
        if facts.ledger.accounts[seat.index()].shown[rank.index()] == 0 {
            self.reveal(unplaced, rank);
        }
    }

    /// Learns from whether they had an unseen card of the rank that they were asked for.
    #[inline(always)]
    pub(super) fn answer<S: Simd>(&mut self, unplaced: Ranks<S>, rank: Rank, had_one: bool) {
        let mut lacks = [1.0; THEORIES];
        for secret in &self.secrets {
            for (lacks, secret) in lacks.iter_mut().zip(secret) {
                *lacks *= 1.0 - secret.chances(unplaced)[rank.index()];
            }
        }
        self.weigh_theories(lacks.map(|lacks| if had_one { 1.0 - lacks } else { lacks }));
    }

    #[inline(always)]
    fn weigh_theories(&mut self, likelihoods: [f32; THEORIES]) {
        let mut total = 0.0;
        for (trust, likelihood) in self.trust.iter_mut().zip(likelihoods) {
            *trust *= likelihood + TINY;
            total += *trust;
        }
        for trust in &mut self.trust {
            *trust = *trust / total * (1.0 - CHANGE_OF_STYLE) + CHANGE_OF_STYLE / THEORIES as f32;
        }
    }

    #[inline(always)]
    pub(super) fn secret_count(&self) -> usize {
        self.secrets.len()
    }

    /// How well the unseen card in this `place` fits each rank, over all the theories.
    #[inline(always)]
    pub(super) fn fit<S: Simd>(&self, place: usize, unplaced: Ranks<S>) -> Ranks<S> {
        let mut blend = Ranks::splat(unplaced.simd, 0.0);
        for (secret, trust) in self.secrets[place].iter().zip(self.trust) {
            let fit = secret.fit(unplaced.simd);
            blend += fit * (trust / ((fit * unplaced).reduce_sum() + TINY));
        }
        unplaced.simd_gt(0.0).select(blend, unplaced)
    }
}
