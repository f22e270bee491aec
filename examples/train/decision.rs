//! One of the learner's choices, and what the policy learns from it.
//!
//! Every candidate ask is tried on a copy of the real game and the critic rates each result, so one move
//! teaches about all its alternatives. How the chosen ask really turned out then corrects the critic's error.

use gofish::{
    Ask, SeededRng,
    expert::{
        features::Position,
        network::{Activations, Inputs, Network, WIDE, add_scaled},
    },
    rand::RngExt,
};

use crate::learner::Gradient;

/// A candidate whose score is this far behind the best is played once in a thousand times. It would teach
/// next to nothing, and those like it would cost most of the time.
const HOPELESS: f32 = 6.9;

struct Candidate {
    ask: Ask,
    inputs: Inputs,
    seen: Activations,
    probability: f32,
    rating: f32,
}

pub struct Decision {
    shared: Inputs,
    candidates: Vec<Candidate>,
    chosen: usize,
}

impl Decision {
    /// Picks an ask with odds that are the exponential of its score. `rate` gives an ask's chance of winning.
    pub fn new(
        policy: Network<'_>,
        position: &Position<'_>,
        mut rate: impl FnMut(Ask) -> f32,
        rng: &mut SeededRng,
    ) -> Decision {
        let shared = position.inputs();
        let sums = policy.accumulate([0.0; WIDE], &shared);
        let (mut candidates, mut best) = (Vec::with_capacity(6), f32::MIN);
        for ask in position.candidates() {
            let inputs = position.ask_inputs(ask);
            let seen = policy.finish(policy.accumulate(sums, &inputs));
            best = best.max(seen.output);
            if seen.output > best - HOPELESS {
                candidates.push(Candidate { ask, inputs, seen, probability: 0.0, rating: 0.0 });
            }
        }
        candidates.retain(|option| option.seen.output > best - HOPELESS);
        let mut total = 0.0;
        for option in &mut candidates {
            option.probability = (option.seen.output - best).exp();
            total += option.probability;
        }
        let is_contested = candidates.len() > 1;
        for option in &mut candidates {
            option.probability /= total;
            if is_contested {
                option.rating = rate(option.ask);
            }
        }
        let mut left: f32 = rng.random();
        let chosen = candidates.iter().position(|option| {
            left -= option.probability;
            left < 0.0
        });
        Decision { shared, chosen: chosen.unwrap_or(0), candidates }
    }

    pub fn ask(&self) -> Ask {
        self.candidates[self.chosen].ask
    }

    /// How much better the pick was rated than the average one.
    pub fn luck(&self) -> f32 {
        self.candidates[self.chosen].rating - self.average(|option| option.rating)
    }

    /// `outcome` is the return that followed the ask, and `temperature` the reward for keeping choices open.
    /// Both are in wins.
    pub fn teach(
        &self,
        policy: Network<'_>,
        outcome: f32,
        temperature: f32,
        gradient: &mut Gradient,
    ) {
        if self.candidates.len() == 1 {
            return;
        }
        // The score stands for the logarithm of the probability, from which it differs by a constant.
        let worth = |option: &Candidate| option.rating - temperature * option.seen.output;
        let average = self.average(worth);
        let surprise = outcome - self.candidates[self.chosen].rating;
        let mut shared_slopes = [0.0; WIDE];
        for (index, option) in self.candidates.iter().enumerate() {
            let slope = option.probability * (worth(option) - average)
                + surprise * (f32::from(index == self.chosen) - option.probability);
            let slopes = gradient.through_head(policy, &option.seen, slope);
            gradient.through_inputs(&option.inputs, &slopes);
            add_scaled(&mut shared_slopes, 1.0, &slopes);
        }
        gradient.through_inputs(&self.shared, &shared_slopes);
    }

    fn average(&self, value: impl Fn(&Candidate) -> f32) -> f32 {
        self.candidates.iter().map(|option| option.probability * value(option)).sum()
    }
}
